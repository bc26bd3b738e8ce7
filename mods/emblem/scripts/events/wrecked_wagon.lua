local events = require("core.lib.events")

return events:define({
  name = "emblem:wrecked_wagon.name",
  text = "emblem:wrecked_wagon.text",
  sprite = "emblem:events/wrecked_wagon",
  pools = { "emblem:events" },
  choices = {
    {
      id = "chest",
      text = "emblem:wrecked_wagon.chest",
      detail = "emblem:wrecked_wagon.chest_detail",
      apply = function(party)
        party:grant({ type = "core:gold", amount = party:income(100 + 100 * party:stage()) })
        return "emblem:wrecked_wagon.took_chest"
      end,
    },
    {
      id = "crate",
      text = "emblem:wrecked_wagon.crate",
      detail = "emblem:wrecked_wagon.crate_detail",
      apply = function(party)
        if not party:dice():chance(60) then
          party:grant({ type = "core:wounds", percent = 35 })
          return "emblem:wrecked_wagon.fell"
        end
        party:push("core:choice", {
          title = "emblem:wrecked_wagon.name",
          text = "emblem:wrecked_wagon.opened",
          rewards = { party:prize("major") },
        })
      end,
    },
    { id = "leave", text = "emblem:event.leave" },
  },
})
