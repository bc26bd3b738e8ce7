-- What an item is, and what the player knows of it.
local rl = require("riftloom")
local rules = require("funcy.lib.rules")

---@class funcy.Item
---@field id string
---@field count? integer Of a stack, if more than one.
---@field bonus? integer From altars and forges.
---@field cursed? boolean
---@field appraised? boolean Whether it is cursed is known.
---@field worn? boolean
---@field lock? integer For a key: the number of its floor.
---@field cell? Cell On the ground,
---@field seen? boolean where the player has seen it,
---@field dropped? boolean or left it.

---An item as the player knew it at some moment. Events carry these.
---@class funcy.Label
---@field item string A locale key.
---@field bonus? integer
---@field cursed? boolean

local items = {}

---@param item {id: string}
---@return any record A `funcy:item`.
function items.record(item)
  return rl.get("funcy:item", item.id)
end

---@param item {id: string}
---@return any category A `funcy:category`.
function items.category(item)
  return rl.get("funcy:category", items.record(item).category)
end

---@param item {id: string}
---@return boolean
function items.is_gear(item)
  return items.category(item).slots > 0
end

---Gives each kind that has a cover one of its category's.
---@param dice Dice
---@return table<string, integer> covers By item.
function items.shuffle_covers(dice)
  local covers = {}
  for _, category in ipairs(rl.list("funcy:category")) do
    local places, dealt = {}, 0
    for place = 1, #category.covers do
      places[place] = place
    end
    places = dice:shuffled(places)
    for _, record in ipairs(#places > 0 and rl.list("funcy:item") or {}) do
      if record.category == category.id then
        covers[record.id], dealt = places[dealt % #places + 1], dealt + 1
      end
    end
  end
  return covers
end

---@param journey funcy.Journey
---@param item {id: string}
---@return {name: string, color: Color}? cover
function items.cover(journey, item)
  local covers = items.category(item).covers
  return covers[journey.covers[item.id]] or covers[1]
end

---@param journey funcy.Journey
---@param item {id: string}
---@return boolean
function items.is_known(journey, item)
  return journey.known[item.id] or #items.category(item).covers == 0
end

---Whether identifying it would tell anything.
---@param journey funcy.Journey
---@param item funcy.Item
---@return boolean
function items.is_mysterious(journey, item)
  return not items.is_known(journey, item) or (items.is_gear(item) and not item.appraised)
end

---@param journey funcy.Journey
---@param item funcy.Item
---@return funcy.Label
function items.label(journey, item)
  local named = not items.is_known(journey, item) and items.cover(journey, item) or items.record(item)
  return { item = named.name, bonus = item.bonus, cursed = item.appraised and item.cursed }
end

---@param floor funcy.Floor
---@param item funcy.Item
function items.identify(floor, item)
  local journey = floor.journey
  local before = items.label(journey, item)
  journey.known[item.id] = items.cover(journey, item) and true or nil
  item.appraised = items.is_gear(item) or nil
  local after = items.label(journey, item)
  if after.item ~= before.item then floor:say("funcy:log_identified", { cover = before, item = after }, "info") end
end

---What it adds to a figure while worn.
---@param item funcy.Item
---@param figure "attack"|"armour"|"accuracy"
---@return integer
function items.figure(item, figure)
  local base = items.record(item)[figure]
  local curse = figure == "attack" and item.cursed and rules.curses.attack or 0
  return base + curse + (base > 0 and item.bonus or 0)
end

return items
