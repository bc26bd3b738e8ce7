-- How a floor's events are animated and logged. Cues are few and short, and run together where they can.
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local rl = require("riftloom")
local words = require("funcy.lib.screen.words")

-- A wound of this share of the hero's HP is shown as a heavy one, as is a blow that fells a monster from full health.
local HEAVY_PERCENT = 25

---What else some lines of the log bring: a sound, a word over the hero's head, or sparks.
---@type table<string, {sound: string?, float: string?, sparks: string?}>
local FLOURISHES = {
  ["funcy:log_bought"] = { sound = "core:gold" },
  ["funcy:log_cursed"] = { sound = "core:debuff", sparks = "funcy:icons/cursed" },
  ["funcy:log_disarmed"] = { sound = "core:pickup" },
  ["funcy:log_door_holds"] = { sound = "core:block" },
  ["funcy:log_dug"] = { sound = "core:block" },
  ["funcy:log_enchanted"] = { sound = "core:buff" },
  ["funcy:log_equipped"] = { sound = "core:pickup" },
  ["funcy:log_fell"] = { sound = "core:stairs" },
  ["funcy:log_gold"] = { sound = "core:gold", float = "funcy:float_gold" },
  ["funcy:log_identified"] = { sound = "core:spell" },
  ["funcy:log_learned"] = { sound = "core:buff" },
  ["funcy:log_level"] = { sound = "core:level_up", float = "funcy:float_level", sparks = "funcy:effects/heal" },
  ["funcy:log_picked_up"] = { sound = "core:pickup" },
  ["funcy:log_quest_done"] = { sound = "core:level_up" },
  ["funcy:log_raised"] = { sound = "core:buff" },
  ["funcy:log_relic"] = { sound = "core:victory" },
  ["funcy:log_sold"] = { sound = "core:gold" },
  ["funcy:log_split"] = { sound = "core:summon" },
  ["funcy:log_stolen"] = { sound = "core:debuff", float = "funcy:float_stolen" },
  ["funcy:log_trap"] = { sound = "core:trap", sparks = "funcy:icons/alert" },
  ["funcy:log_unsealed"] = { sound = "core:door" },
  ["funcy:log_wall_broken"] = { sound = "core:crit" },
}

---The sound of each blast, by its picture.
local BLASTS = {
  ["funcy:effects/explosion"] = "core:fire",
  ["funcy:effects/fire"] = "core:fire",
  ["funcy:effects/frost"] = "core:ice",
  ["funcy:effects/shock"] = "core:shock",
}

---During a long walk, all but the log and the sounds is left out.
---@param type string
---@param presenter fun(event: any): Cues
local function present(type, presenter)
  rl.present(type, function(event)
    local cues = presenter(event)
    return not event.unanimated and cues
      or list.filter(cues, function(cue)
        return cue and (cue.type == "log" or cue.type == "sound")
      end)
  end)
end

---@param text string
---@param values? table
---@param color? Color
---@return Cue
local function log(text, values, color)
  return { type = "log", text = words.say(text, values), color = color, together = true }
end

---@param id string
---@return Cue
local function sound(id)
  return { type = "sound", sound = id, together = true }
end

---A line about the event's actor: `text`, or `text .. "_you"` for the hero.
---@param event any
---@param text string
---@param color? Color
---@return Cue
local function log_about(event, text, color)
  local values = { name = event.name, amount = event.amount, cause = event.cause, status = event.status }
  return log(event.is_hero and text .. "_you" or text, values, color)
end

---@param event any
---@param text string
---@param color Color
---@return Cue
local function float(event, text, color)
  return { type = "float", cell = event.cell, text = text, color = color }
end

---@param event any
---@return Cue
local function bar(event)
  return { type = "bar", piece = event.actor, value = event.hp, max = event.max_hp, together = true }
end

---@param event any
---@param color Color
---@param sprite? string
---@return Cue
local function sparks(event, color, sprite)
  return { type = "burst", cells = { event.cell }, color = color, sprite = sprite, together = true }
end

present("funcy:said", function(event)
  local flourish = FLOURISHES[event.text] or {}
  return {
    log(event.text, event.values, event.color),
    flourish.sound ~= nil and sound(flourish.sound),
    flourish.float ~= nil and float(event, words.say(flourish.float, event.values), event.color),
    flourish.sparks ~= nil and sparks(event, event.color, flourish.sparks),
  }
end)

present("funcy:arrived", function(event)
  local theme = rl.get("funcy:theme", event.theme)
  local values = { depth = event.depth, place = theme.name }
  local boss = event.boss and rl.get("funcy:monster", event.boss).name
  return {
    event.is_new_theme == true
      and { type = "banner", text = rl.text(theme.name), detail = rl.text("funcy:depth_of", values) },
    sound("core:stairs"),
    log(event.resting and "funcy:log_rest_floor" or "funcy:log_arrived", values, "accent"),
    event.is_new_theme == true and log(theme.description, nil, "info"),
    boss ~= nil and log("funcy:log_boss_floor", { name = boss }, "magic"),
  }
end)

present("funcy:moved", function(event)
  return {
    { type = "move", piece = event.actor, path = { event.cell }, together = not event.is_hero },
    event.is_hero
      and { type = "move", piece = looks.TORCH, path = { event.cell }, together = true, sound = "core:step" },
  }
end)

present("funcy:swung", function()
  return { sound("core:door") }
end)

present("funcy:blinked", function(event)
  return {
    { type = "warp", piece = event.actor, cell = event.cell, color = "magic", sound = "core:warp" },
    { type = "warp", piece = looks.TORCH, cell = event.cell, together = true },
  }
end)

present("funcy:struck", function(event)
  local is_mine = event.striker_name == "funcy:hero"
  local text = (event.damage and "funcy:log_hit" or "funcy:log_miss")
    .. (is_mine and "_by_you" or event.is_hero and "_you" or "")
  local values = { name = event.name, striker = event.striker_name, amount = event.damage }
  local color = event.damage and (event.is_hero and "bad" or is_mine and "text") or "muted"
  return {
    {
      type = "strike",
      piece = event.striker,
      cell = event.cell,
      sprite = event.projectile,
      sound = event.projectile and "core:arrow",
    },
    not event.damage and float(event, rl.text("funcy:miss"), "muted"),
    not event.damage and sound("core:miss"),
    log(event.parting and event.damage and "funcy:log_parting" or text, values, color),
  }
end)

present("funcy:hurt", function(event)
  local number = float(event, (event.is_hero and "−" or "") .. event.amount, event.is_hero and "bad" or "text")
  number.big = event.amount * 100 >= event.max_hp * (event.is_hero and HEAVY_PERCENT or 100)
  return {
    number,
    bar(event),
    sound(number.big and "core:crit" or "core:hit"),
    number.big and event.is_hero and { type = "shake", together = true },
    event.cause ~= nil and log_about(event, "funcy:log_hurt", event.is_hero and "bad" or "text"),
  }
end)

present("funcy:healed", function(event)
  if not event.cause then return {} end
  return {
    float(event, "+" .. event.amount, "good"),
    bar(event),
    sparks(event, "good", "funcy:effects/heal"),
    sound("core:heal"),
    log_about(event, "funcy:log_healed", "good"),
  }
end)

present("funcy:died", function(event)
  local is_reward = event.xp and event.xp > 0
  return {
    { type = "remove", piece = event.actor, together = true },
    sound(event.is_hero and "core:defeat" or event.is_boss and "core:victory" or "core:death"),
    event.is_boss and sparks(event, "magic", "funcy:effects/explosion")
      or sparks(event, "#00000060", "funcy:effects/bones"),
    event.is_boss and { type = "shake", together = true },
    (event.is_hero or event.is_boss) and { type = "pause", seconds = 0.8 },
    is_reward and float(event, rl.text("funcy:float_xp", { xp = event.xp }), "info") or false,
    is_reward and log("funcy:log_slain", { name = event.name, xp = event.xp }, "good")
      or log_about(event, "funcy:log_died", event.is_hero and "bad" or "muted"),
  }
end)

present("funcy:afflicted", function(event)
  return {
    float(event, rl.text(event.status), event.color),
    sound(event.is_boon and "core:buff" or "core:debuff"),
    log_about(event, "funcy:log_afflicted", "warning"),
  }
end)

present("funcy:appeared", function(event)
  return {
    { type = "spawn", spawned = event.piece },
    sparks(event, "magic"),
    sound("core:summon"),
    log("funcy:log_appeared", { name = event.name }, "warning"),
  }
end)

present("funcy:unmasked", function(event)
  return {
    { type = "remove", piece = "item_" .. event.cell },
    { type = "spawn", spawned = event.piece, together = true, sound = "core:trap" },
    log("funcy:log_unmasked", { name = event.name }, "warning"),
  }
end)

present("funcy:vanished", function(event)
  return { { type = "remove", piece = event.actor } }
end)

present("funcy:discovered", function(event)
  return {
    { type = "burst", cells = { event.cell }, color = "accent" },
    sound("core:pickup"),
    log("funcy:log_discovered", { name = event.name }, "accent"),
  }
end)

present("funcy:flew", function(event)
  return { { type = "strike", piece = event.actor, cell = event.cell, sprite = event.sprite, sound = "core:arrow" } }
end)

present("funcy:blasted", function(event)
  local sound_id = BLASTS[event.sprite or ""] or "core:arrow"
  return { { type = "burst", cells = event.cells, color = event.color, sprite = event.sprite, sound = sound_id } }
end)

present("funcy:warned", function(event)
  return {
    { type = "burst", cells = event.cells, color = "bad", sound = "core:spell" },
    log(event.text, { name = event.name }, "warning"),
  }
end)
