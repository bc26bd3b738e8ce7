-- How the rest of a battle's events are animated and logged.
local rl = require("riftloom")
local say = require("tinker.lib.screen.words").say
local stage = require("tinker.lib.screen.stage")
local units = require("tinker.lib.units")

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

rl.present("tinker:battle_began", function(event)
  local boss = event.boss and rl.get("tinker:boss", event.boss)
  return {
    log("log_began", "accent", event.name),
    boss and {
      type = "banner",
      text = rl.text(boss.name),
      color = "enemy",
      sprite = units.portrait(boss.unit),
      sound = "core:phase",
    },
  }
end)

rl.present("tinker:turn_began", function(event)
  local color, text = event.side == "player" and "info" or "bad", say("turn_" .. event.side)
  return {
    { type = "log", text = say("log_turn", { round = event.round, turn = text }), color = color },
    { type = "banner", text = text, color = color, sound = event.side == "player" and "core:turn" or nil },
  }
end)

rl.present("tinker:battle_ended", function(event)
  return { { type = "sound", sound = event.outcome == "victory" and "core:victory" or "core:defeat" } }
end)

rl.present("tinker:exhausted", function()
  return { log("log_exhausted", "warning") }
end)

rl.present("tinker:moved", function(event)
  return { { type = "move", piece = event.squad, path = event.path, sound = "core:step" } }
end)

rl.present("tinker:warped", function(event)
  return { { type = "warp", piece = event.squad, cell = event.cell, color = "magic", sound = "core:warp" } }
end)

rl.present("tinker:arrived", function(event)
  return {
    { type = "spawn", spawned = stage.squad_piece(event.squad), sound = "core:summon" },
    log("log_arrived", "warning", event.squad.name),
  }
end)

rl.present("tinker:routed", function(event)
  return {
    { type = "remove", piece = event.squad, sound = "core:death" },
    { type = "burst", cells = { event.cell }, color = "bad", sprite = "tinker:effects/skull", together = true },
    log("log_routed", event.side == "enemy" and "accent" or "bad", event.name),
  }
end)

rl.present("tinker:health_changed", function(event)
  if event.hidden or event.change == 0 then return nil end
  local is_heal = event.change > 0
  local color, values = is_heal and "good" or "warning", { name = rl.text(event.name), hp = math.abs(event.change) }
  return {
    {
      type = "float",
      cell = event.cell,
      text = say(is_heal and "healed" or "hit", { damage = values.hp }),
      color = color,
    },
    is_heal
      and { type = "burst", cells = { event.cell }, color = color, sprite = "tinker:effects/heal", together = true },
    {
      type = "bar",
      piece = event.squad,
      value = event.hp,
      sound = is_heal and "core:heal" or "core:hit",
      together = true,
    },
    { type = "log", text = say(is_heal and "log_healed" or "log_hurt", values), color = color },
  }
end)

rl.present("tinker:afflicted", function(event)
  local status = rl.get("tinker:status", event.status)
  local color = status.harmful and "magic" or "good"
  return {
    { type = "burst", cells = { event.cell }, color = color, sprite = status.icon, together = true },
    {
      type = "float",
      cell = event.cell,
      text = rl.text(status.name),
      color = color,
      sound = status.harmful and "core:debuff" or "core:buff",
    },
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
  local element = rl.get("tinker:element", spell.element)
  return {
    {
      type = "burst",
      cells = event.cells,
      color = element.color,
      sprite = element.sprite or spell.icon,
      sound = element.sound,
    },
    event.cells[1] ~= nil and {
      type = "float",
      cell = event.cells[math.ceil(#event.cells / 2)],
      text = rl.text(spell.name),
      color = element.color,
      together = true,
    },
    spell.damage and { type = "shake" } or false,
    log("log_cast", "magic", spell.name),
  }
end)

rl.present("tinker:artifact_used", function(event)
  local artifact = rl.get("tinker:artifact", event.artifact)
  return {
    { type = "burst", cells = { event.cell }, color = "accent", sprite = artifact.icon, sound = "core:buff" },
    log("log_invoked", "accent", artifact.name),
  }
end)

rl.present("tinker:revived", function(event)
  return {
    {
      type = "burst",
      cells = { event.cell },
      color = "good",
      sprite = "tinker:icons/reinforcements",
      sound = "core:summon",
    },
    log("log_revived", "warning", event.name, rl.get("tinker:unit", event.unit).name),
  }
end)
