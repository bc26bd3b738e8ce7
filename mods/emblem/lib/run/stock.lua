-- Picks goods by their own fields, for loot and for shops.
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local rl = require("riftloom")

local NEVER = { enemy = true, natural = true }

local stock = {}

---@param value any A record's field.
---@param wanted any A value, a list of them, or a range with `least` or `most`.
---@return boolean
local function matches(value, wanted)
  if type(wanted) ~= "table" then
    return value == wanted or (type(value) == "table" and list.contains(value, wanted))
  end
  if #wanted > 0 then return list.contains(wanted, value) end
  return type(value) == "number" and value >= (wanted.least or value) and value <= (wanted.most or value)
end

---@param record any
---@param act integer
---@param in_shop? boolean
---@return boolean
local function is_found(record, act, in_shop)
  if NEVER[record.source] or (in_shop and not record.price) then return false end
  return act == 0 or list.contains(record.loot_acts, act) or (in_shop and list.contains(record.shop_acts, act)) or false
end

---@param wielders Unit[]
---@param id string
---@return boolean
local function suits_any(wielders, id)
  for _, unit in ipairs(wielders) do
    if inventory.suits(unit, id) then return true end
  end
  return false
end

---@param params {kinds: string[], where: table<string, any>}
---@param act integer 0 for any.
---@param wielders Unit[] Weapons are of types that one of these can use.
---@param in_shop? boolean
---@return any[] records
function stock.candidates(params, act, wielders, in_shop)
  local found = {}
  for _, kind in ipairs(params.kinds) do
    list.extend(
      found,
      list.filter(rl.list(kind), function(record)
        return is_found(record, act, in_shop) and (kind ~= "emblem:weapon" or suits_any(wielders, record.id))
      end)
    )
  end
  for field, wanted in pairs(params.where) do
    found = list.filter(found, function(record)
      return matches(record[field], wanted)
    end)
  end
  return found
end

return stock
