-- Gives the player's squads the `status` of each challenge that is on.
local challenges = require("tinker.lib.run.challenges")
local effects = require("tinker.lib.battle.effects")

require("riftloom").on("tinker:squad_entered", function(battle, squad)
  for _, status in ipairs(squad.side == "player" and challenges.statuses(battle.game) or {}) do
    battle:afflict(squad, status, effects.LASTING)
  end
end)
