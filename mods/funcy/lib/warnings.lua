-- Attacks that are announced a turn before they fall, for any game that implements core's battle interface.
local cells = require("core.lib.cells")
local list = require("core.lib.list")

---Kept on the fighter, where a view can find it and mark its cells.
---@class funcy.Warning
---@field by string The behaviour.
---@field cells Cell[]
---@field percent? integer Of the fighter's attack, for a forecast. The blow cannot miss.

---@class funcy.WarnedAttack
---@field id string
---@field params Params With `every`, the turns from one warning of any kind to the next.
---@field warning string A locale key with {name}.
---@field area fun(battle: any, me: any, params: any, dx: integer, dy: integer): Cell[]
---@field wants? fun(battle: any, me: any, params: any, foe: any): boolean
---@field fall fun(battle: any, me: any, params: any, area: Cell[])

local SIDES = { { 0, -1 }, { -1, 0 }, { 1, 0 }, { 0, 1 } }

local warnings = {}

---The cell some steps ahead of a fighter and some to its side.
---@param battle Battle
---@param me Fighter
---@param dx integer
---@param dy integer
---@param ahead integer
---@param aside integer
---@return Cell?
function warnings.cell(battle, me, dx, dy, ahead, aside)
  local x, y = cells.position(battle:size(), me.cell)
  return cells.at(battle:size(), x + dx * ahead + dy * aside, y + dy * ahead + dx * aside)
end

---Deals a share of the fighter's attack where the game has `land_blow`, and otherwise plain `damage`.
---@param battle any
---@param me Fighter
---@param victim Fighter
---@param params {percent: integer, damage: integer}
function warnings.hit(battle, me, victim, params)
  if battle.land_blow then return battle:land_blow(me, victim, { percent = params.percent, sure = true }) end
  battle:set_health(victim, battle:health(victim) - params.damage, me)
end

---@param attack funcy.WarnedAttack
---@return Behaviour
function warnings.behaviour(attack)
  return {
    id = attack.id,
    params = attack.params,
    propose = function(battle, me, params)
      if me.warning then return me.warning.by == attack.id and me.warning.cells or nil, "funcy:passed_busy" end
      if battle:turn() < (me.recovers or 0) then return nil, "funcy:passed_recovering" end
      local foe = battle:nearest_foe(me)
      if not foe then return nil, "core:passed_no_foe" end
      -- A warning is no use to a foe who will miss the turn in which to heed it.
      if (foe.owed or 0) > 0 then return nil, "funcy:passed_foe_slowed" end
      if attack.wants and not attack.wants(battle, me, params, foe) then return nil, "funcy:passed_no_aim" end
      for _, side in ipairs(SIDES) do
        local area = attack.area(battle, me, params, side[1], side[2])
        if list.contains(area, foe.cell) then return area end
      end
      return nil, "funcy:passed_no_aim"
    end,
    perform = function(battle, me, params, _, area)
      if me.warning then
        me.warning = nil
        return attack.fall(battle, me, params, area)
      end
      me.warning, me.recovers = { by = attack.id, cells = area, percent = params.percent }, battle:turn() + params.every
      battle.game:emit({ type = "funcy:warned", name = battle:name(me), text = attack.warning, cells = area })
    end,
  }
end

return warnings
