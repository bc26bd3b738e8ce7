--!optimize 2
-- Makes enemies from a region's pool, and arms them as the region and the difficulty say.
local hooks = require("emblem.lib.hooks")
local list = require("core.lib.list")
local pools = require("emblem.lib.generation.pools")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

---@class EnemySource
---@field region string
---@field levels integer[] The lowest and the highest.
---@field template? string Whose `favours` apply.

---@class EnemyWish
---@field promoted? boolean In place of the region's roll.
---@field captain? boolean A boss: armed, of the highest level, and with no random skill or special weapon.
---@field armed? boolean No mere healer.
---@field tile? string Terrain that it must be able to stand on.
---@field tactic? string

local armoury = rules.armoury
local WEAPONS = rl.records("emblem:weapon")

local enemies = {}

---The first weapon of each type in each variant.
---@type table<any, table<string, string>>
local VARIANTS = {}
for _, variant in ipairs(armoury.variants) do
  VARIANTS[variant] = {}
  for _, id in ipairs(variant.weapons) do
    VARIANTS[variant][WEAPONS[id].type] = VARIANTS[variant][WEAPONS[id].type] or id
  end
end

---@param game Game
---@param region any
---@param type string
---@return string? weapon A poisoned weapon or another variant, if a roll gives one.
local function special_weapon(game, region, type)
  local difficulty, dice = rules.difficulty(game), game:dice("emblem:enemies")
  for _, poison in ipairs(armoury.poisons) do
    if region.rank >= poison.from_rank and WEAPONS[poison.id].type == type and rules.allows(game, poison) then
      if dice:chance(difficulty.enemy_poison_chance) then return poison.id end
      break
    end
  end
  if region.rank < armoury.from_rank then return nil end
  for _, variant in ipairs(armoury.variants) do
    local id = VARIANTS[variant][type]
    if id and dice:chance(variant.chances[difficulty.id] or 0) then return id end
  end
  return nil
end

---@param game Game
---@param region any
---@param type string
---@param is_captain? boolean
---@return string? weapon
local function legendary_weapon(game, region, type, is_captain)
  local dice = game:dice("emblem:enemies")
  if region.legendary_chance == 0 or not (is_captain or dice:chance(region.legendary_chance)) then return nil end
  local weapon = dice:pick(list.filter(weapons.of_type(type), function(candidate)
    return candidate.legendary
  end))
  return weapon and weapon.id
end

---@param game Game
---@param region any
---@param class any
---@param level integer
---@param is_captain? boolean
---@return string[] weapons
---@return boolean has_staff
local function kit(game, region, class, level, is_captain)
  local difficulty, dice = rules.difficulty(game), game:dice("emblem:enemies")
  local tier, type, found = weapons.tier_for(level) + difficulty.enemy_equip_tier_shift, pools.arm_of(class), {}
  if type then
    found[1] = not is_captain and special_weapon(game, region, type)
      or legendary_weapon(game, region, type, is_captain)
      or weapons.plain(type, tier)
  end
  local staff = armoury.staves[math.min(tier, #armoury.staves)]
  if is_captain or not list.contains(class.weapons, rl.get("emblem:weapon", staff).type) then return found, false end
  local is_hexer = region.rank >= armoury.from_rank and dice:chance(difficulty.enemy_status_staff_chance)
  found[#found + 1] = is_hexer and dice:pick(armoury.status_staves) or staff
  return found, true
end

---@param game Game
---@param source EnemySource
---@param mustered table<string, integer> How many of each class the battle has had. The new one is added.
---@param wish EnemyWish
---@return Unit? enemy Nil if nobody in the pool fits.
function enemies.roll(game, source, mustered, wish)
  local region = rl.get("emblem:region", source.region)
  local drawn = pools.draw(game, source, mustered, wish)
  if not drawn then return nil end
  local entry, class = drawn.entry, drawn.class
  local difficulty, dice = rules.difficulty(game), game:dice("emblem:enemies")
  local level = wish.captain and source.levels[2] or dice:roll(source.levels[1], source.levels[2])
  local arms, has_staff = nil, false
  if not entry.unit then
    arms, has_staff = kit(game, region, class, level, wish.captain)
  end
  local unit =
    units.create(game, { side = "enemy", definition = entry.unit, class = entry.class, level = level, weapons = arms })
  unit.edge, unit.boss = difficulty.enemy_stat_bonus, wish.captain
  unit.tactic = has_staff and armoury.staff_tactic or not units.definition(unit).mind and wish.tactic or nil
  local may_have_skill = not wish.captain and region.rank >= armoury.from_rank
  if may_have_skill and dice:chance(math.max(region.skill_chance, difficulty.enemy_skill_chance)) then
    unit.skills = { dice:pick(armoury.skills) }
  end
  mustered[class.id] = (mustered[class.id] or 0) + 1
  hooks.enemy_made:fire(unit, game, region)
  units.fit_health(unit)
  return unit
end

---Brings an enemy from the pool of the battle's region on to a free cell.
---@param battle EmblemBattle
---@param cell Cell
---@param wish? EnemyWish
---@param source? EnemySource For a battle that has none of its own, or in place of it.
---@return Unit? enemy Nil if the cell is taken, or nobody fits.
function enemies.reinforce(battle, cell, wish, source)
  local data = battle.data
  source = source or data.source
  if not source or battle:unit_at(cell) then return nil end
  wish = table.clone(wish or {})
  wish.tile, data.mustered = data.map.tiles[cell], data.mustered or {}
  local unit = enemies.roll(battle.game, source, data.mustered, wish)
  if unit then battle:enter(unit, cell) end
  return unit
end

return enemies
