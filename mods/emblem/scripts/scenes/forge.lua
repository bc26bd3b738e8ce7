-- A forge. It takes `{party, steps}`: how many improvements this visit allows.
local forging = require("emblem.lib.forging")
local frame = require("core.lib.screen.frame")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local looks = require("emblem.lib.run.screen.looks")
local open_party = require("emblem.lib.run.party").open
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local state = require("emblem.lib.run.state")
local w = require("core.lib.widgets")
local weapons = require("emblem.lib.weapons")
local words = require("emblem.lib.screen.words")

---@param game Game
---@return {unit: Unit, slot: integer}[]
local function forgeable(game)
  local found = {}
  for _, unit in ipairs(state.of(game).roster) do
    for slot, carried in ipairs(unit.weapons) do
      if not inventory.record(carried.id).staff then found[#found + 1] = { unit = unit, slot = slot } end
    end
  end
  return found
end

---@param game Game
---@param unit Unit
---@param slot integer
---@param figure string
---@return Widget
local function step_card(game, unit, slot, figure)
  local carried, terms = unit.weapons[slot], rules.forge.figures[figure]
  local now, cost = weapons.of(carried)[figure], forging.cost(carried, figure)
  local is_spent = forging.check(carried, figure) ~= nil
  local values =
    { now = now, later = now + terms.step, costs = table.concat(terms.costs, ", "), most = rules.forge.most_steps }
  return frame.guarded(
    game,
    w.card({
      id = string.format("forge_%d_%d_%s", unit.id, slot, figure),
      width = 140,
      padding = 6,
      gap = 0,
      tooltip = rl.text("emblem:run.forge_about_" .. figure) .. "\n" .. rl.text("emblem:run.forge_costs", values),
      command = { type = "forge", unit = unit.id, slot = slot, figure = figure },
      w.figure(rl.text("emblem:run.forge_" .. figure), is_spent and now or rl.text("emblem:run.forge_step", values)),
      w.row({
        justify = "end",
        gap = 4,
        not is_spent and w.icon("emblem:icons/gold", 16),
        w.small(is_spent and rl.text("emblem:home.complete") or tostring(cost), "accent"),
      }),
    })
  )
end

---@param game Game
---@param unit Unit
---@param slot integer
---@return Widget
local function weapon_row(game, unit, slot)
  local carried, owner = unit.weapons[slot], looks.glance(unit)
  local steps = list.map(forging.FIGURES, function(figure)
    return step_card(game, unit, slot, figure)
  end)
  return w.row({
    style = "inset",
    padding = 5,
    w.icon(owner.sprite, 48, owner.team),
    w.row({
      grow = 1,
      tooltip = words.describe(carried, unit),
      w.icon(inventory.icon(carried.id), 32),
      w.column({ grow = 1, gap = 0, w.text(words.name(carried)), w.small(owner.name) }),
    }),
    w.row({ gap = 4, children = steps }),
  })
end

return rl.scenes:define({
  start = function(_, data, args)
    data.party, data.steps = args.party, args.steps
  end,

  commands = {
    open = frame.open_command,
    forge = {
      fields = { unit = "integer", slot = "integer", figure = "string" },
      list = function(game)
        local found = {}
        for _, weapon in ipairs(forgeable(game)) do
          for _, figure in ipairs(forging.FIGURES) do
            found[#found + 1] = { type = "forge", unit = weapon.unit.id, slot = weapon.slot, figure = figure }
          end
        end
        return found
      end,
      check = function(game, data, command)
        local unit = state.unit(game, command.unit)
        local carried = unit and unit.weapons[command.slot]
        if not carried then return "emblem:no_such_item" end
        local refusal = data.steps == 0 and "core:limit_reached" or forging.check(carried, command.figure)
        if refusal then return refusal end
        return open_party(game):check_price(assert(forging.cost(carried, command.figure)))
      end,
      apply = function(game, data, command)
        local carried = assert(state.unit(game, command.unit)).weapons[command.slot]
        open_party(game):add_gold(-forging.cost(carried, command.figure))
        forging.improve(carried, command.figure)
        data.steps = data.steps - 1
        game:emit({ type = "emblem:forged", weapon = carried.id })
      end,
    },
    leave = {
      apply = function(game)
        game:pop({})
      end,
    },
  },

  view = function(game, data)
    local rows = list.map(forgeable(game), function(weapon)
      return weapon_row(game, weapon.unit, weapon.slot)
    end)
    return frame.page(open_party(game), {
      title = rl.text("emblem:node.forge"),
      screens = true,
      body = w.row({
        align = "stretch",
        w.panel({
          width = 250,
          w.row({ justify = "center", w.icon("emblem:portraits/smith", 190) }),
          w.text(rl.text("emblem:node.forge_greeting"), "muted"),
          w.heading(rl.text("emblem:run.steps_left", { count = data.steps })),
          { type = "spacer" },
          frame.leave_button(),
        }),
        w.panel({ grow = 1, w.column({ id = "weapons", scroll = true, gap = 5, children = rows }) }),
      }),
    })
  end,
})
