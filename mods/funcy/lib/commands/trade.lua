-- The hero's commands while a shop is open. None takes a turn.
local effects = require("funcy.lib.effects")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local quests = require("funcy.lib.quests")
local rl = require("riftloom")
local shop = require("funcy.lib.shop")

---@param things any[]
---@return table[]
local function slots(things)
  return list.map(things, function(_, slot)
    return { slot = slot }
  end)
end

---@param records any[]
---@return table[]
local function ids(records)
  return list.map(records, function(record)
    return { id = record.id }
  end)
end

---@type table<string, funcy.Command>
local commands = {}

commands.buy = {
  fields = { slot = "integer" },
  list = function(floor)
    return slots(floor.data.shop.stock)
  end,
  check = function(floor, command)
    local item = floor.data.shop.stock[command.slot]
    if not item then return "funcy:no_such_item" end
    if items.record(item).price > floor.hero.gold then return "funcy:too_dear" end
    return not pack.has_room(floor.hero, item) and "funcy:pack_full" or nil
  end,
  apply = function(floor, command)
    local item = table.remove(floor.data.shop.stock, command.slot)
    local price = items.record(item).price
    floor.hero.gold = floor.hero.gold - price
    items.identify(floor, item)
    pack.add(floor.hero, item)
    floor:say("funcy:log_bought", { item = items.label(floor.journey, item), gold = price })
  end,
}

commands.sell = {
  fields = { slot = "integer" },
  list = function(floor)
    return slots(floor.hero.pack)
  end,
  check = function(floor, command)
    local item = floor.hero.pack[command.slot]
    return pack.check_part_with(item) or (not shop.offer(floor.journey, item) and "funcy:must_keep") or nil
  end,
  apply = function(floor, command)
    local item = pack.take(floor.hero, floor.hero.pack[command.slot])
    local price = shop.offer(floor.journey, item)
    floor.hero.gold = floor.hero.gold + price
    floor:say("funcy:log_sold", { item = items.label(floor.journey, item), gold = price })
  end,
}

commands.service = {
  fields = { id = "string" },
  list = function()
    return ids(rl.list("funcy:service"))
  end,
  check = function(floor, command)
    local service = rl.records("funcy:service")[command.id]
    if not service then return "funcy:no_such_option" end
    if shop.fee(floor, service) > floor.hero.gold then return "funcy:too_dear" end
    return effects.check(floor, service.effects)
  end,
  apply = function(floor, command)
    local service = rl.get("funcy:service", command.id)
    floor.hero.gold = floor.hero.gold - shop.fee(floor, service)
    effects.apply(
      floor,
      service.effects,
      { target = floor.hero, name = rl.get("funcy:monster", "funcy:shopkeeper").name }
    )
  end,
}

commands.accept = {
  check = function(floor)
    return not floor.data.shop.quest and "funcy:no_such_option" or nil
  end,
  apply = function(floor)
    quests.accept(floor, floor.data.shop.quest)
    floor.data.shop.accepted, floor.data.shop.quest = floor.data.shop.quest, nil
  end,
}

commands.deliver = {
  fields = { id = "string" },
  list = function(floor)
    return ids(quests.list(floor.journey, "active"))
  end,
  check = function(floor, command)
    local quest = floor.journey.quests[command.id] == "active" and rl.get("funcy:quest", command.id)
    if not quest or not quest.deliver then return "funcy:no_such_option" end
    if quest.id == floor.data.shop.accepted then return "funcy:not_this_shop" end
    return quests.missing(floor.hero, quest) > 0 and "funcy:not_enough" or nil
  end,
  apply = function(floor, command)
    local wanted = rl.get("funcy:quest", command.id).deliver
    for _ = 1, wanted.count do
      pack.take(floor.hero, pack.of_category(floor.hero, wanted.category)[1])
    end
    quests.finish(floor, command.id)
  end,
}

commands.leave = {
  apply = function(floor)
    floor.data.shop.open = nil
  end,
}

return commands
