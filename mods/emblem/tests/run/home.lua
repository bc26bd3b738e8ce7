local rl = require("riftloom")
local slots = require("emblem.lib.run.slots")
local support = require("emblem.tests.run.support")
local t = require("riftloom.test")

local function home(profile)
  return t.start({ campaign = "emblem:emblem", menu = true, profile = profile or {} })
end

local function settle(profile, outcome, difficulty, slot)
  local result = { outcome = outcome, difficulty = difficulty, currency = 500, acts_won = { "emblem:act1" } }
  rl.campaigns:get("emblem:emblem").settle(profile, result, { slot = slot or "1" })
  return profile
end

local function open_modes(profile)
  local ids = {}
  for _, command in ipairs(home(profile).game:legal("pick_difficulty")) do
    ids[#ids + 1] = command.difficulty
  end
  return ids
end

t.case("the selector lists five modes in order before Begin Run, and two are coming soon", function()
  local run = home()
  local screen, at = run:screen(), 1
  local order = { "Normal", "Hard", "Lunatic", "Endless", "Coming Soon", "Lunatic+", "Coming Soon", "Begin Run" }
  for _, text in ipairs(order) do
    at = assert(screen:find(text, at, true), text) + 1
  end
  t.contains(screen, "Win a whole run on Hard")
  t.equal(run.game:check({ type = "pick_difficulty", difficulty = "emblem:endless" }), "emblem:home.not_open")
  local colors = {}
  for _, name in ipairs({ "normal", "hard", "lunatic" }) do
    colors[#colors + 1] = rl.get("emblem:difficulty", "emblem:" .. name).color
  end
  for _, mode in ipairs(rl.list("emblem:planned_mode")) do
    colors[#colors + 1] = mode.color
  end
  t.equal(colors, { "good", "warning", "bad", "magic", "accent" })
end)

t.case("the selector's tooltips give the factor on Valor and Supply", function()
  local function tooltip(tree, id)
    for _, widget in ipairs(support.widgets(tree)) do
      if widget.id == id then return widget.tooltip end
    end
  end
  local view = rl.scenes:get("emblem:home").view(home().game, {}, {})
  t.contains(tooltip(view, "emblem:hard"), "×1.25")
  t.contains(tooltip(view, "emblem:lunatic"), "×1.5")
end)

t.case("each win opens the next difficulty, and a loss opens nothing", function()
  local profile = {}
  t.equal(open_modes(profile), { "emblem:normal" })
  t.equal(open_modes(settle(profile, "defeat", "emblem:normal")), { "emblem:normal" })
  t.equal(open_modes(settle(profile, "victory", "emblem:normal")), { "emblem:hard", "emblem:normal" })
  t.equal(#open_modes(settle(profile, "defeat", "emblem:hard")), 2)
  t.equal(#open_modes(settle(profile, "victory", "emblem:hard")), 3)
end)

t.case("an unlock is announced once", function()
  local run = home(settle({}, "victory", "emblem:normal"))
  t.contains(run:screen(), "Hard unlocked")
  run:submit({ type = "hear" })
  local again = home(settle(rl.copy(run.game:profile()), "victory", "emblem:normal"))
  t.equal(again:screen():find("unlocked"), nil)
end)

t.case("one slot picks its difficulty anew for each run", function()
  local run = home(settle({}, "victory", "emblem:normal"))
  local function picked()
    return slots.difficulty(slots.read(run.game:profile())).id
  end
  t.equal(picked(), "emblem:normal")
  run:submit({ type = "pick_difficulty", difficulty = "emblem:hard" })
  t.equal(picked(), "emblem:hard")
  run:submit({ type = "pick_slot", slot = "2" })
  t.equal(picked(), "emblem:normal")
end)

t.case("a lost run still pays its own slot, and what that buys is kept", function()
  local run = home(settle({}, "defeat", "emblem:normal", "2"))
  local buy = { type = "buy", upgrade = "emblem:starting_gold" }
  t.equal(run.game:check(buy), "emblem:home.needs_supply")
  run:submit({ type = "pick_slot", slot = "2" })
  run:submit(buy)
  local slot = slots.read(settle(rl.copy(run.game:profile()), "defeat", "emblem:normal", "2"))
  t.equal({ slot.valor, slot.supply, slot.ranks }, { 1000, 850, { ["emblem:starting_gold"] = 1 } })
  local _, kept = support.start({ options = { ranks = slot.ranks } })
  t.equal(kept.gold, 300)
end)

t.case("some upgrades wait for an act or for another upgrade", function()
  local game = home(settle({}, "defeat", "emblem:normal")).game
  t.equal(game:check({ type = "buy", upgrade = "emblem:deploy" }), "emblem:home.needs_act")
  t.equal(game:check({ type = "buy", upgrade = "emblem:lord_str" }), "emblem:home.needs_upgrade")
  t.equal(game:check({ type = "buy", upgrade = "emblem:weapon_loot" }), nil)
end)

t.case("each lord starts with at most two of the unlocked skills", function()
  local run = home(settle(settle({}, "defeat", "emblem:normal"), "defeat", "emblem:normal"))
  for _, name in ipairs({ "guard", "wrath", "drain" }) do
    run:submit({ type = "buy", upgrade = "emblem:" .. name })
  end
  local drain = { type = "assign", lord = "emblem:lord_a", skill = "emblem:drain" }
  t.equal(run.game:check(drain), "emblem:home.skills_full")
  run:submit({ type = "assign", lord = "emblem:lord_a", skill = "emblem:guard" })
  run:submit(drain)
  run:input({ type = "shelf", shelf = "emblem:skills" })
  t.contains(run:screen(), "Isaude")
  local _, kept = support.start({ options = { skills = slots.read(run.game:profile()).skills } })
  t.equal(kept.roster[1].skills, { "emblem:wrath", "emblem:drain" })
end)

t.case("the upgrades of a mod that is gone are kept, and do nothing", function()
  local profile = settle({}, "defeat", "emblem:normal")
  profile.slots["1"].ranks["gone:boots"] = 2
  t.contains(home(profile):screen(), "Home Base")
  local _, kept = support.start({ options = { ranks = profile.slots["1"].ranks } })
  t.equal(kept.ranks, {})
end)
