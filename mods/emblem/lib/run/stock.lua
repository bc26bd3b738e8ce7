-- Picks goods by their own fields, for loot and for shops.
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local rl = require("riftloom")
local units = require("emblem.lib.units")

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

-- Only a cache, by the table of `where`, if that is frozen.
local offered = {}

---@param where table<string, any>
---@param kind string
---@param act integer
---@param in_shop? boolean
---@return any[] records
local function on_offer(where, kind, act, in_shop)
  local known, key = offered[where] or {}, kind .. (in_shop and " shop " or " loot ") .. act
  if known[key] then return known[key] end
  local found = list.filter(rl.list(kind), function(record)
    return is_found(record, act, in_shop)
  end)
  for field, wanted in pairs(where) do
    found = list.filter(found, function(record)
      return matches(record[field], wanted)
    end)
  end
  if table.isfrozen(where) then
    offered[where], known[key] = known, found
  end
  return found
end

---@param wielders Unit[]
---@return table<string, boolean> types Of the weapons that any of them can use.
local function types_wielded(wielders)
  local types = {}
  for _, unit in ipairs(wielders) do
    for _, type in ipairs(units.class(unit).weapons) do
      types[type] = true
    end
  end
  return types
end

---@param params {kinds: string[], where: table<string, any>}
---@param act integer 0 for any.
---@param wielders Unit[] Weapons are of types that one of these can use.
---@param in_shop? boolean
---@return any[] records
function stock.candidates(params, act, wielders, in_shop)
  local found = {}
  for _, kind in ipairs(params.kinds) do
    local types = kind == "emblem:weapon" and types_wielded(wielders)
    for _, record in ipairs(on_offer(params.where, kind, act, in_shop)) do
      if not types or types[record.type] then table.insert(found, record) end
    end
  end
  return found
end

---The candidates of a later or an earlier act, as far off as there are any.
---@param params {kinds: string[], act: integer, where: table<string, any>}
---@param shift integer
---@param wielders Unit[]
---@return any[] records
function stock.shifted(params, shift, wielders)
  for act = math.max(1, params.act + shift), params.act, shift > 0 and -1 or 1 do
    local found = stock.candidates(params, act, wielders)
    if #found > 0 then return found end
  end
  return {}
end

-- The kinds of goods, and every field that any of them has.
local kinds, fields = {}, {}
for _, kind in pairs(inventory.KINDS) do
  kinds[kind] = true
  for _, record in ipairs(rl.list(kind)) do
    for field in pairs(record) do
      fields[field] = true
    end
  end
end

---@param params {kinds: string[]?, where: table<string, any>?}
---@return string? problem
local function check_params(params)
  for _, kind in ipairs(params.kinds or {}) do
    if not kinds[kind] then return string.format("`%s` is not a kind of goods%s", kind, rl.suggest(kind, kinds)) end
  end
  for field in pairs(params.where or {}) do
    if not fields[field] then
      return string.format("there is no field `%s` in any goods%s", field, rl.suggest(field, fields))
    end
  end
  return nil
end

rl.check("core:loot_table", function(record)
  for index, entry in ipairs(record.entries) do
    local problem = entry.reward == "emblem:goods" and check_params(entry.params or {})
    if problem then return problem, string.format("entries.%d.params", index) end
  end
  return nil
end)

return stock
