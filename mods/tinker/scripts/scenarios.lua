-- A scenario for each `tinker:muster`. It pushes the battle scene as any other game would.
local armies = require("tinker.lib.run.armies")
local forces = require("tinker.lib.forces")
local musters = require("tinker.lib.musters")
local rl = require("riftloom")

for _, muster in ipairs(rl.list("tinker:muster")) do
  local boss = rl.get("tinker:boss", muster.boss)
  rl.scenarios:define({
    id = "tinker:" .. muster.id:gsub("^.*:", ""),
    campaign = "tinker:tinker",
    name = boss.name,
    description = boss.description,
    sprite = rl.get("tinker:unit", boss.unit).sprite,
    start = function(game)
      local order = rl.copy(muster)
      order.squads, order.difficulty = nil, armies.difficulty(game).id
      local force = forces.roll(game:dice("tinker:forces"), order)
      game:push(
        "tinker:battle",
        { force = force, squads = musters.squads(game, muster), spells = muster.spells, mana = muster.mana }
      )
    end,
  })
end
