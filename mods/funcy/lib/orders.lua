-- The two commands that monsters give: `step` to a cell, and `strike` a target.
local combat = require("funcy.lib.combat")
local figures = require("funcy.lib.figures")
local roster = require("funcy.lib.roster")
local terrain = require("funcy.lib.terrain")

local orders = {}

---@param floor funcy.Floor
---@param who funcy.Actor
---@param to Cell
---@return boolean
local function can_step(floor, who, to)
  return terrain.admits(who.definition --[[@as string]], floor:tile(to)) and not roster.at(floor.data, to)
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@param target funcy.Actor
---@return boolean
local function can_strike(floor, who, target)
  local distance = floor:distance(who.cell, target.cell)
  return distance == 1 or (distance <= figures.record(who).range and floor:has_line(who.cell, target.cell))
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@return Cell[]
function orders.reachable(floor, who)
  local here, width = who.cell, floor.data.width
  local found = { here }
  if figures.condition(who, "roots") then return found end
  for _, to in ipairs({ here - width, here - 1, here + 1, here + width }) do
    if can_step(floor, who, to) then found[#found + 1] = to end
  end
  return found
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@return Attack[]
function orders.attacks(floor, who)
  local target = who.target and roster.find(floor.data, who.target)
  if not target or not can_strike(floor, who, target) then return {} end
  return { { from = who.cell, target = target, command = { type = "strike", target = target.id }, score = 1 } }
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@param command Command
---@return Refusal?
function orders.check(floor, who, command)
  if command.type == "strike" then
    local target = roster.find(floor.data, command.target)
    return not (target and can_strike(floor, who, target)) and "funcy:nothing_in_reach" or nil
  end
  if figures.condition(who, "roots") then return "funcy:rooted" end
  local is_step = command.type == "step" and floor:distance(who.cell, command.to) == 1
  return not (is_step and can_step(floor, who, command.to)) and "funcy:blocked" or nil
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@param command Command
function orders.apply(floor, who, command)
  local tile = command.type == "step" and floor:tile(command.to)
  if not tile then
    combat.strike(floor, who, roster.find(floor.data, command.target) --[[@as funcy.Actor]])
  elseif tile.opens_to then
    floor:set_tile(command.to, tile.opens_to)
  else
    floor:move(who, command.to)
    if tile.delay > 0 and not figures.record(who).flies then who.owed = (who.owed or 0) + tile.delay end
  end
  floor:spend(who)
end

return orders
