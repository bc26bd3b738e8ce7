-- What units carry, in battle or out of it. Weapons, items and accessories each have a bag on the unit.
local effects = require("emblem.lib.effects")
local forging = require("emblem.lib.forging")
local resolve = require("core.lib.params").resolve
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

---@alias Bag "weapons"|"items"|"accessories"

local inventory = {}

---@type Bag[]
inventory.BAGS = { "weapons", "items", "accessories" }
inventory.KINDS = { weapons = "emblem:weapon", items = "emblem:item", accessories = "emblem:accessory" }

local RECORDS, BAG_OF = {}, {}
for _, bag in ipairs(inventory.BAGS) do
  for _, record in ipairs(rl.list(inventory.KINDS[bag])) do
    RECORDS[record.id], BAG_OF[record.id] = RECORDS[record.id] or record, BAG_OF[record.id] or bag
  end
end

---@param id string Of a weapon, an item or an accessory.
---@return any record
---@return Bag bag
function inventory.record(id)
  return RECORDS[id] or error(string.format("`%s` is not a weapon, an item or an accessory", id), 2), BAG_OF[id]
end

for _, bag in ipairs({ "items", "accessories" }) do
  rl.check(inventory.KINDS[bag], function(record)
    local _, first = inventory.record(record.id)
    return first ~= bag and string.format("a record of `%s` has the same id", inventory.KINDS[first]) or nil
  end)
end

---@param bag Bag
---@return integer
function inventory.limit(bag)
  return rules.carry[bag]
end

---@param id string
---@return string sprite
function inventory.icon(id)
  local record, bag = inventory.record(id)
  return bag == "weapons" and weapons.icon(record) or record.icon
end

---@param carried Carried
---@return integer? gold Its list price, with its forging and less the uses that are gone. Nil if it has none.
function inventory.price(carried)
  local record, bag = inventory.record(carried.id)
  if not record.price then return nil end
  if bag == "items" then return math.floor(record.price * (record.uses - (carried.spent or 0)) / record.uses) end
  return record.price + forging.worth(carried)
end

---Whether it is anything but a weapon of a type that the unit cannot wield.
---@param unit Unit
---@param id string
---@return boolean
function inventory.suits(unit, id)
  local record, bag = inventory.record(id)
  return bag ~= "weapons" or weapons.knows_type(unit, record.type)
end

---@param unit Unit
---@param slot integer
---@return boolean
local function can_hold(unit, slot)
  local weapon = weapons.at(unit, slot)
  return weapon ~= nil and not weapon.staff and weapons.can_wield(unit, weapon)
end

---After a change of gear or class: keeps a usable weapon in hand if there is one, and follows the maximum HP.
---@param unit Unit
function inventory.settle(unit)
  -- Unlike a level-up, putting something on heals nothing.
  unit.max_hp = units.stats(unit).hp
  unit.hp = math.min(unit.hp, unit.max_hp)
  if can_hold(unit, unit.equipped) then return end
  unit.equipped = 1
  for slot = #unit.weapons, 1, -1 do
    if can_hold(unit, slot) then unit.equipped = slot end
  end
end

---Takes a weapon in hand, if the unit can fight with it.
---@param unit Unit
---@param slot integer
function inventory.equip(unit, slot)
  if can_hold(unit, slot) then unit.equipped = slot end
end

---@param unit Unit
---@param id string
---@return Refusal?
function inventory.check_give(unit, id)
  local _, bag = inventory.record(id)
  return #unit[bag] >= inventory.limit(bag) and "emblem:bag_full" or nil
end

---@param unit Unit
---@param carried Carried
function inventory.give(unit, carried)
  local _, bag = inventory.record(carried.id)
  table.insert(unit[bag], carried)
  inventory.settle(unit)
end

---@param unit Unit
---@param bag Bag
---@param slot integer
---@return Carried
function inventory.take(unit, bag, slot)
  local carried = table.remove(unit[bag], slot)
  if bag == "weapons" and slot < unit.equipped then unit.equipped = unit.equipped - 1 end
  inventory.settle(unit)
  return carried
end

---@param from Unit
---@param bag Bag
---@param slot integer
---@param to Unit
---@param for_slot? integer What it gets back, from the same bag.
---@return Refusal?
function inventory.check_trade(from, bag, slot, to, for_slot)
  if not inventory.KINDS[bag] or not from[bag][slot] then return "emblem:no_such_item" end
  if from == to then return "emblem:no_such_target" end
  if for_slot then return not to[bag][for_slot] and "emblem:no_such_item" or nil end
  return inventory.check_give(to, from[bag][slot].id)
end

---@param from Unit
---@param bag Bag
---@param slot integer
---@param to Unit
---@param for_slot? integer
function inventory.trade(from, bag, slot, to, for_slot)
  if not for_slot then return inventory.give(to, inventory.take(from, bag, slot)) end
  from[bag][slot], to[bag][for_slot] = to[bag][for_slot], from[bag][slot]
  inventory.settle(from)
  inventory.settle(to)
end

---@param unit Unit
---@param id string
---@param battle? EmblemBattle
---@return Refusal?
function inventory.check_use(unit, id, battle)
  local use = inventory.record(id).effect
  if not use then return "emblem:cannot_use" end
  local effect, params = resolve(effects.items, use)
  return effect.check(unit, params, battle)
end

---Has an item's effect on a unit, wherever the item came from.
---@param unit Unit
---@param id string
---@param battle? EmblemBattle
function inventory.use(unit, id, battle)
  local item = rl.get("emblem:item", id)
  local effect, params = resolve(effects.items, item.effect)
  effect.apply(unit, item, params, battle)
end

---Spends one use of an item that the unit carries.
---@param unit Unit
---@param slot integer
---@param battle? EmblemBattle
function inventory.use_slot(unit, slot, battle)
  local carried = unit.items[slot]
  carried.spent = (carried.spent or 0) + 1
  if carried.spent >= rl.get("emblem:item", carried.id).uses then table.remove(unit.items, slot) end
  inventory.use(unit, carried.id, battle)
end

return inventory
