-- Picking up, using a fixture and taking the stairs: all that `interact` can mean.
local effects = require("funcy.lib.effects")
local items = require("funcy.lib.items")
local key = require("funcy.lib.key")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local prompts = require("funcy.lib.prompts")
local quests = require("funcy.lib.quests")
local rl = require("riftloom")

local underfoot = { RELIC = "funcy:relic" }

---@param floor funcy.Floor
---@return "item"|"fixture"|"stairs"|nil
function underfoot.what(floor)
  local at = key(floor.hero.cell)
  local fixture = floor.data.fixtures[at]
  if floor.data.items[at] then return "item" end
  if fixture and not fixture.used then return "fixture" end
  return floor:tile(floor.hero.cell).exit and "stairs" or nil
end

---@param floor funcy.Floor
---@return Refusal?
function underfoot.check(floor)
  local hero, what = floor.hero, underfoot.what(floor)
  local exit = what == "stairs" and floor:tile(hero.cell).exit
  if not what then return "funcy:nothing_here" end
  if what == "item" and not pack.has_room(hero, floor.data.items[key(hero.cell)]) then return "funcy:pack_full" end
  if exit == "sealed" then return "funcy:sealed" end
  return exit == "up" and not pack.find(hero, underfoot.RELIC) and "funcy:needs_relic" or nil
end

---@param floor funcy.Floor
local function pick_up(floor)
  local at = key(floor.hero.cell)
  local item = floor.data.items[at]
  floor.data.items[at] = nil
  floor:say("funcy:log_picked_up", { item = items.label(floor.journey, item) }, "info")
  if item.id == underfoot.RELIC then floor:say("funcy:log_relic", nil, "accent") end
  if not quests.claim(floor, item) then pack.add(floor.hero, item) end
  floor:spend(floor.hero)
end

---@param floor funcy.Floor
local function use_fixture(floor)
  local record = rl.get("funcy:fixture", floor.data.fixtures[key(floor.hero.cell)].id)
  local uses = list.extend({ { id = "funcy:use_up" } }, record.effects)
  if not record.offer then return effects.apply(floor, uses, { target = floor.hero, name = record.name }) end
  prompts.ask(floor, {
    title = record.name,
    text = record.description,
    values = effects.values(record.effects),
    sprite = record.sprite,
    options = { { name = record.offer, effects = uses }, { name = "funcy:decline", effects = {} } },
  })
end

---@param floor funcy.Floor
function underfoot.apply(floor)
  local what = underfoot.what(floor)
  if what == "item" then return pick_up(floor) end
  if what == "fixture" then return use_fixture(floor) end
  floor.game:count("player_actions")
  floor.data.ending = { way = floor:tile(floor.hero.cell).exit }
end

return underfoot
