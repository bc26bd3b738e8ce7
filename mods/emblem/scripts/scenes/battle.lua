--!optimize 2
-- The battle scene. It starts from a `BattlePlan`.
local actions = require("emblem.lib.actions")
local encounters = require("emblem.lib.encounters")
local formation = require("emblem.lib.formation")
local hooks = require("emblem.lib.hooks")
local input = require("emblem.lib.screen.input")
local interface = require("core.lib.battle")
local mind = require("core.lib.mind")
local offers = require("emblem.lib.offers")
local open = require("emblem.lib.battle").open
local phases = require("emblem.lib.phases")
local results = require("emblem.lib.results")
local rewind = require("emblem.lib.rewind")
local rl = require("riftloom")
local screen = require("emblem.lib.screen.layout")
local tactics = require("emblem.lib.tactics")
local turns = require("core.lib.turns")
local units = require("emblem.lib.units")

---@param data BattleData
---@return Refusal?
local function check_order(data)
  return data.outcome and "emblem:battle_over" or data.offer and "emblem:answer_first" or nil
end

---@param data BattleData
local function before_order(data)
  if data.starts or data.level_ups then
    data.starts, data.level_ups = nil, nil
  end
  rewind.remember(data)
end

---@param game Game
---@param data BattleData
local function refit(game, data)
  local battle = open(game, data)
  for _, group in ipairs({ data.units, data.escaped }) do
    for _, unit in ipairs(group) do
      units.refit(unit)
    end
  end
  hooks.refitted:fire(battle)
  mind.refit(battle)
end

---@param battle EmblemBattle
local function after_command(battle)
  phases.judge(battle)
  if battle.data.outcome then return end
  if mind.advance_phases(battle) then phases.judge(battle) end
  local all = battle.data.units
  for index = 1, #all do
    local unit = all[index]
    if unit.side == "player" and not (unit.acted and unit.moved) and not units.is_done(unit) then return end
  end
  turns.finish(battle)
end

---@param type string
---@return CommandRule
local function unit_command(type)
  local fields = table.clone(actions.of_type(type).fields or {})
  fields.unit = "integer"
  return {
    fields = fields,
    list = function(game, data)
      local battle, found = open(game, data), {}
      for _, unit in ipairs(check_order(data) and {} or battle:side("player")) do
        actions.candidates(battle, unit, type, found)
      end
      return found
    end,
    check = function(game, data, command)
      if data.outcome or data.offer then return check_order(data) end
      local battle = open(game, data)
      local unit = battle:unit(command.unit)
      if not unit or unit.side ~= "player" then return "emblem:not_your_unit" end
      return actions.check(battle, unit, command)
    end,
    apply = function(game, data, command)
      local battle = open(game, data)
      before_order(data)
      actions.apply(battle, battle:unit(command.unit) --[[@as Unit]], command)
      after_command(battle)
    end,
  }
end

---@type table<string, CommandRule>
local commands = {
  end_turn = {
    check = function(_, data)
      return check_order(data)
    end,
    apply = function(game, data)
      before_order(data)
      turns.finish(open(game, data))
    end,
  },
  -- Some battles can be neither won nor lost, as when an unarmed leader is too tough to hurt.
  concede = {
    check = function(game, data)
      return check_order(data) or (not tactics.is_deadlock(open(game, data)) and "emblem:no_deadlock" or nil)
    end,
    apply = function(game, data)
      data.conceded = true
      phases.judge(open(game, data))
    end,
  },
  place = {
    fields = { unit = "integer", to = "integer" },
    list = function(game, data)
      return formation.candidates(open(game, data))
    end,
    check = function(game, data, command)
      return formation.check(open(game, data), command.unit, command.to)
    end,
    apply = function(game, data, command)
      formation.place(open(game, data), command.unit, command.to)
    end,
  },
  answer = {
    fields = { accept = "boolean" },
    list = function()
      return { { type = "answer", accept = true }, { type = "answer", accept = false } }
    end,
    check = function(_, data)
      return data.outcome and "emblem:battle_over" or not data.offer and "emblem:no_offer" or nil
    end,
    apply = function(game, data, command)
      local battle = open(game, data)
      before_order(data)
      offers.answer(battle, command.accept)
      if not data.offer then after_command(battle) end
    end,
  },
  rewind = {
    check = function(_, data)
      return data.offer and not data.outcome and "emblem:answer_first" or rewind.check(data)
    end,
    apply = function(game, data)
      rewind.restore(data)
      game:emit({ type = "emblem:rewound", turn = data.turns.number })
      game:trace({ type = "core:taken_back", turn = data.turns.number })
      refit(game, data)
    end,
  },
  leave = {
    check = function(_, data)
      return not data.outcome and "emblem:battle_not_over" or nil
    end,
    apply = function(game, data)
      if data.ends_run then return game:finish(data.outcome) end
      game:pop(results.of(open(game, data)))
    end,
  },
}
for _, type in ipairs(actions.types()) do
  commands[type] = unit_command(type)
end

return interface.scene(open, {
  commands = commands,

  start = function(game, data, plan)
    for field, value in pairs(plan) do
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
    game:emit({ type = "emblem:battle_began" })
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
    refit(game, data)
    encounters.notice_edits(game, data)
  end,

  view = screen.draw,
  input = input.handle,
})
