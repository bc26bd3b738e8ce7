local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local loot = require("core.lib.loot")
local open_party = require("emblem.lib.run.party").open
local purse = require("emblem.lib.run.purse")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local stock = require("emblem.lib.run.stock")
local support = require("emblem.tests.run.support")
local t = require("riftloom.test")

local MODES = { "emblem:normal", "emblem:hard", "emblem:lunatic" }
local economy = state.economy

local function kills(count, bosses)
  local all = {}
  for index = 1, count do
    all[index] = { level = 5, boss = index <= (bosses or 0) }
  end
  return all
end

local function offer_of(run, id)
  return list.find(run:data().offers, function(offer)
    return offer.reward.id == id
  end)
end

local function rolled_ids(run, table_id, context)
  local ids = {}
  run:arrange(function(game)
    for _, reward in ipairs(loot.roll(open_party(game), table_id, 200, { context = context })) do
      ids[reward.id or reward.type] = true
    end
  end)
  return ids
end

t.case("kill gold, battle gold and the turn bonus are each scaled once", function()
  for index, percent in ipairs({ 100, 85, 70 }) do
    local run, kept = support.start({ difficulty = MODES[index] })
    support.walk_to(run, "emblem:battle")
    local before, expected = kept.gold, 0
    support.win_battle(run, { kills = kills(3) })
    local for_kills = 3 * (economy.kill_gold.base + 5 * economy.kill_gold.per_level)
    for _, source in ipairs({ for_kills, economy.battle_gold, state.act(run.game).turn_bonus }) do
      expected = expected + math.floor(source * percent / 100)
    end
    t.equal(kept.gold - before, expected)
    run:submit({ type = "skip" })
    t.equal(kept.gold - before, expected + math.floor(expected / 4), "with the bonus for skipping")
  end
  t.equal(purse.income(support.start({ difficulty = "emblem:hard" }).game, 45), 38)
end)

t.case("the turn bonus shrinks past par", function()
  local game = support.start().game
  local bonuses = list.map({ 5, 6, 8, 9, 11, 12 }, function(turns)
    local gold = purse.battle_gold(game, { kills = {}, turns = turns, par = 5 }, economy.spoils.battle).turns
    return gold * 100 / state.act(game).turn_bonus
  end)
  t.equal(bonuses, { 100, 60, 60, 25, 25, 0 })
end)

t.case("every award of Valor and Supply is scaled once, and the summary shows the factor", function()
  local expected = {
    { kills = 8, bosses = 25, par = 5, battles = 15, acts = 50, victory = 200, "×1)" },
    { kills = 10, bosses = 31, par = 6, battles = 18, acts = 62, victory = 250, "×1.25" },
    { kills = 12, bosses = 37, par = 7, battles = 22, acts = 75, victory = 300, "×1.5" },
  }
  for index, each in ipairs(expected) do
    local run, kept = support.start({ difficulty = MODES[index] })
    run:arrange(function()
      kept.acts = { "emblem:act1", "emblem:final_boss" }
    end)
    support.walk_to(run, "emblem:battle")
    support.win_battle(run, { kills = kills(8, 1) })
    support.walk(run)
    local won = kept.tally.battles
    t.equal(kept.earned, {
      kills = each.kills,
      bosses = each.bosses,
      par = each.par * won,
      battles = each.battles * won,
      acts = each.acts,
      victory = each.victory,
    })
    t.contains(run:screen(), each[1])
  end
end)

t.case("shop prices shown and charged follow the difficulty, and so do sales", function()
  for index, prices in ipairs({ { 400, 250 }, { 480, 212 }, { 520, 175 } }) do
    local run, kept = support.start({ difficulty = MODES[index] })
    run:arrange(function()
      kept.gold = 1000
    end)
    support.visit(run, "emblem:shop")
    local _, herbs = offer_of(run, "emblem:herbs")
    t.contains(run:screen(), prices[1] .. "g")
    run:submit({ type = "buy", index = herbs, target = 1 })
    t.equal({ kept.gold, kept.roster[1].items[2].id }, { 1000 - prices[1], "emblem:herbs" })
    t.equal(run.game:check({ type = "buy", index = herbs, target = 1 }), "core:sold")
    run:submit({ type = "sell", index = 1 })
    t.equal({ kept.gold, kept.roster[1].weapons[1].id }, { 1000 - prices[1] + prices[2], "emblem:steel_sword" })
  end
  t.equal(rl.get("emblem:item", "emblem:herbs").price, 400)
end)

t.case("a shop refuses what cannot be paid for, and restocks at a rising price", function()
  local run, kept = support.start()
  support.visit(run, "emblem:shop")
  local _, elixir = offer_of(run, "emblem:elixir")
  t.equal(run.game:check({ type = "buy", index = elixir, target = 1 }), "core:too_dear")
  local before = kept.gold
  run:submit({ type = "restock" })
  t.equal({ before - kept.gold, run:data().restock.price }, { 150, 200 })
end)

t.case("Herbs are sold from Act 1; the other cures are sold, and two are looted, from Act 2", function()
  local run = support.start()
  local function cures(table_id, in_shop)
    local ids = rolled_ids(run, table_id, { in_shop = in_shop, wielders = { { class = "emblem:cleric" } } })
    return { ids["emblem:herbs"] or false, ids["emblem:pure_water"] or false, ids["emblem:remedy"] or false }
  end
  t.equal(cures("emblem:shop1", true), { true, false, false })
  t.equal(cures("emblem:shop2", true), { true, true, true })
  t.equal(cures("emblem:act1"), { false, false, false })
  t.equal({ table.unpack(cures("emblem:act2"), 1, 2) }, { true, true })
end)

t.case("no table gives enemy or natural weapons, or a type that nobody wields", function()
  local run, kept = support.start()
  local given = 0
  for _, record in ipairs(rl.list("core:loot_table")) do
    for id in pairs(record.id:find("^emblem") and rolled_ids(run, record.id) or {}) do
      local weapon = rl.records("emblem:weapon")[id]
      if weapon then
        given = given + 1
        t.equal(weapon.source == "common" or weapon.source == "rare", true, id)
        t.equal(inventory.suits(kept.roster[1], id) or inventory.suits(kept.roster[2], id), true, id)
      end
    end
  end
  t.equal(given > 20, true)
end)

t.case("the loot shift and the deploy bonus are 0, and a shift draws from another act", function()
  for _, id in ipairs(MODES) do
    local difficulty = rl.get("emblem:difficulty", id)
    t.equal({ difficulty.loot_quality_shift, difficulty.deploy_limit_bonus }, { 0, 0 })
  end
  local _, kept = support.start()
  local function tiers(act, shift)
    local params = { kinds = { "emblem:weapon" }, act = act, where = { type = "emblem:sword", tier = { least = 1 } } }
    return list.map(stock.shifted(params, shift, kept.roster), function(weapon)
      return weapon.tier
    end)
  end
  t.equal({ tiers(1, 0), tiers(1, 2), tiers(3, -2), tiers(3, 5), tiers(1, -1) }, { { 2 }, { 3 }, { 2 }, { 3 }, { 2 } })
end)

t.case("a battle offers one reward of three, an elite two of four, and the last boss none", function()
  local function offered(type, act)
    local run, kept = support.start()
    run:arrange(function()
      kept.acts[1] = act or kept.acts[1]
    end)
    support.visit(run, type)
    support.walk_to(run, "emblem:battle")
    support.win_battle(run)
    t.contains(run:screen(), "Spoils")
    return { run:data().take, #run:data().rewards }
  end
  t.equal(offered("emblem:battle"), { 1, 3 })
  t.equal(offered("emblem:elite"), { 2, 4 })
  t.equal(offered("emblem:boss", "emblem:final_boss"), { 0, 0 })
end)

t.case("a forge charges for each step, and allows only so many", function()
  local run, kept = support.start()
  run:arrange(function()
    kept.gold = 5000
  end)
  support.visit(run, "emblem:forge")
  local command = { type = "forge", unit = kept.roster[1].id, slot = 1, figure = "might" }
  run:submit(command)
  run:submit(command)
  t.equal({ kept.gold, kept.roster[1].weapons[1].forged }, { 3900, { might = 2 } })
  t.equal(run.game:check(command), "core:limit_reached")
  t.contains(run:screen(), "Iron Sword +2")
end)

t.case("a church heals for nothing, and revives and promotes for gold", function()
  local run, kept = support.start()
  run:arrange(function()
    kept.gold, kept.roster[1].hp, kept.roster[1].level = 5000, 1, 10
    table.insert(kept.fallen, table.remove(kept.roster, 2))
  end)
  support.visit(run, "emblem:church")
  t.equal(kept.roster[1].hp, kept.roster[1].max_hp)
  run:submit({ type = "buy", index = 1, target = 1 })
  t.equal({ #kept.fallen, kept.roster[2].hp }, { 0, 1 })
  t.equal(run.game:check({ type = "buy", index = 2, target = 2 }), "emblem:level_too_low")
  run:submit({ type = "buy", index = 2, target = 1 })
  t.equal({ kept.roster[1].level, kept.gold }, { 1, 5000 - economy.church.revival - economy.church.promotion })
end)

t.case("a church shows what a promotion would add, and why nobody can be revived", function()
  local run, kept = support.start()
  local lord = kept.roster[1]
  run:arrange(function(game)
    local recruit = require("emblem.lib.recruits").create
    kept.gold, lord.level, kept.fallen = 5000, 10, { recruit(game, { class = "emblem:mage" }) }
    while #kept.roster < require("emblem.lib.run.bonuses").roster_limit(game) do
      table.insert(kept.roster, recruit(game, { class = "emblem:mage" }))
    end
  end)
  support.visit(run, "emblem:church")
  t.contains(run:screen(), "The roster is full.")
  run:input({ type = "aim", command = { type = "buy", index = 2 } })
  local screen, hp = run:screen(), lord.max_hp
  run:submit({ type = "buy", index = 2, target = 1 })
  t.contains(screen, "HP" .. utf8.char(0xA0) .. "+" .. lord.max_hp - hp)
end)

t.case("the question of whom to promote starts on the first who can be", function()
  local run, kept = support.start()
  run:arrange(function()
    kept.gold, kept.roster[2].level = 5000, 10
  end)
  support.visit(run, "emblem:church")
  local party, reward = require("emblem.lib.run.party").open(run.game), run:data().offers[2].reward
  local dialog = require("core.lib.screen.targets").dialog(party, reward, { type = "buy", index = 2 })
  t.equal(support.focused(dialog), { "target_2" })
end)
