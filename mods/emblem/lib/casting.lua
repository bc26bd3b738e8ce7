-- How the AI uses a staff: it scores each target, and walks into range of the best.
local effects = require("emblem.lib.effects")
local list = require("core.lib.list")
local movement = require("emblem.lib.movement")
local resolve = require("core.lib.params").resolve
local weapons = require("emblem.lib.weapons")

local casting = {}

---@param battle EmblemBattle
---@param me Unit
---@param staff any
---@param target Unit
---@return Cell? cell Its own if that will do, or else the one in range that is furthest from its nearest foe.
local function stand(battle, me, staff, target)
  local min, max = weapons.range(me, staff)
  local foe = battle:nearest_foe(me) or target
  return (
    list.best(movement.reach(battle, me), function(cell)
      local distance = battle:distance(cell, target.cell)
      if distance < min or distance > max then return nil end
      return cell == me.cell and math.huge or battle:distance(cell, foe.cell)
    end)
  )
end

---@param battle EmblemBattle
---@param me Unit
---@param harms boolean Which sort of staff to use.
---@param score fun(target: Unit, staff: any): number? Nil passes a target over.
---@return Command? command The cast, or the move before it.
---@return string? why_not
function casting.propose(battle, me, harms, score)
  local best, best_score = nil, -math.huge
  for slot = 1, #me.weapons do
    local staff = weapons.ready(me, slot)
    local effect, params = nil, nil
    if staff and staff.staff then
      effect, params = resolve(effects.staves, staff.staff)
    end
    for _, target in ipairs(effect and (effect.harms or false) == harms and battle.data.units or {}) do
      local value = target ~= me and effect.can_target(battle, me, target, params) and score(target, staff)
      local cell = value and value > best_score and stand(battle, me, staff, target)
      if value and cell then
        local cast = { type = "staff", unit = me.id, target = target.id, weapon = slot }
        best, best_score = cell == me.cell and cast or battle:move_command(me, cell), value
      end
    end
  end
  return best, "emblem:passed_no_cast"
end

return casting
