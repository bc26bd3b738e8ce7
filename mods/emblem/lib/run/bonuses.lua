-- What a run's upgrades and blessing add up to. It is read from content each time, so it follows a reload.
local rl = require("riftloom")
local state = require("emblem.lib.run.state")

local bonuses = {}

---@param game Game
---@return any[] effects
function bonuses.effects(game)
  local run, upgrades, effects = state.of(game), rl.records("emblem:upgrade"), {}
  for id, rank in pairs(run.ranks) do
    effects[#effects + 1] = upgrades[id].ranks[math.min(rank, #upgrades[id].ranks)].effect
  end
  if run.blessing then effects[#effects + 1] = rl.get("emblem:blessing", run.blessing).effect end
  return effects
end

---@param game Game
---@param field string A number of an effect, such as "deploy".
---@return integer
function bonuses.total(game, field)
  local total = 0
  for _, effect in ipairs(bonuses.effects(game)) do
    total = total + (effect[field] or 0)
  end
  return total
end

---@param totals? table<string, integer> Changed.
---@param amounts? table<string, integer>
---@return table<string, integer>? totals Nil while there is nothing in it.
local function add(totals, amounts)
  for name, amount in pairs(amounts or {}) do
    totals = totals or {}
    totals[name] = (totals[name] or 0) + amount
  end
  return totals
end

---@param game Game
---@param group "lords"|"recruits"
---@return Perks
function bonuses.perks(game, group)
  local perks = { stats = {}, growths = {} }
  for _, effect in ipairs(bonuses.effects(game)) do
    add(perks.stats, effect[group] and effect[group].stats)
    add(perks.growths, effect[group] and effect[group].growths)
  end
  return perks
end

---@param game Game
---@return Boon? boon Nil if none is in force.
function bonuses.boon(game)
  local total = nil
  for _, effect in ipairs(bonuses.effects(game)) do
    local boon = effect.boon
    if boon and state.of(game).act <= (boon["until"] or math.huge) then
      total = total or {}
      total.stats, total.bonus = add(total.stats, boon.stats), add(total.bonus, boon.bonus)
      total.no_lord_skills = boon.no_lord_skills or total.no_lord_skills
    end
  end
  return total
end

---@param game Game
---@return integer
function bonuses.roster_limit(game)
  return state.economy.roster + bonuses.total(game, "roster")
end

return bonuses
