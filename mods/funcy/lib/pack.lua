-- The hero's pack. Worn things stay in it, marked `worn`.
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local rules = require("funcy.lib.rules")

local pack = {}

---@param hero funcy.Hero
---@param id string
---@return funcy.Item?
---@return integer? slot
function pack.find(hero, id)
  for slot, item in ipairs(hero.pack) do
    if item.id == id then return item, slot end
  end
  return nil, nil
end

---The first item whose record has a field, such as `digs`.
---@param hero funcy.Hero
---@param field string
---@return funcy.Item?
function pack.tool(hero, field)
  for _, item in ipairs(hero.pack) do
    if items.record(item)[field] then return item end
  end
  return nil
end

---That field of the first worn item that has it, such as `lucky`.
---@param hero funcy.Hero
---@param field string
---@return any
function pack.power(hero, field)
  for _, item in ipairs(hero.pack) do
    local power = item.worn and items.record(item)[field]
    if power then return power end
  end
  return nil
end

---@param hero funcy.Hero
---@param category string
---@return funcy.Item[]
function pack.of_category(hero, category)
  return list.filter(hero.pack, function(item)
    return items.record(item).category == category
  end)
end

---@param hero funcy.Hero
---@param category string
---@return integer
function pack.count(hero, category)
  return list.sum(pack.of_category(hero, category), function(item)
    return item.count or 1
  end)
end

---@param hero funcy.Hero
---@param category string
---@return funcy.Item[]
function pack.worn(hero, category)
  return list.filter(hero.pack, function(item)
    return item.worn and items.record(item).category == category
  end)
end

---@param hero funcy.Hero
---@return boolean
function pack.wears_a_curse(hero)
  for _, item in ipairs(hero.pack) do
    if item.worn and item.cursed then return true end
  end
  return false
end

---@param hero funcy.Hero
---@return integer
function pack.slots_used(hero)
  return list.sum(hero.pack, function(item)
    return items.category(item).bound and 0 or 1
  end)
end

---@param hero funcy.Hero
---@param item funcy.Item
---@return boolean
function pack.has_room(hero, item)
  if #hero.pack < rules.hero.pack_slots then return true end
  local category = items.category(item)
  if category.bound or (category.stacks and pack.find(hero, item.id)) then return true end
  return pack.slots_used(hero) < rules.hero.pack_slots
end

---Stacks it, or puts it after the others of its category.
---@param hero funcy.Hero
---@param item funcy.Item
function pack.add(hero, item)
  item.cell, item.seen, item.dropped = nil, nil, nil
  local category = items.category(item)
  local stack = category.stacks and pack.find(hero, item.id)
  if stack then
    stack.count = (stack.count or 1) + (item.count or 1)
    return
  end
  local _, later = list.find(hero.pack, function(other)
    return items.category(other).order > category.order
  end)
  table.insert(hero.pack, later or #hero.pack + 1, item)
end

---Takes out an item, or one of a stack.
---@param hero funcy.Hero
---@param item funcy.Item
---@return funcy.Item taken
function pack.take(hero, item)
  if item.count then
    item.count = item.count > 2 and item.count - 1 or nil
    return { id = item.id }
  end
  list.remove(hero.pack, item)
  item.worn = nil
  return item
end

---@param item? funcy.Item
---@return Refusal?
function pack.check_part_with(item)
  if not item then return "funcy:no_such_item" end
  if items.category(item).bound then return "funcy:must_keep" end
  return item.worn and item.cursed and "funcy:stuck_on" or nil
end

---What must come off for an item to go on: one that is not cursed, if there is a choice.
---@param hero funcy.Hero
---@param item funcy.Item
---@return funcy.Item?
function pack.displaced_by(hero, item)
  local category = items.category(item)
  local worn = pack.worn(hero, category.id)
  if #worn < category.slots then return nil end
  return list.find(worn, function(other)
    return not other.cursed
  end) or worn[1]
end

return pack
