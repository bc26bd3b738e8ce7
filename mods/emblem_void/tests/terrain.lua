local graves = require("emblem_rift.lib.graves")
local movement = require("emblem.lib.movement")
local support = require("emblem.tests.support")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local dummy = support.dummy

local function void(spec)
  spec.legend = {
    ["."] = "emblem_void:void_floor",
    ["~"] = "emblem_void:void",
    ["/"] = "emblem_void:time_fracture",
    ["0"] = "emblem_void:null_zone",
    ["$"] = "emblem_void:healing_void",
    ["1"] = "emblem_void:amber_warp",
    ["2"] = "emblem_void:azure_warp",
  }
  spec.params = not spec.objective and { turns = 99 } or nil
  return support.field(spec)
end

t.case("Void Floor, fractures, Null Zones and warps cost 1, and nothing crosses the Void", function()
  local field = void({ rows = { "./01....." }, party = { { 1 } }, enemies = { dummy(9) } })
  t.equal({ field:can_reach(1, 5), field:can_reach(1, 6) }, { true, false })
  local floor = field:battle():terrain(1)
  t.equal({ floor.avoid, floor.def, floor.sprites[1] }, { 0, 0, "emblem_void:terrain/void_floor" })
  field = void({ rows = { ".~..." }, party = { { 1, class = "pegasus_knight" } }, enemies = { dummy(5) } })
  t.equal({ field:can_reach(1, 2), field:can_reach(1, 3) }, { false, false })
end)

t.case("a Time Fracture takes 10 avoid and 1 DEF", function()
  local function counter(row)
    return void({ rows = { row }, party = { { 1, spd = 15 } }, enemies = { { 2 } } }):forecast(1, 2).counter
  end
  local plain, broken = counter(".."), counter("/.")
  t.equal({ broken.hit - plain.hit, broken.damage - plain.damage }, { 10, 1 })
end)

t.case("ending a phase on a Time Fracture costs 3 HP, never the last, and never a boss's", function()
  local boss = { 7, weapons = {}, boss = true, tactic = "hold_post" }
  local field =
    void({ rows = { "//...././" }, party = { { 1 }, { 2, left = 2 }, { 3 } }, enemies = { boss, dummy(9) } })
  field:end_turn()
  local hp = {}
  for number = 1, 5 do
    hp[number] = field:unit(number).hp
  end
  t.equal(hp, { 27, 1, 30, 30, 27 })
end)

t.case("a move that ends on a warp goes on to the tile of its colour, and the unit can still act", function()
  local field = void({ rows = { ".12~2.1.." }, party = { { 1 } }, enemies = { dummy(8) } })
  t.equal(movement.landings(field:battle(), field:unit(1))[2], 7)
  field:move(1, 2)
  t.equal({ field:unit(1).cell, field:refusal(1, "attack", { target = 2, weapon = 1 }) }, { 7 })
  field:end_turn(2)
  t.equal(field:unit(1).cell, 7)
end)

t.case("crossing a warp does nothing, and an occupied partner blocks it", function()
  local field = void({ rows = { "..1..~1" }, party = { { 1 }, { 2 } }, enemies = { dummy(7) } })
  field:move(1, 4)
  field:move(2, 3)
  t.equal({ field:unit(1).cell, field:unit(2).cell }, { 4, 3 })
end)

t.case("enemies warp to attack, and the danger zone shows it", function()
  local field = void({ rows = { ".1~~~~~~~1.." }, party = { { 1 } }, enemies = { { 12 } } })
  field.run:input({ type = "toggle_danger" })
  t.contains(field.run:screen(), "M!")
  t.equal(t.events(field:end_turn(), "emblem:struck")[1].striker, field:unit(2).id)
  t.equal(field:unit(2).cell, 2)
end)

t.case("a Null Zone stops a unit's skills until it leaves, but not its weapon's", function()
  local field = void({
    rows = { "0..", "..." },
    party = { { 1, skills = { "might" }, class = "hero", weapons = { "red_thirst" } } },
    enemies = { { 2 } },
  })
  local nulled = field:forecast(1, 2)
  t.equal({ #nulled.attacker.skills, nulled.attacker.skills[1].id }, { 1, "emblem:thirst" })
  field:move(1, 2, 2)
  t.equal(field:forecast(1, 2).attack.damage - nulled.attack.damage, 3)
end)

t.case("a Null Zone stops the aura of an ally who stands on it", function()
  local function attack(row)
    local party = { { 1, skills = { "rally" } }, { 2, skl = 0 } }
    return void({ rows = { row }, party = party, enemies = { { 3, spd = 20 } } }):forecast(2, 3).attack.hit
  end
  t.equal(attack("...") - attack("0.."), 10)
end)

t.case("a Null Zone stops Dragon Skin and Undying", function()
  local dragon = { 2, class = "emblem_rift:manakete", weapons = {} }
  t.equal(void({ rows = { ".0" }, party = { { 1 } }, enemies = { dragon } }):forecast(1, 2).attack.damage, 15)
  local wight = { 2, class = "emblem_rift:wight", left = 1, weapons = {} }
  local field = void({ rows = { ".0.." }, party = { { 1 } }, enemies = { wight, dummy(4) } })
  field:attack(1, 2)
  t.equal({ #graves.all(field:battle()), field:unit(2) }, { 0 })
end)

local function wounded(x)
  return { x, hp = 50, left = 10, weapons = {}, tactic = "hold_post" }
end

t.case("Healing Voids heal enemies within 2 tiles by 10% a turn, without stacking", function()
  local field = void({
    rows = { "..$.$....." },
    party = { { 1, left = 10 } },
    enemies = { wounded(4), wounded(7), wounded(8) },
  })
  field:end_turn()
  t.equal({ field:unit(1).hp, field:unit(2).hp, field:unit(3).hp, field:unit(4).hp }, { 10, 15, 15, 10 })
end)

t.case("a Healing Void is impassable, has 15 HP and 6 DEF and RES, is always hit and never counters", function()
  local field = void({
    rows = { ".$..." },
    party = { { 1, class = "falcon_knight", str = 9, weapons = { "javelin" } } },
    enemies = { wounded(3) },
    difficulty = "emblem:lunatic",
  })
  field.ids[3] = field:battle():unit_at(2).id
  local stats, forecast = units.stats(field:unit(3)), field:forecast(1, 3)
  t.equal({ stats.hp, stats.def, stats.res, field:can_reach(1, 2) }, { 15, 6, 6, false })
  t.equal({ forecast.attack.damage, forecast.attack.hit, forecast.counter.strikes }, { 7, 100, 0 })
end)

t.case("a destroyed Healing Void leaves floor, heals no more, and weakens nobody else", function()
  local field = void({ rows = { ".$..." }, party = { { 1, str = 16 } }, enemies = { wounded(3) } })
  field.ids[3] = field:battle():unit_at(2).id
  field:attack(1, 3)
  t.equal({ field:battle():terrain(2).id, field:unit(3) }, { "emblem_void:void_floor" })
  t.equal({ field:battle():turn(), field:unit(2).hp, units.stats(field:unit(2)).str }, { 2, 10, 10 })
end)

t.case("a Healing Void does not hold up a rout", function()
  local field = void({ rows = { "..$" }, objective = "rout", party = { { 1 } }, enemies = { wounded(2) } })
  field:attack(1, 2)
  t.equal(field:outcome(), "victory")
end)
