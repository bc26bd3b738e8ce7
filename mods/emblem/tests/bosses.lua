local list = require("core.lib.list")
local open = require("emblem.lib.battle").open
local rl = require("riftloom")
local support = require("emblem.tests.support")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local ROWS = { "............", "............", "............" }

-- Unit 1, who shrugs off blows, faces the boss, unit 3, on (8, 1). Unit 2 stands far off.
local function face(boss, x)
  return support.field({
    rows = ROWS,
    params = { turns = 99 },
    party = {
      { x, level = 20, hp = 99, def = 99, res = 99, weapons = {} },
      { 1, 3, hp = 99, def = 99, res = 99, weapons = {} },
    },
    enemies = { { 8, unit = boss } },
  })
end

local function announced(events)
  return list.map(t.events(events, "core:announced"), function(event)
    return event.name:sub(8)
  end)
end

local function wound(field, percent)
  field.run:arrange(function()
    field:unit(3).hp = math.floor(field:unit(3).max_hp * percent / 100)
  end)
  return field:order(2, "wait")
end

t.case("each boss has a scenario with its own sprite, its bar and its phase on screen", function()
  local sprites = {}
  for _, trial in ipairs(rl.list("emblem:trial")) do
    local run = t.start({ scenario = trial.id })
    local boss = list.find(run:data().units, units.is_boss)
    t.equal({ boss.definition, sprites[units.sprite(boss)], boss.mind.phase ~= nil }, { trial.boss, nil, true })
    t.equal(open(run.game, run:data()):terrain(boss.cell).tags, { "stronghold", "throne" })
    t.contains(run:screen(), boss.hp .. " / " .. boss.max_hp)
    sprites[units.sprite(boss)] = true
  end
end)

t.case("a marked blast is announced, lands a turn later, and can be dodged", function()
  for boss, move in pairs({
    gorm = "move_toll",
    ysmay = "move_tilt",
    cindrel = "move_cinderfall",
    sered = "move_crosscut",
  }) do
    for _, dodges in ipairs({ false, true }) do
      local field = face(boss, 7)
      t.equal({ announced(field:end_turn()), field:unit(1).hp }, { { move }, 99 })
      field.run:input({ type = "hover", cell = 7 })
      t.contains(field.run:screen(), "whoever stands here")
      if dodges then field:move(1, 6, 2) end
      field:end_turn()
      local damage = rl.get("emblem:unit", "emblem:" .. boss).mind.boss.params.damage
      t.equal(field:unit(1).hp, dodges and 99 or 99 - damage, boss)
    end
  end
end)

t.case("a War Cry rouses its crier for the next turn", function()
  local field = face("maelor", 3)
  local strength = units.stats(field:unit(3)).str
  t.equal(announced(field:end_turn()), { "move_war_cry" })
  t.equal(units.stats(field:unit(3)).str, strength + 2)
end)

t.case("at half HP, Ysmay and Sered call help and leave their thrones", function()
  for boss, minions in pairs({ ysmay = 1, sered = 2 }) do
    local field = face(boss, 1)
    t.equal(#t.events(wound(field, 50), "emblem:arrived"), minions)
    field:end_turn()
    t.equal(field:battle():distance(field:unit(3).cell, 8) > 1, true)
  end
end)

t.case("Ordovan's bulwark lasts until his shieldbearers fall", function()
  local field = face("ordovan", 1)
  field:end_turn(2)
  local guarded = units.stats(field:unit(3)).def
  field:arrange(function(battle)
    for _, guard in ipairs(battle:allies_within(field:unit(3), 99)) do
      battle:kill(guard, {})
    end
  end)
  field:order(2, "wait")
  t.equal({ field:unit(3).mind.phase, guarded - units.stats(field:unit(3)).def }, { "earthshaker", 5 })
end)

t.case("one blow can take the Usurper through both of his later phases", function()
  local field = face("usurper", 1)
  local events = wound(field, 33)
  t.equal({ #t.events(events, "core:phase_entered"), #t.events(events, "emblem:arrived") }, { 2, 2 })
  t.equal(announced(field:end_turn()), { "move_falling_vault" })
end)
