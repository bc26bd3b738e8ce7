-- How the rest of a battle's events are animated and logged.
local rl = require("riftloom")
local say = require("tinker.lib.screen.words").say
local stage = require("tinker.lib.screen.stage")

---@param key string
---@param color Color
---@param name? string A locale key,
---@param what? string as is this.
---@return Cue
local function log(key, color, name, what)
  return {
    type = "log",
    text = say(key, { name = name and rl.text(name), what = what and rl.text(what) }),
    color = color,
  }
end

rl.present("tinker:turn_began", function(event)
  local color, text = event.side == "player" and "info" or "bad", say("turn_" .. event.side)
  return {
    { type = "log", text = say("log_turn", { round = event.round, turn = text }), color = color },
    event.side == "player" and { type = "banner", text = text, color = color },
  }
end)

rl.present("tinker:exhausted", function()
  return { log("log_exhausted", "warning") }
end)

rl.present("tinker:moved", function(event)
  return { { type = "move", piece = event.squad, path = event.path } }
end)

rl.present("tinker:warped", function(event)
  return { { type = "warp", piece = event.squad, cell = event.cell, color = "magic" } }
end)

rl.present("tinker:arrived", function(event)
  return {
    { type = "spawn", spawned = stage.squad_piece(event.squad) },
    log("log_arrived", "warning", event.squad.name),
  }
end)

rl.present("tinker:routed", function(event)
  return {
    { type = "remove", piece = event.squad },
    log("log_routed", event.side == "enemy" and "accent" or "bad", event.name),
  }
end)

rl.present("tinker:health_changed", function(event)
  if event.hidden then return nil end
  local color, values =
    event.change > 0 and "good" or "warning", { name = rl.text(event.name), hp = math.abs(event.change) }
  return {
    { type = "float", cell = event.cell, text = string.format("%+d", event.change), color = color },
    { type = "bar", piece = event.squad, value = event.hp, together = true },
    { type = "log", text = say(event.change > 0 and "log_healed" or "log_hurt", values), color = color },
  }
end)

rl.present("tinker:afflicted", function(event)
  local status = rl.get("tinker:status", event.status)
  return {
    { type = "burst", cells = { event.cell }, color = "magic", sprite = status.icon, together = true },
    log("log_what", "muted", event.name, status.name),
  }
end)

rl.present("tinker:ability_fired", function(event)
  return {
    { type = "float", cell = event.cell, text = rl.text(event.ability), color = "magic" },
    log("log_uses", "magic", event.name, event.ability),
  }
end)

rl.present("tinker:spell_cast", function(event)
  local spell = rl.get("tinker:spell", event.spell)
  return {
    { type = "burst", cells = event.cells, color = "magic", sprite = spell.icon },
    log("log_cast", "magic", spell.name),
  }
end)

rl.present("tinker:artifact_used", function(event)
  local artifact = rl.get("tinker:artifact", event.artifact)
  return {
    { type = "burst", cells = { event.cell }, color = "accent", sprite = artifact.icon },
    log("log_invoked", "accent", artifact.name),
  }
end)

rl.present("tinker:revived", function(event)
  return {
    { type = "burst", cells = { event.cell }, color = "good", sprite = "tinker:icons/reinforcements" },
    log("log_revived", "warning", event.name, rl.get("tinker:unit", event.unit).name),
  }
end)
