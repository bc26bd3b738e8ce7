-- Errands. Their state is in the journey; their targets are placed afresh on each floor until they are done.
local effects = require("funcy.lib.effects")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local rl = require("riftloom")

local quests = { ESCORT = "funcy:escort" }

---@param journey funcy.Journey
---@param state "active"|"done"|"failed"
---@return any[] quests
function quests.list(journey, state)
  return list.filter(rl.list("funcy:quest"), function(quest)
    return journey.quests[quest.id] == state
  end)
end

---@param floor funcy.Floor
---@param id string
function quests.accept(floor, id)
  floor.journey.quests[id] = "active"
  floor:say("funcy:log_quest_begun", { quest = rl.get("funcy:quest", id).name }, "accent")
end

---@param floor funcy.Floor
---@param id string
function quests.finish(floor, id)
  if floor.journey.quests[id] ~= "active" then return end
  local quest = rl.get("funcy:quest", id)
  floor.journey.quests[id] = "done"
  floor:say("funcy:log_quest_done", { quest = quest.name }, "good")
  floor.game:count("funcy:quests")
  effects.apply(floor, quest.reward, { target = floor.hero, name = quest.name })
end

---@param floor funcy.Floor
---@param id string
function quests.fail(floor, id)
  if floor.journey.quests[id] ~= "active" then return end
  floor.journey.quests[id] = "failed"
  floor:say("funcy:log_quest_failed", { quest = rl.get("funcy:quest", id).name }, "bad")
end

---@param hero funcy.Hero
---@param quest any
---@return integer count How many of its item are still to be found.
function quests.missing(hero, quest)
  if not quest.deliver then return quest.find and 1 or 0 end
  return math.max(0, quest.deliver.count - pack.count(hero, quest.deliver.category))
end

---Finishes any quest that was to find this item.
---@param floor funcy.Floor
---@param item funcy.Item
---@return boolean claimed
function quests.claim(floor, item)
  local quest = list.find(quests.list(floor.journey, "active"), function(active)
    return active.find == item.id and not active.deliver
  end)
  if quest then quests.finish(floor, quest.id) end
  return quest ~= nil
end

return quests
