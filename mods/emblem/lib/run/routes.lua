-- Makes an act's node map.
local list = require("core.lib.list")
local maps = require("core.lib.maps")
local rl = require("riftloom")

local PLAIN = { id = "emblem:battle" }
local SORTS = { ["emblem:battle"] = "battle", ["emblem:elite"] = "elite", ["emblem:recruit"] = "recruit" }

local routes = {}

---@param node MapNode
---@param stop {id: string, params: Params?}
local function assign(node, stop)
  node.type, node.params = stop.id, stop.params and rl.copy(stop.params)
end

---Whether a stop may go here without following, preceding or standing beside another of its type.
---@param map NodeMap
---@param node MapNode
---@param stop any
---@return boolean
local function fits(map, node, stop)
  if node.layer < stop.from then return false end
  if stop.repeats then return true end
  for _, other in ipairs(map.nodes) do
    if other.type == stop.id then
      local is_linked = list.contains(other.next, node.id) or list.contains(node.next, other.id)
      if is_linked or other.layer == node.layer then return false end
    end
  end
  return true
end

---@param dice Dice
---@param act any An `emblem:act`.
---@return NodeMap
function routes.make(dice, act)
  local layers = dice:roll(act.nodes.least, act.nodes.most)
  local map = maps.laned(
    dice,
    { layers = layers, lanes = act.lanes, least = act.width.least, most = act.width.most, branching = act.branching }
  )
  local free, placed = {}, {}
  for _, node in ipairs(dice:shuffled(map.nodes)) do
    if node.layer == layers then
      assign(node, act.last)
    elseif node.layer <= act.opening then
      assign(node, PLAIN)
    else
      free[#free + 1] = node
    end
  end

  for _, stop in ipairs(act.stops) do
    for _ = 1, stop.least do
      local node = list.find(free, function(candidate)
        return fits(map, candidate, stop)
      end) or list.best(free, function(candidate)
        return candidate.layer
      end)
      if not node then break end
      list.remove(free, node)
      assign(node, stop)
      placed[stop] = (placed[stop] or 0) + 1
    end
  end

  for _, node in ipairs(free) do
    local stop = dice:weighted(act.stops, function(candidate)
      local has_room = (placed[candidate] or 0) < (candidate.most or math.huge)
      return has_room and fits(map, node, candidate) and candidate.weight or 0
    end) or PLAIN
    assign(node, stop)
    placed[stop] = (placed[stop] or 0) + 1
  end
  return map
end

rl.check("emblem:act", function(act)
  for _, field in ipairs({ "nodes", "width" }) do
    if act[field].least > act[field].most then return "`least` is more than `most`", field end
  end
  local region = rl.get("emblem:region", act.region)
  if act.last.id == "emblem:boss" and #region.bosses == 0 then
    return string.format("it ends in a boss, but `%s` has no `bosses`", region.id), "region"
  end
  for _, stop in ipairs(act.stops) do
    local sort = SORTS[stop.id]
    if sort and not region.missions[sort] then
      return string.format("`%s` has no `missions` for a `%s` node", region.id, sort), "stops"
    end
  end
  return nil
end)

return routes
