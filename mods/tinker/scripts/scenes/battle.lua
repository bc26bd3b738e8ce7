-- The battle scene. It knows nothing of a run, so any game can push it.
local deployment = require("tinker.lib.battle.deployment")
local field = require("tinker.lib.battle.field")
local forces = require("tinker.lib.forces")
local input = require("tinker.lib.screen.input")
local interface = require("core.lib.battle")
local list = require("core.lib.list")
local maps = require("tinker.lib.maps")
local mind = require("core.lib.mind")
local open = require("tinker.lib.battle").open
local powers = require("tinker.lib.battle.powers")
local rl = require("riftloom")
local screen = require("tinker.lib.screen.layout")
local spells = require("tinker.lib.battle.spells")
local squads = require("tinker.lib.squads")
local turns = require("core.lib.turns")
local units = require("tinker.lib.units")

---@class TinkerBattleArgs
---@field force Force From `forces.roll`.
---@field squads Squad[] From `squads.create`, with ids from 1 up.
---@field spells? string[]
---@field mana? integer
---@field max_mana? integer
---@field map? Battlefield By default, one is made for the force's biome.

---@class TinkerBattleResult
---@field outcome "victory"|"defeat"
---@field rounds integer
---@field mana integer
---@field squads {id: integer, units: SquadUnit[], fallen: SquadUnit[]}[] Those that were deployed.
---@field kills integer
---@field damage integer
---@field casts table<string, integer>

---@class BattleRule
---@field fields? table<string, FieldType>
---@field list? fun(battle: TinkerBattle, found: Command[]): Command[]
---@field check? fun(battle: TinkerBattle, command: any): Refusal?
---@field apply fun(battle: TinkerBattle, command: any)

---@param stage "deploying"|"fighting"|"over"
---@param rule BattleRule
---@return CommandRule
local function during(stage, rule)
  local function is_now(data)
    return stage == (data.outcome and "over" or data.turns and "fighting" or "deploying")
  end
  return {
    fields = rule.fields,
    list = rule.list and function(game, data)
      return is_now(data) and rule.list(open(game, data), {}) or {}
    end,
    check = function(game, data, command)
      if not is_now(data) then return "tinker:not_now" end
      return rule.check and rule.check(open(game, data), command)
    end,
    apply = function(game, data, command)
      local battle = open(game, data)
      rule.apply(battle, command)
      if stage == "fighting" then battle:judge() end
    end,
  }
end

---@param battle TinkerBattle
---@param id integer
---@return Squad?
local function mine(battle, id)
  local squad = battle:squad(id)
  return squad and squad.side == "player" and squad or nil
end

---@param members SquadUnit[]
---@return SquadUnit[]
local function stand_down(members)
  return list.map(rl.copy(members), function(unit)
    unit.stats = nil
    return unit
  end)
end

local commands = {}

commands.deploy = during("deploying", {
  fields = { squad = "integer", cell = "integer" },
  list = function(battle, found)
    for _, squad in ipairs(list.extend(battle:side("player"), battle.data.benched)) do
      for _, cell in ipairs(battle.data.map.zone) do
        found[#found + 1] = { type = "deploy", squad = squad.id, cell = cell }
      end
    end
    return found
  end,
  check = deployment.check_place,
  apply = deployment.place,
})

commands.withdraw = during("deploying", {
  fields = { squad = "integer" },
  list = function(battle)
    return list.map(battle:side("player"), function(squad)
      return { type = "withdraw", squad = squad.id }
    end)
  end,
  check = function(battle, command)
    return not mine(battle, command.squad) and "tinker:not_your_squad" or nil
  end,
  apply = function(battle, command)
    deployment.withdraw(battle, battle:squad(command.squad) --[[@as Squad]])
  end,
})

commands.begin = during("deploying", {
  check = function(battle)
    return #battle:side("player") == 0 and "tinker:nobody_deployed" or nil
  end,
  apply = deployment.finish,
})

commands.move = during("fighting", {
  fields = { squad = "integer", to = "integer" },
  list = function(battle, found)
    for _, squad in ipairs(battle:side("player")) do
      for index, cell in ipairs(battle:reachable(squad)) do
        if index > 1 then found[#found + 1] = battle:move_command(squad, cell) end
      end
    end
    return found
  end,
  check = function(battle, command)
    local squad = mine(battle, command.squad)
    if not squad then return "tinker:not_your_squad" end
    return battle:check(squad, command)
  end,
  apply = function(battle, command)
    battle.game:count("player_actions")
    battle:apply(battle:squad(command.squad) --[[@as Squad]], command)
  end,
})

-- With `from`, the squad walks there first.
commands.attack = during("fighting", {
  fields = { squad = "integer", target = "integer", from = "integer?" },
  list = function(battle, found)
    for _, squad in ipairs(battle:side("player")) do
      for _, foe in ipairs(squad.attacked and {} or battle:foes_within(squad, squad.range)) do
        found[#found + 1] = { type = "attack", squad = squad.id, target = foe.id }
      end
    end
    return found
  end,
  check = function(battle, command)
    local squad = mine(battle, command.squad)
    if not squad then return "tinker:not_your_squad" end
    if command.from and not field.path(battle, squad, command.from) then return "tinker:out_of_reach" end
    return battle:check(squad, command)
  end,
  apply = function(battle, command)
    local squad = battle:squad(command.squad) --[[@as Squad]]
    battle.game:count("player_actions")
    if command.from then battle:apply(squad, battle:move_command(squad, command.from)) end
    battle:apply(squad, command)
  end,
})

-- The list has only the casts that start on a squad; `check` allows any tile.
commands.cast = during("fighting", {
  fields = { spell = "string", cell = "integer", facing = "integer?" },
  list = function(battle, found)
    for _, id in ipairs(battle.data.spells) do
      for _, squad in ipairs(spells.check_ready(battle, id) and {} or battle.data.squads) do
        found[#found + 1] = { type = "cast", spell = id, cell = squad.cell }
      end
    end
    return found
  end,
  check = spells.check,
  apply = function(battle, command)
    battle.game:count("player_actions")
    spells.cast(battle, command)
  end,
})

commands.invoke = during("fighting", {
  fields = { artifact = "string", target = "integer?" },
  list = function(battle, found)
    for _, held in ipairs(powers.held(battle)) do
      found[#found + 1] = { type = "invoke", artifact = held.artifact }
      for _, squad in ipairs(battle.data.squads) do
        found[#found + 1] = { type = "invoke", artifact = held.artifact, target = squad.id }
      end
    end
    return found
  end,
  check = powers.check,
  apply = powers.apply,
})

commands.end_turn = during("fighting", { apply = turns.finish })

commands.leave = during("over", {
  apply = function(battle)
    local data = battle.data
    local result = rl.copy(data.tally) --[[@as table]]
    result.outcome, result.rounds, result.mana = data.outcome, battle:turn(), data.mana
    result.squads = list.map(list.extend(battle:side("player"), data.lost), function(squad)
      return { id = squad.id, units = stand_down(squad.units), fallen = stand_down(squad.fallen) }
    end)
    battle.game:pop(result)
  end,
})

return interface.scene(open, {
  commands = commands,

  ---@param args TinkerBattleArgs
  start = function(game, data, args)
    data.force, data.spells, data.mana = args.force, args.spells or {}, args.mana or 0
    data.max_mana, data.casts, data.next_id = args.max_mana or data.mana, 0, 1
    data.map = args.map
      or maps.generate(game:dice("tinker:map"), data.force.biome, forces.condition(data.force, "narrow"))
    data.squads, data.benched, data.lost, data.spent = {}, {}, {}, {}
    data.tally = { kills = 0, damage = 0, casts = {} }
    deployment.array(open(game, data), args.squads)
  end,

  pending = function(game, data)
    return data.turns ~= nil and (data.story ~= nil or turns.pending(open(game, data)))
  end,

  step = function(game, data)
    local battle, story = open(game, data), data.story
    data.story = nil
    if story then return game:push("core:story", { stories = { story } }) end
    turns.step(battle)
    battle:judge()
  end,

  skip = function(game, data)
    data.story = nil
    turns.skip(open(game, data))
  end,

  refit = function(game, data)
    for _, squad in ipairs(list.extend(table.clone(data.squads), data.benched)) do
      for _, unit in ipairs(squad.units) do
        units.refit(unit)
      end
      squads.derive(squad)
    end
    forces.notice_edits(game, data.force)
    if data.turns then mind.refit(open(game, data)) end
  end,

  view = screen.draw,
  input = input.handle,
})
