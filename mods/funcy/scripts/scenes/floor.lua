-- One floor. It starts from a `funcy.FloorPlan`, and ends with a `funcy.FloorResult`.
local activities = require("funcy.lib.activities")
local input = require("funcy.lib.screen.input")
local interface = require("core.lib.battle")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local open = require("funcy.lib.floor").open
local passage = require("funcy.lib.passage")
local progress = require("funcy.lib.progress")
local prompts = require("funcy.lib.prompts")
local roster = require("funcy.lib.roster")
local screen = require("funcy.lib.screen.layout")
local turns = require("core.lib.turns")

---@type table<string, table<string, funcy.Command>[]>
local BY_MODE = {
  map = { require("funcy.lib.commands.field"), (require("funcy.lib.commands.gear")) },
  shop = { (require("funcy.lib.commands.trade")) },
  prompt = {
    {
      choose = {
        fields = { option = "integer" },
        list = function(floor)
          return list.map(floor.data.prompts[1].options, function(_, index)
            return { option = index }
          end)
        end,
        check = function(floor, command)
          return prompts.check(floor, command.option)
        end,
        apply = function(floor, command)
          prompts.answer(floor, command.option)
        end,
      },
    },
  },
}

---@param data funcy.FloorData
---@return "map"|"shop"|"prompt"
local function mode_of(data)
  return data.prompts[1] and "prompt" or data.shop and data.shop.open and "shop" or "map"
end

---@param floor funcy.Floor
local function settle(floor)
  if floor.data.ending then return passage.leave(floor) end
  progress.offer(floor)
end

---@param mode string
---@param rule funcy.Command
---@return CommandRule
local function command_rule(mode, rule)
  return {
    fields = rule.fields,
    list = rule.list and function(game, data)
      return mode_of(data) == mode and rule.list(open(game, data)) or {}
    end,
    check = function(game, data, command)
      if mode_of(data) ~= mode then return "funcy:not_now" end
      if not rule.check then return nil end
      return rule.check(open(game, data), command)
    end,
    apply = function(game, data, command)
      local floor = open(game, data)
      rule.apply(floor, command)
      if not data.ending then mind.advance_phases(floor) end
      settle(floor)
    end,
  }
end

local commands = {}
for mode, groups in pairs(BY_MODE) do
  for _, group in ipairs(groups) do
    for type, rule in pairs(group) do
      commands[type] = command_rule(mode, rule)
    end
  end
end

---As `turns.pending`, without the cost of a handle: it is asked before every step.
---@param data funcy.FloorData
---@return boolean
local function is_heros_move(data)
  return data.turns.current == 1 and data.turns.stage == "acting"
end

return interface.scene(open, {
  commands = commands,
  start = passage.arrive,

  pending = function(_, data)
    return not data.prompts[1] and (data.activity ~= nil or not is_heros_move(data))
  end,

  step = function(game, data)
    local floor = open(game, data)
    if is_heros_move(data) then
      activities.step(floor)
    else
      turns.step(floor)
    end
    if data.activity then data.activity.steps = data.activity.steps + 1 end
    settle(floor)
  end,

  skip = function(game, data)
    data.activity = nil
    if not is_heros_move(data) then turns.skip(open(game, data)) end
  end,

  refit = function(game, data)
    roster.refit(data)
    mind.refit(open(game, data))
  end,

  view = screen.draw,
  input = input.handle,
})
