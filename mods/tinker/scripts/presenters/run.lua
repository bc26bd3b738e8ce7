-- What is heard of the army between battles.
local rl = require("riftloom")

rl.present("tinker:paid", function(event)
  return { { type = "sound", sound = event.levelled > 0 and "core:level_up" or "core:gold" } }
end)

rl.present("tinker:goods_used", function()
  return { { type = "sound", sound = "core:heal" } }
end)
