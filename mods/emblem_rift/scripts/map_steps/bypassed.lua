-- The last finishing step. Lays patches of a tile that nobody can rely on, each cell beside firm ground and none on
-- the only way to anywhere. They cover at most `most_percent` of the ground that could be walked to.
local cells = require("core.lib.cells")
local drafts = require("emblem.lib.generation.drafts")
local list = require("core.lib.list")
local map_steps = require("emblem.lib.generation.map_steps")

---@param draft Draft
---@return integer count Of the cells that firm ground joins to the start.
---@return table<Cell, integer> walks
local function mainland(draft)
  local walks, count = drafts.walks(draft), 0
  for cell = 1, #draft.tiles do
    if walks[cell] then count = count + 1 end
  end
  return count, walks
end

---@param draft Draft
---@param laid Cell[]
---@param walks table<Cell, integer>
---@return boolean
local function all_touch(draft, laid, walks)
  return not list.find(laid, function(cell)
    return not list.find(cells.beside(draft, cell), function(near)
      return walks[near]
    end)
  end)
end

---Adds one cell to those laid, unless that would cut anything off.
---@param draft Draft
---@param cell Cell
---@param tile string
---@param laid Cell[]
---@param whole integer The size of the mainland before any was laid.
local function try(draft, cell, tile, laid, whole)
  if draft.tiles[cell] ~= draft.roles.ground then return end
  drafts.paint(draft, cell, tile)
  table.insert(laid, cell)
  local left, walks = mainland(draft)
  if left == whole - #laid and all_touch(draft, laid, walks) then return end
  drafts.paint(draft, table.remove(laid), "ground")
end

---@type MapStep
local step = {
  params = { tile = "cracked", count = { 1, 1 }, size = { 1, 1 }, most_percent = 20, x = { 0, 100 }, y = { 0, 100 } },
  run = function(draft, params)
    local dice, open, laid, whole = draft.dice, drafts.open_ground(draft, params), {}, mainland(draft)
    local most = math.floor(whole * params.most_percent / 100)
    for index = 1, math.min(#open, dice:roll(params.count[1], params.count[2])) do
      local goal = math.min(most, #laid + dice:roll(params.size[1], params.size[2]))
      for _, cell in ipairs(drafts.nearest(draft, open, open[index])) do
        if #laid >= goal then break end
        try(draft, cell, params.tile, laid, whole)
      end
    end
  end,
}

return map_steps:define(step)
