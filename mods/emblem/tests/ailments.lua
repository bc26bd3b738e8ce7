local combat = require("emblem.lib.combat")
local looks = require("emblem.lib.looks")
local rl = require("riftloom")
local support = require("emblem.tests.support")
local t = require("riftloom.test")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

local dummy = support.dummy

local function afflict(field, number, status, turns)
  return field:arrange(function(battle)
    battle:afflict(field:unit(number), "emblem:" .. status, turns)
  end)
end

local function status_of(field, number)
  local status = (field:unit(number).statuses or {})[1]
  return status and { status.id:sub(8), status.turns }
end

local function hexer(x, staff, mag)
  return { x, class = "cleric", weapons = { staff }, mag = mag or 40, tactic = "support" }
end

-- Unit 1 has just been struck by a staff, in the enemy's phase. Its caster is walled off.
local function hexed(staff, rolls, party)
  local field = support.field({ rows = { "......#." }, party = party or { { 1 } }, enemies = { hexer(8, staff) } })
  field.run:force("emblem:combat", rolls)
  return field, field:end_turn()
end

t.case("Sleep takes one or two of its victim's phases, and then ends by itself", function()
  for turns = 1, 2 do
    local field = hexed("sleep_staff", { 0, turns })
    for _ = 1, turns do
      t.equal({ field:can_reach(1, 2), field:refusal(1, "wait") }, { false, "emblem:cannot_act" })
      field:end_turn()
    end
    t.equal({ field:can_reach(1, 2), status_of(field, 1) }, { true })
  end
end)

t.case("a sleeper does not counter, and wakes at any damage but not at a hit for 0", function()
  for def, status in pairs({ [0] = false, [40] = { "sleep", 2 } }) do
    local field = support.duel({}, { def = def })
    afflict(field, 2, "sleep", 2)
    t.equal(#t.events(field:attack(1, 2), "emblem:struck"), 1)
    t.equal(status_of(field, 2) or false, status)
  end
end)

t.case("a berserk unit attacks the nearest for two turns, unanswered by an ally and for no XP", function()
  local field, events = hexed("berserk_staff", { 0, 2, 1, 0, 99 }, { { 1, str = 0 }, { 3, res = 5 } })
  t.equal(support.strikes(events), "d5")
  t.equal({ field:unit(1).cell, field:unit(1).xp, field:refusal(1, "wait") }, { 2, 0, "emblem:cannot_act" })
  field.run:force("emblem:combat", { 1, 0, 99 })
  t.equal(support.strikes(field:end_turn()), "d5")
  t.equal({ support.strikes(field:end_turn()), field:refusal(1, "wait") }, { "" })
end)

t.case("a berserk unit attacks an enemy if that is nearer, can kill, and unarmed does nothing", function()
  local field = support.field({ party = { { 1 }, { 6 } }, enemies = { { 3, left = 1 }, dummy(12) } })
  afflict(field, 1, "berserk", 2)
  t.equal({ field:unit(3), field:unit(1).xp }, { nil, 0 })
  field = support.field({ party = { { 1, weapons = {} }, { 4 } }, enemies = { dummy(12) } })
  afflict(field, 1, "berserk", 2)
  t.equal({ field:unit(1).cell, field:unit(1).acted }, { 1, true })
end)

t.case("Plant stops moving for two turns, but not attacks or items", function()
  local field = hexed("plant_staff", { 0, 2 }, { { 1, left = 5, items = { "vulnerary" } } })
  t.equal(
    { status_of(field, 1), field:can_reach(1, 2), field:refusal(1, "item", { slot = 1 }) },
    { { "plant", 2 }, false }
  )
  field:end_turn(2)
  t.equal(field:can_reach(1, 2), true)
  field = support.duel({}, {})
  afflict(field, 1, "plant", 2)
  t.equal(field:refusal(1, "attack", { target = 2, weapon = 1 }), nil)
end)

t.case("a status staff's hit and range follow MAG, and a miss spends its one use", function()
  local staff = rl.get("emblem:weapon", "emblem:sleep_staff")
  t.equal(combat.staff_hit({ mag = 12 }, { res = 10, lck = 8 }, staff), 66)
  for mag, range in pairs({ [3] = 1, [7] = 1, [8] = 2, [20] = 5 }) do
    local caster = support.field({ party = { { 1 } }, enemies = { hexer(12, "sleep_staff", mag) } }):unit(2)
    t.equal({ weapons.uses_left(caster, 1), weapons.range(caster, staff) }, { 1, 1, range })
  end
  local field, events = hexed("sleep_staff", { 99 }, { { 1, res = 30 } })
  t.equal({ #t.events(events, "emblem:resisted"), weapons.uses_left(field:unit(2), 1) }, { 1, 0 })
end)

t.case("the AI hexes the lowest RES, counts lords and healers 3 lower, and spares the ailing and the immune", function()
  local function victim(party, ailing)
    local field = support.field({ rows = { "......#." }, party = party, enemies = { hexer(8, "sleep_staff") } })
    if ailing then afflict(field, ailing, "plant", 2) end
    local event = t.events(field:end_turn(), "emblem:afflicted")[1]
    return event and event.cell, weapons.uses_left(field:unit(#party + 1), 1)
  end
  t.equal(victim({ { 1, res = 5 }, { 2, res = 4 } }), 2)
  t.equal(victim({ { 1, res = 4 }, { 2, res = 6, class = "exile" } }), 2)
  t.equal(victim({ { 1, res = 4 }, { 2, res = 6, class = "cleric", weapons = { "heal" } } }), 2)
  t.equal(victim({ { 1, res = 4 }, { 2, res = 8, class = "exile" } }), 1)
  t.equal(victim({ { 1, res = 0 }, { 2, res = 8 } }, 1), 2)
  t.equal({ victim({ { 1, res = 75 } }) }, { nil, 1 })
end)

t.case("an enemy healer walks to a badly hurt ally and heals it", function()
  local patient = { 9, left = 5, weapons = {}, tactic = "hold_post" }
  local field = support.field({ party = { { 1 } }, enemies = { hexer(12, "heal", 10), patient } })
  field:end_turn()
  t.equal(field:unit(3).hp, 20)
end)

t.case("a unit has one ailment at a time, and the map shows which", function()
  local field = support.field({ party = { { 1, weapons = {} } }, enemies = { dummy(12) } })
  for _, status in ipairs({ "sleep", "plant", "berserk" }) do
    afflict(field, 1, status, 2)
    local piece = looks.piece(field:battle(), field:unit(1))
    t.equal(
      { piece.badges, piece.team },
      { { "emblem:icons/" .. status }, status == "berserk" and "#ff2a2a" or "ally" }
    )
  end
end)

t.case("Herbs are offered to a sleeping or berserk holder, for its action", function()
  for _, staff in ipairs({ "sleep_staff", "berserk_staff" }) do
    local field = hexed(staff, { 0, 2 }, { { 1, left = 10, items = { "herbs" } }, { 2, res = 5 } })
    t.equal(#field.run.game:legal(), 2)
    t.contains(field.run:screen(), "Use Herbs")
    t.equal(support.strikes(field.run:submit({ type = "answer", accept = true })), "")
    local unit = field:unit(1)
    t.equal({ unit.hp, unit.acted, unit.items[1].spent, unit.statuses }, { 15, true, 1 })
  end
  local field = hexed("berserk_staff", { 0, 2 }, { { 1, items = { "herbs" } }, { 2, res = 5 } })
  t.equal(#t.events(field.run:submit({ type = "answer", accept = false }), "emblem:struck"), 1)
end)

t.case("Herbs cure Plant as an ordinary item, and have two uses", function()
  local field = hexed("plant_staff", { 0, 2 }, { { 1, items = { "herbs" } } })
  field:order(1, "item", { slot = 1 })
  local herbs = rl.get("emblem:item", "emblem:herbs")
  t.equal({ herbs.price, herbs.uses, status_of(field, 1) }, { 400, 2 })
end)

t.case("Pure Water gives 7 RES through three enemy phases, and a second dose only resets the time", function()
  local mage = { 3, class = "mage", weapons = { "iron_tome" }, tactic = "hold_post" }
  local field = support.field({
    party = { { 1, hp = 99, level = 20, items = { "pure_water", "pure_water" } } },
    enemies = { mage },
  })
  local function damage(events)
    return t.events(events, "emblem:struck")[1].damage
  end
  field.run:force("emblem:combat", table.create(40, 50))
  t.equal(damage(field:order(1, "item", { slot = 1 })), 7)
  t.equal(damage(field:order(1, "item", { slot = 1 })), 7)
  t.equal(combat.staff_hit({ mag = 0 }, units.stats(field:unit(1)), { hit = 70 }), 56)
  t.equal({ damage(field:end_turn()), damage(field:end_turn()), damage(field:end_turn()) }, { 7, 7, 14 })
  t.equal({ #field:unit(1).items, rl.get("emblem:item", "emblem:pure_water").price }, { 0, 600 })
end)

t.case("Remedy cures an ally two cells away, spares Pure Water, and gains uses from MAG", function()
  for mag, uses in pairs({ [7] = 2, [8] = 3, [14] = 4, [20] = 5 }) do
    local field = support.field({
      party = { { 1, class = "cleric", weapons = { "remedy" }, mag = mag }, { 3 } },
      enemies = { dummy(12) },
    })
    t.equal(weapons.uses_left(field:unit(1), 1), uses)
    afflict(field, 2, "warded", 3)
    t.equal(field:refusal(1, "staff", { target = 2, weapon = 1 }), "emblem:no_effect")
    afflict(field, 2, "sleep", 2)
    field:order(1, "staff", { target = 2, weapon = 1 })
    t.equal({ status_of(field, 2), field:can_reach(2, 4) }, { { "warded", 3 }, true })
  end
  t.equal(rl.get("emblem:weapon", "emblem:remedy").price, 800)
end)
