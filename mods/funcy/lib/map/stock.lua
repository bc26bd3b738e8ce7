-- Fills a laid-out floor with monsters, loot and the targets of quests.
local key = require("funcy.lib.key")
local list = require("core.lib.list")
local loot = require("funcy.lib.loot")
local movement = require("funcy.lib.movement")
local quests = require("funcy.lib.quests")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")

---@class funcy.Stocking
---@field floor funcy.Floor
---@field dice Dice
---@field spots Cell[] Those still free.

local CHEST, CAPTIVE = "funcy:chest", "funcy:captive"
local SPOT_TRIES = 30

local stock = {}

---@param stocking funcy.Stocking
---@param is_far? boolean Out of sight of where the hero starts, if possible.
---@return Cell
local function take_spot(stocking, is_far)
  local floor, spots, index = stocking.floor, stocking.spots, 1
  for _ = 1, SPOT_TRIES do
    index = stocking.dice:roll(1, #spots)
    if not is_far or floor:distance(spots[index], floor.hero.cell) > rules.monsters.sight then break end
  end
  return table.remove(spots, index)
end

---@param stocking funcy.Stocking
---@param near Cell
---@return Cell
local function take_spot_near(stocking, near)
  local cell = list.best(stocking.spots, function(spot)
    return -stocking.floor:distance(spot, near)
  end)
  list.remove(stocking.spots, cell)
  return cell --[[@as Cell]]
end

---@param stocking funcy.Stocking
---@param item funcy.Item
---@param cell? Cell
local function lay(stocking, item, cell)
  item.cell = cell or take_spot(stocking)
  stocking.floor.data.items[key(item.cell)] = item
end

---@param stocking funcy.Stocking
---@param id string
---@param cell Cell
local function fix(stocking, id, cell)
  stocking.floor.data.fixtures[key(cell)] = { id = id, cell = cell }
end

---@param stocking funcy.Stocking
---@param plan funcy.FloorPlan
---@param boss? string
local function place_monsters(stocking, plan, boss)
  local floor, depth = stocking.floor, plan.depth
  local count = rules.floors.monsters + math.floor(depth / rules.floors.depths_per_monster)
  if boss or plan.climbing then count = math.floor(count / 2) end
  if boss then floor:place(boss, take_spot_near(stocking, floor.data.exit)) end
  while count > 0 do
    local record = stocking.dice:weighted(rl.list("funcy:monster"), function(monster)
      local is_at_home = monster.depths and depth >= monster.depths[1] and depth <= monster.depths[2]
      return is_at_home and monster.group <= count and monster.weight or 0
    end)
    if not record then return end
    local leader = floor:place(record.id, take_spot(stocking, true))
    for _ = 2, record.group do
      floor:place(record.id, take_spot_near(stocking, leader.cell))
    end
    count = count - record.group
  end
end

---@param stocking funcy.Stocking
---@param built funcy.Layout
local function place_loot(stocking, built)
  local floor, dice, floors = stocking.floor, stocking.dice, rules.floors
  for _, supply in ipairs(floors.supplies) do
    if floor.data.depth >= supply.depth then lay(stocking, { id = supply.item }) end
  end
  for _, scattered in ipairs(floor:theme().scatter) do
    for _ = 1, scattered.item and scattered.count or 0 do
      lay(stocking, { id = scattered.item })
    end
  end
  for _ = 1, floors.items do
    lay(stocking, loot.roll(floor, dice))
  end
  for _ = 1, floors.chests do
    fix(stocking, CHEST, take_spot(stocking))
  end
  local fixture = dice:chance(floors.fixture_chance)
    and dice:weighted(rl.list("funcy:fixture"), function(record)
      return record.weight
    end)
  if fixture then fix(stocking, fixture.id, take_spot(stocking)) end
  if built.locked_room then lay(stocking, { id = movement.KEY, lock = floor.data.number }) end
  for _, vault in ipairs({ built.hidden_room or {}, built.locked_room or {} }) do
    local cells = dice:shuffled(vault)
    if cells[1] then fix(stocking, CHEST, cells[1]) end
    for index = 2, math.min(#cells, floors.vault_items + 1) do
      lay(stocking, loot.roll(floor, dice, true), cells[index])
    end
  end
end

---@param stocking funcy.Stocking
local function place_quest_targets(stocking)
  local floor = stocking.floor
  for _, quest in ipairs(quests.list(floor.journey, "active")) do
    if quest.slay then floor:place(quest.slay, take_spot(stocking, true)).quest = quest.id end
    for _ = 1, quests.missing(floor.hero, quest) do
      lay(stocking, { id = quest.find })
    end
  end
  if floor.journey.captive_depth ~= floor.data.depth then return end
  -- In the open, so that nobody has to take the captive along just to get past.
  for _ = 1, SPOT_TRIES do
    local cell = take_spot(stocking, true)
    if #floor:room_near(CAPTIVE, cell, 2) == 13 then
      floor:place(CAPTIVE, cell, "bystander")
      return
    end
  end
  floor:place(CAPTIVE, take_spot(stocking), "bystander")
end

---@param floor funcy.Floor
---@param plan funcy.FloorPlan
---@param built funcy.Layout
---@param dice Dice
---@param boss? string
function stock.fill(floor, plan, built, dice, boss)
  local stocking = { floor = floor, dice = dice, spots = table.clone(built.spots) }
  place_monsters(stocking, plan, boss)
  if plan.climbing then return end
  place_loot(stocking, built)
  place_quest_targets(stocking)
end

return stock
