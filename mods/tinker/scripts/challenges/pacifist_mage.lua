-- No blade or bow is used. To leave a way to win, squads start with a caster and mana comes back.
local armies = require("tinker.lib.run.armies")
local challenges = require("tinker.lib.run.challenges")
local effects = require("tinker.lib.battle.effects")
local formations = require("tinker.lib.formations")
local rl = require("riftloom")
local squads = require("tinker.lib.squads")

local ID = "tinker:pacifist_mage"

rl.on("tinker:squad_entered", function(battle, squad)
  if squad.side == "player" and challenges.is_on(battle.game, ID) then
    battle:afflict(squad, "tinker:pacifist", effects.LASTING)
  end
end)

rl.on("tinker:mustered", function(game, army)
  for _, squad in ipairs(challenges.is_on(game, ID) and army.squads or {}) do
    local mage = armies.recruit(game, "tinker:mage", 1)
    if #squad.units >= squads.capacity(squad) or not formations.free_slot(squad.units, mage) then
      local last = squad.units[#squad.units]
      armies.detach(army, last)
      table.insert(army.bench, last)
    end
    armies.seat(squad, mage, formations.free_slot(squad.units, mage) --[[@as integer]])
  end
end)

rl.on("tinker:battle_won", function(game, army)
  if challenges.is_on(game, ID) then army.mana = army.max_mana end
end)
