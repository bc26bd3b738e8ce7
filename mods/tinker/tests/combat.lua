local behaviours = require("core.lib.behaviours")
local combat = require("tinker.lib.combat")
local formations = require("tinker.lib.formations")
local list = require("core.lib.list")
local rl = require("riftloom")
local s = require("tinker.tests.support")
local squads = require("tinker.lib.squads")
local t = require("riftloom.test")
local units = require("tinker.lib.units")

local function exchange(mine, foe, distance, crits)
  mine.at, foe.at = 1, 1 + distance
  local run, battle = s.field({ mine = { mine }, foes = { foe } })
  s.land(run, crits)
  run:submit({ type = "attack", squad = 1, target = 11 })
  return { s.hp(battle:squad(11)), s.hp(battle:squad(1)) }
end

local function dealt(from, to, distance)
  return combat.volley(s.squad(from), s.squad(to), distance or 1, 0)
end

t.case("worked example: a plain strike, and its counter", function()
  t.equal(exchange({ "warrior", 1 }, { "knight", 1 }, 1, { false, false }), { { 38 }, { 43 } })
  t.equal(exchange({ "warrior", 1 }, { "knight", 1 }, 1, { true, true }), { { 24 }, { 40 } })
  t.equal({ s.squad({ "knight", 1 }).units[1].stats.dodge, s.squad({ "warrior", 1 }).units[1].stats.crit }, { 8, 14 })
end)

t.case("worked example: a counter hits four times in five", function()
  for roll, hp in pairs({ [79] = 43, [80] = 44 }) do
    local run, battle = s.field({ mine = { { "warrior", 1 } }, foes = { { "knight", 1, at = 2 } } })
    run:force("tinker:combat", { 0, 99, 99, roll, 99, 99 })
    run:submit({ type = "attack", squad = 1, target = 11 })
    t.equal(s.hp(battle:squad(1)), { hp })
  end
end)

local hits = {}
behaviours:change(rl.get("tinker:faction", "tinker:orcs").mind.behaviours[1].id, function(behaviour)
  behaviour.on_hit = function(_, _, _, _, hit)
    hits[#hits + 1] = hit.amount
  end
end)

t.case("`on_hit` is called only when a blow lands", function()
  for dodge_roll, expected in pairs({ [0] = {}, [99] = { 10 } }) do
    local run = s.field({ mine = { { "warrior", 1, faction = "tinker:orcs" } }, foes = { { "knight", 1, at = 2 } } })
    run:force("tinker:combat", { 0, dodge_roll, 99 })
    hits = {}
    run:submit({ type = "attack", squad = 1, target = 11 })
    t.equal(hits, expected)
  end
end)

t.case("worked example: a shot under cover, and a magic counter", function()
  t.equal(exchange({ "archer", 4 }, { "knight", 1, "wizard", 4 }, 3, { false, false }), { { 48, 27 }, { 25 } })
  t.equal(dealt({ "wizard", 4 }, { "archer", 7 }, 3), { 0 })
end)

t.case("worked example: a magic pattern strikes a large unit once", function()
  local foe = { "ogre", 1, "spearman", 3, "priest", 6, "cleric", 7 }
  t.equal(exchange({ "wizard", 1 }, foe, 4, { false, false, false }), { { 16, 6, 8, 36 }, { 40 } })
end)

t.case("worked example: a column wraps, and cover stacks", function()
  local foe = { "orc_warrior", 1, "priest", 4, "archer", 7 }
  t.equal(exchange({ "assassin", 3 }, foe, 1, { false, false, true })[1], { 46, 22, 33 })
end)

t.case("attacks fall back when their cells are empty, and respect range", function()
  t.equal(dealt({ "warrior", 1 }, { "archer", 4, "archer", 6, "archer", 8 }), { 23, 23, 0 })
  t.equal(dealt({ "archer", 4 }, { "knight", 1, "archer", 3, "archer", 8, "archer", 9 }), { 0, 0, 24, 0 })
  t.equal(dealt({ "warrior", 1, "spearman", 2 }, { "archer", 2 }, 2), { 17 })
end)

t.case("cover lasts as long as its giver, and the slain do not counter", function()
  for type, cover in pairs({ knight = 40, orc_warrior = 45, ogre = 50 }) do
    t.equal(s.squad({ type, 1, "archer", 7 }).units[2].stats.cover, cover)
  end
  local foe = { "knight", 1, "wizard", 4, at = 2 }
  local run, battle = s.field({ mine = { { "wizard", 7, "sorcerer", 8 } }, foes = { foe } })
  s.land(run, { false, false, false })
  local blows = t.events(run:submit({ type = "attack", squad = 1, target = 11 }), "tinker:exchanged")[1].defender.blows
  t.equal({ s.hp(battle:squad(11)), battle:squad(11).units[1].stats.cover, blows }, { { 21 }, 0, {} })
end)

t.case("large units neither overlap nor overhang", function()
  local members, orc = s.squad({ "ogre", 1 }).units, units.create(9, "tinker:orc_warrior")
  local fits = list.filter({ 1, 2, 3, 4, 5, 6, 7, 8, 9 }, function(slot)
    return formations.fits(members, orc, slot)
  end)
  t.equal(fits, { 7, 8 })
end)

t.case("the 24 units have their figures", function()
  -- Hit points, damage, both resistances, range, move, and the initials of role and attack.
  -- stylua: ignore
  local expected = {
    knight = "48 23 18 5 1 2 t row", paladin = "46 20 16 9 1 2 s row", fighter = "50 23 15 5 1 3 t umn",
    warrior = "44 28 13 5 1 3 d row", swordsman = "44 24 10 5 1 4 d umn", spearman = "46 22 12 5 2 3 t umn",
    rogue = "36 22 6 5 1 5 d umn", assassin = "38 24 5 5 1 5 d umn", scout = "34 15 5 5 3 5 s ged",
    archer = "42 29 5 5 4 3 d ged", ranger = "36 24 8 9 3 4 s gic", crossbowman = "40 27 9 5 3 3 d ged",
    marksman = "34 25 4 5 4 3 d ged", wizard = "40 45 6 12 4 2 d gic", sorcerer = "42 42 6 12 3 2 d gic",
    mage = "44 39 9 11 3 2 s gic", cleric = "36 36 8 11 2 3 s gic", priest = "32 33 5 10 2 3 s gic",
    warlock = "38 39 8 11 4 3 d gic", battle_mage = "42 17 9 10 2 3 s umn", orc_warrior = "54 22 16 5 1 2 t row",
    goblin_raider = "36 24 5 5 1 4 d row", ogre = "56 27 19 5 1 2 t row", skeleton_archer = "34 27 2 9 3 3 d gic",
  }
  local found = {}
  for _, type in ipairs(require("tinker.lib.run.prizes").unit_types()) do
    local unit = units.create(1, type.id)
    local stats = squads.stats(unit)
    local figures = { unit.hp, stats.damage, stats.resistance, stats.magic_resistance, stats.range, type.move }
    found[type.id:sub(8)] = table.concat(figures, " ") .. " " .. type.role:sub(1, 1) .. " " .. type.attack:sub(-3)
  end
  t.equal(found, expected)
  t.equal(rl.get("tinker:unit", "tinker:assassin").attributes.dex, 60)
  t.equal(
    { squads.capacity(s.squad({ "priest", 1, leader = 1 })), squads.capacity(s.squad({ "priest", 1 })) },
    { 7, 4 }
  )
end)

t.case("a level costs 450 XP, and each attribute rolls against its grade", function()
  local run, knight = s.run(), units.create(1, "tinker:knight")
  run:force("tinker:growth", { 74, 45, 4, 60, 75, 59 })
  run:arrange(function(game)
    units.train(knight, 460, game:dice("tinker:growth"))
  end)
  t.equal({ knight.level, knight.xp, knight.hp, knight.max_hp }, { 2, 10, 48, 50 })
  t.equal(knight.gains, { str = 1, mag = 1, wpn = 1 })
end)

t.case("a squad walks round walls and squads, and splits its movement about one attack", function()
  local tiles = { { 2, "wall" }, { 20, "rough" } }
  local run =
    s.field({ mine = { { "fighter", 1 }, { "knight", 1, at = 19 } }, foes = { { "ogre", 1, at = 21 } }, tiles = tiles })
  t.equal(run.game:check({ type = "move", squad = 1, to = 4 }), "tinker:out_of_reach")
  t.equal(run.game:check({ type = "attack", squad = 1, target = 11 }), "tinker:out_of_range")
  run:submit({ type = "attack", squad = 1, target = 11, from = 20 })
  t.equal(run.game:check({ type = "attack", squad = 1, target = 11 }), "tinker:already_attacked")
  run:submit({ type = "move", squad = 1, to = 1 })
  t.equal(run.game:check({ type = "move", squad = 1, to = 20 }), "tinker:out_of_reach")
end)

t.case("a leader's ability fires on its trigger, and not without the leader", function()
  for leader, hp in pairs({ 20, 10 }) do
    local mine = { "paladin", 1, leader = leader }
    local run, battle = s.field({ mine = { mine }, foes = { { "knight", 1, at = 198 } } })
    run:arrange(function()
      battle:squad(1).units[1].hp = 10
    end)
    run:submit({ type = "end_turn" })
    t.equal(s.hp(battle:squad(1)), { hp })
  end
  local _, battle = s.field({ mine = { { "wizard", 1, leader = 1 } }, foes = { { "knight", 1, at = 4 } } })
  t.equal(s.hp(battle:squad(11)), { 33 })
end)

t.case("the forecast is shown before a press attacks", function()
  local run = s.field({ mine = { { "archer", 4 } }, foes = { { "knight", 1, "wizard", 4, at = 7 } } })
  run:input({ type = "press", cell = 1 })
  t.equal(run:input({ type = "press", cell = 7 }), {})
  t.contains(run:screen(), "40 → 27")
  t.contains(run:screen(), "42 → 25")
  t.equal(#t.events(run:input({ type = "press", cell = 7 }), "tinker:exchanged"), 1)
end)

t.case("a stand-off wears both sides down until it ends", function()
  local run, battle = s.field({ mine = { { "cleric", 1 } }, foes = { { "priest", 1, at = 2 } } })
  while not battle:is_over() do
    run:submit({ type = "end_turn" })
  end
  t.equal({ battle:turn(), battle.data.outcome }, { 22, "victory" })
end)
