-- What is heard between battles.
local rl = require("riftloom")

local SOUNDS = {
  ["core:travelled"] = "core:step",
  ["core:traded"] = "core:gold",
  ["core:reward_taken"] = "core:pickup",
}

for type, sound in pairs(SOUNDS) do
  rl.present(type, function()
    return { { type = "sound", sound = sound } }
  end)
end
