-- The battle interface: all that behaviours, bosses and turns know of a game. Each game implements it once.
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local rl = require("riftloom")

---Whatever takes a turn on the map: a soldier, a squad, a monster. It is part of the state.
---@class Fighter
---@field id integer Its piece on the board has the same id.
---@field cell Cell
---@field side string
---@field mind? MindState Kept by `core`.

---@class Attack
---@field from Cell Where the attacker must stand.
---@field target Fighter
---@field command Command Strikes, once the attacker is there.
---@field score number How much the game's own AI likes it.

---A handle on a running battle. It holds nothing but `game` and `data`.
---@class Battle
---@field game Game
---@field data any The scene's data. `core` keeps `data.turns`.
---@field ruleset string The scope of the hooks that `core` fires for it.
---@field size fun(self: Battle): GridSize
---@field fighters fun(self: Battle): Fighter[] Those standing, in the order in which they act. Do not change the list.
---@field name fun(self: Battle, who: Fighter): string A locale key.
---@field health fun(self: Battle, who: Fighter): integer, integer Its hit points, and their maximum.
---@field mind fun(self: Battle, who: Fighter): Mind From its content, so that it follows a reload.
---@field foes fun(self: Battle, who: Fighter): Fighter[] Those that it knows of and would fight.
---@field distance fun(self: Battle, a: Cell, b: Cell): integer As ranges are measured.
---@field reachable fun(self: Battle, who: Fighter): Cell[] Where its next move can end, its own cell first.
---@field walking_distances fun(self: Battle, who: Fighter, goals: Cell[]): table<Cell, integer> From each cell to the nearest goal.
---@field can_stand fun(self: Battle, who: Fighter|string, cell: Cell): boolean Whether the cell is free and fit for it, or for a new one of that definition.
---@field attacks fun(self: Battle, who: Fighter): Attack[] From its own cell, and from any that it can move to first.
---@field move_command fun(self: Battle, who: Fighter, to: Cell): Command
---@field check fun(self: Battle, who: Fighter, command: Command): Refusal? The same check as for the player.
---@field apply fun(self: Battle, who: Fighter, command: Command)
---@field spend fun(self: Battle, who: Fighter) Uses up its action, as waiting would.
---@field spawn fun(self: Battle, definition: string, cell: Cell, side: string): Fighter The cell must be free.
---@field remove fun(self: Battle, who: Fighter) Takes it off the map, unslain.
---@field teleport fun(self: Battle, who: Fighter, to: Cell) The cell must be free.
---@field set_health fun(self: Battle, who: Fighter, hp: integer, source: Fighter?) Heals or hurts it outright. At 0 it dies.
---@field afflict fun(self: Battle, who: Fighter, status: string, turns: integer)
---@field is_player fun(self: Battle, side: string): boolean
---@field next_actor fun(self: Battle, side: string): Fighter? The next of that side that the AI must move.
---@field open_turn fun(self: Battle, side: string)
---@field close_turn fun(self: Battle, side: string)
---@field is_over fun(self: Battle): boolean
local Battle = {}

-- stylua: ignore
local REQUIRED = {
  "size", "fighters", "name", "health", "mind", "foes", "distance", "reachable", "walking_distances", "can_stand",
  "attacks", "move_command", "check", "apply", "spend", "spawn", "remove", "teleport", "set_health", "afflict",
  "is_player", "next_actor", "open_turn", "close_turn", "is_over",
}

-- A game may give its own version of any method below. One with crowds should index `fighter`, `fighter_at` and
-- `bosses`, which search every fighter here and are asked during each action.

---@return integer turn From 1. It goes up when every side has had its turn.
function Battle:turn()
  return self.data.turns.number
end

---@param id integer
---@return Fighter?
function Battle:fighter(id)
  for _, who in ipairs(self:fighters()) do
    if who.id == id then return who end
  end
  return nil
end

---@param cell Cell
---@return Fighter?
function Battle:fighter_at(cell)
  for _, who in ipairs(self:fighters()) do
    if who.cell == cell then return who end
  end
  return nil
end

---@return Fighter[] bosses Those whose phases are running. Do not change the list.
function Battle:bosses()
  local found = {}
  for _, who in ipairs(self:fighters()) do
    if self:mind(who).boss then found[#found + 1] = who end
  end
  return found
end

---@return string[]? sides All that `spawn` takes, with those that have no turn. With nil it takes any.
function Battle:sides()
  return nil
end

---Whether nothing stops a shot between two cells.
---@param _from Cell
---@param _to Cell
---@return boolean
function Battle:has_line(_from, _to)
  return true
end

---@param who Fighter
---@return Fighter?
function Battle:nearest_foe(who)
  return (list.best(self:foes(who), function(foe)
    return -self:distance(who.cell, foe.cell)
  end))
end

---@param who Fighter
---@param range integer
---@return Fighter[]
function Battle:foes_within(who, range)
  return list.filter(self:foes(who), function(foe)
    return self:distance(who.cell, foe.cell) <= range
  end)
end

---Whether its hit points are at or under a share of their maximum.
---@param who Fighter
---@param percent integer
---@return boolean
function Battle:is_down_to(who, percent)
  local hp, max = self:health(who)
  return hp * 100 <= max * percent
end

---`set_health` for the lab. A game in which healing cannot undo every wound does so here.
---@param who Fighter
---@param hp integer
function Battle:force_health(who, hp)
  self:set_health(who, hp)
end

---The cells within a distance of one where a fighter, or a new one of that definition, could stand.
---@param who Fighter|string
---@param cell Cell
---@param range integer
---@return Cell[]
function Battle:room_near(who, cell, range)
  return list.filter(grid.area(self:size(), cell, { type = "square", radius = range }), function(near)
    return self:distance(cell, near) <= range and self:can_stand(who, near)
  end)
end

---Calls an ally to the nearest free cell within a range.
---@param caller Fighter
---@param definition string
---@param range integer
---@return Fighter? summoned Nil if there is no room.
function Battle:summon_near(caller, definition, range)
  local cell = list.best(self:room_near(definition, caller.cell, range), function(near)
    return -self:distance(caller.cell, near)
  end)
  return cell and self:spawn(definition, cell, caller.side)
end

---@param _who Fighter
---@return string? sprite Shown when its phases and special moves are announced.
function Battle:portrait(_who)
  return nil
end

---Announces a special move, and explains it.
---@param who Fighter
---@param name string A locale key.
---@param detail? string A locale key.
---@param values? table For the placeholders of `detail`.
function Battle:announce(who, name, detail, values)
  for _, key in ipairs({ name or "", detail }) do
    if not rl.exists(key, "text") then error(string.format("`announce` takes locale keys, and %q is none", key), 2) end
  end
  self.game:emit({
    type = "core:announced",
    fighter = who.id,
    by = self:name(who),
    name = name,
    detail = detail,
    values = values,
    sprite = self:portrait(who),
  })
end

local battle = {}

local rulesets = rl.registry("core:ruleset", { fields = { open = "function" } })

---Fails at the line that called `spawn` or `teleport`.
---@param self Battle
---@param cell any
---@param who? Fighter It may stand there already.
local function expect_free(self, cell, who)
  local size = self:size()
  if type(cell) ~= "number" or cell % 1 ~= 0 or cell < 1 or cell > size.width * size.height then
    local given = type(cell) == "number" and tostring(cell) or "a " .. type(cell)
    error(string.format("a cell is a whole number from 1 to %d, not %s", size.width * size.height, given), 3)
  end
  local occupant = self:fighter_at(cell)
  if occupant and occupant ~= who then error(string.format("cell %d is taken: ask `can_stand` first", cell), 3) end
end

---Completes a game's methods with the ones above.
---@param ruleset string An id, such as "emblem:battle".
---@param methods table<string, function>
---@param handle? fun(game: Game, data: any): table For a handle with more in it than `game` and `data`.
---@return fun(game: Game, data: any): any open Makes a handle.
function battle.implement(ruleset, methods, handle)
  for _, name in ipairs(REQUIRED) do
    if not methods[name] then error(string.format("the battle `%s` has no method `%s`", ruleset, name), 2) end
  end
  local class = { ruleset = ruleset }
  for _, source in ipairs({ Battle, methods }) do
    for name, method in pairs(source) do
      class[name] = method
    end
  end
  function class:spawn(definition, cell, side)
    expect_free(self, cell)
    local sides = self:sides()
    if sides and not list.index_of(sides, side) then
      error(string.format("a side is one of `%s`, not `%s`", table.concat(sides, "`, `"), tostring(side)), 2)
    end
    return methods.spawn(self, definition, cell, side)
  end
  function class:teleport(who, to)
    expect_free(self, to, who)
    methods.teleport(self, who, to)
  end
  local metatable = { __index = class }
  -- Only a cache: one command asks for the same handle many times.
  local last = {}
  local function open(game, data)
    if handle then return setmetatable(handle(game, data), metatable) end
    if last.data ~= data or last.game ~= game then last = setmetatable({ game = game, data = data }, metatable) end
    return last
  end
  return rulesets:define({ id = ruleset, open = open }).open
end

---Defines a battle's scene. Its `view` and `input` get a handle in place of `game` and `data`.
---@param open fun(game: Game, data: any): any From `implement`.
---@param scene table A `Scene`, with `view(battle, ui)` and `input(battle, ui, action)`.
---@return Scene
function battle.scene(open, scene)
  for _, name in ipairs({ "view", "input" }) do
    local given = scene[name]
    scene[name] = given and function(game, data, ...)
      return given(open(game, data), ...)
    end
  end
  return rl.scenes:define(scene)
end

---The battle in the top scene, whichever game's it is.
---@param game Game
---@return Battle?
function battle.current(game)
  local _, data = game:scene()
  local ruleset = type(data.turns) == "table" and rulesets:find(data.turns.ruleset)
  return ruleset and ruleset.open(game, data) or nil
end

return battle
