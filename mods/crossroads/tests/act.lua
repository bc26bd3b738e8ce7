local list = require("core.lib.list")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local t = require("riftloom.test")
local terms = require("crossroads.lib.rules")

-- A new run on its first map.
local function start(seed, difficulty)
  local run = t.start({ campaign = "emblem:emblem", seed = seed, difficulty = difficulty })
  while run.game:scene() ~= "core:map" do
    run:submit(run.game:legal("skip")[1] or run.game:legal("finish")[1])
  end
  return run
end

-- Makes the next node one of that type, and goes there.
local function visit(run, type)
  local command = run.game:legal("travel")[1]
  run:arrange(function(game, data)
    local node = data.map.nodes[command.node]
    node.type, node.params = type, nil
    require("core.lib.nodes").call("prepare", require("emblem.lib.run.party").open(game), node)
  end)
  run:submit(command)
end

local function lord(run)
  return state.of(run.game).roster[1]
end

local function leave_floor(run, outcome, change)
  run:arrange(function(game, data)
    local hero = rl.copy(data.actors[1])
    local journey = rl.copy(data.journey)
    change(hero, journey)
    game:pop({ outcome = outcome, hero = hero, journey = journey })
  end)
end

t.case("the act follows the first on every difficulty", function()
  for _, difficulty in ipairs(rl.list("emblem:difficulty")) do
    t.equal(difficulty.acts_included[2], "crossroads:act")
  end
end)

t.case("a delve brings back gold, a prize for each find, and wounds", function()
  local run = start()
  local gold = state.of(run.game).gold
  visit(run, "crossroads:delve")
  t.equal((run.game:scene()), "funcy:floor")
  t.contains(run:screen(), "Find the stairs")
  leave_floor(run, "victory", function(hero)
    hero.hp, hero.max_hp, hero.gold = 20, 40, 10
    table.insert(hero.pack, { id = "funcy:bomb" })
    require("funcy.lib.pack").add(hero, { id = "funcy:heal_potion" })
  end)
  t.equal(state.of(run.game).gold, gold + 10 * terms.delve.gold_rate)
  t.equal(lord(run).hp, math.ceil(lord(run).max_hp / 2))
  t.equal(#run:data().rewards, 2)
end)

t.case("a delve has no pit, and its prizes all differ", function()
  for seed = 1, 20 do
    local run = start(seed)
    visit(run, "crossroads:delve")
    for _, trap in pairs(run:data().traps) do
      assert(not rl.get("funcy:trap", trap.id).drops, "a pit with seed " .. seed)
    end
    leave_floor(run, "victory", function(hero)
      table.insert(hero.pack, { id = "funcy:bomb", count = 5 })
    end)
    local prizes = run:data().rewards
    t.equal(#prizes, 3)
    assert(prizes[1].id ~= prizes[2].id and prizes[2].id ~= prizes[3].id and prizes[1].id ~= prizes[3].id, seed)
  end
end)

t.case("a delve tells of the XP that the difficulty leaves, and of a level gained", function()
  local run = start(1, "emblem:hard")
  visit(run, "crossroads:delve")
  leave_floor(run, "victory", function(_, journey)
    journey.kills = 120 / terms.delve.xp_per_kill
  end)
  t.equal({ lord(run).level, lord(run).xp }, { 2, 8 })
  t.contains(run:screen(), "+108 XP")
  t.contains(run:screen(), "reaches level 2")
end)

t.case("a delve shows the lord, and offers no score or whole map", function()
  local run = start()
  visit(run, "crossroads:delve")
  local units, screen = require("emblem.lib.units"), run:screen()
  t.contains(screen, rl.text(units.name(lord(run))))
  t.equal({ screen:find("Adventurer"), (screen:find("Map")) }, {})
  local floor = require("funcy.lib.floor").open(run.game, run:data())
  t.equal(require("funcy.lib.looks").actor(floor, floor.hero).sprite, units.sprite(lord(run)))
  run:input({ type = "open", panel = "quit" })
  t.contains(run:screen(), "Leave the dungeon?")
end)

t.case("the act's scenario opens on its story", function()
  t.contains(t.start({ scenario = "crossroads:act" }):screen(), "Three roads meet")
end)

t.case("a lord who falls in a delve comes back with 1 HP and no loot", function()
  local run = start()
  local gold = state.of(run.game).gold
  visit(run, "crossroads:delve")
  leave_floor(run, "defeat", function(hero)
    hero.hp, hero.gold = 0, 10
  end)
  t.equal({ lord(run).hp, state.of(run.game).gold }, { 1, gold })
  run:submit({ type = "skip" })
  t.equal((run.game:scene()), "core:map")
end)

t.case("a warband pays for a win, and wounds a captain as badly as the squad", function()
  local run = start()
  local gold = state.of(run.game).gold
  visit(run, "crossroads:warband")
  t.equal((run.game:scene()), "tinker:battle")
  run:arrange(function(game)
    local squad = { id = 1, units = { { hp = 10, max_hp = 10 } }, fallen = { { hp = 0, max_hp = 10 } } }
    game:pop({ outcome = "victory", squads = { squad } })
  end)
  t.equal(state.of(run.game).gold, gold + terms.warband.gold)
  t.equal(lord(run).hp, math.ceil(lord(run).max_hp / 2))
end)

t.case("the skilled bot plays both guests' scenes to their end", function()
  for _, type in ipairs({ "crossroads:delve", "crossroads:warband" }) do
    local run = start()
    visit(run, type)
    run:play("emblem:skilled", 2000, function()
      return run.game:scene() == "core:choice"
    end)
    t.contains(run:data().title, type)
  end
end)

t.case("every choice of Tinker's events works for Emblem's party", function()
  local events = list.filter(require("core.lib.events"):list(), function(event)
    return list.contains(event.pools, "tinker:events")
  end)
  assert(#events > 0, "Tinker has events")
  for _, event in ipairs(events) do
    local index, choices = 0, nil
    repeat
      local run = start()
      run:arrange(function(game)
        local party = require("emblem.lib.run.party").open(game)
        party:add_gold(5000)
        party:push("core:event", { event = event.id })
      end)
      index, choices = index + 1, run.game:legal("choose")
      assert(#choices > 0, event.id)
      run:screen()
      run:submit(choices[index])
      run:screen()
    until index == #choices
  end
end)
