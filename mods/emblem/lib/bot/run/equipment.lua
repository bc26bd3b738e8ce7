--!optimize 2
-- Hands the convoy's and the reserves' goods to those who will fight, and uses seals, boosters and potions.
local appraisal = require("emblem.lib.bot.run.appraisal")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local state = require("emblem.lib.run.state")
local team = require("emblem.lib.bot.run.team")

-- A move must gain this many points, so that nothing is passed back and forth.
local WORTH_MOVING = 1
local AILING, LEAST_HEALING = 0.7, 8
local ONLY_ITEMS = { "items" }

local equipment = {}

---@param side Team
---@param holder Unit|Convoy
---@param bag Bag
---@param slot integer
---@return number points What the team would lose without it.
function equipment.loss(side, holder, bag, slot)
  if bag == "items" then
    local is_seal = appraisal.effect(inventory.record(holder.items[slot].id)) == "emblem:promote"
    return (is_seal or side.is_fighter[holder]) and math.huge or 0
  end
  return -team.gain_with(side, holder --[[@as Unit]], bag --[[@as any]], slot)
end

---@param side Team
---@param holder Unit|Convoy
---@param bag Bag
---@param slot integer
---@param record any Of what is in the slot.
---@param unit Unit
---@return number points
---@return "use"|"give"
---@return integer? for_slot
local function best_use(side, holder, bag, slot, record, unit)
  local carried = holder[bag][slot]
  local effect = bag == "items" and appraisal.effect(record)
  if effect == "emblem:promote" then return appraisal.promotion(side, unit), "use" end
  if bag == "items" and record.category ~= "consumable" then return appraisal.goods(side, carried, unit), "use" end
  local is_ailing = unit.hp <= unit.max_hp * AILING and unit.max_hp - unit.hp >= LEAST_HEALING
  if is_ailing and effect == "emblem:restore" and (record.uses > 1 or unit.hp * 2 < unit.max_hp) then
    return (record.uses + 1) * unit.max_hp / unit.hp, "use"
  end
  -- A fighter keeps its items.
  if holder == unit or (bag == "items" and side.is_fighter[holder]) then return 0, "give" end
  if bag == "weapons" and holder.id ~= state.CONVOY and #holder.weapons == 1 then return 0, "give" end
  local is_full, for_slot = inventory.check_give(unit, carried.id), nil
  local points = not (is_full and bag == "items") and appraisal.goods(side, carried, unit) or 0
  if points < WORTH_MOVING then return 0, "give" end
  if is_full then
    local spare, loss = list.best(unit[bag], function(own)
      return -equipment.loss(side, unit, bag, list.index_of(unit[bag], own) --[[@as integer]])
    end)
    for_slot, points = list.index_of(unit[bag], spare), bag == "weapons" and points + loss or points
  end
  return points - equipment.loss(side, holder, bag, slot), "give", for_slot
end

---@param side Team
---@return Command? command For the roster screen.
function equipment.next_command(side)
  if side.errand ~= nil then return side.errand or nil end
  local best, best_points = nil, WORTH_MOVING
  for _, holder in ipairs(state.holders(side.game)) do
    for _, bag in ipairs(side.is_fighter[holder] and ONLY_ITEMS or inventory.BAGS) do
      for slot = 1, #holder[bag] do
        local record = inventory.record(holder[bag][slot].id)
        for _, unit in ipairs(side.fighters) do
          local points, type, for_slot = best_use(side, holder, bag, slot, record, unit)
          if points > best_points then
            best_points = points
            best = type == "use" and { type = type, from = holder.id, slot = slot, unit = unit.id }
              or { type = type, from = holder.id, bag = bag, slot = slot, to = unit.id, for_slot = for_slot }
          end
        end
      end
    end
  end
  side.errand = best or false
  return best
end

return equipment
