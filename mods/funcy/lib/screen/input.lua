-- The floor's view state, and what each action does to it.
local directions = require("funcy.lib.directions")
local ground = require("funcy.lib.ground")
local list = require("core.lib.list")
local rl = require("riftloom")
local senses = require("funcy.lib.senses")

---@class funcy.Ui
---@field panel? "pack"|"throw"|"stats"|"skills"|"help"|"history"|"quit"|"unveil"
---@field slot? integer The item picked in the pack.
---@field aiming? Command It lacks only a direction.
---@field looking? boolean The keyboard moves a cursor over the board.
---@field hover? Cell
---@field faces_west? boolean

local input = {}

---@param floor funcy.Floor
---@param cell Cell
---@return funcy.Direction
local function rough_direction(floor, cell)
  local width, here = floor.data.width, floor.hero.cell
  local dx, dy =
    (cell - 1) % width - (here - 1) % width, math.floor((cell - 1) / width) - math.floor((here - 1) / width)
  if math.abs(dx) >= math.abs(dy) then return dx < 0 and "west" or "east" end
  return dy < 0 and "north" or "south"
end

---Nobody travels onto a known trap, so the way to a creature that stands on one ends beside it.
---@param floor funcy.Floor
---@param cell Cell
---@return Cell
local function approach(floor, cell)
  local who, trap = floor:fighter_at(cell), ground.trap(floor, cell)
  if not (trap and trap.known and who and senses.notices(floor, who)) then return cell end
  local offset = list.best(directions.offsets(floor.data), function(step)
    local to = cell + step
    return not floor.game:check({ type = "travel", to = to }) and -floor:distance(floor.hero.cell, to) or nil
  end)
  return cell + (offset or 0)
end

---@param ui funcy.Ui
local function close(ui)
  ui.panel, ui.aiming, ui.looking, ui.hover = nil, nil, nil, nil
end

---@type table<string, fun(floor: funcy.Floor, ui: funcy.Ui, action: any): Command?>
local ACTIONS = {}

function ACTIONS.close(_, ui)
  close(ui)
end

function ACTIONS.open(_, ui, action)
  close(ui)
  ui.panel, ui.slot = action.panel, action.slot or ui.slot
end

function ACTIONS.look(floor, ui)
  ui.looking, ui.hover = true, floor.hero.cell
end

function ACTIONS.hover(_, ui, action)
  ui.hover = action.cell
end

function ACTIONS.pick(_, ui, action)
  ui.slot = action.slot
end

function ACTIONS.aim(_, ui, action)
  close(ui)
  ui.aiming = rl.copy(action.command)
end

function ACTIONS.submit(_, ui, action)
  close(ui)
  return action.command
end

function ACTIONS.direct(_, ui, action)
  local command = ui.aiming and rl.copy(ui.aiming) or { type = "move" }
  close(ui)
  command.direction = action.direction
  return command
end

function ACTIONS.press(floor, ui, action)
  local here, cell = floor.hero.cell, action.cell
  if not cell then return nil end
  if ui.aiming then
    return cell ~= here and ACTIONS.direct(floor, ui, { direction = rough_direction(floor, cell) }) or nil
  end
  close(ui)
  if cell == here then
    return { type = floor.game:check({ type = "interact" }) == "funcy:nothing_here" and "wait" or "interact" }
  end
  if floor:distance(here, cell) == 1 then
    return { type = "move", direction = directions.towards(floor.data, here, cell) }
  end
  return { type = "travel", to = approach(floor, cell) }
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@param action Action
---@return Command?
function input.handle(floor, ui, action)
  local command = ACTIONS[action.type](floor, ui, action)
  local direction = command and (command.to and rough_direction(floor, command.to) or command.direction)
  if direction == "west" or direction == "east" then ui.faces_west = direction == "west" end
  return command
end

return input
