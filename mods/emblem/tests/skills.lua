local support = require("emblem.tests.support")
local t = require("riftloom.test")

local duel, strikes = support.duel, support.strikes
-- A hit, no crit, and the skill.
local TRIGGER = { 0, 99, 0 }

local function with_ally(skill, mine)
  mine = mine or {}
  mine[1], mine.skills = 2, { skill }
  return support.field({
    party = { mine, { 3, left = 10 }, { 12 } },
    enemies = { { 1, weapons = {}, tactic = "hold_post" } },
  })
end

t.case("skills that trigger on a hit", function()
  for _, case in ipairs({
    { "drain", "a15", 16 },
    { "pierce", "a22", 1 },
    { "lethality", "a99", 1 },
    { "flare", "a19", 20 },
    { "adept", "a15 a15", 1 },
    { "twin_strike", "a15 a22", 16 },
  }) do
    local field = duel(
      { skills = { case[1] }, skl = 4, spd = 1, lck = 4, left = 1 },
      { hp = 99, res = 4, weapons = {} }
    )
    t.equal(strikes(field:attack(1, 2, { 0, 99, 0, 0, 99 })), case[2], case[1])
    t.equal(field:unit(1).hp, case[3], case[1])
  end
end)

t.case("Flurry makes five strikes at half damage", function()
  local field = duel({ skills = { "flurry" }, skl = 2 }, { hp = 99, weapons = {} })
  t.equal(strikes(field:attack(1, 2, { 0, 0, 99, 0, 99, 0, 99, 0, 99, 0, 99 })), "a7 a7 a7 a7 a7")
end)

t.case("Shield halves physical hits, and Ward only magical ones", function()
  t.equal(strikes(duel({}, { skills = { "shield" }, skl = 1, weapons = {} }):attack(1, 2, TRIGGER)), "a7")
  t.equal(strikes(duel({}, { skills = { "ward" }, skl = 1, weapons = {} }):attack(1, 2, TRIGGER)), "a15")
end)

t.case("Miracle works once a battle", function()
  local field = duel({ spd = 9 }, { skills = { "miracle" }, lck = 1, left = 5, weapons = {} })
  t.equal(strikes(field:attack(1, 2, { 0, 99, 0, 0, 99, 0 })), "a4 a15")
end)

t.case("Cancel takes away the follow-up", function()
  t.equal(strikes(duel({ spd = 9 }, { skills = { "cancel" }, spd = 1, weapons = {} }):attack(1, 2, TRIGGER)), "a15")
end)

t.case("Vantage, Desperation and Riposte change the order", function()
  t.equal(strikes(duel({ str = 0 }, { skills = { "vantage" }, left = 15, str = 0 }):attack(1, 2)), "d5 a5")
  t.equal(strikes(duel({ str = 0 }, { skills = { "vantage" }, left = 16, str = 0 }):attack(1, 2)), "a5 d5")
  t.equal(
    strikes(duel({ skills = { "desperation" }, left = 15, str = 0, spd = 5 }, { str = 0 }):attack(1, 2)),
    "a5 a5 d5"
  )
  t.equal(strikes(duel({ str = 0 }, { skills = { "riposte" }, str = 0 }):attack(1, 2)), "a5 d5 d5")
end)

t.case("flat bonuses go on after the first clamp", function()
  t.equal(duel({ skills = { "might" } }, { def = 40 }):forecast(1, 2).attack.damage, 3)
  t.equal(duel({ skills = { "keen" } }, { lck = 40 }):forecast(1, 2).attack.crit, 15)
  t.equal(duel({ skl = 40 }, { skills = { "evade" } }):forecast(1, 2).attack.hit, 85)
end)

t.case("conditional bonuses need their condition", function()
  t.equal(duel({ skills = { "wrath" }, left = 15 }, {}):forecast(1, 2).attack.crit, 30)
  t.equal(duel({ skills = { "wrath" }, left = 16 }, {}):forecast(1, 2).attack.crit, 0)
  local forecast = duel({ skills = { "heavy_blow" } }, { skills = { "heavy_blow" } }):forecast(1, 2)
  t.equal({ forecast.attack.damage, forecast.counter.damage }, { 21, 15 })
  t.equal(with_ally("harmony"):forecast(1, 4).attack.damage, 16)
  t.equal(with_ally("guard"):forecast(1, 4).attacker.bonus.defence, 3)
end)

t.case("an aura helps allies in range, and not its owner", function()
  local field = with_ally("rally")
  t.equal(field:forecast(1, 4).attacker.bonus.hit, 0)
  t.equal(field:forecast(2, 4).attacker.bonus.hit, 10)
  t.equal(field:forecast(3, 4).attacker.bonus.hit, 0)
end)

t.case("Sure Shot ignores cover, and Reach lengthens a tome", function()
  local field = support.field({
    rows = { "...f" },
    party = { { 1, class = "mage", weapons = { "iron_tome" }, skills = { "sure_shot", "reach" } } },
    enemies = { { 4 } },
  })
  t.equal(field:refusal(1, "attack", { target = 2, weapon = 1 }), nil)
  t.equal(field:forecast(1, 2).attack.hit, 90)
end)

t.case("Renewal and Healing Aura heal as the phase begins", function()
  t.equal(with_ally("renewal", { left = 10 }):unit(1).hp, 13)
  t.equal(with_ally("healing_aura"):unit(2).hp, 15)
end)

t.case("Canto spends only the movement that is left", function()
  local field = support.field({ party = { { 5, skills = { "canto" } } }, enemies = { support.dummy(1) } })
  field:move(1, 2)
  field:attack(1, 2)
  t.equal({ field:can_reach(1, 3), field:can_reach(1, 4) }, { true, false })
  t.equal(field:refusal(1, "attack", { target = 2, weapon = 1 }), "emblem:cannot_act")
end)

t.case("Dance and Encore let units go again", function()
  local field = with_ally("dance")
  field:order(2, "wait")
  field:order(1, "skill", { skill = "emblem:dance", target = 2 })
  t.equal(field:refusal(2, "wait"), nil)
  field = with_ally("encore", { skl = 2, str = 0 })
  field:attack(1, 4, TRIGGER)
  field:attack(1, 4, TRIGGER)
  t.equal(field:refusal(1, "wait"), "emblem:cannot_act")
end)

t.case("Shove and Pull move an ally, if there is room", function()
  local field = with_ally("shove")
  field:order(1, "skill", { skill = "emblem:shove", target = 2 })
  t.equal(field:unit(2).cell, 4)
  t.equal(with_ally("pull"):refusal(1, "skill", { skill = "emblem:pull", target = 2 }), "emblem:no_effect")
  field = support.field({ party = { { 2, skills = { "pull" } }, { 3 } }, enemies = { support.dummy(12) } })
  field:order(1, "skill", { skill = "emblem:pull", target = 2 })
  t.equal({ field:unit(1).cell, field:unit(2).cell }, { 1, 2 })
end)
