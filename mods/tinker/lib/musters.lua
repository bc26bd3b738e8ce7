-- Ready-made squads, for a battle outside a run.
local armies = require("tinker.lib.run.armies")
local forces = require("tinker.lib.forces")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local squads = require("tinker.lib.squads")
local units = require("tinker.lib.units")

local musters = {}

---@param game Game
---@param muster any A `tinker:muster`, or anything with its `squads` and `unit_level`.
---@return Squad[]
function musters.squads(game, muster)
  return list.map(muster.squads, function(listed, id)
    local members = list.map(listed.units, function(type, index)
      local unit = units.create(index, type)
      units.train(unit, (muster.unit_level - 1) * rules.xp_per_level, game:dice("tinker:growth"))
      unit.hp = unit.max_hp
      return unit
    end)
    local squad = squads.create(id, "tinker:squad_" .. math.min(id, 5), members, "tinker:defensive")
    squad.artifacts = rl.copy(listed.artifacts)
    return squad
  end)
end

---The muster's army against its boss. It pushes the battle scene as any other game would.
---@param id string A `tinker:muster`, whose id the scenario takes.
---@return Scenario
function musters.scenario(id)
  local muster = rl.get("tinker:muster", id)
  local boss = rl.get("tinker:boss", muster.boss)
  return {
    id = id,
    campaign = "tinker:tinker",
    name = boss.name,
    description = boss.description,
    sprite = units.portrait(boss.unit),
    start = function(game)
      local order = rl.copy(muster)
      order.squads, order.difficulty = nil, armies.difficulty(game).id
      local force = forces.roll(game:dice("tinker:forces"), order)
      game:push(
        "tinker:battle",
        { force = force, squads = musters.squads(game, muster), spells = rl.copy(muster.spells), mana = muster.mana }
      )
    end,
  }
end

return musters
