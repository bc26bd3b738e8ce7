local list = require("core.lib.list")
local mind = require("core.lib.mind")
local open = require("duel.lib.battle")
local rl = require("riftloom")
local turns = require("core.lib.turns")
local widgets = require("core.lib.widgets")

local function hero_command(fields, candidates)
  return {
    fields = fields,
    list = candidates and function(game, data)
      return candidates(open(game, data), data.fighters[1])
    end,
    check = function(game, data, command)
      return open(game, data):check(data.fighters[1], command)
    end,
    apply = function(game, data, command)
      local battle = open(game, data)
      battle:apply(data.fighters[1], command)
      mind.advance_phases(battle)
      turns.finish(battle)
    end,
  }
end

local function with_battle(act)
  return function(game, data)
    return act(open(game, data))
  end
end

rl.campaigns:define({
  id = "duel:duel",
  start = function(game)
    game:push("duel:fight", { { "duel:warden", 19 } })
  end,
})

return rl.scenes:define({
  start = function(game, data, foes)
    data.fighters, data.spawned = {}, 0
    local battle = open(game, data)
    battle:spawn("duel:hero", 18, "hero")
    for _, foe in ipairs(foes) do
      battle:spawn(foe[1], foe[2], "beasts")
    end
    turns.begin(battle, { "hero", "beasts" })
  end,
  commands = {
    wait = hero_command(),
    step = hero_command({ to = "integer" }, function(battle, hero)
      return list.map(battle:reachable(hero), function(cell)
        return battle:move_command(hero, cell)
      end)
    end),
    bite = hero_command({ target = "integer" }, function(battle, hero)
      return list.map(battle:attacks(hero), function(attack)
        return attack.command
      end)
    end),
  },
  pending = with_battle(turns.pending),
  step = with_battle(turns.step),
  skip = with_battle(turns.skip),
  refit = with_battle(function(battle)
    for _, who in ipairs(battle:fighters()) do
      local _, max = battle:health(who)
      who.hp, who.max = math.ceil(who.hp * max / who.max), max
    end
    mind.refit(battle)
  end),
  view = with_battle(function(battle)
    local lines = list.map(battle:fighters(), function(who)
      return widgets.text(rl.text("duel:line", { name = rl.text(battle:name(who)), hp = who.hp, max = who.max }))
    end)
    table.insert(lines, { type = "button", text = rl.text("duel:wait"), keys = { "w" }, command = { type = "wait" } })
    return widgets.column({ children = lines })
  end),
})
