-- The game's constants, and the modifiers of the run's difficulty.
local rl = require("riftloom")

local rules = {}

rules.standard = rl.get("emblem:rules", "emblem:standard")

---@param game Game
---@return any difficulty An `emblem:difficulty`.
function rules.difficulty(game)
  return rl.get("emblem:difficulty", game.setup.difficulty or "emblem:normal")
end

---A percentage of an award, rounded down but never to nothing.
---@param amount integer
---@param percent integer
---@return integer
function rules.share(amount, percent)
  if amount <= 0 or percent <= 0 then return 0 end
  return math.max(1, math.floor(amount * percent / 100))
end

return rules
