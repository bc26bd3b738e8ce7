local list = require("core.lib.list")
local mind = require("core.lib.mind")
local open = require("emblem.lib.battle").open
local t = require("riftloom.test")

local function all(run, definition)
  return list.filter(run:data().units, function(unit)
    return unit.definition == definition
  end)
end

local function hurt_to(run, hp)
  run:arrange(function(game, data)
    local battle = open(game, data)
    battle:set_health(battle:bosses()[1], hp)
    mind.advance_phases(battle)
  end)
  return all(run, "crossroads:tithe_ooze")[1]
end

t.case("the ooze summons on its first turn", function()
  local run = t.start({ scenario = "crossroads:tithe_ooze" })
  run:submit({ type = "end_turn" })
  t.equal(#all(run, "crossroads:old_bones"), 1)
end)

t.case("left alone, the ooze comes on its third turn", function()
  local run = t.start({ scenario = "crossroads:tithe_ooze" })
  run:submit({ type = "end_turn" })
  t.equal(all(run, "crossroads:tithe_ooze")[1].mind.phase, "dredging")
  run:submit({ type = "end_turn" })
  t.equal(all(run, "crossroads:tithe_ooze")[1].mind.phase, "swelling")
end)

t.case("the ooze swells, splits its health with a half, and then spills", function()
  local run = t.start({ scenario = "crossroads:tithe_ooze" })
  t.equal(hurt_to(run, 97).mind.phase, "dredging")
  t.equal(hurt_to(run, 96).mind.phase, "swelling")
  local ooze = hurt_to(run, 70)
  t.equal({ ooze.hp, all(run, "crossroads:ooze_half")[1].hp, ooze.mind.phase }, { 35, 35, "spilling" })
end)
