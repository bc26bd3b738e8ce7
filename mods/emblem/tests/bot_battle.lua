local odds = require("emblem.lib.bot.odds")
local support = require("emblem.tests.support")
local t = require("riftloom.test")

local function play_turn(field)
  local turn = field:battle():turn()
  field.run:play("emblem:skilled", 60, function()
    return field:battle():turn() > turn or field:outcome() ~= nil
  end)
end

local function play_out(field)
  field.run:play("emblem:skilled", 600, function()
    return field:outcome() ~= nil
  end)
  return field:outcome()
end

t.case("the bot's odds count every way in which strikes can add up to a kill", function()
  local damages, chances, crits = odds.strikes()
  for index, strike in ipairs({ { 5, 0.5 }, { 5, 0.5 }, { 10, 0.25 } }) do
    damages[index], chances[index], crits[index] = strike[1], strike[2], 0
  end
  t.equal({ odds.kill(3, 10) }, { 0.4375, 7.5 })
  t.equal((odds.kill(3, 20)), 0.0625)
  t.equal((odds.kill(3, 21)), 0)
end)

t.case("the bot focuses fire on a foe that two can kill", function()
  local field = support.field({
    rows = { "......", "......", "......" },
    party = { { 1, 1, skl = 20 }, { 1, 3, skl = 20 } },
    enemies = { { 4, 1, hp = 60 }, { 4, 3, hp = 30 } },
  })
  play_turn(field)
  t.equal(field:unit(4), nil)
end)

t.case("the bot keeps its leader from an attack that could cost the run", function()
  local field = support.field({
    party = { { 5, unit = "lord_a", left = 3 } },
    enemies = { { 6, hp = 60, skl = 30, tactic = "hold_post" } },
  })
  play_turn(field)
  t.equal({ field:outcome(), field:unit(2).hp }, { nil, 60 })
end)

t.case("the bot heals the wounded", function()
  local field = support.field({
    party = { { 1, class = "cleric", weapons = { "heal" } }, { 4, left = 10 } },
    enemies = { support.dummy(12) },
  })
  play_turn(field)
  t.equal(field:unit(2).hp > 10, true)
end)

t.case("the bot fights from cover", function()
  local field = support.field({
    rows = { "...f.", "....." },
    party = { { 1, 1 } },
    enemies = { { 4, 2, hp = 60, str = 3, tactic = "hold_post" } },
    objective = "rout",
  })
  play_turn(field)
  t.equal(field:unit(1).cell, field:cell(4, 1))
end)

t.case("the bot's move does not depend on an enemy that fog hides", function()
  local function first_move(x, y)
    local field = support.field({
      rows = { "............", "............", "............" },
      party = { { 1, 2 } },
      enemies = { { x, y, str = 40 } },
      objective = "rout",
      fog = true,
    })
    field.run:play("emblem:skilled", 1)
    return field:unit(1).cell
  end
  t.equal(first_move(7, 1), first_move(12, 3))
end)

for _, objective in ipairs({ "rout", "seize", "defeat_boss", "defend", "survive", "escape" }) do
  for _, fog in ipairs({ false, true }) do
    t.case("the bot wins by " .. objective .. (fog and " in fog" or ""), function()
      local field = support.field({
        rows = { "..!.........", ".....f.....h", "...........>" },
        party = { { 1, 1, unit = "lord_a" }, { 1, 2, def = 8 }, { 1, 3, def = 8 } },
        enemies = {
          { 9, 1, hp = 15, str = 5, tactic = objective == "defend" and "storm_banner" or nil },
          { 12, 2, hp = 20, str = 5, boss = true, tactic = "hold_post" },
        },
        objective = objective,
        fog = fog,
      })
      t.equal(play_out(field), "victory")
    end)
  end
end

t.case("the bot ends a hopeless battle rather than wait for ever", function()
  local field = support.field({
    party = { { 1, unit = "lord_a" } },
    enemies = { { 12, str = 30, skl = 30, def = 10, hp = 200, tactic = "hold_post" } },
    objective = "rout",
  })
  t.equal(play_out(field), "defeat")
end)

t.case("the bot rewinds a lost battle while it has a charge", function()
  local field = support.field({
    party = { { 1, unit = "lord_a" } },
    enemies = { { 2, str = 60, skl = 60, hp = 200 } },
    rows = { "..." },
  })
  field:arrange(function(battle)
    battle.data.rewinds = 1
  end)
  t.equal(play_out(field), "defeat")
  field.run:play("emblem:skilled", 1)
  t.equal({ field:outcome() or "undecided", field.run:data().rewinds }, { "undecided", 0 })
end)

t.case("the bot's lord talks to a recruit", function()
  local field = support.field({ party = { { 1, unit = "lord_a" }, { 8 } }, enemies = { support.dummy(12) } })
  field:arrange(function()
    field:unit(2).side = "neutral"
  end)
  play_turn(field)
  play_turn(field)
  t.equal(field:unit(2).side, "player")
end)

t.case("the bot's healer makes way when it blocks the only approach to a foe", function()
  local field = support.field({
    rows = { "....." },
    party = { { 4, class = "cleric", weapons = { "heal" } }, { 3 } },
    enemies = { support.dummy(5) },
    objective = "rout",
  })
  t.equal(play_out(field), "victory")
end)
