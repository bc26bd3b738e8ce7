local armies = require("tinker.lib.run.armies")
local terms = require("tinker.lib.run.figures").events

return require("core.lib.events"):define({
  name = "tinker:ley.name",
  text = "tinker:ley.text",
  sprite = "tinker:events/ley_line",
  pools = { "tinker:events" },
  weight = 3,
  prepare = function(party, memory)
    memory.mana, memory.xp = terms.ley_mana, party:experience(terms.ley_xp)
  end,
  choices = {
    {
      id = "draw",
      text = "tinker:ley.draw",
      detail = "tinker:ley.about_draw",
      shown = armies.is_behind,
      apply = function(party)
        armies.restore_mana(armies.of(party.game), terms.ley_mana)
      end,
    },
    {
      id = "drill",
      text = "tinker:ley.drill",
      detail = "tinker:ley.about_drill",
      apply = function(party)
        party:grant({ type = "core:xp", amount = terms.ley_xp })
      end,
    },
  },
})
