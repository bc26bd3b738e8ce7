local arena = require("emblem_void.tests.arena")
local cells = require("core.lib.cells")
local echoes = require("emblem_void.lib.echoes")
local forecasts = require("emblem.lib.forecasts")
local gates = require("emblem_void.lib.gates")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local rl = require("riftloom")
local t = require("riftloom.test")
local units = require("emblem.lib.units")
local warps = require("emblem_void.lib.warps")

local FLOOR, NULL_ZONE = "emblem_void:void_floor", "emblem_void:null_zone"

local function partners(fight)
  local found = {}
  for _, pair in ipairs(warps.on(fight.run:data().map)) do
    found[pair[1]], found[pair[2]] = pair[2], pair[1]
  end
  return found
end

local function echo_of(events)
  return (
    list.find(t.events(events, "emblem:arrived"), function(arrival)
      return arrival.note == "emblem_void:log_echo"
    end)
  )
end

local function servants_in(events)
  return #t.events(events, "emblem:arrived") - (echo_of(events) and 1 or 0)
end

t.case("in its second phase it hunts, with 2 more MOV", function()
  local fight = arena.bare()
  local boss = fight:boss()
  local start, mov = boss.cell, units.stats(boss).mov
  fight:wear_down(60)
  t.equal({ mov, units.stats(boss).mov }, { 3, 5 })
  fight:end_turn()
  t.equal(fight:battle():distance(start, boss.cell) > 3, true)
end)

t.case("the Null Zones grow one tile, once, on to Void Floor only", function()
  local fight = arena.bare()
  local before = rl.copy(fight.run:data().map)
  fight:wear_down(60)
  fight:end_turn()
  for cell, tile in ipairs(before.tiles) do
    local touches = list.find(cells.beside(before, cell), function(near)
      return before.tiles[near] == NULL_ZONE
    end)
    local expected = tile == NULL_ZONE or (tile == FLOOR and touches ~= nil)
    t.equal(fight.run:data().map.tiles[cell] == NULL_ZONE, expected, "cell " .. cell)
  end
end)

t.case("warps change partners, except both ends of an occupied pair", function()
  for _, occupied in ipairs({ false, true }) do
    local fight = arena.bare()
    local before, held = partners(fight), fight:cell(3, 2)
    if occupied then fight:put(fight:hero(1), 3, 2) end
    fight:wear_down(60)
    local after = partners(fight)
    for cell, partner in pairs(before) do
      t.equal(after[cell] ~= nil, true)
      t.equal(after[cell] == partner, occupied and (cell == held or partner == held), "cell " .. cell)
    end
  end
end)

t.case("an echo has 30% of its stats, MOV 1 and its whole weapon", function()
  local fight = arena.bare()
  fight:wear_down(60)
  fight:arrange(function(battle)
    local boss = fight:boss()
    local echo = echoes.make(battle, boss, mind.behaviour_params(battle, boss, "emblem_void:loop_echo"))
    for stat, value in pairs(units.stats(boss)) do
      t.equal(units.stats(echo)[stat], math.floor(value * 30 / 100), stat)
    end
    t.equal(echo.weapons, boss.weapons)
  end)
end)

t.case("each turn an echo appears where it stood 2 turns before, or as near as is free, and vanishes", function()
  local fight = arena.bare()
  fight:wear_down(60)
  local trail = { [-1] = fight:boss().post, [0] = fight:boss().post }
  for turn, x in ipairs({ 13, 9, 12, 10, 13 }) do
    fight:put(fight:boss(), x, 5)
    trail[turn] = fight:boss().cell
    local events = fight:end_turn()
    local echo = echo_of(events)
    t.equal({ echo.cell, fight:battle():unit(echo.unit) }, { trail[turn - 2] })
    t.equal(arena.announced(events), { "loop_echo" })
    fight:clear_servants()
  end
  fight:put(fight:hero(1), 10, 5)
  t.equal(fight:battle():distance(echo_of(fight:end_turn()).cell, trail[4]), 1)
end)

t.case("the echo is shown beforehand, attacks the nearest unit, and gives no XP", function()
  local fight = arena.bare()
  fight:wear_down(60)
  fight:put(fight:boss(), 3, 3)
  fight:put(fight:hero(1), 9, 6)
  fight:put(fight:hero(3), 12, 6)
  fight:arm(fight:hero(3), "emblem:iron_sword")
  fight:arrange(function()
    fight:hero(1).hp = 100
  end)
  t.contains(fight.run:screen(), "Loop Echo")
  local events = fight:end_turn()
  local strike = t.events(events, "emblem:struck")[1]
  t.equal({ strike.striker, strike.unit }, { echo_of(events).unit, fight:hero(3).id })
  t.equal(t.events(events, "emblem:xp_gained")[1].xp, 0)
end)

t.case("one blow across both thresholds enters both phases in order, and healing does not undo them", function()
  local fight = arena.bare()
  local entered = list.map(t.events(fight:wear_down(30), "core:phase_entered"), function(event)
    return event.phase
  end)
  t.equal({ entered, units.stats(fight:boss()).mov }, { { "unraveler", "desperate" }, 5 })
  fight:wound(100)
  t.equal({ fight:boss().mind.phase, echo_of(fight:end_turn()) ~= nil }, { "desperate", true })
end)

t.case("in its last phase one empty Void Floor tile a turn becomes a lasting Time Fracture", function()
  local fight = arena.bare()
  fight:wear_down(31)
  t.equal(#t.events(fight:end_turn(), "emblem_void:tile_collapsed"), 0)
  fight:wound(30)
  local broken = {}
  for _ = 1, 4 do
    local tiles, events = fight.run:data().map.tiles, fight:end_turn()
    local collapsed = t.events(events, "emblem_void:tile_collapsed")
    t.equal({ #collapsed, tiles[collapsed[1].cell] }, { 1, FLOOR })
    t.equal(list.contains(arena.announced(events), "temporal_collapse"), true)
    broken[#broken + 1] = collapsed[1].cell
    fight:clear_servants()
  end
  for _, cell in ipairs(broken) do
    t.equal(fight:battle():terrain(cell).id, "emblem_void:time_fracture")
  end
end)

t.case("in its last phase it strikes exactly twice whatever the SPD, but not from a Null Zone", function()
  local fight = arena.bare()
  local boss, hero = fight:boss(), fight:hero(1)
  fight:wear_down(30)
  fight:put(hero, 10, 6)
  fight:arm(hero, "emblem:iron_sword")
  local function strikes()
    local battle = fight:battle()
    return { forecasts.of(battle, boss, hero, 1).attack.strikes, forecasts.of(battle, hero, boss, 1).counter.strikes }
  end
  for _, speed in ipairs({ -20, 40 }) do
    fight:arrange(function()
      hero.gains.spd = speed
    end)
    t.equal(strikes(), { 2, 2 })
  end
  fight:put(boss, 9, 6)
  t.equal({ strikes(), units.stats(boss).mov }, { { 1, 1 }, 5 })
end)

t.case("one last wave of 4 arrives together, and nothing follows it", function()
  local fight, arrivals = arena.bare(), {}
  fight:wear_down(30)
  for turn = 1, 7 do
    arrivals[turn] = servants_in(fight:end_turn())
    fight:clear_servants()
  end
  t.equal(arrivals, { 4, 0, 0, 0, 0, 0, 0 })
end)

t.case("a reload with nothing edited changes nothing", function()
  local fight = arena.bare({ voids = true })
  fight:wear_down(30)
  fight:end_turn()
  local before = rl.fingerprint(fight.run:data())
  t.equal(fight.run:refit(), {})
  t.equal(rl.fingerprint(fight.run:data()), before)
end)

t.case("its waves never bring a third Manakete", function()
  local fight, dragons = arena.bare(), 0
  for _ = 1, 20 do
    fight:arrange(function(battle)
      gates.open(battle, "emblem_void:secret_act", 4)
      dragons = dragons
        + #list.filter(battle:side("enemy"), function(unit)
          return units.class(unit).id == "emblem_rift:manakete"
        end)
    end)
    fight:clear_servants()
  end
  t.equal(dragons, 2)
end)

t.case("the skilled bot can win its scenario", function()
  local won = list.find({ 1, 2, 3, 4, 5 }, function(seed)
    local run = t.start({ scenario = "emblem_void:chronophage", seed = seed })
    run:play("emblem:skilled", 600)
    return run.game:outcome() == "victory"
  end)
  t.equal(won ~= nil, true)
end)
