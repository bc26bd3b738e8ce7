-- A forge. It takes `{party, steps}`: how many improvements this visit allows.
local forging = require("emblem.lib.forging")
local frame = require("core.lib.screen.frame")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local looks = require("emblem.lib.run.screen.looks")
local open_party = require("emblem.lib.run.party")
local rl = require("riftloom")
local rules = require("emblem.lib.rules").standard
local state = require("emblem.lib.run.state")
local w = require("core.lib.widgets")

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
---@return Widget
local function weapon_row(game, unit, slot)
  local carried, owner = unit.weapons[slot], looks.unit(unit)
  local buttons = list.map(forging.FIGURES, function(figure)
    local cost = forging.cost(carried, figure)
    return frame.guarded(game, {
      type = "button",
      width = 126,
      text = rl.text("emblem:run.forge_" .. figure, { step = string.format("%+d", rules.forge.figures[figure].step) }),
      detail = cost and tostring(cost),
      command = { type = "forge", unit = unit.id, slot = slot, figure = figure },
    })
  end)
  local look = looks.goods(carried)
  look.name = rl.text("emblem:run.owned_by", { owner = owner.name, thing = look.name })
  look.sprite, look.team, look.tooltip = owner.sprite, owner.team, nil
  return frame.entry(look, { w.row({ gap = 4, children = buttons }) })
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
          width = 230,
          w.row({ justify = "center", w.icon("core:nodes/forge", 130) }),
          w.text(rl.text("emblem:node.forge_greeting"), "muted"),
          w.heading(rl.text("emblem:run.steps_left", { count = data.steps })),
          { type = "spacer" },
          {
            type = "button",
            style = "primary",
            text = rl.text("core:leave"),
            keys = { "l" },
            command = { type = "leave" },
          },
        }),
        w.panel({ grow = 1, w.column({ id = "weapons", scroll = true, gap = 5, children = rows }) }),
      }),
    })
  end,
})
