local classes = require("emblem.lib.classes")
local rl = require("riftloom")
local support = require("emblem.tests.support")
local t = require("riftloom.test")

local MANAKETE = "emblem_rift:manakete"

-- What one blow does to a Manakete when its attack is `raw` above the dragon's DEF: the forecast, and the strike.
local function blow(raw, weapon, rolls)
  local might = rl.get("emblem:weapon", weapon or "emblem:iron_sword").might
  local field = support.duel(
    { str = 40, skl = 20, weapons = { weapon or "iron_sword" } },
    { class = MANAKETE, hp = 99, def = 40 + might - raw, weapons = {} }
  )
  return { field:forecast(1, 2).attack.damage, support.strikes(field:attack(1, 2, rolls)) }
end

t.case("a Manakete is huge, strong, hard and slow, with MOV 5", function()
  local dragon, general = classes.bases(MANAKETE), classes.bases("emblem:general")
  t.equal(dragon.hp > general.hp and dragon.str >= general.str and dragon.def >= general.def - 2, true)
  t.equal(dragon.res > general.res and dragon.res < classes.bases("emblem:sage").res, true)
  t.equal({ dragon.spd <= general.spd, dragon.mov }, { true, 5 })
end)

t.case("a Dragonstone is built in, and sets STR against RES at range 1", function()
  local function counter(distance)
    local dragon = { 1 + distance, class = MANAKETE, str = 20, mag = 0, weapons = { "emblem_rift:dragonstone" } }
    return support.duel({ def = 30, res = 4 }, dragon):forecast(1, 2).counter
  end
  local stone = rl.get("emblem:weapon", "emblem_rift:dragonstone")
  t.equal({ counter(1).damage, counter(2).strikes, stone.source }, { 20 + stone.might - 4, 0, "natural" })
end)

t.case("Dragon Skin takes 3 off, leaves at least 1, and never turns 0 into 1", function()
  for raw, damage in pairs({ [0] = 0, [1] = 1, [3] = 1, [4] = 1, [5] = 2, [10] = 7 }) do
    t.equal(blow(raw), { damage, "a" .. damage })
  end
end)

t.case("Wyrmslayer and crits multiply before Dragon Skin", function()
  t.equal(blow(6, "emblem_rift:wyrmslayer"), { 15, "a15" })
  t.equal(blow(6, nil, { 0, 0 }), { 3, "a15" })
  t.equal(blow(6, "emblem_rift:wyrmslayer", { 0, 0 }), { 15, "a51" })
end)
