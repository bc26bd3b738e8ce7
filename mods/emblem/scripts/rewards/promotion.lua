-- A unit is promoted, with no seal.
local looks = require("emblem.lib.run.screen.looks")
local promotion = require("emblem.lib.promotion")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")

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
      look.detail = rl.text("emblem:run.becomes", { rank = looks.rank(unit), class = rl.text(class.name) })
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
