--!optimize 2
-- Picks who comes next from a region's pool of enemies.
local classes = require("emblem.lib.classes")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local terrain = require("emblem.lib.terrain")
local weapons = require("emblem.lib.weapons")

local CLASSES, DEFINITIONS = rl.records("emblem:class"), rl.records("emblem:unit")

---@type table<any, string>
local ARM_OF = {}
for _, class in ipairs(rl.list("emblem:class")) do
  ARM_OF[class] = list.find(class.weapons, function(type)
    return weapons.plain(type, math.huge)
  end)
end

local pools = {}

---@param class any
---@return string? type The first of its types that has plain weapons.
function pools.arm_of(class)
  return ARM_OF[class]
end

---@param entry any Of a pool.
---@return any class
local function class_of(entry)
  return CLASSES[entry.class or DEFINITIONS[entry.unit].class]
end

---An entry of a pool, with what it takes to draw from it.
---@class Candidate
---@field entry any
---@field class any
---@field id string Of the class.
---@field most number
---@field weight number With the template's favours.
---@field is_armed boolean
---@field is_promoted boolean

-- Only a cache, by region, template and difficulty.
local known = {}

---@param game Game
---@param source EnemySource
---@return Candidate[]
local function pool_of(game, source)
  local key = source.region .. " " .. (source.template or "") .. " " .. rules.difficulty(game).id
  if known[key] then return known[key] end
  local favours = source.template and rl.get("emblem:template", source.template).favours or {}
  known[key] = list.map(rl.get("emblem:region", source.region).pool, function(entry)
    if not rules.allows(game, entry) then return nil end
    local class = class_of(entry)
    return {
      entry = entry,
      class = class,
      id = class.id,
      most = entry.most or math.huge,
      weight = entry.weight * (favours[class.move_type] or 100) * (favours[class.weapons[1]] or 100),
      is_armed = (entry.unit or ARM_OF[class]) ~= nil,
      is_promoted = classes.is_promoted(class),
    }
  end)
  return known[key]
end

---@param game Game
---@param source EnemySource
---@param mustered table<string, integer>
---@param wish EnemyWish
---@return Candidate?
function pools.draw(game, source, mustered, wish)
  local region, pool = rl.get("emblem:region", source.region), pool_of(game, source)
  local dice, tile, needs_arms, is_promoted =
    game:dice("emblem:enemies"), wish.tile, wish.captain or wish.armed, wish.promoted
  local weights, has_base, has_promoted = table.create(#pool, 0), false, false
  for index = 1, #pool do
    local candidate = pool[index]
    local count = mustered[candidate.id] or 0
    local can_stand = not tile or terrain.cost(candidate.class.move_type, tile)
    if count < candidate.most and can_stand and (candidate.is_armed or not needs_arms) then
      -- Each one of a class makes the next less likely, so that armies are mixed.
      weights[index] = candidate.weight / (1 + count)
      has_base, has_promoted = has_base or not candidate.is_promoted, has_promoted or candidate.is_promoted
    end
  end
  if is_promoted == nil then is_promoted = dice:chance(region.promoted_chance) end
  is_promoted = not has_base or is_promoted and has_promoted
  for index = 1, #pool do
    if pool[index].is_promoted ~= is_promoted then weights[index] = 0 end
  end
  return dice:weighted(pool, weights)
end

return pools
