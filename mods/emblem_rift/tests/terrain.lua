local lava = require("emblem_rift.lib.lava")
local support = require("emblem.tests.support")
local t = require("riftloom.test")

local dummy = support.dummy
local LAVA = "emblem_rift:lava"

local function rift(spec)
  spec.legend =
    { L = LAVA, F = "emblem_rift:flowing_lava", O = "emblem_rift:rift_portal", c = "emblem_rift:corrupted_fort" }
  spec.params = { turns = 99 }
  return support.field(spec)
end

t.case("lava stops walkers, and costs fliers 2", function()
  local field =
    rift({ rows = { "..L......" }, party = { { 1 }, { 2, class = "pegasus_knight" } }, enemies = { dummy(9) } })
  t.equal({ field:can_reach(1, 3), field:can_reach(1, 4) }, { false, false })
  t.equal({ field:can_reach(2, 3), field:can_reach(2, 6), field:can_reach(2, 7) }, { true, true, false })
end)

t.case("ending a phase beside lava costs 2 HP once, never the last, and never a boss's", function()
  local boss = { 7, weapons = {}, boss = true, tactic = "hold_post" }
  local field = rift({
    rows = { "L.L.L..L.", "........." },
    party = { { 2 }, { 4, left = 2 }, { 2, 2 } },
    enemies = { boss, dummy(9) },
  })
  field:end_turn()
  t.equal(
    { field:unit(1).hp, field:unit(2).hp, field:unit(3).hp, field:unit(4).hp, field:unit(5).hp },
    { 28, 1, 30, 30, 28 }
  )
end)

t.case("flowing lava moves each turn, and pushes whoever is in its way", function()
  local field = rift({ rows = { "F......." }, party = { { 2 } }, enemies = { dummy(8) } })
  field:end_turn()
  t.equal(
    { field:battle():terrain(1).id, field:battle():terrain(2).id },
    { "emblem_rift:basalt", "emblem_rift:flowing_lava" }
  )
  t.equal({ field:unit(1).cell, field:unit(1).hp }, { 3, 26 })
end)

t.case("lava spares a throne, a portal and the last route to them", function()
  local field = rift({ rows = { "h......O", "#......#" }, party = { { 4 } }, enemies = { dummy(5) } })
  field:arrange(function(battle)
    t.equal(lava.flood(battle, { 1, 2, 7, 8, 10, 15 }, LAVA), { 10, 15 })
  end)
end)

t.case("portals send a wave every 3 turns, and harder modes bring the first forward", function()
  for difficulty, expected in pairs({ normal = { 3, 6 }, hard = { 2, 5, 8 }, lunatic = { 1, 4, 7 } }) do
    local field =
      rift({ rows = { ".##..O." }, party = { { 1 } }, enemies = { dummy(7) }, difficulty = "emblem:" .. difficulty })
    local turns = {}
    for turn = 1, 8 do
      local arrival = t.events(field:end_turn(), "emblem:arrived")[1]
      if arrival then
        turns[#turns + 1] = turn
        field:arrange(function(battle)
          t.equal(battle:unit(arrival.unit).cell, 6)
          battle:remove(battle:unit(arrival.unit))
        end)
      end
    end
    t.equal(turns, expected, difficulty)
  end
end)

t.case("an occupied portal skips its wave, and waiting on it seals it", function()
  local field = rift({ rows = { "O...." }, party = { { 1 } }, enemies = { dummy(5) } })
  field:end_turn(3)
  t.equal({ #field:battle():side("enemy"), field:battle():terrain(1).id }, { 1, "emblem_rift:rift_portal" })
  field:order(1, "wait")
  t.equal(field:battle():terrain(1).id, "emblem_rift:basalt")
end)

t.case("a corrupted fort gives half of what a fort does", function()
  local field = rift({ rows = { "c." }, party = { { 1, hp = 40, left = 10 } }, enemies = { { 2 } } })
  local counter = field:forecast(1, 2).counter
  t.equal({ field:unit(1).hp, counter.hit, counter.damage }, { 12, 85, 14 })
end)

local CRACKED, CRUMBLING, PIT = "emblem_rift:cracked_floor", "emblem_rift:crumbling_floor", "emblem_rift:pit"

local function cracked(party, enemy)
  return support.field({
    rows = { ".::......", "#########" },
    legend = { [":"] = CRACKED },
    party = party,
    enemies = { enemy or dummy(9) },
    params = { turns = 99 },
  })
end

local function floor_of(field)
  return { field:battle():terrain(2).id, field:battle():terrain(3).id }
end

t.case("a cracked floor costs 1, warns once walked on, and is a pit the next turn", function()
  local field = cracked({ { 1 } })
  field:end_turn()
  t.equal(floor_of(field), { CRACKED, CRACKED })
  field:move(1, 5)
  t.equal(floor_of(field), { CRUMBLING, CRUMBLING })
  t.equal(field:refusal(1, "take_back"), "emblem:nothing_to_take_back")
  field:end_turn()
  t.equal(floor_of(field), { PIT, PIT })
end)

t.case("a crumbling floor holds until it is empty", function()
  local field = cracked({ { 1 } })
  field:move(1, 3)
  field:end_turn(2)
  t.equal({ floor_of(field), field:unit(1).hp }, { { PIT, CRUMBLING }, 30 })
  field:move(1, 4)
  field:end_turn()
  t.equal(floor_of(field), { PIT, PIT })
end)

t.case("enemies crack the floor, and fliers do not", function()
  local field = cracked({ { 1, class = "pegasus_knight" } })
  field:move(1, 4)
  t.equal(floor_of(field), { CRACKED, CRACKED })
  field = cracked({ { 7 } }, { 1, weapons = {} })
  field:end_turn()
  t.equal(floor_of(field), { PIT, PIT })
end)

t.case("a pit lasts, stops walkers and costs fliers 2", function()
  local field = support.field({
    rows = { ".._......" },
    legend = { _ = PIT },
    party = { { 1 }, { 2, class = "pegasus_knight" } },
    enemies = { dummy(9) },
    params = { turns = 99 },
  })
  field:end_turn(5)
  t.equal({ field:can_reach(1, 3), field:can_reach(1, 4) }, { false, false })
  t.equal({ field:can_reach(2, 3), field:can_reach(2, 6), field:can_reach(2, 7) }, { true, true, false })
end)
