-- Who acts when. The hero has a turn, and then each monster that has a target.
local combat = require("funcy.lib.combat")
local figures = require("funcy.lib.figures")
local ground = require("funcy.lib.ground")
local items = require("funcy.lib.items")
local rl = require("riftloom")
local roster = require("funcy.lib.roster")
local senses = require("funcy.lib.senses")
local statuses = require("core.lib.statuses")
local turns = require("core.lib.turns")

local clock = {}

---@param who funcy.Actor
---@return boolean sits_out
local function pay_a_turn(who)
  local owed = who.owed or 0
  who.owed = owed > 1 and owed - 1 or nil
  return owed > 0
end

---@param floor funcy.Floor
---@param who funcy.Actor
function clock.spend(floor, who)
  local hero, queue = floor.hero, floor.data.queue
  local delay = figures.condition(who, "slows") and 1 or 0
  if who ~= hero then
    delay = delay + figures.record(who).pace - 1
    if delay > 0 then who.owed = (who.owed or 0) + delay end
    if clock.next_actor(floor, "monsters") ~= who then return end
    -- Any above it have died since the turn opened.
    while queue[#queue] ~= who.id do
      table.remove(queue)
    end
    table.remove(queue)
    return
  end
  floor.game:count("player_actions")
  hero.owed = (hero.owed or 0) + delay
  hero.hurried = not hero.hurried and figures.condition(hero, "hastes") or nil
  if not hero.hurried or pay_a_turn(hero) then
    hero.hurried = nil
    turns.finish(floor)
  end
end

---@param floor funcy.Floor
---@param side string
---@return funcy.Actor?
function clock.next_actor(floor, side)
  if side == "hero" then return nil end
  local data = floor.data
  for index = #data.queue, 1, -1 do
    local who = roster.find(data, data.queue[index])
    if who then return who end
  end
  return nil
end

---@param floor funcy.Floor
---@param side string
function clock.open(floor, side)
  if side == "hero" then
    if pay_a_turn(floor.hero) then turns.finish(floor) end
    return
  end
  local actors, queue, wary = floor.data.actors, {}, senses.wariness(floor)
  for index = #actors, 2, -1 do
    local who = actors[index]
    if who.side == "monsters" then senses.perceive(floor, who, wary[who.definition]) end
    if who.side == "ally" then who.target = floor.hero.id end
    if not pay_a_turn(who) and (who.target or who.warning or who.loot) then
      queue[#queue + 1] = who.id
      if figures.condition(who, "hastes") then queue[#queue + 1] = who.id end
    end
  end
  floor.data.queue = queue
end

---Statuses and the ground take their toll.
---@param floor funcy.Floor
---@param who funcy.Actor
local function endure(floor, who)
  local tile = floor:tile(who.cell)
  if tile.damage > 0 and not (who.definition and figures.record(who).flies) then
    combat.hurt(floor, who, tile.damage, tile.element, { cause = tile.name })
  end
  if not who.statuses then return end
  for _, status in
    ipairs(table.clone(who.statuses --[[@as Status[] ]]))
  do
    local record = rl.get("funcy:status", status.id)
    if record.damage > 0 then
      local cause = record.element and rl.get("funcy:element", record.element).name or record.name
      combat.hurt(floor, who, record.damage, record.element, { cause = cause, quiet = true })
    end
  end
  for _, id in ipairs(statuses.count_down(who)) do
    if who == floor.hero and who.hp > 0 then
      floor:say("funcy:log_status_ended", { status = rl.get("funcy:status", id).name }, "muted")
      senses.look(floor)
    end
  end
end

---@param floor funcy.Floor
local function close_heros_turn(floor)
  local hero, journey = floor.hero, floor.journey
  local trap = ground.trap(floor, hero.cell)
  journey.turns = journey.turns + 1
  if trap and rl.get("funcy:trap", trap.id).cloud then ground.spring(floor) end
  endure(floor, hero)
  for _, skill in ipairs(hero.skills) do
    skill.cooldown = math.max(0, skill.cooldown - 1)
  end
  for _, item in ipairs(hero.hp > 0 and hero.hp < hero.max_hp and hero.pack or {}) do
    local interval = item.worn and items.record(item).regenerates
    if interval and journey.turns % interval == 0 then combat.heal(floor, hero, 1) end
  end
end

---@param floor funcy.Floor
---@param side string
function clock.close(floor, side)
  if side == "hero" then return close_heros_turn(floor) end
  local actors = floor.data.actors
  -- Backwards, since one that dies is replaced by the last.
  for index = #actors, 2, -1 do
    if actors[index] then endure(floor, actors[index]) end
  end
  ground.clear_clouds(floor)
end

return clock
