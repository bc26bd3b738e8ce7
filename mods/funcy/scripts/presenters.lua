-- How a floor's events are animated and logged. Cues are few and short, and run together where they can.
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local rl = require("riftloom")
local words = require("funcy.lib.screen.words")

-- A wound of this share of the victim's HP is shown as a heavy one.
local HEAVY_PERCENT = 25

---What else some lines of the log bring: a word over the hero's head, or sparks.
---@type table<string, {float: string?, sparks: string?}>
local FLOURISHES = {
  ["funcy:log_cursed"] = { sparks = "funcy:icons/cursed" },
  ["funcy:log_gold"] = { float = "funcy:float_gold" },
  ["funcy:log_level"] = { float = "funcy:float_level", sparks = "funcy:effects/heal" },
  ["funcy:log_stolen"] = { float = "funcy:float_stolen" },
  ["funcy:log_trap"] = { sparks = "funcy:icons/alert" },
}

---@param type string
---@param presenter fun(event: any): Cues
local function present(type, presenter)
  rl.present(type, function(event)
    local cues = presenter(event)
    return not event.unanimated and cues
      or list.filter(cues, function(cue)
        return cue and cue.type == "log"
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
    log(event.resting and "funcy:log_rest_floor" or "funcy:log_arrived", values, "accent"),
    event.is_new_theme == true and log(theme.description, nil, "info"),
    boss ~= nil and log("funcy:log_boss_floor", { name = boss }, "magic"),
  }
end)

present("funcy:moved", function(event)
  return {
    { type = "move", piece = event.actor, path = { event.cell }, together = not event.is_hero },
    event.is_hero and { type = "move", piece = looks.TORCH, path = { event.cell }, together = true },
  }
end)

present("funcy:blinked", function(event)
  return {
    { type = "warp", piece = event.actor, cell = event.cell, color = "magic" },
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
    { type = "strike", piece = event.striker, cell = event.cell, sprite = event.projectile },
    not event.damage and float(event, rl.text("funcy:miss"), "muted"),
    log(event.parting and event.damage and "funcy:log_parting" or text, values, color),
  }
end)

present("funcy:hurt", function(event)
  local number = float(event, (event.is_hero and "−" or "") .. event.amount, event.is_hero and "bad" or "text")
  number.big = event.amount * 100 >= event.max_hp * HEAVY_PERCENT and (event.is_hero or event.hp == 0)
  return {
    number,
    bar(event),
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
    log_about(event, "funcy:log_healed", "good"),
  }
end)

present("funcy:died", function(event)
  local is_reward = event.xp and event.xp > 0
  return {
    { type = "remove", piece = event.actor, together = true },
    event.is_boss and sparks(event, "magic", "funcy:effects/explosion"),
    event.is_boss and { type = "shake", together = true },
    (event.is_hero or event.is_boss) and { type = "pause", seconds = 0.8 },
    is_reward and float(event, rl.text("funcy:float_xp", { xp = event.xp }), "info") or false,
    is_reward and log("funcy:log_slain", { name = event.name, xp = event.xp }, "good")
      or log_about(event, "funcy:log_died", event.is_hero and "bad" or "muted"),
  }
end)

present("funcy:afflicted", function(event)
  return { float(event, rl.text(event.status), event.color), log_about(event, "funcy:log_afflicted", "warning") }
end)

present("funcy:appeared", function(event)
  return {
    { type = "spawn", spawned = event.piece },
    sparks(event, "magic"),
    log("funcy:log_appeared", { name = event.name }, "warning"),
  }
end)

present("funcy:unmasked", function(event)
  return {
    { type = "remove", piece = "item_" .. event.cell },
    { type = "spawn", spawned = event.piece, together = true },
    log("funcy:log_unmasked", { name = event.name }, "warning"),
  }
end)

present("funcy:vanished", function(event)
  return { { type = "remove", piece = event.actor } }
end)

present("funcy:discovered", function(event)
  return {
    { type = "burst", cells = { event.cell }, color = "accent" },
    log("funcy:log_discovered", { name = event.name }, "accent"),
  }
end)

present("funcy:flew", function(event)
  return { { type = "strike", piece = event.actor, cell = event.cell, sprite = event.sprite } }
end)

present("funcy:blasted", function(event)
  return { { type = "burst", cells = event.cells, color = event.color, sprite = event.sprite } }
end)

present("funcy:warned", function(event)
  return { { type = "burst", cells = event.cells, color = "bad" }, log(event.text, { name = event.name }, "warning") }
end)
