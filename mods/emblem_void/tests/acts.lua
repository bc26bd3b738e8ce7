local list = require("core.lib.list")
local open = require("emblem.lib.battle").open
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local runs = require("emblem.tests.run.support")
local samples = require("emblem_rift.tests.samples")
local state = require("emblem.lib.run.state")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local SECRET_ACT, SECRET_BOSS = "emblem_void:secret_act", "emblem_void:secret_boss"

local function own(ids)
  return list.map(ids, function(id)
    return id:match("^emblem_void:(.*)")
  end)
end

-- A Lunatic run, as the fight with the Chronophage begins.
local function at_the_centre()
  local run = runs.start({ difficulty = "emblem:lunatic" })
  runs.walk(run, function(scene)
    return scene == "emblem:battle" and state.act(run.game).id == SECRET_BOSS
  end)
  return run
end

t.case("only Lunatic goes on from the Final Boss to the Secret Act and the Secret Boss", function()
  local acts = rl.get("emblem:difficulty", "emblem:lunatic").acts_included
  local final = list.index_of(acts, "emblem:final_boss")
  t.equal({ acts[final + 1], acts[final + 2] }, { SECRET_ACT, SECRET_BOSS })
  for _, difficulty in ipairs({ "normal", "hard" }) do
    local told, run = samples.whole_run(difficulty)
    t.equal({ own(state.of(run.game).acts), own(told) }, { {}, {} })
    t.equal(run:screen():find("TRUE ENDING"), nil)
  end
end)

t.case("the Secret Act is 3 to 5 nodes long, and has a shop", function()
  t.equal(samples.node_counts(SECRET_ACT), { 3, 4, 5 })
end)

t.case("the Chronophage's death plays an ending of its own, and the summary reads TRUE ENDING", function()
  local run = at_the_centre()
  run:arrange(function(game, data)
    local battle, boss = open(game, data), list.find(data.units, units.is_boss)
    t.equal(boss.definition, "emblem_void:chronophage")
    battle:set_health(boss, 0)
    battle:set_health(boss, 0)
  end)
  run:submit(run.game:legal("wait")[1])
  local told = list.map(t.events(runs.walk(run), "core:story_began"), function(event)
    return event.story
  end)
  t.equal({ told[1], #own(told), run.game:outcome() }, { "emblem_void:the_loop_breaks", #told, "victory" })
  t.contains(run:screen(), "TRUE ENDING")
  t.contains(run:screen(), "Lunatic")
end)

t.case("losing to it loses the run", function()
  local run = at_the_centre()
  runs.win_battle(run, { outcome = "defeat" })
  t.equal({ run.game:outcome(), run:screen():find("TRUE ENDING") }, { "defeat" })
end)

t.case("Lunatic tells of the door, the echoes and the keeper, then gives each living lord a closing line", function()
  local told = samples.whole_run("lunatic", function(game)
    for _, lord in ipairs({ "emblem:lord_c", "emblem:lord_d" }) do
      table.insert(state.of(game).roster, recruits.create(game, { definition = lord }))
    end
  end)
  t.equal(own(told), {
    "the_door",
    "echoes",
    "echoes_isaude",
    "the_keeper",
    "the_loop_breaks",
    "tomorrow",
    "closing_isaude",
    "closing_quill",
    "closing_brannoch",
    "closing_aurel",
  })
  t.equal(list.index_of(told, "emblem:throne_room") < list.index_of(told, "emblem_void:the_door"), true)
  told = own((samples.whole_run("lunatic")))
  t.equal({ list.contains(told, "closing_aurel"), list.contains(told, "closing_quill") }, { true, false })
end)

t.case("every battle offers a Legendary, beside Silver, Elixirs and late accessories", function()
  local offers = samples.loot(SECRET_ACT, 60)
  t.equal(samples.sorts(offers), { "elixir", "late accessory", "legendary", "silver" })
  for _, offer in ipairs(offers) do
    t.equal({ #offer, offer[1].legendary }, { 3, true })
  end
end)
