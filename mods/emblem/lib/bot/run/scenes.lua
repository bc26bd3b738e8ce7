-- What the bot does in each scene between battles.
local equipment = require("emblem.lib.bot.run.equipment")
local list = require("core.lib.list")
local route = require("emblem.lib.bot.run.route")
local spending = require("emblem.lib.bot.run.spending")
local team = require("emblem.lib.bot.run.team")
local units = require("emblem.lib.units")

local OPEN_ROSTER = { type = "open", scene = "emblem:roster" }
local TOO_HURT_TO_DARE = 0.2
-- The choices of Emblem's events that warn of a fight or of wounds.
local PAINFUL = list.to_set({ "defend", "fight", "impress", "spar", "touch", "crate", "ford" })

---@param side Team
---@param data {chosen: integer[], most: integer}
---@return Command
local function deploy(side, data)
  local wanted, fitness = table.clone(side.run.roster), {}
  for _, unit in ipairs(wanted) do
    local worth = side.sheets[unit.id].rating * (side.is_fighter[unit] and 1.3 or 1) * (0.4 + unit.hp / unit.max_hp)
    fitness[unit] = units.is_leader(unit) and math.huge or worth - unit.id / 1e6
  end
  table.sort(wanted, function(a, b)
    return fitness[a] > fitness[b]
  end)
  for index = #wanted, 1, -1 do
    local id = wanted[index].id
    if list.contains(data.chosen, id) ~= (index <= data.most) then return { type = "toggle", unit = id } end
  end
  return { type = "march" }
end

---An event's boldest choice comes first, and its way out last.
---@param side Team
---@param data EventData
---@return Command?
local function event(side, data)
  if data.choice then return { type = "leave" } end
  local choices, is_hurt = side.game:legal("choose"), team.wounds(side) > TOO_HURT_TO_DARE
  return list.find(choices, function(command)
    return not (is_hurt and PAINFUL[command.choice])
  end) or choices[#choices]
end

---Each gives a command, or nil if it has none in mind.
---@type table<string, fun(side: Team, data: any): Command?>
return {
  ["core:map"] = function(side, data)
    return equipment.next_command(side) and OPEN_ROSTER or route.choose(side, data)
  end,
  ["core:choice"] = spending.choose,
  ["core:shop"] = function(side, data)
    return equipment.next_command(side) and OPEN_ROSTER or spending.shop(side, data)
  end,
  ["core:event"] = event,
  ["emblem:forge"] = spending.forge,
  ["emblem:deployment"] = deploy,
  ["emblem:roster"] = function(side)
    return equipment.next_command(side) or { type = "close" }
  end,
}
