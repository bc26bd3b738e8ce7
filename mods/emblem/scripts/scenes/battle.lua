-- The battle scene. It starts from a `BattlePlan`.
local actions = require("emblem.lib.actions")
local encounters = require("emblem.lib.encounters")
local hooks = require("emblem.lib.hooks")
local input = require("emblem.lib.screen.input")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local open = require("emblem.lib.battle").open
local phases = require("emblem.lib.phases")
local rl = require("riftloom")
local screen = require("emblem.lib.screen.layout")
local tactics = require("emblem.lib.tactics")
local turns = require("core.lib.turns")
local units = require("emblem.lib.units")

---@class BattleResult
---@field outcome "victory"|"defeat"
---@field objective string
---@field turns integer
---@field par? integer
---@field rewinds integer The charges that are left.
---@field survivors Unit[] Of those who were deployed.
---@field recruits Unit[]
---@field fallen Unit[]
---@field kills {level: integer, boss: boolean}[]

---@param battle EmblemBattle
local function after_command(battle)
  phases.judge(battle)
  if battle:is_over() then return end
  mind.advance_phases(battle)
  phases.judge(battle)
  for _, unit in ipairs(battle.data.units) do
    if unit.side == "player" and not units.is_done(unit) then return end
  end
  turns.finish(battle)
end

---@param type string
---@return CommandRule
local function unit_command(type)
  local fields = table.clone(actions.get(type).fields or {})
  fields.unit = "integer"
  return {
    fields = fields,
    list = function(game, data)
      local battle, found = open(game, data), {}
      for _, unit in ipairs(data.outcome and {} or battle:side("player")) do
        actions.candidates(battle, unit, type, found)
      end
      return found
    end,
    check = function(game, data, command)
      if data.outcome then return "emblem:battle_over" end
      local battle = open(game, data)
      local unit = battle:unit(command.unit)
      if not unit or unit.side ~= "player" then return "emblem:not_your_unit" end
      return actions.check(battle, unit, command)
    end,
    apply = function(game, data, command)
      local battle = open(game, data)
      actions.apply(battle, battle:unit(command.unit) --[[@as Unit]], command)
      after_command(battle)
    end,
  }
end

---Drops all that lasts only for a battle.
---@param unit Unit
---@return Unit
local function stand_down(unit)
  local rested = rl.copy(unit)
  units.refresh(rested)
  rested.cell, rested.post, rested.rests, rested.memory, rested.statuses, rested.mind = 0, nil, nil, nil, nil, nil
  rested.side, rested.boon, rested.recruited = "player", nil, nil
  if rested.hp > 0 then units.fit_health(rested) end
  for _, carried in ipairs(rested.weapons) do
    carried.spent = nil
  end
  return rested
end

---@type table<string, CommandRule>
local commands = {
  end_turn = {
    check = function(_, data)
      return data.outcome and "emblem:battle_over"
    end,
    apply = function(game, data)
      turns.finish(open(game, data))
    end,
  },
  leave = {
    check = function(_, data)
      return not data.outcome and "emblem:battle_not_over" or nil
    end,
    apply = function(game, data)
      local battle, survivors, recruits = open(game, data), {}, {}
      for _, unit in ipairs(list.extend(list.extend(battle:side("player"), data.escaped), battle:side("neutral"))) do
        table.insert((unit.recruited or unit.side ~= "player") and recruits or survivors, stand_down(unit))
      end
      game:pop({
        outcome = data.outcome,
        objective = data.objective.id,
        turns = battle:turn(),
        par = data.par,
        rewinds = data.rewinds or 0,
        survivors = survivors,
        recruits = recruits,
        fallen = list.map(data.fallen, stand_down),
        kills = rl.copy(data.kills),
      })
    end,
  },
}
for _, type in ipairs(actions.types()) do
  commands[type] = unit_command(type)
end

return rl.scenes:define({
  commands = commands,

  start = function(game, data, plan)
    for field, value in pairs(rl.copy(plan)) do
      data[field] = value
    end
    data.fallen, data.escaped, data.kills, data.stores, data.progress = {}, {}, {}, data.stores or {}, { turn = 0 }
    for _, unit in ipairs(data.units) do
      unit.post = unit.cell
      if data.boon and unit.side == "player" then
        unit.boon = rl.copy(data.boon)
        units.fit_health(unit)
      end
    end
    local battle = open(game, data)
    turns.begin(battle, { "player", "enemy" })
    tactics.note_advance(battle)
  end,

  pending = function(game, data)
    return turns.pending(open(game, data))
  end,

  step = function(game, data)
    local battle = open(game, data)
    turns.step(battle)
    phases.judge(battle)
  end,

  skip = function(game, data)
    turns.skip(open(game, data))
  end,

  refit = function(game, data)
    local battle = open(game, data)
    for _, group in ipairs({ data.units, data.escaped }) do
      for _, unit in ipairs(group) do
        units.refit(unit)
      end
    end
    hooks.refitted:fire(battle)
    mind.refit(battle)
    encounters.notice_edits(game, data)
  end,

  view = function(game, data, ui)
    return screen.draw(open(game, data), ui)
  end,

  input = function(game, data, ui, action)
    return input.handle(open(game, data), ui, action)
  end,
})
