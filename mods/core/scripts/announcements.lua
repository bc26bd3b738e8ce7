-- How boss phases and special moves are shown, in any game.
local rl = require("riftloom")

---@param event {by: string, name: string, sprite: string?, values: table?}
---@param detail? string
---@param sound string
---@return Cue[]
local function announcement(event, detail, sound)
  local explanation = detail and rl.text(detail, event.values)
  local line = rl.text("core:announcement", { by = rl.text(event.by), name = rl.text(event.name) })
  return {
    { type = "log", text = line, color = "magic" },
    {
      type = "banner",
      text = rl.text(event.name),
      detail = explanation,
      color = "magic",
      sprite = event.sprite,
      sound = sound,
    },
  }
end

rl.present("core:announced", function(event)
  return announcement(event, event.detail, "core:spell")
end)

rl.present("core:phase_entered", function(event)
  return event.name and announcement(event, event.description, "core:phase")
end)
