-- Small floors of Funcy, for any mod's tests.
local cells = require("core.lib.cells")
local core = require("core.lib.testing")
local directions = require("funcy.lib.directions")
local open = require("funcy.lib.floor").open
local rl = require("riftloom")
local senses = require("funcy.lib.senses")
local t = require("riftloom.test")
local terrain = require("funcy.lib.terrain")

---@class funcy.FighterSpec: FighterSpec
---@field kit? string The hero's `funcy:kit`. By default, that of a new run.
---@field monster? string An enemy's `funcy:monster`.
---@field max_hp? integer

---The map has the `symbol` of any `funcy:tile`, such as `.` floor, `#` wall and `>` stairs, and gets a solid border.
---@class funcy.FieldSpec: FieldSpec
---@field party? (string|funcy.FighterSpec)[] The hero alone, who is fighter 1 in any case. A string is a `funcy:kit`.
---@field enemies? (string|funcy.FighterSpec)[] A string is a `funcy:monster`.
---@field depth? integer 1 by default. Monsters grow with it.
---@field options? table<string, Plain> The run's.

local BEDROCK = "X"

local legend = {}
for _, tile in ipairs(rl.list("funcy:tile")) do
  legend[tile.symbol] = tile.id
end

---@param map TileMap
---@param start Cell
---@return string[]
local function framed(map, start)
  local rows = { BEDROCK:rep(map.width + 2) }
  for y = 1, map.height do
    local row = {}
    for x = 1, map.width do
      local cell = cells.at(map, x, y)
      row[x] = cell == start and "@" or terrain.symbol(map.tiles[cell])
    end
    rows[y + 1] = BEDROCK .. table.concat(row) .. BEDROCK
  end
  rows[#rows + 1] = rows[1]
  return rows
end

---@param spec funcy.FieldSpec
---@param map TileMap
---@param fighters PlacedFighter[]
---@return TestRun, integer[]
local function begin(spec, map, fighters)
  local hero, ids = fighters[1], {}
  local plan = { depth = spec.depth or 1, kit = hero.spec.kit, rows = framed(map, hero.cell) }
  local setup = { scene = "funcy:delve", args = { plan = plan }, seed = spec.seed, options = spec.options }
  local run = t.start(setup)
  run:arrange(function(game, data)
    local floor = open(game, data)
    data.journey.captive_depth = nil
    for number, placed in ipairs(fighters) do
      local x, y = cells.position(map, placed.cell)
      local who = number == 1 and floor.hero or floor:place(placed.spec.monster, assert(cells.at(data, x + 1, y + 1)))
      who.max_hp = placed.spec.max_hp or who.max_hp
      who.hp, ids[number] = placed.spec.hp or who.max_hp, who.id
    end
    if #fighters > 1 then senses.look(floor) end
  end)
  return run, ids
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@param to Cell
---@return Command
local function step(floor, who, to)
  if who ~= floor.hero or cells.distance(floor.data, who.cell, to) ~= 1 then
    error("only the hero takes orders, and moves or attacks one step away")
  end
  return { type = "move", direction = directions.towards(floor.data, who.cell, to) }
end

---@type FieldRules
local RULES = {
  open = open,
  legend = legend,
  border = 1,
  dice = "funcy:combat",
  end_turn = "wait",
  options = { "depth", "options" },
  traits = { "kit", "monster", "max_hp" },
  named = function(id, group)
    return { [group == "party" and "kit" or "monster"] = id }
  end,
  move = step,
  attack = function(floor, who, target)
    return step(floor, who, target.cell)
  end,
  begin = begin,
}

local testing = {}

---The monsters act after each of the hero's moves and attacks, and `end_turn` waits. Each blow rolls once, to hit.
---@param spec funcy.FieldSpec
---@return TestField
function testing.field(spec)
  local with_hero = table.clone(spec)
  with_hero.party = spec.party or { {} }
  if #with_hero.party ~= 1 then error("the party is the hero alone") end
  return core.field(RULES, with_hero)
end

return testing
