-- What a run keeps between battles.
local rl = require("riftloom")

local state = {}

state.economy = rl.get("emblem:economy", "emblem:standard")

---The id by which commands name the convoy in place of a unit.
state.CONVOY = 0

---@class Convoy
---@field id integer
---@field weapons Carried[]
---@field items Carried[]
---@field accessories Carried[]

---@class EmblemRun
---@field difficulty string
---@field acts string[]
---@field act integer An index into `acts`.
---@field row integer Of the node in hand, from 0.
---@field gold integer
---@field rewinds integer
---@field roster Unit[]
---@field fallen Unit[]
---@field convoy Convoy
---@field deployed integer[] Who fought the last battle that not everyone could.
---@field ranks table<string, integer> Of upgrades, by id.
---@field blessing? string
---@field shops integer How many have been visited.
---@field earned table<string, integer> Valor and Supply, by what they were awarded for.
---@field tally {battles: integer, kills: integer, turns: integer, gold: integer}

---@param game Game
---@return EmblemRun
function state.of(game)
  return game:store("emblem").run
end

---@param game Game
---@return any act The `emblem:act` in hand.
function state.act(game)
  local run = state.of(game)
  return rl.get("emblem:act", run.acts[run.act])
end

---@param game Game
---@param id integer
---@return Unit? unit
---@return integer? index
function state.unit(game, id)
  for index, unit in ipairs(state.of(game).roster) do
    if unit.id == id then return unit, index end
  end
  return nil, nil
end

---@param game Game
---@param id integer
---@return Unit|Convoy|nil
function state.holder(game, id)
  if id == state.CONVOY then return state.of(game).convoy end
  return (state.unit(game, id))
end

---@param game Game
---@return (Unit|Convoy)[] holders The roster, then the convoy.
function state.holders(game)
  local run = state.of(game)
  local holders = table.move(run.roster, 1, #run.roster, 1, table.create(#run.roster + 1))
  table.insert(holders, run.convoy)
  return holders
end

return state
