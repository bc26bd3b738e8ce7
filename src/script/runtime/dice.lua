-- Rolls, from a named stream of random numbers.
local random = require("runtime.native").random

local dice = {}

---@class DiceSource
---@field seed integer
---@field advance fun(stream: string): integer Moves the stream on, and returns where it was.
---@field forced table<string, integer[]> Rolls that a test has fixed.

---@param stream string
---@param source DiceSource
---@return Dice
function dice.new(stream, source)
  -- A crossing into Rust costs more than a roll, so the stream is read ahead.
  local first, ahead = 0, {}

  ---@return number
  local function fraction()
    local position = source.advance(stream)
    if not ahead[position - first + 1] then
      first, ahead = position, { random(source.seed, stream, position) }
    end
    return ahead[position - first + 1]
  end

  local self = {}

  function self.roll(_, low, high)
    if type(low) ~= "number" or type(high) ~= "number" or low % 1 ~= 0 or high % 1 ~= 0 or low > high then
      error(string.format("cannot roll from %s to %s: give whole numbers, lower first", tostring(low), tostring(high)))
    end
    local roll = low + math.floor(fraction() * (high - low + 1))
    local forced = source.forced[stream]
    return forced and forced[1] and math.clamp(table.remove(forced, 1), low, high) or roll
  end

  function self.chance(_, percent)
    return self:roll(0, 99) < percent
  end

  function self.pick(_, list)
    if #list == 0 then return nil end
    return list[self:roll(1, #list)]
  end

  function self.weighted(_, list, weight)
    local weights, total = weight, 0
    if type(weight) == "function" then
      weights = table.create(#list)
      for index, item in ipairs(list) do
        weights[index] = weight(item)
      end
    end
    for index = 1, #list do
      total = total + math.max(0, weights[index])
    end
    if total == 0 then return nil end
    local left, chosen = fraction() * total, nil
    for index, item in ipairs(list) do
      if weights[index] > 0 then
        chosen, left = item, left - weights[index]
        if left < 0 then break end
      end
    end
    return chosen
  end

  function self.shuffled(_, list)
    local shuffled = table.clone(list)
    for index = #shuffled, 2, -1 do
      local other = self:roll(1, index)
      shuffled[index], shuffled[other] = shuffled[other], shuffled[index]
    end
    return shuffled
  end

  return table.freeze(self)
end

return dice
