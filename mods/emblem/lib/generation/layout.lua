-- Finds places on a drawn map for a mission's goal, the party and everyone else.
local cells = require("core.lib.cells")
local drafts = require("emblem.lib.generation.drafts")
local list = require("core.lib.list")

-- Start cells beyond one for each unit, so that there is a choice of formation.
local SPARE_STARTS = 2

local layout = {}

---A zone's free cells, or the whole map's if a huge army has filled it.
---@param draft Draft
---@param zone Zone
---@param count integer
---@return Cell[]
local function room(draft, zone, count)
  local found = drafts.zone(draft, zone)
  if #found >= count or #found == 0 then return #found > 0 and found or drafts.zone(draft, {}) end
  return table.move(drafts.nearest(draft, drafts.zone(draft, {}), found[math.ceil(#found / 2)]), 1, count, 1, {})
end

---Reserves cells of a zone that lie together.
---@param draft Draft
---@param zone Zone
---@param count integer
---@return Cell[]
function layout.cluster(draft, zone, count)
  local candidates = room(draft, zone, count)
  local middle = list.filter(candidates, function(cell)
    local _, y = cells.position(draft, cell)
    return y > 1 and y < draft.height
  end)
  local centre = draft.dice:pick(#middle > 0 and middle or candidates)
  local chosen = centre and table.move(drafts.nearest(draft, candidates, centre), 1, count, 1, {}) or {}
  for _, cell in ipairs(chosen) do
    drafts.reserve(draft, cell)
  end
  return chosen
end

---Reserves cells of a zone at random, those that can already be walked to first.
---@param draft Draft
---@param zone Zone
---@param count integer
---@param walks? table<Cell, integer> The draft's, if they are at hand.
---@return Cell[]
function layout.spread(draft, zone, count, walks)
  local shuffled, chosen, far = draft.dice:shuffled(room(draft, zone, count)), {}, {}
  walks = walks or drafts.walks(draft)
  for _, cell in ipairs(shuffled) do
    if #chosen >= count then break end
    table.insert(walks[cell] and chosen or far, cell)
  end
  table.move(far, 1, count - #chosen, #chosen + 1, chosen)
  for _, cell in ipairs(chosen) do
    drafts.reserve(draft, cell)
  end
  return chosen
end

---@param draft Draft
---@param mission any
---@param party integer
function layout.place_starts(draft, mission, party)
  draft.starts = layout.cluster(draft, mission.start, party + SPARE_STARTS)
end

---@param draft Draft
---@param mission any
---@return Cell[] goals
function layout.place_goals(draft, mission)
  local goal = mission.goal
  local chosen = goal and layout.cluster(draft, goal.zone, goal.count) or {}
  for _, cell in ipairs(chosen) do
    draft.tiles[cell] = draft.roles[goal.tile]
    for _, beside in ipairs(cells.beside(draft, cell)) do
      if not drafts.is_firm(draft.tiles[beside]) then drafts.paint(draft, beside, "ground") end
    end
  end
  return chosen
end

return layout
