local classes = require("emblem.lib.classes")
local enemies = require("emblem.lib.generation.enemies")
local list = require("core.lib.list")
local rl = require("riftloom")
local support = require("emblem.tests.support")
local t = require("riftloom.test")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

local MODES = { "normal", "hard", "lunatic" }
local STEEL = list.to_set({ "emblem:sword", "emblem:lance", "emblem:axe", "emblem:bow" })

local function army(difficulty, region, level, count, wish)
  return support.with_game(difficulty, function(game)
    local found = {}
    for index = 1, count do
      found[index] = enemies.roll(game, { region = "emblem:" .. region, levels = { level, level } }, {}, wish or {})
    end
    return found
  end)
end

local function arms(soldiers, keep)
  return list.filter(
    list.map(soldiers, function(unit)
      return weapons.at(unit, 1)
    end),
    keep
  )
end

local function is_steel(weapon)
  return STEEL[weapon.type]
end

local function is_poisoned(weapon)
  return weapon.poison > 0
end

local function is_sunder(weapon)
  return list.contains(weapon.traits, "sunder")
end

-- Within three standard deviations of the percentage: exactly, for 0.
local function has_share(items, matches, percent)
  local expected, found = #items * percent / 100, #list.filter(items, matches)
  local what = string.format("%d of %d, for %d%%", found, #items, percent)
  t.equal(#items > 0 and math.abs(found - expected) <= 3 * math.sqrt(expected * (1 - percent / 100)), true, what)
end

t.case("harder modes add 1 and 2 to each stat but MOV, and twice that to HP", function()
  for index, mode in ipairs(MODES) do
    local unit = army(mode, "act1", 1, 1)[1]
    local stats, bases = units.stats(unit), classes.bases(unit.class)
    for _, stat in ipairs(classes.STATS) do
      t.equal(stats[stat] - bases[stat], (index - 1) * (stat == "hp" and 2 or stat == "mov" and 0 or 1), stat)
    end
    t.equal(unit.hp, stats.hp)
  end
end)

t.case("harder modes raise gear one tier, and stop at Silver", function()
  for _, case in ipairs({ { "act1", 3, 1, 2 }, { "act2", 7, 2, 3 }, { "act3", 14, 3, 3 } }) do
    for index, mode in ipairs(MODES) do
      has_share(
        arms(army(mode, case[1], case[2], 20), function(weapon)
          return weapon.tier
        end),
        function(weapon)
          return weapon.tier == case[index == 1 and 3 or 4]
        end,
        100
      )
    end
  end
end)

t.case("0, 25 and 50% of enemies have a random skill, but none in the first act and no captain", function()
  local function is_skilled(unit)
    return unit.skills
  end
  for index, percent in ipairs({ 0, 25, 50 }) do
    has_share(army(MODES[index], "act2", 1, 400), is_skilled, percent)
  end
  has_share(army("lunatic", "act1", 1, 60), is_skilled, 0)
  has_share(army("lunatic", "act2", 1, 60, { captain = true }), is_skilled, 0)
end)

t.case("the poisoned weapons have their figures, and are the enemy's alone", function()
  for id, figures in pairs({
    venin_edge = { 5, 80, 5, 1, 5 },
    venin_lance = { 6, 75, 8, 1, 5 },
    venin_axe = { 7, 65, 10, 1, 5 },
    venin_bow = { 5, 80, 5, 2, 5 },
    toxin_edge = { 7, 75, 6, 1, 8 },
    toxin_lance = { 8, 70, 9, 1, 8 },
  }) do
    local weapon = rl.get("emblem:weapon", "emblem:" .. id)
    t.equal({ weapon.might, weapon.hit, weapon.weight, weapon.range.max, weapon.poison }, figures, id)
    t.equal({ weapon.range.min, weapon.crit, weapon.source }, { figures[4], 0, "enemy" })
  end
  for _, weapon in ipairs(rl.list("emblem:weapon")) do
    if weapon.source == "enemy" then
      t.equal({ #weapon.loot_acts, #weapon.shop_acts, weapon.price }, { 0, 0 }, weapon.id)
    end
  end
end)

t.case("Venin costs 5 HP and Toxin 8, whatever the victim's defences", function()
  for weapon, hp in pairs({ venin_lance = 25, toxin_edge = 22 }) do
    local field = support.duel({ def = 50, res = 50, str = 0 }, { weapons = { weapon } })
    field:arrange(function(battle)
      battle:afflict(field:unit(1), "emblem:warded", 3)
    end)
    field:attack(1, 2)
    t.equal(field:unit(1).hp, hp)
  end
end)

t.case("10 and 25% of sword, lance, axe and bow users are poisoners; on Normal, 5% of later swords", function()
  has_share(arms(army("hard", "act2", 1, 600), is_steel), is_poisoned, 10)
  has_share(arms(army("lunatic", "act2", 1, 600), is_steel), is_poisoned, 25)
  has_share(arms(army("normal", "act1", 1, 200), is_steel), is_poisoned, 0)
  local normal = army("normal", "act2", 1, 1200)
  has_share(
    arms(normal, function(weapon)
      return weapon.type == "emblem:sword"
    end),
    is_poisoned,
    5
  )
  has_share(arms(normal, is_poisoned), function(weapon)
    return weapon.id == "emblem:venin_edge"
  end, 100)
end)

t.case("Toxin needs Lunatic and the third act, where axes and bows stay Venin", function()
  local function poisons(mode, region)
    return list.to_set(list.map(arms(army(mode, region, 1, 500), is_poisoned), function(weapon)
      return weapon.id:sub(8)
    end))
  end
  local venin = list.to_set({ "venin_edge", "venin_lance", "venin_axe", "venin_bow" })
  t.equal({ poisons("hard", "act3"), poisons("lunatic", "act2") }, { venin, venin })
  t.equal(poisons("lunatic", "act3"), list.to_set({ "toxin_edge", "toxin_lance", "venin_axe", "venin_bow" }))
end)

t.case("no captain or boss holds poison", function()
  has_share(arms(army("lunatic", "act3", 1, 100, { captain = true }), is_steel), is_poisoned, 0)
  for _, trial in ipairs(rl.list("emblem:trial")) do
    local weapon = rl.get("emblem:weapon", rl.get("emblem:unit", trial.boss).weapons[1])
    t.equal({ weapon.poison, weapon.tier }, { 0 }, weapon.id)
  end
end)

t.case("Sunder goes to 2, 6 and 12% of those without poison, from the second act", function()
  for index, percent in ipairs({ 2, 6, 12 }) do
    has_share(
      arms(army(MODES[index], "act2", 1, 1200), function(weapon)
        return is_steel(weapon) and not is_poisoned(weapon)
      end),
      is_sunder,
      percent
    )
  end
  has_share(arms(army("lunatic", "act1", 1, 100), is_steel), is_sunder, 0)
end)

t.case("0, 15 and 30% of staff users have a status staff, and every later pool has some", function()
  for index, percent in ipairs({ 0, 15, 30 }) do
    has_share(list.filter(army(MODES[index], "act2", 1, 2000), weapons.has_staff), function(unit)
      return weapons.at(unit, #unit.weapons).staff.id == "emblem:afflict"
    end, percent)
  end
  has_share(army("lunatic", "act1", 1, 100), weapons.has_staff, 0)
  for _, region in ipairs({ "act3", "post_act", "final_boss" }) do
    t.equal(list.find(army("normal", region, 1, 200), weapons.has_staff) ~= nil, true, region)
  end
end)

t.case("a pool's cap on a class holds for the whole battle", function()
  local mustered = {}
  support.with_game("normal", function(game)
    for _ = 1, 200 do
      enemies.roll(game, { region = "emblem:act2", levels = { 1, 1 } }, mustered, {})
    end
  end)
  t.equal(mustered["emblem:cleric"], 2)
end)
