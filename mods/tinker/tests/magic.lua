local rl = require("riftloom")
local s = require("tinker.tests.support")
local spells = require("tinker.lib.battle.spells")
local t = require("riftloom.test")

local FAR = { "knight", 1, at = 198 }

local function figures(squad)
  local stats = squad.units[1].stats
  return { stats.damage, stats.resistance, squad.speed, squad.range, stats.crit }
end

t.case("the 18 damage spells have their cost, damage and area", function()
  -- stylua: ignore
  local expected = {
    spark = { 5, 15, 1 }, singe = { 6, 18, 1 }, frost_snap = { 8, 12, 9 }, lightning_bolt = { 10, 30, 1 },
    ice_lance = { 12, 25, 4 }, chain_lightning = { 14, 22, 3 }, miasma = { 14, 10, 10 }, fireball = { 15, 20, 5 },
    scalding_gust = { 16, 16, 9 }, wall_of_flame = { 18, 18, 5 }, fog_of_ruin = { 20, 12, 12 },
    thunder_cone = { 20, 20, 16 }, blizzard = { 25, 15, 25 }, noxious_eruption = { 25, 18, 25 },
    immolation = { 30, 25, 13 }, obliterate = { 30, 55, 1 }, firestorm = { 35, 22, 29 }, absolute_zero = { 40, 20, 49 },
  }
  local found = {}
  for _, spell in ipairs(rl.list("tinker:spell")) do
    local area = spells.area({ width = 18, height = 11 }, { spell = spell.id, cell = 99 })
    found[spell.id:sub(8)] = spell.damage and { spell.cost, spell.damage, #area }
  end
  t.equal(found, expected)
end)

t.case("a spell is aimed, spares allies, costs mana and is cast once a round", function()
  local foes = { { "knight", 1, "wizard", 4, at = 2 } }
  local run, battle = s.field({ mine = { { "archer", 1 } }, foes = foes, spells = { "tinker:fireball" }, mana = 29 })
  local cast = { type = "cast", spell = "tinker:fireball", cell = 2 }
  t.equal(run.game:check({ type = "cast", spell = "tinker:fireball", cell = 9 }), "tinker:nobody_there")
  run:input({ type = "spell", spell = "tinker:fireball" })
  run:input({ type = "press", cell = 2 })
  t.contains(run:screen(), "23 damage")
  run:input({ type = "press", cell = 2 })
  t.equal({ s.hp(battle:squad(11)), s.hp(battle:squad(1)), battle.data.mana }, { { 33, 32 }, { 42 }, 14 })
  t.equal(run.game:check(cast), "tinker:already_cast")
  run:submit({ type = "end_turn" })
  t.equal(run.game:check(cast), "tinker:no_mana")
end)

t.case("buffs and debuffs last for the target's own turns", function()
  local cases = {
    war_cry = { 10, 1, 3, { 25, 19, 2, 1, 12 } },
    arcane_shield = { 12, 1, 3, { 23, 22, 2, 1, 12 } },
    weaken = { 8, 11, 2, { 21, 17, 2, 1, 12 } },
    frost_slow = { 10, 11, 2, { 23, 18, 1, 1, 11 } },
  }
  for name, case in pairs(cases) do
    local run, battle =
      s.field({ mine = { { "knight", 1 } }, foes = { FAR }, spells = { "tinker:" .. name }, mana = case[1] })
    local target = battle:squad(case[2])
    run:submit({ type = "cast", spell = "tinker:" .. name, cell = target.cell })
    for _ = 1, case[3] do
      t.equal(figures(target), case[4], name)
      run:submit({ type = "end_turn" })
    end
    t.equal({ figures(target), battle.data.mana }, { { 23, 18, 2, 1, 12 }, 0 }, name)
  end
end)

t.case("minor artifacts change a squad's figures", function()
  for name, expected in pairs({
    iron_bulwark = { 23, 21, 2, 1, 12 },
    keen_edge_whetstone = { 27, 18, 2, 1, 12 },
    fleet_runners_sandals = { 23, 18, 3, 1, 12 },
    marksmans_scope = { 23, 18, 2, 2, 12 },
    berserkers_torc = { 24, 17, 2, 1, 12 },
    sentinels_plate = { 23, 21, 1, 1, 12 },
    duelists_gloves = { 23, 18, 2, 1, 13 },
  }) do
    t.equal(figures(s.squad({ "knight", 1, artifacts = { name } })), expected, name)
  end
end)

local function skirmish(artifact)
  local mine = { { "knight", 1, at = 1 }, { "knight", 1, at = 19, artifacts = { artifact } } }
  local foes = { { "ogre", 1, at = 3, faction = "tinker:orcs" }, { "scout", 1, at = 198, faction = "tinker:orcs" } }
  local run, battle = s.field({ mine = mine, foes = foes })
  return run, battle, { type = "invoke", artifact = "tinker:" .. artifact, target = 1 }
end

t.case("the Banner, the Scepter and the Drums give actions back", function()
  for artifact, expected in pairs({
    twin_strike_banner = { false, 1, 2, "tinker:no_charge" },
    chain_of_command_scepter = { false, 2, 0, "tinker:must_have_attacked" },
    echo_drums = { true, 2, 2, "tinker:must_have_moved_and_attacked" },
  }) do
    local run, battle, invoke = skirmish(artifact)
    assert(run.game:check(invoke), "usable before the squad has attacked")
    run:submit({ type = "attack", squad = 1, target = 11, from = 2 })
    run:submit(invoke)
    t.equal(run.game:check(invoke), "tinker:no_charge")
    local found = { battle:squad(1).attacked or false, battle:squad(1).moves, battle:squad(2).moves }
    run:submit({ type = "end_turn" })
    found[4] = run.game:check(invoke)
    t.equal(found, expected, artifact)
  end
end)

t.case("the Chains give movement back after a kill", function()
  local run, battle = skirmish("forced_engagement_chains")
  run:arrange(function()
    battle:set_health(battle:squad(11), 1)
  end)
  s.land(run, { false })
  run:submit({ type = "attack", squad = 2, target = 11, from = 21 })
  t.equal({ battle:squad(2).moves, battle:squad(2).attacked }, { 2, true })
end)

t.case("the Hourglass slows every foe, and the Shackles stop one", function()
  local run, battle, invoke = skirmish("saboteurs_hourglass")
  run:submit({ type = "invoke", artifact = invoke.artifact })
  run:submit({ type = "end_turn" })
  t.equal({ battle:squad(11).cell, battle:distance(198, battle:squad(12).cell) }, { 3, 3 })
  run, battle, invoke = skirmish("deadlock_shackles")
  run:submit({ type = "invoke", artifact = invoke.artifact, target = 11 })
  t.equal({ #t.events(run:submit({ type = "end_turn" }), "tinker:exchanged"), battle:squad(11).cell }, { 0, 3 })
  t.equal(#t.events(run:submit({ type = "end_turn" }), "tinker:exchanged"), 1)
end)
