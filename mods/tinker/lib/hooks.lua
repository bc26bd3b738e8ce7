-- The points at which other scripts change Tinker.
local rl = require("riftloom")

return {
  ---`function(battle, squad)`: a squad of either side joins a battle.
  squad_entered = rl.hook("tinker:squad_entered"),
  ---`function(battle, attacker, defender)`: the blows of an exchange have landed.
  exchanged = rl.hook("tinker:exchanged"),
  ---`function(game, army)`: a run's first army is ready.
  mustered = rl.hook("tinker:mustered"),
  ---`function(node_type, game) -> node_type?`: folds the type of each node of a new floor.
  node_chosen = rl.hook("tinker:node_chosen"),
  ---`function(game, army)`: a battle of the run has been won and paid for.
  battle_won = rl.hook("tinker:battle_won"),
}
