-- Small battles for tests, drawn as text. Each game's `lib/testing.lua` builds its own on this.
local cells = require("core.lib.cells")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local rl = require("riftloom")

---Fighters are numbered from 1: the party, the enemies, then any neutrals.
---@class FieldSpec
---@field rows string[] The map. A digit is open ground, with the fighter of that number on it.
---@field legend? table<string, string> More characters, and the id of the tile that each stands for.
---@field seed? integer
---@field difficulty? string

---@class FighterSpec
---@field at? integer[] Its x and y, in place of a digit on the map.
---@field hp? integer What it has left. By default, all.

---A battle under a test's control, with the player to move.
---@class TestField
---@field run TestRun For any other command, and for the screen.
---@field ids integer[] The id of each fighter, by its number.
---@field package rules FieldRules
local Field = {}

---@return any battle The game's own `Battle`.
function Field:battle()
  return self.rules.open(self.run.game, self.run:data())
end

---@param number integer
---@return any fighter Nil once it has left the map.
function Field:fighter(number)
  return self:battle():fighter(self.ids[number] or error(string.format("there is no fighter %s", tostring(number))))
end

---@param x integer From 1, at the left of `rows`.
---@param y? integer 1 by default.
---@return Cell
function Field:cell(x, y)
  local border = self.rules.border or 0
  return cells.at(self:battle():size(), x + border, (y or 1) + border) or error("that cell is off the map")
end

---Changes the battle as a command would: bosses change phase, and it takes the automatic steps after it.
---@param change fun(battle: any)
---@return Event[]
function Field:arrange(change)
  return self.run:arrange(function()
    local battle = self:battle()
    change(battle)
    mind.advance_phases(battle)
  end)
end

---Fixes the next rolls of combat, from 0 to 99. A roll under the chance succeeds.
---@param rolls integer[]
function Field:force(rolls)
  self.run:force(self.rules.dice, rolls)
end

---@param field TestField
---@param number integer
---@return Fighter
local function standing(field, number)
  return field:fighter(number) or error(string.format("fighter %d has left the map", number))
end

---@param number integer
---@param x integer
---@param y? integer
---@return Event[]
function Field:move(number, x, y)
  return self.run:submit(self.rules.move(self:battle(), standing(self, number), self:cell(x, y)))
end

---Attacks from where the fighter stands.
---@param number integer
---@param target integer
---@return Event[]
function Field:attack(number, target)
  return self.run:submit(self.rules.attack(self:battle(), standing(self, number), standing(self, target)))
end

---Lets the enemy act.
---@param times? integer 1 by default.
---@return Event[] events Of the last time.
function Field:end_turn(times)
  local events = {}
  for _ = 1, times or 1 do
    events = self.run:submit({ type = self.rules.end_turn })
  end
  return events
end

---@class PlacedFighter
---@field spec any
---@field group "party"|"enemies"|"neutrals"
---@field cell Cell On the map as drawn.

---What a game gives `testing.field`.
---@class FieldRules
---@field open fun(game: Game, data: any): Battle
---@field legend table<string, string> "." is open ground.
---@field border? integer The width of what `begin` puts round the map.
---@field dice string The stream of combat.
---@field end_turn string A command's type.
---@field move fun(battle: any, who: any, to: Cell): Command
---@field attack fun(battle: any, who: any, target: any): Command
---@field options string[] The game's own fields of a `FieldSpec`,
---@field traits string[] and of a `FighterSpec`.
---@field named fun(id: string, group: string): FighterSpec What a bare id stands for.
---@field begin fun(spec: any, map: TileMap, fighters: PlacedFighter[]): TestRun, integer[] Also gives their ids.

local OPTIONS, TRAITS = { "rows", "legend", "seed", "difficulty", "party", "enemies" }, { "at", "hp" }

---@param spec table
---@param common string[]
---@param own string[]
---@param what string
local function check_fields(spec, common, own, what)
  local known = list.to_set(list.extend(table.clone(common), own))
  for name in pairs(spec) do
    if not known[name] then
      error(string.format("%s has no field `%s`%s", what, tostring(name), rl.suggest(tostring(name), known)))
    end
  end
end

---@param rules FieldRules
---@param spec FieldSpec
---@return TileMap map
---@return table<integer, Cell> marks Where each digit is.
local function read_map(rules, spec)
  local legend, marks = table.clone(rules.legend), {}
  for character, tile in pairs(spec.legend or {}) do
    legend[character] = tile
  end
  local ground = legend["."]
  for digit = 1, 9 do
    legend[tostring(digit)] = legend[tostring(digit)] or digit
  end
  local map, problem = cells.parse(spec.rows or error("a field needs `rows`"), legend)
  if not map then error(problem) end
  for cell, tile in ipairs(map.tiles) do
    if type(tile) == "number" then
      if marks[tile] then error(string.format("`%d` is on the map twice", tile)) end
      marks[tile], map.tiles[cell] = cell, ground
    end
  end
  return map, marks
end

---@param rules FieldRules
---@param spec table
---@param map TileMap
---@param marks table<integer, Cell>
---@return PlacedFighter[]
local function place(rules, spec, map, marks)
  local placed = {}
  for _, group in ipairs({ "party", "enemies", "neutrals" }) do
    for _, given in ipairs(spec[group] or {}) do
      local number, fighter = #placed + 1, type(given) == "string" and rules.named(given, group) or given
      check_fields(fighter, TRAITS, rules.traits, "fighter " .. number)
      local cell = fighter.at and cells.at(map, fighter.at[1], fighter.at[2] or 1) or marks[number]
      if not cell then error(string.format("fighter %d needs its digit in `rows`, or an `at` on the map", number)) end
      placed[number] = { spec = fighter, group = group, cell = cell }
    end
  end
  for number in pairs(marks) do
    if not placed[number] then
      error(string.format("`%d` is on the map, but there is no fighter %d", number, number))
    end
  end
  return placed
end

local testing = {}

---For a game's `lib/testing.lua`. A test calls that one's `field`.
---@param rules FieldRules
---@param spec FieldSpec
---@return TestField
function testing.field(rules, spec)
  check_fields(spec, OPTIONS, rules.options, "a field")
  local map, marks = read_map(rules, spec)
  local field = table.clone(Field)
  field.rules, field.run, field.ids = rules, rules.begin(spec, map, place(rules, spec, map, marks))
  return field
end

return testing
