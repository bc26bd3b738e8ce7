local events = require("core.lib.events")
local frame = require("core.lib.screen.frame")
local rewards = require("core.lib.rewards")

---@param party Party
---@param memory {ally: Reward}
---@return Refusal?
local function check_room(party, memory)
  return rewards.check_any(party, memory.ally)
end

return events:define({
  name = "emblem:sellsword.name",
  text = "emblem:sellsword.text",
  sprite = "emblem:units/mercenary",
  pools = { "emblem:events" },
  applies = function(party)
    return party:stage() <= 3
  end,
  prepare = function(party, memory)
    memory.ally = party:prize("ally")
  end,
  figure = function(party, memory)
    return frame.entry(rewards.look(party, memory.ally), { style = "inset" })
  end,
  choices = {
    {
      id = "hire",
      text = "emblem:sellsword.hire",
      detail = "emblem:sellsword.hire_detail",
      cost = function(party)
        return 300 * party:stage()
      end,
      check = check_room,
      apply = function(party, memory)
        party:grant(memory.ally)
        return "emblem:sellsword.hired"
      end,
    },
    {
      id = "impress",
      text = "emblem:sellsword.impress",
      detail = "emblem:sellsword.impress_detail",
      check = check_room,
      apply = function(party)
        party:fight({ size = "small" })
      end,
      resume = function(party, memory, result)
        if result.outcome ~= "victory" then return nil end
        party:grant(memory.ally)
        return "emblem:sellsword.impressed"
      end,
    },
    { id = "leave", text = "emblem:event.leave" },
  },
})
