--!optimize 2
-- Rolls, from a named stream of random numbers.
local context = require("runtime.context")
local random = require("runtime.native").random

local dice = {}

---A run is one.
---@class DiceSource
---@field state {dice: table<string, integer>} How far each stream has been used.
---@field forced table<string, integer[]> Rolls that a test has fixed.

---@param stream string
---@param seed integer
---@param source DiceSource
---@param refuse? fun(action: string) Called on a roll outside a command or a step.
---@return Dice
function dice.new(stream, seed, source, refuse)
  -- A crossing into Rust costs more than a roll, so the stream is read ahead.
  local before, ahead, fixed = 0, {}, source.forced[stream] or {}
  source.forced[stream] = fixed

  ---@param count integer
  ---@return integer position Of the first of so many rolls, which are now used.
  local function use(count)
    if context.mode ~= "changing" and refuse then refuse("roll dice") end
    local used = source.state.dice
    local position = used[stream] or 0
    used[stream] = position + count
    return position
  end

  ---@param position integer
  ---@return number
  local function fraction_at(position)
    local found = ahead[position - before]
    if found then return found end
    random(seed, stream, position, ahead)
    before = position - 1
    return ahead[1]
  end

  local self = {}

  function self.roll(_, low, high)
    if type(low) ~= "number" or type(high) ~= "number" or low % 1 ~= 0 or high % 1 ~= 0 or low > high then
      error(string.format("cannot roll from %s to %s: give whole numbers, lower first", tostring(low), tostring(high)))
    end
    local roll = low + math.floor(fraction_at(use(1)) * (high - low + 1))
    return #fixed > 0 and math.clamp(table.remove(fixed, 1), low, high) or roll
  end

  function self.chance(_, percent)
    return (#fixed > 0 and self:roll(0, 99) or math.floor(fraction_at(use(1)) * 100)) < percent
  end

  function self.pick(_, list)
    if #list == 0 then return nil end
    return list[self:roll(1, #list)]
  end

  function self.weighted(_, list, weight)
    local weights, total = weight, 0
    if type(weight) == "function" then
      weights = table.create(#list)
      for index = 1, #list do
        weights[index] = weight(list[index])
      end
    end
    for index = 1, #list do
      total = total + math.max(0, weights[index])
    end
    if total == 0 then return nil end
    local left, chosen = fraction_at(use(1)) * total, nil
    for index = 1, #list do
      if weights[index] > 0 then
        chosen, left = list[index], left - weights[index]
        if left < 0 then break end
      end
    end
    return chosen
  end

  function self.shuffled(_, list)
    local shuffled = table.clone(list)
    local last = #shuffled > 1 and #fixed == 0 and use(#shuffled - 1) + #shuffled
    for index = #shuffled, 2, -1 do
      local other = last and 1 + math.floor(fraction_at(last - index) * index) or self:roll(1, index)
      shuffled[index], shuffled[other] = shuffled[other], shuffled[index]
    end
    return shuffled
  end

  return table.freeze(self)
end

return dice
