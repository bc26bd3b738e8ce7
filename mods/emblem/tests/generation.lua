local audit = require("emblem.lib.generation.audit")
local generation = require("emblem.lib.generation")
local list = require("core.lib.list")
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local support = require("emblem.tests.support")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local function plans(difficulty, region, node, count, more)
  return support.with_game(difficulty, function(game)
    local found, request = {}, table.clone(more or {})
    request.region, request.node, request.row = "emblem:" .. region, node, request.row or 4
    request.party = recruits.offer(game, "emblem:act1", {}, select(2, generation.deploy_limits(game, request.region)))
    for index = 1, count do
      found[index] = generation.plan(game, request)
    end
    return found
  end)
end

local function of_side(plan, side)
  return list.filter(plan.units, function(unit)
    return unit.side == side
  end)
end

local function start(plan, difficulty)
  return t.start({ scene = "emblem:battle", args = plan, campaign = "emblem:emblem", difficulty = difficulty })
end

t.case("every move type can reach every unit and goal, and all six objectives come up", function()
  local objectives = {}
  for _, region in ipairs({ "act1", "act2", "act3", "post_act" }) do
    for node, count in pairs({ battle = 16, elite = 8, recruit = 4, boss = region == "post_act" and 0 or 4 }) do
      for _, plan in ipairs(plans("lunatic", region, node, count)) do
        t.equal(audit.fault(plan), nil)
        objectives[plan.objective.id:sub(8)] = true
      end
    end
  end
  t.equal(objectives, { rout = true, seize = true, defeat_boss = true, defend = true, survive = true, escape = true })
end)

t.case("the audit notices a unit that is walled in", function()
  local plan = plans("normal", "act1", "battle", 1)[1]
  plan.map.tiles[plan.units[#plan.units].cell] = "emblem:mountain"
  t.contains(audit.fault(plan), "cannot reach")
end)

t.case("maps keep to their act's sizes and terrain, and the road after mixes castle and cave", function()
  for region, wanted in pairs({
    act1 = { { 8, 10, 6, 8 }, "grassland" },
    act2 = { { 10, 12, 8, 8 }, "castle" },
    act3 = { { 10, 12, 8, 10 }, "cave" },
    post_act = { { 12, 14, 10, 12 }, "castle", "cave" },
  }) do
    local size, seen = wanted[1], {}
    for _, plan in ipairs(plans("normal", region, "battle", 20)) do
      local map, palette = plan.map, rl.get("emblem:template", plan.source.template).palette
      t.equal(
        { math.clamp(map.width, size[1], size[2]), math.clamp(map.height, size[3], size[4]) },
        { map.width, map.height }
      )
      local allowed = {}
      for _, tile in pairs(rl.get("emblem:palette", palette).roles) do
        allowed[tile] = true
      end
      for _, tile in ipairs(map.tiles) do
        t.equal(allowed[tile], true, tile)
      end
      seen[palette:sub(8)] = true
    end
    t.equal(seen, list.to_set({ wanted[2], wanted[3] }), region)
  end
end)

t.case("harder modes add 1 and 2 enemies to a battle", function()
  for bonus, difficulty in ipairs({ "normal", "hard", "lunatic" }) do
    t.equal(#of_side(plans(difficulty, "act1", "battle", 1, { row = 0 })[1], "enemy"), 4 + bonus - 1)
  end
end)

t.case("fog grows likelier by act and by mode, and never falls on a boss", function()
  for difficulty, bonus in pairs({ normal = 0, hard = 15, lunatic = 25 }) do
    support.with_game(difficulty, function(game)
      for region, chance in pairs({ act1 = 10, act2 = 20, act3 = 35, post_act = 25 }) do
        t.equal(generation.fog_chance(game, "emblem:" .. region), chance + bonus)
      end
    end)
  end
  t.equal(generation.capped_fog(80, 25), 90)
  local function foggy(node, count)
    return #list.filter(plans("lunatic", "act3", node, count), function(plan)
      return plan.fog
    end)
  end
  t.equal({ math.abs(foggy("battle", 100) - 60) < 15, foggy("boss", 10) }, { true, 0 })
end)

t.case("waves come every 3 turns, the first sooner in harder modes, and do not act on arrival", function()
  for difficulty, expected in pairs({ normal = { 3, 6 }, hard = { 2, 5 }, lunatic = { 1, 4 } }) do
    local plan = plans(difficulty, "act1", "battle", 1, { mission = "emblem:survive" })[1]
    plan.units, plan.fog = of_side(plan, "player"), nil
    local run, turns = start(plan, "emblem:" .. difficulty), {}
    for turn = 1, expected[2] do
      local events = run:submit({ type = "end_turn" })
      if #t.events(events, "emblem:arrived") > 0 then turns[#turns + 1] = turn end
      t.equal(#t.events(events, "emblem:moved"), 0)
      run:arrange(function(_, data)
        data.units = of_side(data, "player")
      end)
    end
    t.equal(turns, expected, difficulty)
  end
end)

t.case("a seize map has a boss on its throne, and a recruit node a bystander", function()
  local plan = plans("normal", "act2", "elite", 1, { mission = "emblem:seize" })[1]
  t.equal(plan.map.tiles[list.find(plan.units, units.is_boss).cell], "emblem:castle_throne")
  t.equal(#of_side(plans("normal", "act2", "recruit", 1)[1], "neutral"), 1)
end)

t.case("a bonus raises both deploy limits", function()
  support.with_game("hard", function(game)
    t.equal({ generation.deploy_limits(game, "emblem:act1") }, { 3, 4 })
    t.equal({ generation.deploy_limits(game, "emblem:act3", 1) }, { 6, 7 })
  end)
end)

t.case("the random bot ends a battle of each mission", function()
  for _, mission in ipairs({ "rescue", "seize", "hunt", "defend", "survive", "escape" }) do
    local plan = plans("lunatic", "act2", "battle", 1, { mission = "emblem:" .. mission, rewinds = 1 })[1]
    plan.ends_run = true
    local run = start(plan, "emblem:lunatic")
    run:screen()
    run:play("random", 3000)
    t.equal(run.game:outcome() ~= nil, true, mission)
  end
end)
