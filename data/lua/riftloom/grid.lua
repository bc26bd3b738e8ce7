---@meta riftloom.grid
--# selene: allow(unused_variable)

-- Paths, distances, sight and shapes on a square grid: `require("riftloom.grid")`.
-- A grid has at most 65,536 cells, and a radius or length is at most 256. Ties are broken the same way every time.
-- `into` is a table to empty, fill and return in place of a new one, which saves a bot's hot loops some time.

---A square's place in a row-by-row list: 1 is the top left, and (x, y) is `(y - 1) * width + x`.
---@alias Cell integer

---Anything with a size, such as a map in the state.
---@class GridSize
---@field width integer
---@field height integer

---@class GridSpec: GridSize
---@field tiles? (string|integer)[] What is in each cell. Without it, every cell costs 1 and is clear.
---@field costs? table<string|integer, integer> What entering each kind of tile costs, from 1 up. Others are impassable.
---@field opaque? table<string|integer, boolean> The kinds of tile that block sight.
---@field diagonal? boolean Allow diagonal steps, at the same cost, round corners too. Distance is then max(dx, dy), not dx + dy.

---@class WalkQuery
---@field from Cell Its own cost and whether it is blocked do not matter.
---@field budget? integer The most that a walk may cost.
---@field blocked? Cell[] Cannot be entered.
---@field occupied? Cell[] Can be crossed but not stopped on. `from` is always a place to stop.
---@field with_costs? boolean Have `reach` give the costs too.

---@class PathQuery
---@field from Cell
---@field to Cell Can be entered even if it is in `blocked`, so that a path can lead to a foe.
---@field budget? integer
---@field blocked? Cell[]

---@class DistanceQuery
---@field to Cell[] The goals. Their own tiles may be impassable or blocked; entering such a goal costs 1.
---@field budget? integer
---@field blocked? Cell[] These get a distance, but no walk passes through them.

---@class ThreatQuery: WalkQuery
---@field min_range integer
---@field max_range integer

---An immutable copy of a map's costs. Build one whenever you need it; it cannot go in the state.
---@class Grid
local Grid = {}

---Everywhere a walker can stop, cheapest first and then by cell, starting with `from`.
---@param query WalkQuery
---@param into? table For the cells.
---@return Cell[] cells
---@return table<Cell, integer> costs If asked for: the cost of each of those cells, and of no other.
function Grid:reach(query, into) end

---The cheapest walk, without `from` and ending at `to`. Among equals it prefers the one that turns least.
---@param query PathQuery
---@return Cell[]? path Nil if there is none.
---@return integer? cost
function Grid:path(query) end

---The cost of walking from each cell to the nearest goal. Impassable cells, and those with no walk, are absent.
---@param query DistanceQuery
---@param into? table
---@return table<Cell, integer>
function Grid:distances(query, into) end

---What walkers could strike after one walk each. Range ignores terrain.
---@param walkers ThreatQuery[]
---@return Cell[] cells In order.
---@return table<Cell, integer> counts How many walkers threaten each of those cells.
function Grid:threat(walkers) end

---The cells seen from one, in order, within a radius in the grid's own distance. They include `from`. Opaque cells are
---seen but hide what is behind them. Between clear cells sight is symmetric.
---@param from Cell
---@param radius integer
---@return Cell[]
function Grid:sight(from, radius) end

---Whether `to` is among the cells seen from `from`, at any distance.
---@param from Cell
---@param to Cell
---@return boolean
function Grid:sees(from, to) end

---The connected groups of passable cells, largest first and then by first cell, each in order.
---@return Cell[][]
function Grid:regions() end

---@class Shape
---@field type "diamond"|"square"|"circle"|"rectangle"|"line"|"cone"
---@field radius? integer Diamond: dx + dy <= radius. Square: max(dx, dy) <= radius. Circle: dx² + dy² <= radius².
---@field min_radius? integer For those three: leave out what the same shape of radius `min_radius - 1` covers.
---@field width? integer Rectangle, centred; an even size reaches further right.
---@field height? integer Rectangle; an even size reaches further down.
---@field length? integer Line and cone: steps, counting the origin. A cone is a quarter turn wide.
---@field dx? integer Line and cone: the direction, each of -1, 0 or 1.
---@field dy? integer

local grid = {}

---@param spec GridSpec
---@return Grid
function grid.new(spec) end

---The cells of a shape that lie on the grid: a line from its origin outward, any other in order. From a list of
---origins, they are all that it covers from any of them, in order.
---@param size GridSize
---@param origin Cell|Cell[]
---@param shape Shape
---@param into? table
---@return Cell[]
function grid.area(size, origin, shape, into) end

---A straight line, without `from` and ending at `to`.
---@param size GridSize
---@param from Cell
---@param to Cell
---@return Cell[]
function grid.line(size, from, to) end

return grid
