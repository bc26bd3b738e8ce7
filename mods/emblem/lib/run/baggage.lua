-- Moves goods between units and the convoy, which has no limit.
local inventory = require("emblem.lib.inventory")
local state = require("emblem.lib.run.state")

local baggage = {}

---@param holder Unit|Convoy
---@return Unit? unit Nil for the convoy.
function baggage.unit(holder)
  return holder.id ~= state.CONVOY and holder --[[@as Unit]] or nil
end

---@param holder Unit|Convoy
---@param id string
---@return Refusal?
function baggage.check_put(holder, id)
  local unit, _, bag = baggage.unit(holder), inventory.record(id)
  if not unit or bag == "accessories" then return nil end
  return inventory.check_give(unit, id)
end

---@param holder Unit|Convoy
---@param bag string
---@param slot integer
---@return Carried
function baggage.take(holder, bag, slot)
  local unit = baggage.unit(holder)
  return unit and inventory.take(unit, bag, slot) or table.remove(holder[bag], slot)
end

---An accessory takes the place of the one being worn, which goes to the convoy.
---@param game Game
---@param holder Unit|Convoy
---@param carried Carried
function baggage.put(game, holder, carried)
  local unit, _, bag = baggage.unit(holder), inventory.record(carried.id)
  if not unit then return table.insert(holder[bag], carried) end
  if inventory.check_give(unit, carried.id) then
    table.insert(state.of(game).convoy[bag], inventory.take(unit, bag, #unit[bag]))
  end
  inventory.give(unit, carried)
end

return baggage
