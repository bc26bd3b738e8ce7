-- Secret doors, and the small rooms behind them and behind locks.
local drafts = require("funcy.lib.map.drafts")
local list = require("core.lib.list")
local terrain = require("funcy.lib.terrain")

local SECRET = terrain.symbol("funcy:secret_door")
local SIDES = { { 0, -1 }, { -1, 0 }, { 1, 0 }, { 0, 1 } }
local TRIES = 150

local vaults = {}

---Cuts a room of three by three into the rock beside open ground.
---@param draft funcy.Draft
---@param door string A tile's id.
---@param reached Cell[] Where the hero can get to.
---@return Cell[]? cells Nil if there is no rock thick enough.
function vaults.cut(draft, door, reached)
  local open = list.filter(reached, function(cell)
    return draft.tiles[cell] == drafts.FLOOR or draft.tiles[cell] == drafts.CORRIDOR
  end)
  for _ = 1, TRIES do
    local from, side = draft.dice:pick(open), draft.dice:pick(SIDES) --[[@as integer[] ]]
    local x, y = (from - 1) % draft.width + 1 + 3 * side[1], math.floor((from - 1) / draft.width) + 1 + 3 * side[2]
    local room = { left = x - 1, top = y - 1, right = x + 1, bottom = y + 1 }
    if draft:fits(room, 1) then
      draft.tiles[from + side[1] + side[2] * draft.width] = terrain.symbol(door)
      return draft:cells_of(room)
    end
  end
  return nil
end

---Hides a door in a wall that has open ground on both sides, if there is one.
---@param draft funcy.Draft
function vaults.hide_short_cut(draft)
  local walls = draft:find_all(drafts.WALL)
  for _ = 1, TRIES do
    local cell = draft.dice:pick(walls) --[[@as Cell]]
    if draft:is_doorway(cell) then
      draft.tiles[cell] = SECRET
      return
    end
  end
end

return vaults
