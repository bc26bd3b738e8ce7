-- Helps a game to count the measures that `core` declares in `data/measures.ron`.
local measures = {}

local VICTORY = { name = "core:ended_in_victory", order = 1000000 }

---Counts where a run ended. Victories share one row, which comes last.
---@param game Game
---@param outcome "victory"|"defeat"
---@param place string
---@param label CountLabel With an `order`, since a run ends in only one place.
function measures.count_end(game, outcome, place, label)
  local is_won = outcome == "victory"
  game:count("ended/" .. (is_won and "victory" or place), 1, is_won and VICTORY or label)
end

---Counts the gold and the level with which an act, or the like, was won.
---@param game Game
---@param act string
---@param label CountLabel
---@param gold number
---@param level number
function measures.count_act(game, act, label, gold, level)
  game:count("gold/" .. act, gold, label)
  game:count("level/" .. act, level, label)
end

return measures
