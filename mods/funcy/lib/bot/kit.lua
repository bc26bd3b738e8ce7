-- What the skilled bot thinks of items, shops and offers. It reads an item's record only once the kind is known.
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local quests = require("funcy.lib.quests")
local rl = require("riftloom")

local OFFER_WORTH = { ["funcy:recuperate"] = 9, might = 8, ["funcy:second_wind"] = 7, max_hp = 6, ["funcy:cleave"] = 4 }
local STOCK_WORTH =
  { ["funcy:heal_potion"] = 3, ["funcy:str_tome"] = 2, ["funcy:speed_potion"] = 1, ["funcy:shock_scroll"] = 1 }
local JUNK = list.to_set({
  "funcy:disarm_kit",
  "funcy:pickaxe",
  "funcy:blightcap",
  "funcy:invisibility_potion",
  "funcy:blink_scroll",
})
local UNKNOWN_RING_WORTH = 1

local kit = {}

---@param floor funcy.Floor
---@param command Command
---@return Command?
function kit.legal(floor, command)
  return not floor.game:check(command) and command or nil
end

---@param floor funcy.Floor
---@param id string
---@return integer? slot Of an item known to be of that kind.
function kit.slot(floor, id)
  local item, slot = pack.find(floor.hero, id)
  return item and items.is_known(floor.journey, item) and slot or nil
end

---@param floor funcy.Floor
---@param id string
---@return Command?
function kit.use(floor, id)
  local slot = kit.slot(floor, id)
  return slot and kit.legal(floor, { type = "use", slot = slot })
end

---@param floor funcy.Floor
---@param item funcy.Item
---@param is_labelled? boolean As in a shop.
---@return number
local function worth(floor, item, is_labelled)
  if not is_labelled and not items.is_known(floor.journey, item) then return UNKNOWN_RING_WORTH end
  local record = items.record(item)
  local extras = (record.brand and record.brand.amount or 0)
    + (record.regenerates and 5 or 0)
    + (record.lucky and 0.5 or 0)
  return record.attack + record.armour * 1.5 + (item.bonus or 0) + extras
end

---@param floor funcy.Floor
---@param item funcy.Item
---@return funcy.Item? worst The worn item that it would have to beat, if the slots are full.
local function rival(floor, item)
  local category = items.category(item)
  local worn = pack.worn(floor.hero, category.id)
  return #worn >= category.slots and list.best(worn, function(other)
    return -worth(floor, other)
  end) or nil
end

---@param floor funcy.Floor
---@param item funcy.Item
---@param is_labelled? boolean
---@return number gain From wearing it.
local function gain(floor, item, is_labelled)
  if item.worn or not items.is_gear(item) then return 0 end
  local worst = rival(floor, item)
  return worth(floor, item, is_labelled) - (worst and worth(floor, worst) or 0)
end

---@param floor funcy.Floor
---@param item funcy.Item
---@return boolean
local function is_junk(floor, item)
  if item.worn or not items.is_known(floor.journey, item) then return false end
  if items.is_gear(item) then return gain(floor, item) <= 0 end
  local is_wanted = items.record(item).category == "funcy:mushroom"
    and floor.journey.quests["funcy:mushrooms"] == "active"
  return JUNK[item.id] == true and not is_wanted
end

---@param floor funcy.Floor
---@param item funcy.Item
---@return Command?
local function put_on(floor, item)
  local worst = rival(floor, item)
  if worst and items.category(item).slots > 1 then
    return kit.legal(floor, { type = "unequip", slot = list.index_of(floor.hero.pack, worst) })
  end
  return kit.legal(floor, { type = "equip", slot = list.index_of(floor.hero.pack, item) })
end

---@param floor funcy.Floor
---@param item funcy.Item
---@return boolean
local function is_worth_trying(floor, item)
  local hero, category = floor.hero, items.record(item).category
  if category == "funcy:tome" then return true end
  if items.is_known(floor.journey, item) or items.is_gear(item) then return false end
  if category == "funcy:scroll" then return true end
  if category == "funcy:potion" then return hero.hp * 10 <= hero.max_hp * 7 end
  return floor.journey.quests["funcy:mushrooms"] ~= "active" and hero.hp > 20 and hero.max_hp - hero.hp >= 8
end

---Housekeeping, for when no foe is in view.
---@param floor funcy.Floor
---@return Command?
function kit.tidy(floor)
  local hero = floor.hero
  local upgrade = list.best(hero.pack, function(item)
    return gain(floor, item) > 0 and put_on(floor, item) and worth(floor, item) or nil
  end)
  if upgrade then return put_on(floor, upgrade) end
  for slot, item in ipairs(hero.pack) do
    local command = (is_worth_trying(floor, item) and kit.legal(floor, { type = "use", slot = slot }))
      or (#hero.pack >= 19 and is_junk(floor, item) and kit.legal(floor, { type = "drop", slot = slot }))
    if command then return command end
  end
  local has_unknown = list.find(hero.pack, function(item)
    return not items.is_known(floor.journey, item)
  end)
  return (has_unknown and kit.use(floor, "funcy:identify_scroll"))
    or kit.use(floor, "funcy:remove_curse_scroll")
    or (hero.max_hp - hero.hp >= 8 and floor.journey.quests["funcy:mushrooms"] ~= "active" and kit.use(
      floor,
      "funcy:mendcap"
    ))
    or nil
end

---@param floor funcy.Floor
---@return Command
function kit.shop(floor)
  local hero = floor.hero
  for _, quest in ipairs(quests.list(floor.journey, "active")) do
    if kit.legal(floor, { type = "deliver", id = quest.id }) then return { type = "deliver", id = quest.id } end
  end
  for slot, item in ipairs(hero.pack) do
    if is_junk(floor, item) and kit.legal(floor, { type = "sell", slot = slot }) then
      return { type = "sell", slot = slot }
    end
  end
  local stock, pending = floor.data.shop.stock, {}
  for _, item in ipairs(hero.pack) do
    pending[items.record(item).category] = pending[items.record(item).category] or gain(floor, item) > 0
  end
  local wanted = list.best(stock, function(item)
    local upgrade = not pending[items.record(item).category] and gain(floor, item, true) or 0
    local score = upgrade >= 1 and 2 + upgrade or STOCK_WORTH[item.id]
    return score and kit.legal(floor, { type = "buy", slot = list.index_of(stock, item) }) and score or nil
  end)
  return kit.legal(floor, { type = "accept" })
    or (hero.hp * 10 <= hero.max_hp * 6 and kit.legal(floor, { type = "service", id = "funcy:heal" }))
    or kit.legal(floor, { type = "service", id = "funcy:uncurse" })
    or (wanted and { type = "buy", slot = list.index_of(stock, wanted) })
    or (hero.hp * 10 <= hero.max_hp * 8 and kit.legal(floor, { type = "service", id = "funcy:heal" }))
    or { type = "leave" }
end

---@param floor funcy.Floor
---@param fixture funcy.Fixture
---@return boolean
function kit.wants(floor, fixture)
  local hero, record = floor.hero, rl.get("funcy:fixture", fixture.id)
  if fixture.used or not record.offer then return false end
  if fixture.id == "funcy:forge" then return hero.gold >= 40 and floor.data.depth >= 4 end
  return fixture.id == "funcy:fountain" and hero.hp * 10 <= hero.max_hp * 7 and hero.hp > 20
end

---@param floor funcy.Floor
---@return Command
function kit.answer(floor)
  local hero, options = floor.hero, floor.data.prompts[1].options
  local attribute = hero.agi * 3 < hero.str and "agi" or "str"
  local best = list.best(options, function(option)
    if floor.game:check({ type = "choose", option = list.index_of(options, option) }) then return nil end
    if option.slot then return items.is_known(floor.journey, hero.pack[option.slot]) and 0 or 1 end
    local params = option.effects[1] and option.effects[1].params or {}
    return params.figure == attribute and 1 or OFFER_WORTH[params.skill or params.figure] or 0
  end)
  return { type = "choose", option = list.index_of(options, best) }
end

return kit
