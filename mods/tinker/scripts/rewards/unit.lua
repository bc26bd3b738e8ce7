-- `{id, level, hp_percent?}`: a unit joins the army.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local sheets = require("tinker.lib.screen.sheets")
local squads = require("tinker.lib.squads")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")
local words = require("tinker.lib.screen.words")

return require("core.lib.rewards"):define({
  look = function(_, reward)
    local unit = units.create(0, reward.id)
    local type = units.type(unit)
    local values = { role = words.say(type.role), attack = words.attack(squads.stats(unit)), move = type.move }
    return {
      name = words.say("levelled_name", { name = words.unit(unit), level = reward.level }),
      sprite = type.sprite,
      team = "ally",
      detail = words.say("recruit_line", values),
      tooltip = function()
        local trained = reward.level > 1 and w.small(words.say("recruit_trained", { level = reward.level }), "accent")
        return w.column({ sheets.unit(unit), trained })
      end,
    }
  end,
  check = function(party)
    return #party:members() >= figures.roster and "tinker:roster_full" or nil
  end,
  grant = function(party, reward)
    local unit = armies.recruit(party.game, reward.id, reward.level)
    unit.hp = math.ceil(unit.max_hp * (reward.hp_percent or 100) / 100)
    armies.welcome(armies.of(party.game), unit)
  end,
})
