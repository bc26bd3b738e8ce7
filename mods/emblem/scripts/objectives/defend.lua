-- Won by lasting through some turns or beating every wave, and lost if an enemy stands on a banner.
local effects = require("emblem.lib.effects")
local terrain = require("emblem.lib.terrain")
local waves = require("emblem.lib.waves")

---@type Objective
local objective = {
  name = "emblem:objective_defend",
  description = "emblem:about_defend",
  goal = "banner",
  params = { turns = 6 },
  outcome = function(battle, params)
    for _, banner in ipairs(terrain.tagged(battle, "banner")) do
      local holder = battle:unit_at(banner)
      if holder and holder.side == "enemy" then return "defeat" end
    end
    return (battle:turn() > params.turns or waves.are_beaten(battle)) and "victory" or nil
  end,
}

return effects.objectives:define(objective)
