local state = require("emblem.lib.run.state")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local function at_map(seed)
  local run = t.start({ campaign = "emblem:emblem", seed = seed })
  run:play("emblem:skilled", 20, function(game)
    return game:scene() == "core:map"
  end)
  return run, state.of(run.game)
end

local function play_back_to_map(run)
  run:play("emblem:skilled", 60, function(game)
    return game:scene() == "core:map"
  end)
end

local function carries(unit, id)
  for _, carried in ipairs(unit.weapons) do
    if carried.id == id then return true end
  end
  return false
end

t.case("the bot plays a whole run to its end by legal commands", function()
  local run = t.start({ campaign = "emblem:emblem", seed = 1, options = { upgrades = "all" } })
  run:play("emblem:skilled", 5000)
  t.equal(run.game:outcome() ~= nil, true)
  t.equal(state.of(run.game).tally.battles > 5, true)
end)

t.case("the bot takes the better reward, for the unit who can use it", function()
  local run, party = at_map(1)
  run:arrange(function(game)
    local rewards = { { type = "core:gold", amount = 50 }, { type = "emblem:goods", id = "emblem:silver_light" } }
    game:push("core:choice", { party = "emblem:party", title = "Loot", rewards = rewards })
  end)
  play_back_to_map(run)
  t.equal(carries(party.roster[2], "emblem:silver_light"), true)
end)

t.case("the bot buys what helps and leaves what nobody can wield", function()
  local run, party = at_map(1)
  run:arrange(function(game)
    party.gold, party.roster[1].weapons = 5000, { { id = "emblem:iron_sword" } }
    local offers = {
      { reward = { type = "emblem:goods", id = "emblem:silver_axe" }, price = 1000 },
      { reward = { type = "emblem:goods", id = "emblem:silver_sword" }, price = 1000 },
    }
    game:push("core:shop", { party = "emblem:party", title = "Shop", offers = offers })
  end)
  play_back_to_map(run)
  t.equal({ party.gold, carries(party.roster[1], "emblem:silver_sword") }, { 4000, true })
end)

t.case("the bot promotes with a seal from the convoy before it travels", function()
  local run, party = at_map(1)
  local class = units.class(party.roster[1]).id
  run:arrange(function()
    party.roster[1].level, party.convoy.items = 12, { { id = "emblem:master_seal" } }
  end)
  run:play("emblem:skilled", 2)
  t.equal(units.class(party.roster[1]).promoted_from, class)
end)

t.case("the bot finds its way out of a scene that it has no plan for", function()
  local run = at_map(1)
  run:arrange(function(game)
    game:push("core:story", { party = "emblem:party", stories = { require("riftloom").list("core:story")[1].id } })
  end)
  play_back_to_map(run)
  t.equal((run.game:scene()), "core:map")
end)
