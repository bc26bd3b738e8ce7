local list = require("core.lib.list")
local rl = require("riftloom")
local routes = require("emblem.lib.run.routes")
local state = require("emblem.lib.run.state")
local support = require("emblem.tests.run.support")
local t = require("riftloom.test")

local function own(ids)
  return list.filter(ids, function(id)
    return id:find("^emblem:")
  end)
end

local function stories_in(events)
  return own(list.map(t.events(events, "core:story_began"), function(event)
    return event.story
  end))
end

t.case("a run goes from the Shrine through its acts to the summary, on every difficulty", function()
  for _, difficulty in ipairs(rl.list("emblem:difficulty")) do
    local run, visited = t.start({ campaign = "emblem:emblem", difficulty = difficulty.id }), {}
    t.contains(run:screen(), "The Shrine")
    support.walk(run, function(scene)
      local act = state.act(run.game).id
      if scene == "core:map" and visited[#visited] ~= act then visited[#visited + 1] = act end
    end)
    t.equal(visited, difficulty.acts_included)
    t.equal(own(visited), { "emblem:act1", "emblem:act2", "emblem:act3", "emblem:post_act", "emblem:final_boss" })
    t.equal(run.game:outcome(), "victory")
    t.contains(run:screen(), rl.text(rl.get("emblem:ending", difficulty.ending).name))
    t.contains(run:screen(), rl.text(difficulty.name))
  end
end)

t.case("a lost battle ends the run, and the summary carries the difficulty", function()
  local run = support.start({ difficulty = "emblem:hard" })
  support.walk_to(run, "emblem:battle")
  support.win_battle(run, { outcome = "defeat" })
  t.equal({ run.game:outcome(), support.scene(run) }, { "defeat", "emblem:summary" })
  t.contains(run:screen(), "Defeat")
  t.contains(run:screen(), "Hard")
end)

t.case("the difficulty is kept in the run and shown, and equal seeds give equal runs", function()
  local function played(seed)
    local run, kept = support.start({ difficulty = "emblem:lunatic", seed = seed })
    t.equal(kept.difficulty, "emblem:lunatic")
    t.contains(run:screen(), "Lunatic")
    support.walk(run, function()
      return kept.act == 2
    end)
    return rl.fingerprint(kept)
  end
  t.equal(played(7), played(7))
  t.equal(played(7) == played(8), false)
end)

t.case("acts keep to their node counts, end as they should, and offer a shop", function()
  local expected = {
    act1 = { 6, 8, "emblem:boss" },
    act2 = { 6, 8, "emblem:boss" },
    act3 = { 6, 8, "emblem:boss" },
    post_act = { 3, 4, "emblem:battle" },
  }
  local seen = {}
  support.start():arrange(function(game)
    for name, terms in pairs(expected) do
      local least, most = math.huge, 0
      for _ = 1, 40 do
        local map, types = routes.make(game:dice("emblem:test"), rl.get("emblem:act", "emblem:" .. name)), {}
        least, most = math.min(least, #map.layers), math.max(most, #map.layers)
        for _, node in ipairs(map.nodes) do
          types[node.type], seen[node.type] = true, true
        end
        t.equal({ map.nodes[1].type, map.nodes[#map.nodes].type }, { "emblem:battle", terms[3] })
        t.equal({ types["emblem:shop"], types["emblem:church"] }, { true, true })
      end
      t.equal({ least, most }, { terms[1], terms[2] }, name)
    end
  end)
  for _, name in ipairs({ "battle", "elite", "recruit", "shop", "forge", "church", "boss" }) do
    t.equal(seen["emblem:" .. name], true, name)
  end
  t.equal(seen["core:event"], true)
end)

t.case("only the next nodes can be travelled to", function()
  local run = support.start()
  t.equal(run.game:legal("travel"), { { type = "travel", node = 1 } })
  t.equal(run.game:check({ type = "travel", node = 2 }), "core:no_road")
end)

t.case("Normal's story beats come in order", function()
  local told = stories_in(support.walk(t.start({ campaign = "emblem:emblem" })))
  t.equal(told, {
    "emblem:setting_out",
    "emblem:deeper",
    "emblem:deeper_isaude",
    "emblem:stronghold",
    "emblem:hollow_victory",
    "emblem:throne_room",
    "emblem:credits",
  })
end)

t.case("a fallen lord's lines are left out", function()
  local run, kept = support.start()
  run:arrange(function()
    table.insert(kept.fallen, table.remove(kept.roster, 2))
  end)
  local told = stories_in(support.walk(run, function()
    return kept.act == 3
  end))
  t.equal({ list.contains(told, "emblem:deeper"), list.contains(told, "emblem:deeper_isaude") }, { true, false })
end)

t.case("a story turns a page at a time, and one press skips the rest", function()
  local run = t.start({ campaign = "emblem:emblem" })
  support.walk_to(run, "core:story")
  run:input({ type = "next" })
  t.contains(run:screen(), "Isaude")
  t.contains(run:screen(), "2 / 5")
  run:submit({ type = "finish" })
  t.equal(support.scene(run), "core:map")
end)

t.case("after an act's boss, one of three volunteers may join", function()
  local run, kept = support.start()
  support.walk(run, function(_, data)
    return data.title == "emblem:run.volunteers"
  end)
  local offered, before = run:data().rewards, #kept.roster
  t.equal(#offered, 3)
  t.contains(run:screen(), "Volunteers")
  run:submit({ type = "take", index = 2 })
  t.equal({ #kept.roster, kept.roster[#kept.roster].id, kept.act }, { before + 1, offered[2].unit.id, 2 })
end)

t.case("a wandering lord is sometimes among the volunteers", function()
  local run = support.start()
  run:force("emblem:wanderers", { 0, 1 })
  support.walk(run, function(_, data)
    return data.title == "emblem:run.volunteers"
  end)
  t.equal(run:data().rewards[3].unit.definition, "emblem:lord_c")
end)
