-- The game's constants, and the modifiers of the run's difficulty.
local rl = require("riftloom")

local DIFFICULTIES = rl.records("emblem:difficulty")

local rules = {}

rules.standard = rl.get("emblem:rules", "emblem:standard")
rules.armoury = rl.get("emblem:armoury", "emblem:standard")

---@param game Game
---@return any difficulty An `emblem:difficulty`.
function rules.difficulty(game)
  local id = game.setup.difficulty or "emblem:normal"
  return DIFFICULTIES[id] or rl.get("emblem:difficulty", id)
end

---Whether something that may be kept to some difficulties applies in this run.
---@param game Game
---@param entry {difficulties: string[]?}
---@return boolean
function rules.allows(game, entry)
  return not entry.difficulties or table.find(entry.difficulties, rules.difficulty(game).id) ~= nil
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
