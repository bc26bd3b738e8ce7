local armies = require("tinker.lib.run.armies")
local challenges = require("tinker.lib.run.challenges")
local terms = require("tinker.lib.run.figures").events

return require("core.lib.events"):define({
  name = "tinker:armory.name",
  text = "tinker:armory.text",
  sprite = "tinker:events/abandoned_armory",
  pools = { "tinker:events" },
  prepare = function(party, memory)
    memory.gold = party:income(party:dice():roll(terms.scrap.min, terms.scrap.max))
  end,
  choices = {
    {
      id = "search",
      text = "tinker:armory.search",
      detail = "tinker:armory.about_search",
      shown = armies.is_behind,
      check = function(party)
        return challenges.is_on(party.game, "tinker:iron_man") and "tinker:armory.no_rest" or nil
      end,
      apply = function(party)
        armies.of(party.game).no_rest = true
        for _ = 1, party:dice():roll(terms.finds.min, terms.finds.max) do
          party:grant(party:prize(party:dice():chance(terms.find_major) and "major" or "minor"))
        end
      end,
    },
    {
      id = "grab",
      text = "tinker:armory.grab",
      detail = "tinker:a_minor_prize",
      apply = function(party)
        party:grant(party:prize("minor"))
      end,
    },
    {
      id = "scrap",
      text = "tinker:armory.scrap",
      detail = "tinker:note_gold",
      apply = function(party, memory)
        party:grant({ type = "core:gold", amount = memory.gold })
      end,
    },
  },
})
