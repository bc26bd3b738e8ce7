local events = require("core.lib.events")

return events:define({
  name = "emblem:hot_spring.name",
  text = "emblem:hot_spring.text",
  sprite = "emblem:events/hot_spring",
  pools = { "emblem:events" },
  choices = {
    {
      id = "bathe",
      text = "emblem:hot_spring.bathe",
      detail = "emblem:hot_spring.bathe_detail",
      check = function(party)
        return not party:is_hurt() and "core:nobody_hurt" or nil
      end,
      apply = function(party)
        party:grant({ type = "core:healing", percent = 100 })
        return "emblem:hot_spring.bathed"
      end,
    },
    {
      id = "bottle",
      text = "emblem:hot_spring.bottle",
      detail = "emblem:hot_spring.bottle_detail",
      apply = function(party)
        party:push(
          "core:choice",
          { title = "emblem:hot_spring.name", rewards = { { type = "emblem:goods", id = "emblem:vulnerary" } } }
        )
      end,
    },
    { id = "leave", text = "emblem:event.leave" },
  },
})
