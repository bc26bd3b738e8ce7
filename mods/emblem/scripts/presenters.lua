-- How a battle's events are animated and logged.
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local rl = require("riftloom")
local units = require("emblem.lib.units")
local words = require("emblem.lib.screen.words")

-- Lets one blow be read before the next.
local BEAT = { type = "pause", seconds = 0.18 }

---A line of the log about the event's unit, which fills `{name}`.
---@param event any
---@param key string
---@param values? table
---@param color? Color
---@return Cue
local function log(event, key, values, color)
  values = values or {}
  values.name = rl.text(event.name)
  return { type = "log", text = rl.text(key, values), color = color }
end

---@param event any
---@param text string
---@param color Color
---@param big? boolean
---@return Cue
local function float(event, text, color, big)
  return { type = "float", cell = event.cell, text = text, color = color, big = big }
end

---@param id string
---@return Cue
local function sound(id)
  return { type = "sound", sound = id }
end

---@param event any
---@return Cue
local function bar(event)
  return { type = "bar", piece = event.unit, value = event.hp, max = event.max_hp, together = true }
end

rl.present("emblem:battle_began", function()
  return { { type = "log", text = rl.text("emblem:log_began"), color = "accent" } }
end)

rl.present("emblem:phase_began", function(event)
  local is_mine = event.side == "player"
  local text, color = rl.text(is_mine and "emblem:player_phase" or "emblem:enemy_phase"), is_mine and "info" or "bad"
  local turn = rl.text("emblem:turn", { turn = event.turn })
  return {
    { type = "log", text = rl.text("emblem:log_phase", { turn = turn, phase = text }), color = color },
    (event.turn > 1 or not is_mine) and { type = "banner", text = text, color = color, sound = "core:turn" },
  }
end)

rl.present("emblem:moved", function(event)
  return {
    event.appeared and { type = "spawn", spawned = event.appeared } or false,
    #event.path > 0 and { type = "move", piece = event.unit, path = event.path, sound = "core:step" },
    event.vanished and { type = "remove", piece = event.unit } or false,
  }
end)

rl.present("emblem:warped", function(event)
  return { { type = "warp", piece = event.unit, cell = event.cell, color = "magic", sound = "core:warp" } }
end)

rl.present("emblem:ambushed", function(event)
  return { sound("core:trap"), float(event, "!", "warning", true), log(event, "emblem:log_ambushed", nil, "warning") }
end)

---@param event any
---@param sprite string
---@param color Color
---@return Cue
local function flash(event, sprite, color)
  return { type = "burst", cells = { event.cell }, color = color, sprite = sprite, together = true }
end

---@param event any
---@param field string
---@return string? value That of the event's weapon, or else of its type.
local function of_weapon(event, field)
  local weapon = rl.records("emblem:weapon")[event.weapon]
  return weapon and (weapon[field] or rl.get("emblem:weapon_type", weapon.type)[field])
end

rl.present("emblem:struck", function(event)
  local values = { striker = rl.text(event.striker_name), damage = event.damage }
  local swing = { type = "strike", piece = event.striker, cell = event.cell, sprite = event.projectile }
  swing.sound = event.projectile and (of_weapon(event, "sound") or "core:arrow")
  if not event.damage then
    return {
      swing,
      sound("core:miss"),
      float(event, rl.text("emblem:miss"), "text"),
      log(event, "emblem:log_miss", values, "muted"),
      BEAT,
    }
  end
  if event.damage == 0 then
    return {
      swing,
      sound("core:block"),
      float(event, rl.text("emblem:no_damage"), "muted"),
      flash(event, "emblem:effects/block", "#ffffff30"),
      log(event, "emblem:log_blocked", values, "muted"),
      BEAT,
    }
  end
  local color = event.crit and "warning" or event.side == "player" and "bad" or "text"
  local impact = event.crit and "emblem:effects/crit" or of_weapon(event, "impact")
  return {
    event.crit and BEAT,
    swing,
    sound(event.crit and "core:crit" or "core:hit"),
    float(event, event.crit and rl.text("emblem:critical", values) or tostring(event.damage), color, event.crit),
    impact and flash(event, impact, event.crit and "warning" or "#ffffff30") or false,
    bar(event),
    event.crit and { type = "shake", together = true },
    log(event, event.crit and "emblem:log_crit" or "emblem:log_hit", values, color),
    event.crit and BEAT,
  }
end)

rl.present("emblem:hp_changed", function(event)
  local is_gain = event.change > 0
  local color = is_gain and "good" or "warning"
  local key = (is_gain and "emblem:log_healed" or "emblem:log_hurt") .. (event.cause and "_by" or "")
  return {
    sound(is_gain and "core:heal" or "core:hit"),
    float(event, string.format("%+d", event.change), color),
    is_gain and flash(event, "emblem:effects/heal", color),
    bar(event),
    log(event, key, { hp = math.abs(event.change), cause = event.cause and rl.text(event.cause) }, color),
  }
end)

rl.present("emblem:skill_used", function(event)
  local skill = rl.text(event.skill)
  return { sound("core:buff"), float(event, skill, "magic"), log(event, "emblem:log_skill", { skill = skill }, "magic") }
end)

rl.present("emblem:died", function(event)
  local color = event.side == "enemy" and "accent" or "bad"
  return {
    { type = "remove", piece = event.unit, sound = "core:death" },
    flash(event, "emblem:icons/skull", "#00000060"),
    log(event, "emblem:log_died", nil, color),
  }
end)

rl.on("emblem:died", function(battle, unit)
  if unit.side == "enemy" and not units.is_boss(unit) then return end
  battle:report(unit, { type = "emblem:notable_fell", portrait = looks.portrait(nil, unit) })
end)

rl.present("emblem:notable_fell", function(event)
  local text = rl.text("emblem:has_fallen", { name = rl.text(event.name) })
  return { { type = "banner", text = text, color = looks.team(event.side), sprite = event.portrait } }
end)

rl.present("emblem:left", function(event)
  return { { type = "remove", piece = event.unit }, log(event, "emblem:log_left") }
end)

rl.present("emblem:arrived", function(event)
  return {
    { type = "spawn", spawned = event.piece, sound = "core:summon" },
    log(event, event.note or "emblem:log_arrived", nil, "warning"),
  }
end)

rl.present("emblem:xp_gained", function(event)
  local values = { xp = event.xp, note = event.note and rl.text(event.note) }
  return {
    float(event, rl.text("emblem:xp_gain", values), event.note and "muted" or "info"),
    log(event, event.note and "emblem:log_no_xp" or "emblem:log_xp", values, "muted"),
  }
end)

rl.present("emblem:levelled", function(event)
  local gains = list.map(event.raised, function(stat)
    return rl.text("emblem:stat_gain", { stat = rl.text("emblem:figure_" .. stat) })
  end)
  local line = log(
    event,
    "emblem:log_level",
    { level = words.level(event.level, true), gains = table.concat(gains, ", ") },
    "good"
  )
  return {
    line,
    sound("core:level_up"),
    float(event, rl.text("emblem:level_up"), "accent", true),
    flash(event, "emblem:icons/booster", "accent"),
    { type = "pause", seconds = 0.4 }, -- The card that follows would cover the words.
  }
end)

rl.present("emblem:recruited", function(event)
  local line = log(event, "emblem:log_recruited", nil, "good")
  return {
    line,
    { type = "spawn", spawned = event.piece },
    { type = "banner", text = line.text, color = "good", sound = "core:buff" },
  }
end)

rl.present("emblem:traded", function(event)
  return { sound("core:pickup"), log(event, "emblem:log_traded", { other = rl.text(event.other) }, "muted") }
end)

rl.present("emblem:rewound", function(event)
  local text = rl.text("emblem:log_rewound", { turn = event.turn })
  return {
    { type = "log", text = text, color = "magic" },
    { type = "banner", text = text, color = "magic", sprite = "emblem:icons/rewind", sound = "emblem:rewind" },
  }
end)

rl.present("emblem:blasted", function(event)
  local cues =
    { { type = "burst", cells = event.cells, color = "warning", sprite = event.sprite, sound = "emblem:blast" } }
  for _, cell in ipairs(event.cells) do
    cues[#cues + 1] = { type = "remove", piece = "blast_" .. cell, together = true }
  end
  return list.extend(cues, { { type = "shake", together = true } })
end)

rl.present("emblem:boosted", function(event)
  local item = rl.text(event.item)
  return { sound("core:buff"), float(event, item, "good"), log(event, "emblem:log_boosted", { item = item }, "good") }
end)

rl.present("emblem:learned", function(event)
  local skill = rl.text(event.skill)
  return {
    sound("core:buff"),
    float(event, skill, "magic"),
    log(event, "emblem:log_learned", { skill = skill }, "magic"),
  }
end)

rl.present("emblem:promoted", function(event)
  local line = log(event, "emblem:log_promoted", { class = rl.text(event.class) }, "accent")
  local detail = table.concat(words.changes(event.gains), "   ")
  return {
    line,
    {
      type = "burst",
      cells = { event.cell },
      color = "accent",
      sprite = "emblem:effects/light",
      sound = "core:level_up",
    },
    { type = "spawn", spawned = event.piece },
    { type = "banner", text = line.text, detail = detail, color = "accent" },
  }
end)

rl.present("emblem:resisted", function(event)
  return {
    sound("core:miss"),
    float(event, rl.text("emblem:resisted"), "info"),
    log(event, "emblem:log_resisted", { status = rl.text(event.status) }, "muted"),
  }
end)

rl.present("emblem:afflicted", function(event)
  return {
    sound(event.ailment and "core:debuff" or "core:buff"),
    float(event, rl.text(event.status), "magic"),
    flash(event, event.icon, "magic"),
    log(
      event,
      event.ailment and "emblem:log_afflicted" or "emblem:log_affected",
      { status = rl.text(event.status) },
      "magic"
    ),
  }
end)

rl.present("emblem:status_ended", function(event)
  return { log(event, "emblem:log_status_ended", { status = rl.text(event.status) }, "muted") }
end)

rl.present("emblem:terrain_changed", function(event)
  return { { type = "tiles", cells = event.cells, tile = event.tile } }
end)

rl.present("emblem:battle_ended", function(event)
  local fanfare = sound(event.outcome == "victory" and "core:victory" or "core:defeat")
  return {
    { type = "pause", seconds = 0.5 },
    fanfare,
    { type = "log", text = rl.text("emblem:" .. event.outcome), color = "accent" },
  }
end)

rl.present("emblem:forged", function()
  return { sound("emblem:anvil") }
end)
