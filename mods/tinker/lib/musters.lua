-- Ready-made squads, for a battle outside a run.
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

return musters
