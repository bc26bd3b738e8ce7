-- The pieces that stand for actors and items. Events carry them, so they hold no text.
local figures = require("funcy.lib.figures")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local rl = require("riftloom")

local SIDE_COLORS = { hero = "ally", monsters = "enemy", ally = "neutral", bystander = "neutral" }
local BOSS_SCALE, HALF_SCALE, ITEM_SCALE = 1.5, 0.7, 0.8

---Who the hero is shown as.
---@class funcy.Guise
---@field name string A locale key.
---@field sprite string
---@field portrait string

---@type funcy.Guise
local ADVENTURER = { name = "funcy:adventurer", sprite = "funcy:units/hero", portrait = "funcy:portraits/hero" }

local looks = { ADVENTURER = ADVENTURER, TORCH = "torch" }

---@param hero funcy.Hero
---@return funcy.Guise
function looks.hero(hero)
  return hero.guise or ADVENTURER
end

---@param record any A `funcy:monster`.
---@return string sprite
function looks.portrait(record)
  return record.portrait or record.sprite
end

---@param journey funcy.Journey
---@param item {id: string}
---@return string sprite
---@return Color? team Its cover's, which it keeps once known.
function looks.item_sprite(journey, item)
  local cover = items.cover(journey, item)
  return items.record(item).sprite, cover and cover.color
end

---@param journey funcy.Journey
---@param item {id: string}
---@param cell Cell
---@return Piece
function looks.item(journey, item, cell)
  local sprite, team = looks.item_sprite(journey, item)
  local glyph = items.category(item).glyph
  return {
    id = "item_" .. cell,
    cell = cell,
    sprite = sprite,
    team = team,
    glyph = glyph,
    flat = true,
    scale = ITEM_SCALE,
  }
end

---@param who funcy.Actor
---@return string[]?
local function badges_of(who)
  if not (who.statuses or who.loot or who.warning) then return nil end
  local badges = list.map(who.statuses or {}, function(status)
    return rl.get("funcy:status", status.id).icon
  end)
  if who.loot then table.insert(badges, items.record(who.loot).sprite) end
  if who.warning then table.insert(badges, "funcy:icons/alert") end
  return badges
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@return Piece
function looks.actor(floor, who)
  local record, hero, width = who.definition and figures.record(who), floor.hero, floor.data.width
  local has_bar = who.hp < who.max_hp or who.side == "hero" or who.side == "ally" or who.alert
  return {
    id = who.id,
    cell = who.cell,
    sprite = record and record.sprite or looks.hero(hero).sprite,
    glyph = record and record.glyph or "@",
    team = SIDE_COLORS[who.side],
    flip = (who.cell - 1) % width > (hero.cell - 1) % width,
    faded = figures.condition(who, "hides"),
    scale = figures.is_boss(who) and BOSS_SCALE or who.halved and HALF_SCALE or nil,
    bar = has_bar and { value = who.hp, max = who.max_hp, color = who.side == "monsters" and "bad" or "good" } or nil,
    badges = badges_of(who),
    label = who.quest and "!",
  }
end

return looks
