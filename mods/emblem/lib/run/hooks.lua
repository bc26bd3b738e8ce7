-- Where other mods join a run. Core's `core:node_entered` and `core:node_left` also fire, with the scope "emblem:party".
local rl = require("riftloom")

return {
  ---`function(game)`: the lords are ready, and the Shrine is next.
  run_began = rl.hook("emblem:run_began"),
  ---`function(game, act)`: before its story and its map.
  act_began = rl.hook("emblem:act_began"),
  ---`function(map, game, act)`: may change an act's node map before it is shown.
  map_made = rl.hook("emblem:map_made"),
  ---`function(plan, game, request)`: may change a battle before it starts.
  battle_planned = rl.hook("emblem:battle_planned"),
  ---`function(game, result)`: the roster is up to date, and the spoils are next.
  battle_won = rl.hook("emblem:battle_won"),
}
