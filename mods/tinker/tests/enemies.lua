local fights = require("tinker.lib.run.fights")
local forces = require("tinker.lib.forces")
local list = require("core.lib.list")
local maps = require("tinker.lib.maps")
local rl = require("riftloom")
local s = require("tinker.tests.support")
local statuses = require("core.lib.statuses")
local t = require("riftloom.test")

local OGRE = { "ogre", 1 }

local function rolls(kind, floor, setup)
  local run, army = s.run(setup)
  local found = {}
  run:arrange(function(game)
    for index = 1, 40 do
      found[index] = fights.roll(game, kind, floor)
    end
  end)
  return found, army
end

local function seen(found, aspect)
  local values = {}
  for value in pairs(list.to_set(list.map(found, aspect))) do
    values[#values + 1] = type(value) == "string" and value:sub(8) or value
  end
  return values
end

local function size(force)
  return #force.squads
end

t.case("each act has its factions, biomes, levels and numbers", function()
  for floor, expected in pairs({
    [1] = { 1, { "forest", "grassland" }, { 4, 5, 6 }, 1, 70 },
    [3] = { 1, { "forest", "grassland" }, { 4, 5, 6 }, 2, 90 },
    [7] = { 2, { "desert", "forest", "mountain" }, { 6, 7, 8 }, 4, 120 },
    [10] = { 2, { "desert", "forest", "grassland", "mountain", "swamp" }, { 8, 9, 10 }, 5, 150 },
  }) do
    local found = rolls("battle", floor)
    local factions = seen(found, function(force)
      return forces.faction(force).id
    end)
    local biomes = seen(found, function(force)
      return force.biome
    end)
    t.equal({ #factions, biomes, seen(found, size), found[1].level, found[1].strength }, expected)
  end
end)

t.case("the siege fields dearer units", function()
  local function price(best_of)
    return list.sum(s.force({ squads = 60, best_of = best_of }).squads, function(lineup)
      return rl.get("tinker:unit", lineup.types[1]).price
    end)
  end
  assert(price(rl.get("tinker:act", "tinker:siege").best_of) > price(1), "no dearer")
end)

t.case("difficulty sets strength, numbers and competence", function()
  for name, expected in pairs({ easy = { 56, { 3, 4, 5 }, 80 }, hard = { 84, { 5, 6, 7 }, 120 } }) do
    local found = rolls("battle", 1, { difficulty = "tinker:" .. name })
    t.equal({ found[1].strength, seen(found, size), found[1].competence }, expected)
  end
end)

t.case("a competent enemy shoots from afar where a careless one stays put", function()
  for difficulty, distance in pairs({ easy = 1, hard = 4 }) do
    local force = s.force({ difficulty = "tinker:" .. difficulty })
    local foes = { { "archer", 1, at = 2, faction = "tinker:orcs" } }
    local run, battle = s.field({ force = force, mine = { OGRE }, foes = foes })
    run:submit({ type = "end_turn" })
    t.equal(battle:distance(1, battle:squad(11).cell), distance)
  end
end)

t.case("elites are a level up with one or two modifiers, and bosses two", function()
  for _, force in ipairs(rolls("elite", 5)) do
    t.equal({ force.level, rl.get("tinker:encounter", force.encounter).tier }, { 4, "elite" })
    s.within(#force.modifiers, 1, 2)
    assert(force.modifiers[1] ~= force.modifiers[2], "a modifier twice")
  end
  t.equal({ rolls("elite", 10)[1].level, rolls("boss", 3)[1].level, rolls("boss", 7)[1].level }, { 5, 4, 5 })
  t.equal({ seen(rolls("boss", 3), size), seen(rolls("boss", 7), size) }, { { 6, 7, 8 }, { 8, 9, 10 } })
end)

t.case("the 15 encounters field scaled squads in formation", function()
  t.equal(#rl.list("tinker:encounter"), 15)
  local casters, ranged = {}, {}
  for _, encounter in ipairs(rl.list("tinker:encounter")) do
    local force = s.force({ faction = encounter.faction, tier = encounter.tier, level = 5, squads = 12 })
    t.equal(force.encounter, encounter.id)
    for _, lineup in ipairs(force.squads) do
      for _, unit in ipairs(forces.muster(force, lineup, 1).units) do
        local type, name = rl.get("tinker:unit", unit.type), encounter.faction:sub(8)
        assert(unit.max_hp > 20 + 2 * type.attributes.str and unit.slot, "an unscaled or unplaced unit")
        casters[name] = (casters[name] or 0) + (type.attack == "tinker:magic" and 1 or 0)
        ranged[name] = (ranged[name] or 0) + (type.attack == "tinker:ranged" and 1 or 0)
      end
    end
  end
  t.equal({ casters.beasts, ranged.beasts }, { 0, 0 })
  assert(
    casters.cultists > casters.orcs and casters.necromancers > casters.orcs and ranged.bandits > ranged.orcs,
    "the line-ups are alike"
  )
end)

t.case("orcs advance, necromancers and beasts wait, and bandits kite", function()
  for faction, waits in pairs({ orcs = 0, cultists = 0, necromancers = 2, beasts = 3 }) do
    local run, battle =
      s.field({ mine = { OGRE }, foes = { { "knight", 1, at = 198, faction = "tinker:" .. faction } } })
    for _ = 0, waits do
      t.equal(battle:squad(11).cell, 198, faction)
      run:submit({ type = "end_turn" })
    end
    assert(battle:squad(11).cell ~= 198, faction)
  end
  local run, battle = s.field({ mine = { OGRE }, foes = { { "archer", 1, at = 5, faction = "tinker:bandits" } } })
  t.equal(#t.events(run:submit({ type = "end_turn" }), "tinker:exchanged"), 1)
  t.equal(battle:distance(1, battle:squad(11).cell), 7)
end)

t.case("biomes differ, and every tile can be reached", function()
  local counts = {}
  s.dice()(function(dice)
    for _, biome in ipairs(rl.list("tinker:biome")) do
      local count = { wall = 0, rough = 0, cover = 0, floor = 0 }
      for _ = 1, 30 do
        local map = maps.generate(dice, biome.id, dice:chance(30))
        t.equal(#maps.grid(map):regions(), 1)
        for _, tile in ipairs(map.tiles) do
          count[tile:sub(8)] = count[tile:sub(8)] + 1
        end
      end
      counts[biome.id:sub(8)] = count
    end
  end)
  assert(
    counts.forest.cover > 2 * counts.mountain.cover and counts.forest.wall > 2 * counts.grassland.wall,
    "forest is not close"
  )
  assert(
    counts.mountain.wall > 3 * counts.desert.wall and counts.swamp.rough > 3 * counts.mountain.rough,
    "mountain or swamp is too open"
  )
  assert(counts.desert.floor > 1.3 * counts.forest.floor, "desert is not open")
end)

t.case("a narrow front deploys three squads in a narrow zone", function()
  local args = {
    force = s.force({ modifiers = { "tinker:narrow_front" } }),
    squads = list.map({ OGRE, OGRE, OGRE, OGRE }, s.squad),
  }
  local run = t.start({ campaign = "tinker:tinker", scene = "tinker:battle", args = args })
  local zone = run:data().map.zone
  t.contains(run:screen(), "in reserve")
  t.equal({ #zone, run.game:check({ type = "deploy", squad = 4, cell = zone[9] }) }, { 9, "tinker:cap_reached" })
  t.equal(run.game:check({ type = "deploy", squad = 1, cell = 18 }), "tinker:outside_zone")
  run:submit({ type = "deploy", squad = 4, cell = zone[1] })
  run:submit({ type = "begin" })
  t.equal(run.game:check({ type = "move", squad = 1, to = zone[9] }), "tinker:not_your_squad")
end)

t.case("reinforcements come after round 3", function()
  local run, battle =
    s.field({ mine = { OGRE }, foes = { { "knight", 1, at = 99 } }, modifiers = { "tinker:reinforcements" } })
  for round = 1, 4 do
    t.equal(#battle:side("enemy"), round == 4 and 2 or 1)
    run:submit({ type = "end_turn" })
  end
end)

t.case("entrenchment, high ground and fog", function()
  local modifiers = { "tinker:entrenched", "tinker:high_ground", "tinker:fog_of_war" }
  local run, battle =
    s.field({ mine = { OGRE }, foes = { { "warrior", 1, at = 5, faction = "tinker:orcs" } }, modifiers = modifiers })
  local foe = battle:squad(11)
  run:input({ type = "hover", cell = 5 })
  t.equal({ foe.guard, foe.units[1].stats.damage, run:screen():find("Warrior") or false }, { 20, 32, false })
  run:submit({ type = "end_turn" })
  t.equal({ foe.guard, foe.hidden or false }, { 0, false })
end)

local function boss_fight(name)
  local force = s.force({ boss = "tinker:" .. name, second_faction = "tinker:beasts", level = 5 })
  local run, battle = s.field({ force = force, mine = { { "ogre", 1, "knight", 3 } }, mana = 7 })
  return run, battle, list.find(battle.data.squads, function(squad)
    return squad.boss
  end)
end

t.case("an edit to a boss's squads asks for a restart", function()
  local run, battle = boss_fight("vanguard")
  t.equal(run:refit(), {})
  run:arrange(function()
    battle.data.force.rolled_by = "another"
  end)
  local notice = run:refit()[1]
  t.equal({ notice.key, notice.needs_restart }, { "tinker:force_edited", true })
end)

t.case("the Vanguard makes a last stand when a comrade falls", function()
  local run, battle, boss = boss_fight("vanguard")
  t.equal({ boss.units[1].type, statuses.find(boss, "tinker:last_stand") }, { "tinker:vanguard" })
  run:arrange(function()
    require("tinker.lib.battle.effects").wound(battle, boss, { 0, 999, 0 })
  end)
  run:submit({ type = "end_turn" })
  assert(statuses.find(boss, "tinker:last_stand"), "no last stand")
end)

t.case("the Warlord strikes twice once, and a marked squad regains units", function()
  local run, battle, boss = boss_fight("warlord")
  local marked = list.find(battle.data.squads, function(squad)
    return statuses.find(squad, "tinker:reserves")
  end)
  run:arrange(function()
    battle:teleport(boss, 2)
    battle:squad(1).units[1].hp = 9999
    battle:set_health(marked, battle:health(marked) - marked.units[1].hp)
  end)
  t.equal(#marked.fallen, 1)
  t.equal(#t.events(run:submit({ type = "end_turn" }), "core:announced"), 1)
  t.equal(#marked.fallen, 0)
  t.equal(#t.events(run:submit({ type = "end_turn" }), "core:announced"), 0)
end)

t.case("the Overlord's second wave follows a story, with nothing restored", function()
  local run, battle = boss_fight("overlord")
  t.equal(#battle:side("enemy"), 8)
  run:arrange(function()
    battle:set_health(battle:squad(1), 60)
  end)
  s.rout(run)
  t.equal(run.game:scene(), "core:story")
  run:submit({ type = "finish" })
  t.equal(
    { #battle:side("enemy"), (battle:health(battle:squad(1))), battle:squad(1).cell, battle.data.mana },
    { 6, 60, 1, 7 }
  )
  t.equal(
    { battle:side("enemy")[1].faction, battle:side("enemy")[6].units[1].type },
    { "tinker:beasts", "tinker:overlord" }
  )
  s.rout(run)
  t.equal(battle.data.outcome, "victory")
end)
