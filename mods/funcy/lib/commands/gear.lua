-- The hero's commands for what is in the pack.
local combat = require("funcy.lib.combat")
local directions = require("funcy.lib.directions")
local effects = require("funcy.lib.effects")
local ground = require("funcy.lib.ground")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local pack = require("funcy.lib.pack")
local prompts = require("funcy.lib.prompts")

---@param floor funcy.Floor
---@return table[]
local function slots(floor)
  return list.map(floor.hero.pack, function(_, slot)
    return { slot = slot }
  end)
end

---@param floor funcy.Floor
---@return table[]
local function aimed_slots(floor)
  local found = {}
  for _, command in ipairs(slots(floor)) do
    list.extend(found, directions.each(command))
  end
  return found
end

---@param floor funcy.Floor
---@param text string
---@param item funcy.Item
local function say(floor, text, item)
  floor:say(text, { item = items.label(floor.journey, item) })
end

---@type table<string, funcy.Command>
local commands = {}

-- Nothing about an unknown item is checked, since a refusal would tell what it is. If it needs aiming, a prompt asks.
commands.use = {
  fields = { slot = "integer", direction = "string?" },
  list = function(floor)
    return list.extend(slots(floor), aimed_slots(floor))
  end,
  check = function(floor, command)
    local item = floor.hero.pack[command.slot]
    if not item then return "funcy:no_such_item" end
    if not items.category(item).verb then return "funcy:cannot_use" end
    local uses = items.is_known(floor.journey, item) and items.record(item).effects or {}
    if effects.are_aimed(uses) ~= directions.exists(command.direction) then return "funcy:no_such_direction" end
    return effects.check(floor, uses)
  end,
  apply = function(floor, command)
    local item = pack.take(floor.hero, floor.hero.pack[command.slot])
    local record = items.record(item)
    say(floor, "funcy:log_used", item)
    items.identify(floor, item)
    if effects.are_aimed(record.effects) and not directions.exists(command.direction) then
      prompts.ask_direction(floor, record)
    else
      effects.apply(
        floor,
        record.effects or {},
        { target = floor.hero, name = record.name, direction = command.direction }
      )
    end
    floor:spend(floor.hero)
  end,
}

commands.equip = {
  fields = { slot = "integer" },
  list = slots,
  check = function(floor, command)
    local item = floor.hero.pack[command.slot]
    if not item or item.worn or not items.is_gear(item) then return "funcy:cannot_wear" end
    local displaced = pack.displaced_by(floor.hero, item)
    return displaced and pack.check_part_with(displaced)
  end,
  apply = function(floor, command)
    local item = floor.hero.pack[command.slot]
    local displaced = pack.displaced_by(floor.hero, item)
    if displaced then displaced.worn = nil end
    item.worn = true
    say(floor, "funcy:log_equipped", item)
    items.identify(floor, item)
    if item.cursed then floor:say("funcy:log_cursed", nil, "bad") end
    floor:spend(floor.hero)
  end,
}

commands.unequip = {
  fields = { slot = "integer" },
  list = slots,
  check = function(floor, command)
    local item = floor.hero.pack[command.slot]
    return not (item and item.worn) and "funcy:not_worn" or pack.check_part_with(item)
  end,
  apply = function(floor, command)
    local item = floor.hero.pack[command.slot]
    item.worn = nil
    say(floor, "funcy:log_unequipped", item)
    floor:spend(floor.hero)
  end,
}

commands.drop = {
  fields = { slot = "integer" },
  list = slots,
  check = function(floor, command)
    return pack.check_part_with(floor.hero.pack[command.slot])
  end,
  apply = function(floor, command)
    local item = table.remove(floor.hero.pack, command.slot)
    item.worn, item.dropped = nil, true
    ground.drop(floor, item, floor.hero.cell)
    say(floor, "funcy:log_dropped", item)
    floor:spend(floor.hero)
  end,
}

commands.throw = {
  fields = { slot = "integer", direction = "string" },
  list = aimed_slots,
  check = function(floor, command)
    if not directions.exists(command.direction) then return "funcy:no_such_direction" end
    local is_walled = floor:tile(floor.hero.cell + directions.offset(floor.data, command.direction)).solid
    return pack.check_part_with(floor.hero.pack[command.slot]) or (is_walled and "funcy:blocked") or nil
  end,
  apply = function(floor, command)
    local hero = floor.hero
    local item = pack.take(hero, hero.pack[command.slot])
    local record = items.record(item)
    local cell, struck = combat.flight(floor, directions.offset(floor.data, command.direction))
    say(floor, "funcy:log_thrown", item)
    floor:emit({ type = "funcy:flew", actor = hero.id, cell = cell, sprite = looks.item_sprite(floor.journey, item) })
    if struck or record.bursts then combat.break_cover(hero) end
    if record.bursts then
      effects.apply(floor, record.effects or {}, { target = hero, cell = cell, name = record.name })
    elseif struck and items.category(item).shatters then
      floor:unmask(struck)
      items.identify(floor, item)
      effects.apply(floor, record.effects or {}, { target = struck, name = record.name })
    else
      local damage = record.attack > 0 and record.attack + (item.bonus or 0) + hero.str or 1
      if struck then
        combat.hurt(floor, struck, damage, nil, { source = hero, cause = items.label(floor.journey, item).item })
      end
      ground.drop(floor, item, cell)
    end
    floor:spend(hero)
  end,
}

return commands
