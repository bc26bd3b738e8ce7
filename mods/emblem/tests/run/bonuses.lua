local list = require("core.lib.list")
local open_party = require("emblem.lib.run.party").open
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local support = require("emblem.tests.run.support")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local function blessed(name)
  local run, kept = support.start()
  run:arrange(function(game)
    open_party(game):grant({ type = "emblem:blessing", id = "emblem:" .. name })
  end)
  return run, kept
end

t.case("the Shrine offers the same three blessings in every mode, the first of tier 1", function()
  for seed = 1, 8 do
    local function offer(difficulty)
      return t.start({ campaign = "emblem:emblem", seed = seed, difficulty = difficulty }):data().rewards
    end
    local normal = offer("emblem:normal")
    t.equal({ #normal, rl.get("emblem:blessing", normal[1].id).tier }, { 3, 1 })
    t.equal({ offer("emblem:hard"), offer("emblem:lunatic") }, { normal, normal })
  end
end)

t.case("a run takes one blessing", function()
  local run = t.start({ campaign = "emblem:emblem" })
  local wanted = run:data().rewards[2].id
  run:submit({ type = "take", index = 2 })
  t.equal({ state.of(run.game).blessing, support.scene(run) }, { wanted, "core:story" })
end)

t.case("a blessing has its gain and its cost", function()
  local _, plain = support.start()
  local _, studied = blessed("study")
  t.equal({ studied.gold, studied.roster[1].growths.spd }, { plain.gold - 50, plain.roster[1].growths.spd + 10 })
  local _, vigorous = blessed("vigor")
  t.equal(vigorous.roster[2].hp, plain.roster[2].hp + 2)
end)

t.case("a blessing for Act I reaches its battles and no later ones", function()
  local run, kept = blessed("aim")
  support.walk_to(run, "emblem:battle")
  t.equal(run:data().boon.bonus, { hit = 5 })
  support.walk(run, function(scene)
    return scene == "emblem:battle" and kept.act == 2
  end)
  t.equal(run:data().boon, nil)
end)

t.case("Greed shuts the first shop only", function()
  local run = blessed("greed")
  support.visit(run, "emblem:shop")
  t.contains(run:screen(), "shutters")
  run:submit({ type = "skip" })
  support.visit(run, "emblem:shop")
  t.equal(support.scene(run), "core:shop")
end)

t.case("the option for all upgrades gives each at its top rank", function()
  local _, plain = support.start()
  local _, kept = support.start({ options = { upgrades = "all" } })
  local lord, before = kept.roster[1], plain.roster[1]
  for _, upgrade in ipairs(rl.list("emblem:upgrade")) do
    t.equal(kept.ranks[upgrade.id], #upgrade.ranks)
  end
  t.equal({ kept.gold - plain.gold, kept.rewinds - plain.rewinds }, { 300, 2 })
  t.equal({ lord.growths.str - before.growths.str, #lord.weapons - #before.weapons, #lord.skills }, { 15, 1, 2 })
  t.equal({ lord.accessories[1].id, lord.weapons[1].forged }, { "emblem:crest", { might = 3 } })
  t.equal(units.stats(lord).def - units.stats(before).def, 5)
  t.equal(
    list.map(kept.roster[2].weapons, function(carried)
      return carried.id
    end)[3],
    "emblem:recover"
  )
end)
