-- The end of a run.
local list = require("core.lib.list")
local measures = require("core.lib.measures")
local state = require("emblem.lib.run.state")

local finale = {}

---What `settle` adds to the save slot.
---@class RunResult
---@field outcome "victory"|"defeat"
---@field difficulty string
---@field currency integer Of Valor, and as much Supply.
---@field acts_won string[]

---@param game Game
---@return integer currency
function finale.earned(game)
  local total = 0
  for _, amount in pairs(state.of(game).earned) do
    total = total + amount
  end
  return total
end

---Shows the summary, and finishes the run.
---@param game Game
---@param outcome "victory"|"defeat"
function finale.finish(game, outcome)
  local run = state.of(game)
  local acts_won = list.map(run.acts, function(id, index)
    return (outcome == "victory" or index < run.act) and id or nil
  end)
  game:count("emblem:valor", finale.earned(game))
  measures.count_end(game, outcome, state.act(game).id, { name = state.act(game).title, order = run.act })
  game:push("emblem:summary", { outcome = outcome })
  game:finish(outcome, {
    outcome = outcome,
    difficulty = run.difficulty,
    currency = finale.earned(game),
    acts_won = acts_won,
  })
end

return finale
