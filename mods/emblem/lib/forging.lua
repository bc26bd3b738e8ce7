-- Improves a weapon one step at a time, at a forge or with a whetstone.
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard.forge
local weapons = require("emblem.lib.weapons")

local forging = {}

forging.FIGURES = weapons.FORGED_FIGURES

---@param carried Carried
---@param figure? string Without it, of all figures together.
---@return integer
function forging.steps(carried, figure)
  if not carried.forged then return 0 end
  if figure then return carried.forged[figure] or 0 end
  return list.sum(forging.FIGURES, function(each)
    return carried.forged[each] or 0
  end)
end

---@param carried Carried
---@param figure string
---@return integer? gold For the next step. Nil if there is none.
function forging.cost(carried, figure)
  return rules.figures[figure].costs[forging.steps(carried, figure) + 1]
end

---@param carried Carried
---@param figure string
---@return Refusal?
function forging.check(carried, figure)
  local weapon = rl.records("emblem:weapon")[carried.id]
  if not weapon or weapon.staff or not rules.figures[figure] then return "emblem:cannot_forge" end
  local is_spent = not forging.cost(carried, figure) or forging.steps(carried) >= rules.most_steps
  local is_at_zero = rules.figures[figure].step < 0 and weapons.of(carried)[figure] == 0
  return (is_spent or is_at_zero) and "emblem:forged_fully" or nil
end

---@param carried Carried
---@param figure string
function forging.improve(carried, figure)
  local steps = forging.steps(carried, figure)
  carried.forged = carried.forged or {}
  carried.forged[figure] = steps + 1
end

---@param carried Carried
---@return integer gold What its steps would cost together.
function forging.worth(carried)
  local gold = 0
  if not carried.forged then return 0 end
  for _, figure in ipairs(forging.FIGURES) do
    for step = 1, forging.steps(carried, figure) do
      gold = gold + (rules.figures[figure].costs[step] or 0)
    end
  end
  return gold
end

return forging
