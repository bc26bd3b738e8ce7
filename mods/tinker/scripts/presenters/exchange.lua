-- Plays an exchange on the stage: both formations appear, the attacker's blows land together, then the counters.
local attacks = require("tinker.lib.attacks")
local field = require("tinker.lib.battle.field")
local list = require("core.lib.list")
local rl = require("riftloom")
local say = require("tinker.lib.screen.words").say
local stage = require("tinker.lib.screen.stage")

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
  local portrait = stage.portrait(map, squad.side, squad.face)
  return list.extend(cues, { portrait and { type = "spawn", spawned = portrait } })
end

---@param cues Cue[]
---@param map GridSize
---@param from any
---@param to any
---@param line string The key of its line in the log.
---@return Cue[] deaths
local function volley(cues, map, from, to, line)
  local swings, totals, crits = {}, {}, {}
  for _, blow in ipairs(from.blows) do
    local striker = from.units[blow.striker]
    totals[blow.target], crits[blow.target] = (totals[blow.target] or 0) + blow.damage, crits[blow.target] or blow.crit
    swings[#swings + 1] = {
      type = "strike",
      piece = stage.piece_id(from.side, striker.slot),
      cell = stage.cell(map, to.side, to.units[blow.target].slot),
      sprite = attacks:get(rl.get("tinker:unit", striker.type).attack).projectile,
    }
  end
  if #swings == 0 then return {} end
  local projectile = field.distance(map, from.cell, to.cell) > 1
    and (list.find(swings, function(swing)
      return swing.sprite
    end) or {}).sprite
  local wounds, deaths, lost, left, slain = {}, {}, 0, 0, 0
  local color = to.side == "player" and "bad" or "text"
  for index, unit in ipairs(to.units) do
    local damage, piece = totals[index], stage.piece_id(to.side, unit.slot)
    local hp = math.max(0, unit.hp - (damage or 0))
    lost, left = lost + unit.hp - hp, left + hp
    if damage then
      local is_crit, cell = crits[index], stage.cell(map, to.side, unit.slot)
      local text = damage == 0 and say("miss") or damage .. (is_crit and "!" or "")
      wounds[#wounds + 1] =
        { type = "float", cell = cell, text = text, color = is_crit and "warning" or color, big = is_crit }
      wounds[#wounds + 1] = { type = "bar", piece = piece, value = hp }
      if hp == 0 then
        slain = slain + 1
        deaths[#deaths + 1] = { type = "remove", piece = piece }
        deaths[#deaths + 1] = { type = "burst", cells = { cell }, color = "bad", sprite = "tinker:effects/skull" }
      end
    end
  end
  local values = { name = rl.text(from.name), target = rl.text(to.name), damage = lost, slain = slain }
  local has_crit = list.find(from.blows, function(blow)
    return blow.crit
  end) ~= nil
  local total = lost == 0 and say("miss") or say(has_crit and "critical" or "lost", { damage = lost })
  wounds[#wounds + 1] = { type = "bar", piece = to.id, value = left }
  wounds[#wounds + 1] = { type = "float", cell = to.cell, text = total, color = has_crit and "warning" or color }
  wounds[#wounds + 1] = has_crit and { type = "shake" } or nil
  wounds[#wounds + 1] = { type = "log", text = say(slain > 0 and line .. "_slaying" or line, values), color = color }
  add_beat(cues, list.extend(swings, { { type = "strike", piece = from.id, cell = to.cell, sprite = projectile } }))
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
