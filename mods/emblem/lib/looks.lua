-- How a unit appears on the board. It holds no text, so events can carry it.
local mind = require("core.lib.mind")
local rl = require("riftloom")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

local TEAMS = { player = "ally", enemy = "enemy" }
local BOSS_SCALE = 1.25

local looks = {}

---@param side string
---@return Color
function looks.team(side)
  return TEAMS[side] or "neutral"
end

---@param unit Unit
---@return Color
function looks.color(unit)
  for _, status in ipairs(unit.statuses or {}) do
    local tint = rl.get("emblem:status", status.id).tint
    if tint then return tint end
  end
  return unit.tint or units.definition(unit).tint or looks.team(unit.side)
end

---@param battle EmblemBattle
---@param unit Unit
---@return string
function looks.sprite(battle, unit)
  local phase = mind.phase(battle, unit)
  return phase and phase.sprite or units.sprite(unit)
end

---Its face, or else its figure.
---@param battle? EmblemBattle
---@param unit Unit
---@return string
function looks.portrait(battle, unit)
  return units.definition(unit).portrait or battle and looks.sprite(battle, unit) or units.sprite(unit)
end

---The leader's crown, a stranger's greeting, or an enemy's weapon.
---@param unit Unit
---@return string?
local function standing(unit)
  if unit.side == "neutral" then return "emblem:icons/talk" end
  if unit.side == "player" then return units.is_leader(unit) and "emblem:icons/crown" or nil end
  local weapon = weapons.at(unit, unit.equipped)
  return weapon and (rl.get("emblem:weapon_type", weapon.type).badge or weapons.icon(weapon))
end

---@param battle EmblemBattle
---@param unit Unit
---@return Piece
function looks.piece(battle, unit)
  local badges = { standing(unit) }
  for _, status in ipairs(unit.statuses or {}) do
    badges[#badges + 1] = rl.get("emblem:status", status.id).icon
  end
  return {
    id = unit.id,
    cell = unit.cell,
    sprite = looks.sprite(battle, unit),
    team = looks.color(unit),
    flip = unit.side == "enemy",
    scale = units.is_boss(unit) and BOSS_SCALE or nil,
    bar = { value = unit.hp, max = unit.max_hp, color = unit.side == "enemy" and "bad" or "good" },
    badges = badges,
  }
end

return looks
