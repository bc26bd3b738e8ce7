local list = require("core.lib.list")
local rl = require("riftloom")
local runs = require("emblem.tests.run.support")
local samples = require("emblem_rift.tests.samples")
local state = require("emblem.lib.run.state")
local stock = require("emblem.lib.run.stock")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local ACT_4 = "emblem_rift:act4"

t.case("Hard and Lunatic put Act 4 between Act 3 and the Post-Act, and Normal has none", function()
  for difficulty, place in pairs({ normal = false, hard = 4, lunatic = 4 }) do
    local acts = rl.get("emblem:difficulty", "emblem:" .. difficulty).acts_included
    t.equal(list.index_of(acts, ACT_4) or false, place, difficulty)
    if place then t.equal({ acts[3], acts[5] }, { "emblem:act3", "emblem:post_act" }) end
  end
end)

t.case("Act 4 is 6 to 8 nodes long, has a shop, and ends at the Temporal Guardian", function()
  t.equal(samples.node_counts(ACT_4), { 6, 7, 8 })
  local run, boss = runs.start({ difficulty = "emblem:hard" }), nil
  runs.walk(run, function(scene, data)
    local act = state.act(run.game).id
    if act == ACT_4 and scene == "emblem:battle" then boss = (list.find(data.units, units.is_boss) or {}).definition end
    return act == "emblem:post_act"
  end)
  t.equal(boss, "emblem_rift:temporal_guardian")
end)

t.case("a Hard run tells of the Rift, the repeated camp and the Guardian's fall, and has its own ending", function()
  local told, run = samples.whole_run("hard")
  local beats = {
    "emblem:hollow_victory",
    "emblem_rift:the_sky_splits",
    "emblem_rift:the_same_camp",
    "emblem_rift:the_vigil",
    "emblem_rift:the_guardian_falls",
    "emblem:throne_room",
    "emblem_rift:credits",
  }
  t.equal(
    list.filter(told, function(id)
      return list.contains(beats, id)
    end),
    beats
  )
  t.equal({ run.game:outcome(), told[#told] }, { "victory", "emblem_rift:credits" })
  t.contains(run:screen(), "Hard")
end)

t.case("a Normal run tells none of them", function()
  t.equal(
    list.filter(samples.whole_run("normal"), function(id)
      return id:find("^emblem_rift:")
    end),
    {}
  )
end)

t.case(
  "its loot is Silver, Wyrmslayers, Elixirs, Master Seals, late scrolls and accessories, and at times a Legendary",
  function()
    local offers = samples.loot(ACT_4, 150)
    t.equal(
      samples.sorts(offers),
      { "elixir", "late accessory", "late scroll", "legendary", "master_seal", "silver", "wyrmslayer" }
    )
    samples.expect_share(offers, function(offer)
      return list.find(offer, function(record)
        return record.legendary
      end)
    end, 17, 10)
  end
)

t.case("a Wyrmslayer is looted and sold from Act 3, and no claw or stone ever is", function()
  local game = runs.start().game
  local function offered(id, act, in_shop)
    local params = { kinds = { "emblem:weapon" }, where = { id = id } }
    return #stock.candidates(params, act, state.of(game).roster, in_shop) > 0
  end
  local sword = "emblem_rift:wyrmslayer"
  t.equal({ offered(sword, 2), offered(sword, 3), offered(sword, 3, true) }, { false, true, true })
  for _, name in ipairs({ "claws", "shadow_claws", "shadow_bolt", "dragonstone", "temporal_blade" }) do
    t.equal(
      { offered("emblem_rift:" .. name, 0), rl.get("emblem:weapon", "emblem_rift:" .. name).source },
      { false, "natural" }
    )
  end
end)
