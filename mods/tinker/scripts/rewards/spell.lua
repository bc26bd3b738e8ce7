-- `{id}`: a scroll, whose spell is learnt for good.
local armies = require("tinker.lib.run.armies")
local list = require("core.lib.list")
local prizes = require("tinker.lib.run.prizes")
local rl = require("riftloom")
local words = require("tinker.lib.screen.words")

return require("core.lib.rewards"):define({
  roll = function(party, _, roll)
    return prizes.spell(party.game, roll.dice, roll.taken)
  end,
  look = function(_, reward)
    local spell = rl.get("tinker:spell", reward.id)
    local detail = words.say("spell_line", { cost = spell.cost, effect = words.spell(spell) })
    return { name = rl.text(spell.name), sprite = spell.icon, kind = words.say("spell"), detail = detail }
  end,
  check = function(party, reward)
    return list.contains(armies.of(party.game).spells, reward.id) and "tinker:already_known" or nil
  end,
  grant = function(party, reward)
    table.insert(armies.of(party.game).spells, reward.id)
  end,
})
