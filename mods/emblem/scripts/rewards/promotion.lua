-- A unit is promoted, with no seal.
local classes = require("emblem.lib.classes")
local list = require("core.lib.list")
local looks = require("emblem.lib.run.screen.looks")
local promotion = require("emblem.lib.promotion")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")

local NO_BREAK = utf8.char(0xA0)

---@param class any A promoted one, whose `bases` are what it adds.
---@return string
local function gains(class)
  local raised = list.map(classes.STATS, function(stat)
    local gain = class.bases[stat]
    return gain ~= 0 and rl.text("emblem:figure_" .. stat) .. NO_BREAK .. string.format("%+d", gain) or nil
  end)
  return table.concat(raised, ", ")
end

return rewards:define({
  look = function()
    return {
      name = rl.text("emblem:run.promotion"),
      detail = rl.text("emblem:run.promotion_text"),
      sprite = "emblem:icons/seal",
    }
  end,
  targets = function(party)
    return party:members()
  end,
  target_look = function(_, _, unit)
    local look, class = looks.unit(unit), promotion.target(unit)
    if class then
      local values = { rank = looks.rank(unit), class = rl.text(class.name), gains = gains(class) }
      look.detail = rl.text("emblem:run.becomes", values)
    end
    return look
  end,
  check = function(_, _, unit)
    return promotion.check(unit)
  end,
  grant = function(_, _, unit)
    promotion.apply(unit)
  end,
})
