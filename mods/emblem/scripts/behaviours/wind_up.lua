-- Marks some cells once a foe is within `range`. As its next phase begins, each foe still on them loses `damage` HP,
-- but never the last. The `shape` is "ring" (around itself), "line" (its row and column) or "fall" (around a foe).
local behaviours = require("core.lib.behaviours")
local cells = require("core.lib.cells")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local terrain = require("emblem.lib.terrain")

---@param battle EmblemBattle
---@param me Unit
---@param params Params
---@param foes Unit[] Those within range.
---@return Cell[]
local function area(battle, me, params, foes)
  local size = battle:size()
  ---@param centre Cell
  local function around(centre)
    return grid.area(size, centre, { type = "diamond", radius = params.radius })
  end
  if params.shape == "fall" then
    local crowded = list.best(foes, function(foe)
      return #battle:allies_within(foe, params.radius)
    end)
    return around(assert(crowded).cell)
  end
  local my_x, my_y = cells.position(size, me.cell)
  return list.filter(around(me.cell), function(cell)
    local x, y = cells.position(size, cell)
    return cell ~= me.cell and (params.shape ~= "line" or x == my_x or y == my_y)
  end)
end

return behaviours:define({
  params = {
    name = "emblem:move_toll",
    description = "emblem:move_toll_description",
    sprite = "emblem:icons/axe",
    shape = "ring",
    radius = 1,
    range = 3,
    damage = 5,
    spends_action = false,
  },
  free = true,
  ---@param battle EmblemBattle
  ---@param me Unit
  propose = function(battle, me, params, memory)
    local foes = battle:foes_within(me, params.range)
    if memory.blast then return nil, "emblem:passed_wound_up" end
    if #foes == 0 then return nil, "core:passed_none_near" end
    return list.filter(area(battle, me, params, foes), function(cell)
      return terrain.is_open(battle.data.map.tiles[cell])
    end)
  end,
  ---@param battle EmblemBattle
  ---@param me Unit
  perform = function(battle, me, params, memory, marked)
    memory.blast = { cells = marked, name = params.name, damage = params.damage }
    battle:announce(me, params.name, memory.times_used == 1 and params.description or nil, { damage = params.damage })
    if params.spends_action then battle:spend(me) end
  end,
  ---@param battle EmblemBattle
  ---@param me Unit
  on_turn = function(battle, me, params, memory)
    local blast = memory.blast
    if not blast then return end
    memory.blast = nil
    battle.game:emit({ type = "emblem:blasted", cells = blast.cells, sprite = params.sprite })
    for _, foe in ipairs(battle:foes(me)) do
      if list.contains(blast.cells, foe.cell) then battle:hurt(foe, blast.damage, blast.name) end
    end
  end,
})
