local frame = require("core.lib.screen.frame")
local rewards = require("core.lib.rewards")
local terms = require("tinker.lib.run.figures").events

local USUAL_PRICE = 300

---@param party Party
---@param memory any
---@return Refusal?
local function check_room(party, memory)
  return rewards.check_any(party, memory.ally)
end

return require("core.lib.events"):define({
  name = "tinker:camp.name",
  text = "tinker:camp.text",
  sprite = "tinker:events/mercenary_camp",
  pools = { "tinker:events" },
  prepare = function(party, memory)
    memory.ally = party:prize("ally")
  end,
  figure = function(party, memory)
    return frame.entry(rewards.look(party, memory.ally))
  end,
  choices = {
    {
      id = "hire",
      text = "tinker:camp.hire",
      cost = function(_, memory)
        return math.floor((memory.ally.price or USUAL_PRICE) * terms.hire_percent / 100)
      end,
      check = check_room,
      apply = function(party, memory)
        party:grant(memory.ally)
      end,
    },
    {
      id = "challenge",
      text = "tinker:camp.challenge",
      detail = "tinker:camp.about_challenge",
      check = check_room,
      apply = function(party, memory)
        party:fight({ size = "small", champion = memory.ally })
      end,
      resume = function(party, memory, result)
        if result.outcome ~= "victory" then return "tinker:camp.lost" end
        party:grant(memory.ally)
        return "tinker:camp.won"
      end,
    },
    { id = "pass", text = "tinker:camp.pass" },
  },
})
