local list = require("core.lib.list")
local rl = require("riftloom")
local samples = require("emblem_rift.tests.samples")
local survey = require("emblem_rift.lib.survey")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local ACT_4 = "emblem_rift:act4"

local function class_of(unit)
  return units.class(unit).id
end

local function weapon_of(unit)
  return rl.get("emblem:weapon", unit.weapons[1].id)
end

local function template_of(plan)
  return plan.source.template
end

t.case("Act 4's enemies are level 18 to 22, a fifth of them Revenants and the rest from its promoted pool", function()
  local enemies = samples.enemies(samples.plans(ACT_4, "hard", 80))
  t.equal(
    samples.distinct(enemies, function(unit)
      return unit.level
    end),
    { 18, 19, 20, 21, 22 }
  )
  t.equal(
    samples.distinct(enemies, class_of),
    { "general", "manakete", "paladin", "revenant", "sage", "sniper", "swordmaster", "warrior", "wight" }
  )
  samples.expect_share(enemies, function(unit)
    return class_of(unit) == "emblem_rift:revenant"
  end, 20, 5)
end)

t.case("they carry Silver or, one in ten, Legendary weapons, and 40% have a skill on Hard, 50% on Lunatic", function()
  for difficulty, percent in pairs({ hard = 40, lunatic = 50 }) do
    local troops = list.filter(samples.enemies(samples.plans(ACT_4, difficulty, 200)), function(unit)
      return not unit.boss
    end)
    samples.expect_share(troops, function(unit)
      return unit.skills
    end, percent, 6)
    local armed = list.filter(troops, function(unit)
      return weapon_of(unit).tier or weapon_of(unit).legendary
    end)
    for _, unit in ipairs(armed) do
      t.equal(weapon_of(unit).legendary or weapon_of(unit).tier == 3, true, unit.weapons[1].id)
    end
    samples.expect_share(armed, function(unit)
      return weapon_of(unit).legendary
    end, 10, 5)
  end
end)

t.case("a battle has at most two Manaketes", function()
  local counts = samples.distinct(samples.plans(ACT_4, "lunatic", 120), function(plan)
    return #list.filter(plan.units, function(unit)
      return class_of(unit) == "emblem_rift:manakete"
    end)
  end)
  t.equal(counts, { 0, 1, 2 })
end)

t.case("its maps are 12x10 to 14x10, from three templates, and all volcanic", function()
  local plans = samples.plans(ACT_4, "hard", 40)
  t.equal(
    samples.distinct(plans, function(plan)
      return plan.map.width .. "x" .. plan.map.height
    end),
    { "12x10", "13x10", "14x10" }
  )
  t.equal(samples.distinct(plans, template_of), { "broken_crust", "caldera", "lava_river" })
  t.equal(samples.tiles(plans), {
    "basalt",
    "corrupted_fort",
    "cracked_floor",
    "flowing_lava",
    "lava",
    "obsidian",
    "rift_exit",
    "rift_portal",
    "rift_throne",
  })
  t.equal(rl.get("emblem:region", ACT_4).deploy, { 6, 6 })
end)

t.case("at most a fifth of the floor is cracked, and all can be walked to once it has fallen", function()
  for number, plan in ipairs(samples.plans(ACT_4, "lunatic", 48)) do
    t.equal(survey.problem(plan), nil, "map " .. number)
  end
end)

t.case("the survey notices a map that depends on its cracked floor", function()
  local tiles = table.create(10, "emblem_rift:basalt")
  local plan = { map = { width = 10, height = 1, tiles = tiles }, units = { { cell = 1 }, { cell = 10 } } }
  t.equal(survey.problem(plan), nil)
  tiles[5] = "emblem_rift:cracked_floor"
  t.contains(survey.problem(plan), "cannot reach the unit on cell 10")
  tiles[6], tiles[7] = tiles[5], tiles[5]
  t.contains(survey.problem(plan), "too much")
end)

t.case("the Post-Act has volcanic maps on Hard and Lunatic only", function()
  for difficulty, expected in pairs({ normal = false, hard = true, lunatic = true }) do
    local volcanic = list.find(samples.plans("emblem:post_act", difficulty, 20), function(plan)
      return template_of(plan):find("^emblem_rift:")
    end)
    t.equal(volcanic ~= nil, expected, difficulty)
  end
end)

t.case("its boss is the Temporal Guardian, without fog", function()
  local plan = samples.plans(ACT_4, "lunatic", 1, "boss")[1]
  t.equal({ list.find(plan.units, units.is_boss).definition, plan.fog }, { "emblem_rift:temporal_guardian", false })
end)
