local events = require("core.lib.events")

return events:define({
  name = "emblem:dice_game.name",
  text = "emblem:dice_game.text",
  sprite = "emblem:events/dice_game",
  pools = { "emblem:events" },
  prepare = function(party, memory)
    memory.stake = 150 * party:stage()
    memory.pot = party:income(3 * memory.stake)
  end,
  choices = {
    {
      id = "play",
      text = "emblem:dice_game.play",
      detail = "emblem:dice_game.play_detail",
      cost = function(_, memory)
        return memory.stake
      end,
      apply = function(party, memory)
        if not party:dice():chance(50) then return "emblem:dice_game.lost" end
        party:grant({ type = "core:gold", amount = memory.pot })
        return "emblem:dice_game.won"
      end,
    },
    {
      id = "expose",
      text = "emblem:dice_game.expose",
      detail = "emblem:dice_game.expose_detail",
      check = function(party)
        local has_thief = party:has("emblem:thief") or party:has("emblem:assassin")
        return not has_thief and "emblem:dice_game.no_thief" or nil
      end,
      apply = function(party, memory)
        party:grant({ type = "core:gold", amount = memory.pot })
        return "emblem:dice_game.exposed"
      end,
    },
    { id = "leave", text = "emblem:event.leave" },
  },
})
