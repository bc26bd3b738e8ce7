local events = require("core.lib.events")
local list = require("core.lib.list")
local open_party = require("emblem.lib.run.party").open
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local support = require("emblem.tests.run.support")
local t = require("riftloom.test")

local OWN = list.filter(events:list(), function(event)
  return event.id:find("^emblem:")
end)

local function meet(id, prepare)
  local run, kept = support.start()
  run:arrange(function(game)
    if prepare then prepare(game, kept) end
    open_party(game):push("core:event", { event = id })
  end)
  return run, kept
end

local function able_to_do_anything(game, kept)
  kept.gold, kept.roster[1].hp = 5000, 8
  table.insert(kept.roster, recruits.create(game, { class = "emblem:thief" }))
  table.insert(kept.fallen, recruits.create(game, { class = "emblem:mage" }))
end

t.case("every choice of every event changes the run, except marching on, and leads back to the map", function()
  t.equal(#OWN >= 8, true)
  for _, event in ipairs(OWN) do
    for _, choice in ipairs(event.choices) do
      local run, kept = meet(event.id, able_to_do_anything)
      local before = rl.fingerprint(kept)
      t.contains(run:screen(), rl.text(choice.text))
      run:submit({ type = "choose", choice = choice.id })
      while support.scene(run) ~= "core:map" do
        run:screen()
        local wanted = run.game:legal("take")[1] or run.game:legal("forge")[1]
        if wanted then
          run:submit(wanted)
        else
          support.advance(run)
        end
      end
      t.equal(rl.fingerprint(kept) == before, choice.id == "leave", event.id .. " " .. choice.id)
    end
  end
end)

t.case("a choice that cannot be paid for says why, and an event cannot be left without choosing", function()
  local run = meet("emblem:toll_bridge", function(_, kept)
    kept.gold = 99
  end)
  t.equal(run.game:check({ type = "choose", choice = "pay" }), "core:too_dear")
  t.contains(run:screen(), "You need 100 gold")
  t.equal(run.game:check({ type = "leave" }), "core:must_choose")
end)

t.case("an event shows what came of the choice, and its wounds never kill", function()
  local run, kept = meet("emblem:stopped_clock", function(_, state)
    state.roster[1].hp, state.roster[2].hp, state.rewinds = 1, 9, 0
  end)
  run:submit({ type = "choose", choice = "touch" })
  t.equal({ kept.roster[1].hp, kept.roster[2].hp, kept.rewinds }, { 1, 5, 1 })
  t.contains(run:screen(), "A rewind charge")
end)

t.case("XP from an event buys levels", function()
  local run, kept = meet("emblem:drill_yard", function(_, state)
    state.roster[1].xp, state.gold = 50, 150
  end)
  run:submit({ type = "choose", choice = "drill" })
  t.equal({ kept.roster[1].level, kept.roster[1].xp, kept.roster[2].xp, kept.gold }, { 2, 10, 60, 0 })
end)

t.case("no event comes twice before the others have come", function()
  support.start():arrange(function(game)
    local seen = {}
    for _ = 1, #OWN do
      local id = events.draw(open_party(game), { "emblem:events" })
      t.equal(seen[id], nil, id)
      seen[id] = true
    end
  end)
end)

t.case("an event states the XP that the difficulty leaves", function()
  local run, kept = support.start({ difficulty = "emblem:hard" })
  run:arrange(function(game)
    open_party(game):push("core:event", { event = "emblem:hermit" })
  end)
  t.contains(run:screen(), "18 XP")
  run:submit({ type = "choose", choice = "listen" })
  t.equal(kept.roster[1].xp, 18)
  t.contains(run:screen(), "18 XP")
end)
