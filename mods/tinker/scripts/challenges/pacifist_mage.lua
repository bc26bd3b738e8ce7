-- No blade or bow is used. To leave a way to win, squads start with a caster and mana comes back.
local armies = require("tinker.lib.run.armies")
local challenges = require("tinker.lib.run.challenges")
local formations = require("tinker.lib.formations")
local rl = require("riftloom")
local squads = require("tinker.lib.squads")

local ID = "tinker:pacifist_mage"

---@param squad Squad
---@return SquadUnit? follower
local function last_disarmed(squad)
  for index = #squad.units, 2, -1 do
    if not squads.stats(squad.units[index]).magical then return squad.units[index] end
  end
  return nil
end

rl.on("tinker:mustered", function(game, army)
  for _, squad in ipairs(challenges.is_on(game, ID) and army.squads or {}) do
    -- Its pattern covers two ranks, where most casters would miss a small squad altogether.
    local wizard = armies.recruit(game, "tinker:wizard", 1)
    if #squad.units >= squads.capacity(squad) or not formations.free_slot(squad.units, wizard) then
      local last = last_disarmed(squad) or squad.units[#squad.units]
      armies.detach(army, last)
      table.insert(army.bench, last)
    end
    armies.seat(squad, wizard, formations.free_slot(squad.units, wizard) --[[@as integer]])
  end
end)

rl.on("tinker:battle_won", function(game, army)
  if challenges.is_on(game, ID) then army.mana = army.max_mana end
end)
