-- A squad battle of Tinker, with the party's first members as captains.
local forces = require("tinker.lib.forces")
local homecoming = require("crossroads.lib.homecoming")
local list = require("core.lib.list")
local musters = require("tinker.lib.musters")
local nodes = require("core.lib.nodes")
local rl = require("riftloom")
local terms = require("crossroads.lib.rules").warband
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")

---@param party Party
---@param result TinkerBattleResult
local function wound_captains(party, result)
  for _, squad in ipairs(result.squads) do
    local captain = party:members()[squad.id]
    local left = list.sum(squad.units, function(unit)
      return unit.hp
    end)
    local whole = list.sum(list.extend(table.clone(squad.units), squad.fallen), function(unit)
      return unit.max_hp
    end)
    if captain then homecoming.wound(party, captain, left, whole) end
  end
end

return nodes:define({
  name = "crossroads:warband",
  description = "crossroads:warband_description",
  sprite = "crossroads:nodes/warband",
  color = "warning",

  prepare = function(party, node)
    local dice = party.game:dice("crossroads:warbands")
    node.force = forces.roll(
      dice,
      { faction = dice:pick(terms.factions), level = terms.level, biome = terms.biome, squads = terms.enemy_squads }
    )
  end,

  preview = function(party, node)
    local values = {
      squads = #terms.squads,
      enemies = terms.enemy_squads,
      gold = party:income(terms.gold),
      xp = party:experience(terms.xp),
    }
    return w.column({
      hint = { id = "crossroads:warband", text = rl.text("crossroads:hint_warband") },
      w.text(rl.text(forces.name(node.force)), "warning"),
      w.small(rl.text("crossroads:warband_terms", values), "text"),
    })
  end,

  enter = function(party, node)
    local squads = musters.squads(party.game, terms)
    for _, squad in ipairs(squads) do
      local captain = party:members()[squad.id]
      if captain then
        squad.name, squad.portrait = units.name(captain), homecoming.portrait(captain)
      end
    end
    party.game:count("crossroads:warbands")
    local battle = { force = rl.copy(node.force), squads = squads, spells = rl.copy(terms.spells), mana = terms.mana }
    party.game:push("tinker:battle", battle, "battle")
  end,

  ---@param result TinkerBattleResult
  resume = function(party, _, result, tag)
    if tag ~= "battle" then return end
    local report = { title = "crossroads:warband_lost", text = "crossroads:warband_lost_text", rewards = {} }
    report.notes = { { text = "crossroads:note_nothing", sprite = "crossroads:nodes/warband" } }
    wound_captains(party, result)
    if result.outcome == "victory" then
      party.game:count("crossroads:warbands_won")
      report.title, report.text = "crossroads:warband_won", "crossroads:warband_won_text"
      report.notes = homecoming.pay(party, terms.gold, terms.xp, party:members())
    end
    homecoming.show(party, report)
  end,
})
