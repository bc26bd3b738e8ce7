local events = require("core.lib.events")

return events:define({
  name = "emblem:toll_bridge.name",
  text = "emblem:toll_bridge.text",
  sprite = "emblem:units/fighter",
  pools = { "emblem:events" },
  prepare = function(party, memory)
    memory.toll = 100 * party:stage()
  end,
  choices = {
    {
      id = "pay",
      text = "emblem:toll_bridge.pay",
      detail = "emblem:toll_bridge.pay_detail",
      cost = function(_, memory)
        return memory.toll
      end,
      apply = function()
        return "emblem:toll_bridge.paid"
      end,
    },
    {
      id = "fight",
      text = "emblem:toll_bridge.fight",
      detail = "emblem:toll_bridge.fight_detail",
      apply = function(party)
        party:fight({ size = "small" })
      end,
      resume = function(party, memory, result)
        if result.outcome ~= "victory" then return nil end
        party:grant({ type = "core:gold", amount = party:income(2 * memory.toll) })
        return "emblem:toll_bridge.won"
      end,
    },
    {
      id = "ford",
      text = "emblem:toll_bridge.ford",
      detail = "emblem:toll_bridge.ford_detail",
      apply = function(party)
        if party:has("scout") then return "emblem:toll_bridge.scouted" end
        party:grant({ type = "core:wounds", percent = 25 })
        return "emblem:toll_bridge.swam"
      end,
    },
  },
})
