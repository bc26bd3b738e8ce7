-- Plays an exchange on the stage: both formations appear, the attacker's blows land together, then the counters.
local attacks = require("tinker.lib.attacks")
local field = require("tinker.lib.battle.field")
local list = require("core.lib.list")
local rl = require("riftloom")
local say = require("tinker.lib.screen.words").say
local stage = require("tinker.lib.screen.stage")

local SOUNDS = { miss = "core:miss", hit = "core:hit", crit = "core:crit" }
local CRITICAL = "#fff06a"

---Adds cues that start together.
---@param cues Cue[]
---@param group Cue[]
local function add_beat(cues, group)
  for index, cue in ipairs(group) do
    cue.together, cues[#cues + 1] = index > 1, cue
  end
end

---@param map GridSize
---@param squad any
---@return Cue[]
local function enter(map, squad)
  local cues = {}
  for slot = 1, 9 do
    cues[slot] = { type = "remove", piece = stage.piece_id(squad.side, slot) }
  end
  for _, unit in ipairs(squad.units) do
    cues[unit.slot] = { type = "spawn", spawned = stage.piece(map, squad.side, unit) }
  end
  local portrait = stage.portrait(map, squad, squad.portrait)
  return list.extend(cues, { portrait and { type = "spawn", spawned = portrait } })
end

---Each blow sets off on the stage, and the squad's own on the map.
---@param map GridSize
---@param from any
---@param to any
---@return Cue[]
local function swings(map, from, to)
  local whole = { type = "strike", piece = from.id, cell = to.cell }
  local is_distant = field.distance(map, from.cell, to.cell) > 1
  local cues = list.map(from.blows, function(blow)
    local striker = from.units[blow.striker]
    local attack = attacks:get(rl.get("tinker:unit", striker.type).attack)
    if is_distant then whole.sprite = whole.sprite or attack.projectile end
    return {
      type = "strike",
      piece = stage.piece_id(from.side, striker.slot),
      cell = stage.cell(map, to.side, to.units[blow.target].slot),
      sprite = attack.projectile,
      sound = attack.sound,
    }
  end)
  return list.extend(cues, { whole })
end

---@param cues Cue[]
---@param map GridSize
---@param from any
---@param to any
---@param line string The key of its line in the log.
---@return Cue[] deaths
local function volley(cues, map, from, to, line)
  if #from.blows == 0 then return {} end
  local totals, crits = {}, {}
  for _, blow in ipairs(from.blows) do
    totals[blow.target], crits[blow.target] = (totals[blow.target] or 0) + blow.damage, crits[blow.target] or blow.crit
  end
  local wounds, deaths, lost, left, slain = {}, {}, 0, 0, 0
  local color, has_crit = to.side == "player" and "bad" or "text", next(crits) ~= nil
  for index, unit in ipairs(to.units) do
    local damage, piece = totals[index], stage.piece_id(to.side, unit.slot)
    local hp, cell = math.max(0, unit.hp - (damage or 0)), stage.cell(map, to.side, unit.slot)
    lost, left = lost + unit.hp - hp, left + hp
    if damage then
      local text = damage == 0 and say("miss") or damage .. (crits[index] and "!" or "")
      list.extend(wounds, {
        { type = "float", cell = cell, text = text, color = crits[index] and CRITICAL or color, big = crits[index] },
        { type = "bar", piece = piece, value = hp },
      })
    end
    if hp == 0 and damage then
      slain = slain + 1
      list.extend(deaths, {
        { type = "remove", piece = piece, sound = "core:death" },
        { type = "burst", cells = { cell }, color = "bad", sprite = "tinker:effects/skull" },
      })
    end
  end
  local values = { name = rl.text(from.name), target = rl.text(to.name), damage = lost, slain = slain }
  local result = lost == 0 and "miss" or has_crit and "crit" or "hit"
  list.extend(wounds, {
    { type = "bar", piece = to.id, value = left, sound = SOUNDS[result] },
    { type = "float", cell = to.cell, text = say(result, values), color = has_crit and CRITICAL or color },
    { type = "log", text = say(slain > 0 and line .. "_slaying" or line, values), color = color },
    has_crit and { type = "shake" } or nil,
  })
  add_beat(cues, swings(map, from, to))
  add_beat(cues, wounds)
  return deaths
end

rl.present("tinker:exchanged", function(event)
  local cues, map, attacker, defender = {}, event.size, event.attacker, event.defender
  local flash = { type = "burst", cells = { attacker.cell, defender.cell }, color = "accent" }
  add_beat(cues, list.extend(list.extend({ flash }, enter(map, attacker)), enter(map, defender)))
  local deaths = volley(cues, map, attacker, defender, "log_attack")
  list.extend(deaths, volley(cues, map, defender, attacker, "log_counter"))
  add_beat(cues, list.extend(deaths, { { type = "pause", seconds = 0.25 } }))
  return cues
end)
