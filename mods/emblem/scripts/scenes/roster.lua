-- The roster between battles: inspect, equip, trade, use items and dismiss.
local baggage = require("emblem.lib.run.baggage")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local rl = require("riftloom")
local screen = require("emblem.lib.run.screen.roster")
local state = require("emblem.lib.run.state")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

---@param game Game
---@param holder integer
---@param bag string
---@param slot integer
---@return Carried?
local function carried_at(game, holder, bag, slot)
  local owner = state.holder(game, holder)
  return owner and inventory.KINDS[bag] and owner[bag][slot]
end

---Lists a command for each thing in these bags and each holder that it could be meant for.
---@param bags Bag[]
---@param make fun(from: integer, bag: Bag, slot: integer, to: integer): Command
---@return fun(game: Game): Command[]
local function for_goods(bags, make)
  return function(game)
    local found, holders = {}, state.holders(game)
    for _, from in ipairs(holders) do
      for _, bag in ipairs(bags) do
        for slot = 1, #from[bag] do
          for _, to in ipairs(holders) do
            found[#found + 1] = make(from.id, bag, slot, to.id)
          end
        end
      end
    end
    return found
  end
end

---@type table<string, CommandRule>
local commands = {}

commands.equip = {
  fields = { unit = "integer", slot = "integer" },
  list = function(game)
    local found = {}
    for _, unit in ipairs(state.of(game).roster) do
      for slot = 1, #unit.weapons do
        found[#found + 1] = { type = "equip", unit = unit.id, slot = slot }
      end
    end
    return found
  end,
  check = function(game, _, command)
    local unit = state.unit(game, command.unit)
    local weapon = unit and weapons.at(unit, command.slot)
    if not (unit and weapon) then return "emblem:no_such_item" end
    if weapon.staff or not weapons.can_wield(unit, weapon) then return "emblem:cannot_wield" end
    return unit.equipped == command.slot and "emblem:already_equipped" or nil
  end,
  apply = function(game, _, command)
    inventory.equip(assert(state.unit(game, command.unit)), command.slot)
  end,
}

commands.give = {
  fields = { from = "integer", bag = "string", slot = "integer", to = "integer", for_slot = "integer?" },
  list = for_goods(inventory.BAGS, function(from, bag, slot, to)
    return { type = "give", from = from, bag = bag, slot = slot, to = to }
  end),
  check = function(game, _, command)
    local carried, to = carried_at(game, command.from, command.bag, command.slot), state.holder(game, command.to)
    if not carried then return "emblem:no_such_item" end
    if not to or command.to == command.from then return "emblem:no_such_target" end
    if not command.for_slot then return baggage.check_put(to, carried.id) end
    return not to[command.bag][command.for_slot] and "emblem:no_such_item" or nil
  end,
  apply = function(game, _, command)
    local from, to = assert(state.holder(game, command.from)), assert(state.holder(game, command.to))
    local given = baggage.take(from, command.bag, command.slot)
    if command.for_slot then baggage.put(game, from, baggage.take(to, command.bag, command.for_slot)) end
    baggage.put(game, to, given)
  end,
}

commands.use = {
  fields = { from = "integer", slot = "integer", unit = "integer" },
  list = for_goods({ "items" }, function(from, _, slot, to)
    return { type = "use", from = from, slot = slot, unit = to }
  end),
  check = function(game, _, command)
    local carried, unit = carried_at(game, command.from, "items", command.slot), state.unit(game, command.unit)
    if not carried then return "emblem:no_such_item" end
    if not unit then return "emblem:not_your_unit" end
    return inventory.check_use(unit, carried.id)
  end,
  apply = function(game, _, command)
    local holder = assert(state.holder(game, command.from))
    local carried = holder.items[command.slot]
    carried.spent = (carried.spent or 0) + 1
    if carried.spent >= inventory.record(carried.id).uses then table.remove(holder.items, command.slot) end
    inventory.use(assert(state.unit(game, command.unit)), carried.id)
  end,
}

commands.dismiss = {
  fields = { unit = "integer" },
  list = function(game)
    return list.map(state.of(game).roster, function(unit)
      return { type = "dismiss", unit = unit.id }
    end)
  end,
  check = function(game, _, command)
    local unit = state.unit(game, command.unit)
    if not unit then return "emblem:not_your_unit" end
    return units.class(unit).lord and "emblem:run.lords_stay" or nil
  end,
  apply = function(game, _, command)
    local run, unit = state.of(game), assert(state.unit(game, command.unit))
    list.remove(run.roster, unit)
    for _, bag in ipairs(inventory.BAGS) do
      list.extend(run.convoy[bag], unit[bag])
    end
  end,
}

commands.close = {
  apply = function(game)
    game:pop({})
  end,
}

return rl.scenes:define({
  commands = commands,
  view = function(game, _, ui)
    return screen.draw(game, ui)
  end,
  input = function(_, _, ui, action)
    return screen.input(ui, action)
  end,
})
