-- Where other mods join Emblem's rules: `rl.on("emblem:waited", listener)`. Core's turn and phase hooks also fire,
-- with the scope "emblem:battle".
local rl = require("riftloom")

return {
  ---`function(stats, unit)`: may change a unit's derived stats. It must not change the state. With the scope
  ---"emblem:altered", it is spared the units that have no status and no learned skill.
  stats = rl.hook("emblem:stats"),
  ---`function(skills, battle, unit, cell)`: returns those of its own skills that work on that cell, as a new list.
  active_skills = rl.hook("emblem:active_skills"),
  ---`function(side, foe, battle)`: may change one side of a forecast, after its skills. It must not change the state.
  side_prepared = rl.hook("emblem:side_prepared"),
  ---`function(strike)`: may change a hit, after all skills and before it lands.
  striking = rl.hook("emblem:striking"),
  ---`function(unit, game, region)`: may change a generated enemy, before it is placed.
  enemy_made = rl.hook("emblem:enemy_made"),
  ---`function(battle, unit, death)`: after it has left the map.
  died = rl.hook("emblem:died"),
  ---`function(battle, unit)`: a player's unit chose Wait.
  waited = rl.hook("emblem:waited"),
  ---`function(battle, cells)`: those cells have new terrain.
  terrain_changed = rl.hook("emblem:terrain_changed"),
  ---`function(battle)`: the rules were reloaded. Fit whatever you keep in `battle:store`.
  refitted = rl.hook("emblem:refitted"),
  ---`function(cells, battle, unit)`: returns the cells from which the player should expect an enemy to strike, before
  ---its `landings` are added.
  foreseen = rl.hook("emblem:foreseen"),
  ---`function(landings, battle, unit)`: returns, by cell, where else a move that ends there would put the unit.
  landings = rl.hook("emblem:landings"),
  ---`function(board, battle)`: may add to the board widget's `pieces` and `marks`.
  board_drawn = rl.hook("emblem:board_drawn"),
  ---`function(notes, battle, cell)`: may add lines of text about a cell that the player can see.
  cell_described = rl.hook("emblem:cell_described"),
}
