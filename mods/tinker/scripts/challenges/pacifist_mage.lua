-- No blade or bow is used. To leave a way to win, squads start with a caster and mana comes back.
local armies = require("tinker.lib.run.armies")
local challenges = require("tinker.lib.run.challenges")
local effects = require("tinker.lib.battle.effects")
local rl = require("riftloom")

local ID = "tinker:pacifist_mage"

rl.on("tinker:squad_entered", function(battle, squad)
  if squad.side == "player" and challenges.is_on(battle.game, ID) then
    battle:afflict(squad, "tinker:pacifist", effects.LASTING)
  end
end)

rl.on("tinker:mustered", function(game, army)
  for _ = 1, challenges.is_on(game, ID) and #army.squads or 0 do
    armies.welcome(army, armies.recruit(game, "tinker:mage", 1))
  end
end)

rl.on("tinker:battle_won", function(game, army)
  if challenges.is_on(game, ID) then army.mana = army.max_mana end
end)
