local armies = require("tinker.lib.run.armies")
local floors = require("tinker.lib.run.floors")
local nodes = require("core.lib.nodes")
local terms = require("tinker.lib.run.figures").events

return require("core.lib.events"):define({
  name = "tinker:scouts.name",
  text = "tinker:scouts.text",
  sprite = "tinker:events/scouting_report",
  pools = { "tinker:events" },
  prepare = function(party, memory)
    memory.gold = party:income(party:dice():roll(terms.cache.min, terms.cache.max))
  end,
  choices = {
    {
      id = "map",
      text = "tinker:scouts.map",
      detail = "tinker:scouts.about_map",
      shown = armies.is_behind,
      check = function(party)
        local army = armies.of(party.game)
        return (army.next_map or army.floor >= armies.last_floor()) and "tinker:nothing_to_map" or nil
      end,
      apply = function(party)
        local army = armies.of(party.game)
        army.next_map = floors.generate(party.game, army.floor + 1)
        nodes.prepare(party, army.next_map)
        party:push("tinker:next_floor", {})
      end,
    },
    {
      id = "weakness",
      text = "tinker:scouts.weakness",
      detail = "tinker:scouts.about_weakness",
      shown = armies.is_behind,
      apply = function(party)
        armies.of(party.game).weak_spot = true
      end,
    },
    {
      id = "cache",
      text = "tinker:scouts.cache",
      detail = "tinker:note_gold",
      apply = function(party, memory)
        party:grant({ type = "core:gold", amount = memory.gold })
      end,
    },
  },
})
