-- Who goes into a battle that has no room for everyone. It takes `{party, least, most}`, and ends with `{chosen}`.
local frame = require("core.lib.screen.frame")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local looks = require("emblem.lib.run.screen.looks")
local open_party = require("emblem.lib.run.party").open
local recruits = require("emblem.lib.recruits")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local unit_card = require("emblem.lib.screen.unit_card")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")

---@class DeploymentData
---@field party string
---@field least integer
---@field most integer
---@field chosen integer[]

---The leader, then those who went last time, then lords, then the most senior.
---@param game Game
---@param most integer
---@return integer[]
local function suggestion(game, most)
  local run = state.of(game)
  local left, chosen = table.clone(run.roster), {}
  while #chosen < most and #left > 0 do
    local best = assert(list.best(left, function(unit)
      if units.is_leader(unit) then return math.huge end
      local standing = (list.contains(run.deployed, unit.id) and 2 or 0) + (units.class(unit).lord and 1 or 0)
      return standing * 1000 + recruits.seniority(unit)
    end))
    list.remove(left, best)
    chosen[#chosen + 1] = best.id
  end
  return chosen
end

---@param game Game
---@param data DeploymentData
---@param unit Unit
---@return Widget
local function unit_tile(game, data, unit)
  local look, is_chosen = looks.glance(unit), list.contains(data.chosen, unit.id)
  local command, icon = { type = "toggle", unit = unit.id }, w.icon(look.sprite, 76, look.team)
  local refusal = game:check(command)
  icon.faded = not is_chosen
  local arms = list.map(unit.weapons, function(carried)
    return w.icon(inventory.icon(carried.id), 20)
  end)
  return w.row({
    id = "unit_" .. unit.id,
    style = is_chosen and "card" or "inset",
    width = 286,
    padding = 8,
    selected = is_chosen,
    tooltip = refusal and rl.text(refusal),
    hover = { unit = unit.id },
    command = not refusal and command,
    action = refusal and { unit = unit.id },
    icon,
    w.column({
      grow = 1,
      gap = 2,
      w.heading(look.name, not is_chosen and "muted" or nil),
      w.small(look.detail),
      { type = "bar", value = unit.hp, max = unit.max_hp, color = w.health_color(unit.hp, unit.max_hp), height = 6 },
      w.row({
        gap = 3,
        w.row({ grow = 1, gap = 0, children = arms }),
        is_chosen and w.icon("emblem:icons/check", 14),
        w.small(rl.text(is_chosen and "emblem:run.deployed" or "emblem:run.benched"), is_chosen and "good" or nil),
      }),
    }),
  })
end

return rl.scenes:define({
  start = function(game, data, args)
    data.party, data.least, data.most, data.chosen = args.party, args.least, args.most, suggestion(game, args.most)
  end,

  commands = {
    open = frame.open_command,
    toggle = {
      fields = { unit = "integer" },
      list = function(game)
        return list.map(state.of(game).roster, function(unit)
          return { type = "toggle", unit = unit.id }
        end)
      end,
      check = function(game, data, command)
        local unit = state.unit(game, command.unit)
        if not unit then return "emblem:not_your_unit" end
        if units.is_leader(unit) then return "emblem:run.leader_goes" end
        return #data.chosen >= data.most and not list.contains(data.chosen, unit.id) and "emblem:run.field_full" or nil
      end,
      apply = function(_, data, command)
        if not list.remove(data.chosen, command.unit) then table.insert(data.chosen, command.unit) end
      end,
    },
    march = {
      check = function(game, data)
        local least = math.min(data.least, #state.of(game).roster)
        if #data.chosen < least then return "emblem:run.too_few", { count = least } end
        return nil
      end,
      apply = function(game, data)
        state.of(game).deployed = rl.copy(data.chosen)
        game:pop({ chosen = rl.copy(data.chosen) })
      end,
    },
  },

  -- A unit may have been dismissed on the roster screen.
  resume = function(game, data)
    data.chosen = list.filter(data.chosen, function(id)
      return state.unit(game, id)
    end)
  end,

  view = function(game, data, ui)
    local roster = state.of(game).roster
    local tiles = list.map(roster, function(unit)
      return unit_tile(game, data, unit)
    end)
    local shown = state.unit(game, ui.unit or 0) or roster[1]
    local march = {
      type = "button",
      id = "march",
      style = "primary",
      text = rl.text("emblem:run.march"),
      keys = { "emblem:march" },
    }
    march.command = { type = "march" }
    return frame.page(open_party(game), {
      title = rl.text("emblem:run.deployment"),
      screens = true,
      body = w.row({
        align = "stretch",
        w.column({
          grow = 1,
          w.panel({
            w.row({
              justify = "between",
              w.heading(rl.text("emblem:run.chosen", { count = #data.chosen, most = data.most })),
              w.small(rl.text("emblem:run.deployment_text")),
            }),
          }),
          w.column({
            id = "units",
            scroll = true,
            w.row({ wrap = true, gap = 10, align = "stretch", children = tiles }),
          }),
        }),
        w.panel({
          width = 350,
          w.column({ id = "sheet", scroll = true, unit_card.sheet(shown), looks.growth_chart(shown) }),
          { type = "spacer" },
          frame.guarded(game, march),
        }),
      }),
    })
  end,

  input = function(_, _, ui, action)
    ui.unit = action.unit
  end,
})
