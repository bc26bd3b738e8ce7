-- What a new player is told. Each hint is there only while it matters.
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local rl = require("riftloom")
local terrain = require("funcy.lib.terrain")

local FIRST_TURNS = 10

local hints = {}

---@param name string
---@param applies any
---@param control? string Its key fills `{key}`.
---@return Hint|false
local function hint(name, applies, control)
  if not applies then return false end
  return { id = "funcy:" .. name, text = rl.text("funcy:hint_" .. name, { key = control and rl.key(control) }) }
end

---@param floor funcy.Floor
---@return boolean
local function is_wounded(floor)
  return floor.hero.hp * 2 <= floor.hero.max_hp
end

---For the Fight or Explore button.
---@param floor funcy.Floor
---@param foe? Fighter The nearest.
---@return Hint|false
function hints.advance(floor, foe)
  if foe then return hint("fight", not is_wounded(floor), "funcy:fight") end
  if floor.journey.turns >= FIRST_TURNS then return false end
  local keys = { key = rl.key("funcy:explore") }
  for _, direction in ipairs({ "north", "west", "south", "east" }) do
    keys[direction] = rl.key("funcy:" .. direction)
  end
  return { id = "funcy:move", text = rl.text("funcy:hint_move", keys) }
end

---For the button that uses what is underfoot, or walks to the stairs.
---@param floor funcy.Floor
---@param what? string What is underfoot.
---@return Hint|false
function hints.interact(floor, what)
  if what and what ~= "stairs" then return hint("underfoot", true, "funcy:interact") end
  local is_open = terrain.at(floor.data.seen, floor.data.exit).exit == "down"
  return hint("stairs", is_open and not floor.data.retreat and not is_wounded(floor), "funcy:stairs")
end

---@param floor funcy.Floor
---@param skill funcy.Skill One that can be used now.
---@return Hint|false
function hints.skill(floor, skill)
  return hint("heal", skill.id == "funcy:recuperate" and is_wounded(floor), "funcy:recuperate")
end

---@param floor funcy.Floor
---@return Hint|false
function hints.pack(floor)
  local unknown = list.find(floor.hero.pack, function(item)
    return not items.is_known(floor.journey, item) or items.is_mysterious(floor.journey, item)
  end)
  return hint("unknown", unknown and not is_wounded(floor), "funcy:pack")
end

return hints
