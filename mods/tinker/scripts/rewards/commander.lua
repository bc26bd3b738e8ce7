-- `{id, level, leadership, ability}`: a leader with a new squad of its own.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local rl = require("riftloom")
local sheets = require("tinker.lib.screen.sheets")
local units = require("tinker.lib.units")
local words = require("tinker.lib.screen.words")

---@param unit SquadUnit
---@param reward Reward
---@return SquadUnit
local function commission(unit, reward)
  units.improve(unit, "ldr", reward.leadership - units.attribute(unit, "ldr"))
  unit.ability = reward.ability
  return unit
end

return require("core.lib.rewards"):define({
  look = function(_, reward)
    local unit = commission(units.create(0, reward.id), reward)
    local ability = units.ability(unit)
    local values = { leadership = reward.leadership, units = units.capacity(unit) }
    values.ability, values.effect = rl.text(ability.name), rl.text(ability.description)
    return {
      name = words.say("levelled_name", { name = words.unit(unit), level = reward.level }),
      sprite = units.portrait(unit.type),
      team = "ally",
      detail = words.say("commander_line", values),
      tooltip = sheets.unit(unit),
    }
  end,
  check = function(party)
    if #armies.of(party.game).squads >= figures.most_squads then return "tinker:too_many_squads" end
    return #party:members() >= figures.roster and "tinker:roster_full" or nil
  end,
  grant = function(party, reward)
    local army = armies.of(party.game)
    army.hires = army.hires + 1
    armies.add_squad(army, { commission(armies.recruit(party.game, reward.id, reward.level), reward) })
  end,
})
