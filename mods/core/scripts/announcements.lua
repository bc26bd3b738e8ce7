-- How boss phases and special moves are shown, in any game.
local rl = require("riftloom")

---@param by string
---@param name string
---@param detail? string
---@param sprite? string
---@param values? table For the placeholders of `detail`.
---@return Cue[]
local function announcement(by, name, detail, sprite, values)
  local explanation = detail and rl.text(detail, values)
  local line = rl.text("core:announcement", { by = rl.text(by), name = rl.text(name) })
  return {
    { type = "log", text = line, color = "magic" },
    { type = "banner", text = rl.text(name), detail = explanation, color = "magic", sprite = sprite },
  }
end

rl.present("core:announced", function(event)
  return announcement(event.by, event.name, event.detail, event.sprite, event.values)
end)

rl.present("core:phase_entered", function(event)
  return event.name and announcement(event.by, event.name, event.description, event.sprite, event.values)
end)
