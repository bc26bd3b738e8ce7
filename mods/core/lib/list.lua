-- Small helpers for lists. Ties always go to the earlier item, so results do not depend on chance.
local list = {}

---@generic T
---@param items T[]
---@param keep fun(item: T): any
---@return T[]
function list.filter(items, keep)
  local kept = {}
  for index = 1, #items do
    local item = items[index]
    if keep(item) then table.insert(kept, item) end
  end
  return kept
end

---@generic T, U
---@param items T[]
---@param convert fun(item: T, index: integer): U? An item that converts to nil is left out.
---@return U[]
function list.map(items, convert)
  local converted = table.create(#items)
  for index = 1, #items do
    converted[#converted + 1] = convert(items[index], index)
  end
  return converted
end

---@generic T
---@param items T[]
---@param matches fun(item: T): any
---@return T? item
---@return integer? index
function list.find(items, matches)
  for index = 1, #items do
    local item = items[index]
    if matches(item) then return item, index end
  end
  return nil, nil
end

---@generic T
---@param items T[]
---@param wanted T
---@return integer?
function list.index_of(items, wanted)
  for index = 1, #items do
    if items[index] == wanted then return index end
  end
  return nil
end

---@generic T
---@param items T[]
---@param wanted T
---@return boolean
function list.contains(items, wanted)
  for index = 1, #items do
    if items[index] == wanted then return true end
  end
  return false
end

---Takes the first equal item out of the list.
---@generic T
---@param items T[]
---@param unwanted T
---@return boolean removed
function list.remove(items, unwanted)
  local index = list.index_of(items, unwanted)
  if index then table.remove(items, index) end
  return index ~= nil
end

---Adds to the end of the first list, and returns it.
---@generic T
---@param items T[]
---@param more T[]
---@return T[]
function list.extend(items, more)
  for index = 1, #more do
    items[#items + 1] = more[index]
  end
  return items
end

---@generic T
---@param items T[]
---@param score fun(item: T): number? An item that scores nil is passed over.
---@return T? best The one with the highest score.
---@return number? score
function list.best(items, score)
  local best, best_score = nil, nil
  for index = 1, #items do
    local item = items[index]
    local value = score(item)
    if value and (not best_score or value > best_score) then
      best, best_score = item, value
    end
  end
  return best, best_score
end

---@generic T
---@param items T[]
---@param costs table<T, number> An item with none is passed over.
---@return T? least The one with the lowest cost.
function list.least(items, costs)
  local least, lowest = nil, math.huge
  for index = 1, #items do
    local cost = costs[items[index]]
    if cost and cost < lowest then
      least, lowest = items[index], cost
    end
  end
  return least
end

---@generic T
---@param items T[]
---@param amount fun(item: T): number
---@return number
function list.sum(items, amount)
  local total = 0
  for index = 1, #items do
    total = total + amount(items[index])
  end
  return total
end

---@generic T
---@param items T[]
---@return table<T, boolean>
function list.to_set(items)
  local set = {}
  for index = 1, #items do
    set[items[index]] = true
  end
  return set
end

return list
