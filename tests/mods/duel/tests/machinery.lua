local list = require("core.lib.list")
local open = require("duel.lib.battle")
local rl = require("riftloom")
local t = require("riftloom.test")

local WAIT = { type = "wait" }

local function against(beast, cell)
  local run = t.start({ scene = "duel:fight", args = { { beast, cell } } })
  return run, run:data().fighters[1], run:data().fighters[2]
end

local function wound(run, who, hp)
  run:arrange(function(game, data)
    open(game, data):set_health(who, hp)
  end)
  return list.map(t.events(run:submit(WAIT), "core:phase_entered"), function(event)
    return event.phase
  end)
end

local heard = {}
for _, scope in ipairs({ "duel:battle", "other:battle" }) do
  rl.on("core:phase_entered", function()
    heard[scope] = true
  end, { scope = scope })
end

t.case("a beast walks up to the hero and then bites", function()
  local run, hero, rat = against("duel:rat", 21)
  run:submit(WAIT)
  run:submit(WAIT)
  t.equal({ open(run.game, run:data()):distance(rat.cell, hero.cell), hero.hp }, { 1, 30 })
  run:force("duel:bites", { 1 })
  run:submit(WAIT)
  t.equal(hero.hp, 28)
end)

t.case("a behaviour on cooldown gives way to the next", function()
  local run, hero, slinger = against("duel:slinger", 19)
  local battle = open(run.game, run:data())
  run:force("duel:bites", { 0 })
  local seen = {}
  for turn = 1, 3 do
    run:submit(WAIT)
    seen[turn] = { battle:distance(hero.cell, slinger.cell), hero.hp }
  end
  t.equal(seen, { { 2, 30 }, { 2, 29 }, { 3, 29 } })
end)

t.case("RON overrides a boss's threshold", function()
  local run, _, warden = against("duel:warden", 19)
  t.equal(wound(run, warden, 11), {})
  t.equal(wound(run, warden, 10), { "cracked" })
  t.equal(#run:data().fighters, 3)
end)

t.case("one blow across two thresholds enters both phases in order, and healing does not go back", function()
  local run, _, warden = against("duel:warden", 19)
  t.equal(wound(run, warden, 4), { "cracked", "shattered" })
  t.equal(wound(run, warden, 20), {})
  t.equal(warden.mind.phase, "shattered")
end)

t.case("a behaviour with one use acts once", function()
  local run, _, warden = against("duel:warden", 19)
  wound(run, warden, 4)
  run:submit(WAIT)
  t.equal(run:data().spawned, 4)
end)

t.case("core's hooks reach only the listeners of this ruleset", function()
  against("duel:warden", 19)
  t.equal(heard, { ["duel:battle"] = true })
end)
