local cells = require("core.lib.cells")
local drafts = require("emblem.lib.generation.drafts")
local list = require("core.lib.list")
local rl = require("riftloom")
local samples = require("emblem_rift.tests.samples")
local survey = require("emblem_rift.lib.survey")
local t = require("riftloom.test")
local units = require("emblem.lib.units")
local warps = require("emblem_void.lib.warps")
local words = require("emblem.lib.screen.words")

local SECRET_ACT = "emblem_void:secret_act"

local function plans(count)
  return samples.plans(SECRET_ACT, "lunatic", count)
end

t.case("the Secret Act's enemies are level 22 to 25, corrupted, and from its pool", function()
  local enemies = samples.enemies(plans(30))
  t.equal(
    samples.distinct(enemies, function(unit)
      return unit.level
    end),
    { 22, 23, 24, 25 }
  )
  t.equal(
    samples.distinct(enemies, function(unit)
      return words.unit(unit)
    end),
    { "Void General", "Void Manakete", "Void Paladin", "Void Sage", "Void Swordmaster", "Void Wight" }
  )
  t.equal(
    samples.distinct(enemies, function(unit)
      return unit.tint or "none"
    end),
    { "#c838b8" }
  )
end)

t.case("half of them have a skill, and half of the plainly armed a Legendary weapon in place of Silver", function()
  local troops = list.filter(samples.enemies(plans(60)), function(unit)
    return not unit.boss
  end)
  samples.expect_share(troops, function(unit)
    return unit.skills
  end, 50, 6)
  local arms = list.map(troops, function(unit)
    local weapon = rl.get("emblem:weapon", unit.weapons[1].id)
    return (weapon.tier or weapon.legendary) and weapon or nil
  end)
  samples.expect_share(arms, function(weapon)
    return weapon.legendary
  end, 50, 8)
  t.equal(
    samples.distinct(arms, function(weapon)
      return weapon.tier
    end),
    { 3 }
  )
end)

t.case("its maps are 12x10 to 14x12, from two templates, and all of the Void", function()
  local drawn = plans(40)
  t.equal(
    samples.distinct(drawn, function(plan)
      return plan.map.width .. "x" .. plan.map.height
    end),
    { "12x10", "13x10", "13x11", "14x12" }
  )
  t.equal(
    samples.distinct(drawn, function(plan)
      return plan.source.template
    end),
    { "broken_hour", "drifting_isles" }
  )
  t.equal(samples.tiles(drawn), {
    "amber_warp",
    "azure_warp",
    "healing_void",
    "null_zone",
    "rose_warp",
    "time_fracture",
    "void",
    "void_exit",
    "void_floor",
    "void_throne",
  })
  t.equal(rl.get("emblem:region", SECRET_ACT).deploy, { 6, 6 })
end)

t.case("all can be walked to without a warp, every warp has one partner, and every Healing Void a side", function()
  for number, plan in ipairs(plans(48)) do
    t.equal(survey.problem(plan), nil, "map " .. number)
    for cell, tile in ipairs(plan.map.tiles) do
      if list.contains(warps.TILES, tile) then
        t.equal(warps.partner(plan.map, warps.partner(plan.map, cell)), cell)
      elseif tile == "emblem_void:healing_void" then
        t.equal(list.find(cells.beside(plan.map, cell), function(near)
          return drafts.is_firm(plan.map.tiles[near])
        end) ~= nil, true)
      end
    end
  end
end)

t.case("the Chronophage is met only as the Secret Boss", function()
  local plan = samples.plans("emblem_void:secret_boss", "lunatic", 1, "boss")[1]
  t.equal(list.find(plan.units, units.is_boss).definition, "emblem_void:chronophage")
  t.equal(rl.get("emblem:region", SECRET_ACT).bosses, {})
end)
