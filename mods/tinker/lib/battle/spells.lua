-- Casting from the army's spellbook.
local effects = require("tinker.lib.battle.effects")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")

---@class Cast
---@field spell string
---@field cell Cell
---@field facing? integer For a line or a cone: 1 is east, and each further one an eighth of a turn clockwise.

local FACINGS = { { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } }

local spells = {}

rl.check("tinker:spell", function(spell)
  local shape = spell.shape
  if not spell.damage and not spell.status then return "a spell needs `damage` or a `status`" end
  if not shape then return nil end
  local needs = { line = { "length" }, cone = { "length" }, rectangle = { "width", "height" } }
  for _, size in ipairs(needs[shape.type] or { "radius" }) do
    if not shape[size] then return string.format("a %s needs a `%s`", shape.type, size), "shape" end
  end
  return nil
end)

---@param spell any
---@return integer facings 8 for a shape that can be turned, or else 1.
function spells.facings(spell)
  return spell.shape and spell.shape.length and #FACINGS or 1
end

---@param map GridSize
---@param cast Cast
---@return Cell[]
function spells.area(map, cast)
  local shape = rl.get("tinker:spell", cast.spell).shape
  if not shape then return { cast.cell } end
  if shape.length then
    local facing = FACINGS[cast.facing or 1]
    shape = { type = shape.type, length = shape.length, dx = facing[1], dy = facing[2] }
  end
  return grid.area(map, cast.cell, shape)
end

---@param battle TinkerBattle
---@param cast Cast
---@return Squad[]
function spells.targets(battle, cast)
  local area = list.to_set(spells.area(battle.data.map, cast))
  local side = rl.get("tinker:spell", cast.spell).target == "ally" and "player" or "enemy"
  return list.filter(battle.data.squads, function(squad)
    return squad.side == side and area[squad.cell]
  end)
end

---@param spell any
---@param unit SquadUnit
---@return integer
function spells.damage(spell, unit)
  return spell.damage and math.max(1, spell.damage - unit.stats.magic_resistance) or 0
end

---@param battle TinkerBattle
---@param id string
---@return Refusal?
function spells.check_ready(battle, id)
  local data = battle.data
  if not list.contains(data.spells, id) then return "tinker:unknown_spell" end
  if data.casts >= rules.casts_per_round then return "tinker:already_cast" end
  return data.mana < rl.get("tinker:spell", id).cost and "tinker:no_mana" or nil
end

---@param battle TinkerBattle
---@param cast Cast
---@return Refusal?
function spells.check(battle, cast)
  local refusal = spells.check_ready(battle, cast.spell)
  if refusal then return refusal end
  if not battle.data.map.tiles[cast.cell] or not FACINGS[cast.facing or 1] then return "tinker:bad_target" end
  return #spells.targets(battle, cast) == 0 and "tinker:nobody_there" or nil
end

---@param battle TinkerBattle
---@param cast Cast
function spells.cast(battle, cast)
  local data, spell = battle.data, rl.get("tinker:spell", cast.spell)
  data.mana, data.casts = data.mana - spell.cost, data.casts + 1
  data.tally.casts[spell.id] = (data.tally.casts[spell.id] or 0) + 1
  battle.game:emit({ type = "tinker:spell_cast", spell = spell.id, cells = spells.area(data.map, cast) })
  for _, squad in ipairs(spells.targets(battle, cast)) do
    if spell.status then effects.afflict(battle, squad, spell.status.id, spell.status.turns) end
    if spell.damage then
      effects.change_health(battle, squad, function(unit)
        return -spells.damage(spell, unit)
      end)
    end
  end
end

return spells
