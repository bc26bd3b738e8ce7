local board = require("emblem.lib.screen.board")
local results = require("emblem.lib.results")
local rl = require("riftloom")
local skills = require("emblem.lib.skills")
local support = require("emblem.tests.support")
local t = require("riftloom.test")

local dummy = support.dummy

local function press(field, ...)
  for _, cell in ipairs({ ... }) do
    field.run:input({ type = "press", cell = cell })
    field.run:screen()
  end
end

t.case("a rewind restores the start of the turn, for one charge", function()
  local field = support.field({ rewinds = 1, party = { { 1 }, { 9 } }, enemies = { { 2, left = 1 }, dummy(12) } })
  t.equal(field.run.game:check({ type = "rewind" }), "emblem:nothing_to_rewind")
  local before = rl.copy(field.run:data())
  field:attack(1, 3)
  field.run:input({ type = "rewind" })
  before.rewinds = 0
  t.equal(field.run:data(), before)
  t.equal(field.run.game:check({ type = "rewind" }), "emblem:no_rewinds")
end)

t.case("a rewind is offered when the leader falls in the enemy's phase", function()
  local field =
    support.field({ rewinds = 2, party = { { 1, unit = "lord_a", left = 1 } }, enemies = { { 3, skl = 50 } } })
  field:end_turn()
  t.equal(field.run.game:legal(), { { type = "leave" }, { type = "rewind" } })
  t.contains(field.run:screen(), "Rewind ×2")
  field.run:submit({ type = "rewind" })
  t.equal({ field:unit(1).hp, field:unit(2).cell, field.run:data().rewinds, field:outcome() }, { 1, 3, 1 })
end)

t.case("the party can change its start cells until its first order", function()
  local field = support.field({ starts = { 1, 2, 3 }, party = { { 1 }, { 2 } }, enemies = { dummy(12) } })
  t.contains(field.run:screen(), "Begin Battle")
  press(field, 1, 2, 2, 3, 3, 4)
  t.equal({ field:unit(1).cell, field:unit(2).cell }, { 3, 1 })
  field.run:input({ type = "begin" })
  press(field, 3, 4)
  t.equal({ field:unit(1).cell, field:refusal(2, "place", { to = 2 }) }, { 4, "emblem:too_late_to_place" })
end)

t.case("only a lord can talk a bystander round, who then acts at once and comes back as a recruit", function()
  local field = support.field({
    objective = "rout",
    party = { { 1, class = "exile" }, { 3 } },
    enemies = { { 5, left = 1 } },
    neutrals = { { 2 } },
  })
  t.equal(field:refusal(2, "talk", { target = 4 }), "emblem:only_lords_talk")
  press(field, 1, 2, 2)
  field:move(4, 4)
  field:attack(4, 3)
  local result = results.of(field:battle())
  t.equal(
    { #result.survivors, result.recruits[1].id, result.kills },
    { 2, field.ids[4], { { level = 1, boss = false } } }
  )
end)

t.case("a bystander does not join a party that has lost", function()
  local field = support.field({ objective = "rout", party = { { 1 } }, enemies = { { 5 } }, neutrals = { { 3 } } })
  field.run:arrange(function(_, data)
    data.outcome = "defeat"
  end)
  t.equal(results.of(field:battle()).recruits, {})
end)

t.case("trading is free, needs an ally beside the unit, and fixes the move before it", function()
  local field = support.field({ party = { { 1, items = { "elixir" } }, { 3 } }, enemies = { dummy(12) } })
  t.equal(field:refusal(1, "trade", { target = 2, bag = "items", slot = 1 }), "emblem:no_such_target")
  press(field, 1, 2)
  field.run:input({ type = "next_partner" })
  t.contains(field.run:screen(), "Items 1/3")
  field.run:input({ type = "offer", unit = field.ids[1], bag = "items", slot = 1 })
  field.run:input({ type = "offer", unit = field.ids[2], bag = "weapons", slot = 1 })
  t.equal({ #field:unit(2).items, #field:unit(1).weapons, field:unit(1).acted }, { 1, 2 })
  t.equal(field:refusal(1, "take_back"), "emblem:nothing_to_take_back")
  t.equal(field:refusal(1, "trade", { target = 2, bag = "skills", slot = 1 }), "emblem:no_such_item")
end)

t.case("swapping places takes the action", function()
  local field = support.field({ party = { { 1 }, { 2 } }, enemies = { dummy(12) } })
  field:order(1, "swap", { target = 2 })
  t.equal({ field:unit(1).cell, field:unit(2).cell, field:unit(1).acted, field:unit(2).acted }, { 2, 1, true })
end)

t.case("a boon lasts for the battle alone", function()
  local field = support.field({
    objective = "rout",
    boon = { stats = { str = 2 }, bonus = { crit = 5 }, no_lord_skills = true },
    party = { { 1, class = "exile" } },
    enemies = { { 2, left = 1 } },
  })
  local attack = field:forecast(1, 2).attack
  t.equal({ attack.damage, attack.crit, #skills.active(field:battle(), field:unit(1)) }, { 17, 5, 0 })
  field:attack(1, 2)
  t.equal(results.of(field:battle()).survivors[1].boon, nil)
end)

t.case("no danger is marked where nobody of the party could stand", function()
  local field = support.field({ rows = { "..~.#" }, party = { { 1 } }, enemies = { { 4, weapons = { "javelin" } } } })
  local zone = board.draw(field:battle(), { danger = true }).marks[1]
  t.equal({ zone.cells, zone.name }, { { 2 }, "Danger" })
end)
