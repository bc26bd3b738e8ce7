local cells = require("core.lib.cells")
local forecasts = require("emblem.lib.forecasts")
local list = require("core.lib.list")
local open = require("emblem.lib.battle").open
local rl = require("riftloom")
local t = require("riftloom.test")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

local SCENARIO = "emblem_rift:temporal_guardian"

local function battle_of(run)
  return open(run.game, run:data())
end

local function guardian(run)
  return (list.find(run:data().units, units.is_boss))
end

local function clear_minions(run)
  run:arrange(function()
    for _, enemy in ipairs(battle_of(run):side("enemy")) do
      if not units.is_boss(enemy) then battle_of(run):remove(enemy) end
    end
  end)
end

-- The Guardian alone, against a party that can take its blows and cannot answer them.
local function start()
  local run = t.start({ scenario = SCENARIO })
  clear_minions(run)
  run:arrange(function()
    for _, unit in ipairs(battle_of(run):side("player")) do
      unit.gains.hp, unit.weapons = 900, {}
      units.raise(unit, {})
    end
  end)
  return run
end

local function put_leader(run, x, y)
  run:arrange(function(_, data)
    data.units[1].cell = cells.at(data.map, x, y)
  end)
end

-- Sets its HP, and has a unit act so that the phase is looked at.
local function wound(run, hp)
  run:arrange(function()
    guardian(run).hp = hp
  end)
  return run:submit(run.game:legal("wait")[2])
end

local function unbind(run)
  return wound(run, math.floor(guardian(run).max_hp / 2))
end

local function end_turn(run)
  return run:submit({ type = "end_turn" })
end

local function wave_turns(run, last)
  local turns = {}
  for turn = 1, last do
    local arrivals = t.events(end_turn(run), "emblem:arrived")
    if #arrivals > 0 then
      turns[#turns + 1] = turn
      t.equal(battle_of(run):unit(arrivals[1].unit).definition, "emblem_rift:wight")
    end
    clear_minions(run)
  end
  return turns
end

t.case("six face it, one of them can attack at once, and its bar is on screen", function()
  local run = t.start({ scenario = SCENARIO })
  local battle, boss = battle_of(run), guardian(run)
  t.equal({ #battle:side("player"), boss.level }, { 6, 23 })
  t.equal(#battle:attacks(battle:side("player")[1]) > 0, true)
  t.contains(run:screen(), "Temporal Guardian")
  t.contains(run:screen(), boss.hp .. " / " .. boss.max_hp)
end)

t.case("it holds a throne that can be walked to, and strikes with magic at ranges 1 and 2", function()
  local run = start()
  local battle, throne = battle_of(run), guardian(run).cell
  t.equal(terrain.is(battle, throne, "throne"), true)
  t.equal(battle:walking_distances(battle:side("player")[3], { throne })[battle:side("player")[3].cell] ~= nil, true)
  for x, strikes in pairs({ [9] = false, [10] = true, [11] = true }) do
    put_leader(run, x, 5)
    t.equal(#t.events(end_turn(run), "emblem:struck") > 0, strikes)
    t.equal(guardian(run).cell, throne)
  end
  t.equal(forecasts.of(battle_of(run), guardian(run), run:data().units[1], 1).attack.magical, true)
end)

t.case("Wights come every 3 turns, and every 2 once it is unbound", function()
  t.equal(wave_turns(start(), 7), { 3, 6 })
  local run = start()
  unbind(run)
  t.equal(wave_turns(run, 7), { 2, 4, 6 })
end)

t.case("sealing every portal stops the waves", function()
  local run = start()
  for _, cell in ipairs(terrain.tagged(battle_of(run), "portal")) do
    put_leader(run, cells.position(run:data().map, cell))
    run:submit({ type = "wait", unit = run:data().units[1].id })
    end_turn(run)
  end
  t.equal(wave_turns(run, 6), {})
end)

t.case("Stasis waits for a unit within 5, takes one turn, and comes once in each phase", function()
  local run = start()
  put_leader(run, 6, 5)
  t.equal(#t.events(end_turn(run), "emblem:afflicted"), 0)
  put_leader(run, 7, 5)
  local frozen = t.events(end_turn(run), "emblem:afflicted")
  t.equal(#frozen, 1)
  run:arrange(function()
    battle_of(run):hurt(battle_of(run):unit(frozen[1].unit), 5, "emblem:poison")
  end)
  for _, command in ipairs(run.game:legal()) do
    t.equal(command.unit ~= frozen[1].unit, true, command.type)
  end
  t.equal(#t.events(end_turn(run), "emblem:afflicted"), 0)
  t.equal(run.game:check({ type = "wait", unit = frozen[1].unit }), nil)
  unbind(run)
  t.equal(#t.events(end_turn(run), "emblem:afflicted"), 1)
  t.equal(#t.events(end_turn(run), "emblem:afflicted"), 0)
end)

t.case("at half HP the lava closes in one ring, and pushes units inward", function()
  local run = start()
  local half = math.floor(guardian(run).max_hp / 2)
  wound(run, half + 1)
  t.equal(guardian(run).mind.phase, "guardian")
  put_leader(run, 2, 4)
  unbind(run)
  t.equal(guardian(run).mind.phase, "unbound")
  local map, leader = run:data().map, run:data().units[1]
  for cell, tile in ipairs(map.tiles) do
    local x, y = cells.position(map, cell)
    t.equal(tile == "emblem_rift:lava", x < 3 or x > 12 or y < 3 or y > 8, string.format("(%d, %d)", x, y))
  end
  t.equal({ leader.cell, leader.max_hp - leader.hp }, { cells.at(map, 3, 4), 2 })
end)

t.case("unbound, it warps beside a unit once a turn and attacks", function()
  local run = start()
  unbind(run)
  for _ = 1, 2 do
    local events = end_turn(run)
    local warps, strike = t.events(events, "emblem:warped"), t.events(events, "emblem:struck")[1]
    t.equal({ #warps, strike.striker }, { 1, guardian(run).id })
    t.equal(#battle_of(run):foes_within(guardian(run), 1) > 0, true)
  end
end)

t.case("Wyrmslayer triples its damage against it, and its death wins", function()
  local run = t.start({ scenario = SCENARIO })
  put_leader(run, 11, 5)
  local leader = run:data().units[1]
  local attack = forecasts.of(battle_of(run), leader, guardian(run), 2).attack
  t.equal(attack.damage, 3 * (attack.attack - attack.guard))
  wound(run, 1)
  run:force("emblem:combat", { 0 })
  run:submit({ type = "attack", unit = leader.id, target = guardian(run).id, weapon = 2 })
  t.equal(run.game:outcome(), "victory")
end)

t.case("a reload with nothing edited changes nothing", function()
  local run = t.start({ scenario = SCENARIO })
  unbind(run)
  local before = rl.fingerprint(run:data())
  t.equal(run:refit(), {})
  t.equal(rl.fingerprint(run:data()), before)
end)

t.case("an edit to its HP keeps the fraction, and never kills", function()
  local run = start()
  local max = guardian(run).max_hp
  for hp, fitted in pairs({ [1] = 1, [10 * max] = max, [6 * max] = math.round(max * 0.6) }) do
    run:arrange(function()
      guardian(run).hp, guardian(run).max_hp = hp, 10 * max
    end)
    run:refit()
    t.equal({ guardian(run).hp, guardian(run).max_hp }, { fitted, max })
  end
end)

t.case("an edited arena asks for a restart", function()
  local run = start()
  run:arrange(function(_, data)
    data.encounter.fingerprint = "another"
  end)
  local notice = run:refit()[1]
  t.equal({ notice.key, notice.needs_restart }, { "emblem:encounter_edited", true })
end)
