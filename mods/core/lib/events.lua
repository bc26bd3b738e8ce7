-- The registry of events: a text, some choices, and what comes of each.
local list = require("core.lib.list")
local rl = require("riftloom")
local slips = require("core.lib.slips")
local texts = require("core.lib.texts")

---`memory` is the event's own plain table. Its fields fill the placeholders of every text.
---@class EventChoice
---@field id string
---@field text string A locale key or plain English, as are all texts of an event.
---@field detail? string What the player can expect of it.
---@field cost? integer|fun(party: any, memory: any): integer Gold, paid before `apply`.
---@field shown? fun(party: any, memory: any): any
---@field check? fun(party: any, memory: any): Refusal?, table<string, Plain>?
---@field apply? fun(party: any, memory: any): string? Returns the text of what happened, and may push one scene.
---@field resume? fun(party: any, memory: any, result: any, tag: any): string? The same, once that scene has ended.

---@class RunEvent: Definition
---@field name string
---@field text string
---@field sprite? string
---@field pools string[] The games or acts that draw it, such as "emblem:events".
---@field weight? number 10 by default.
---@field applies? fun(party: any): any Whether it can happen now.
---@field prepare? fun(party: any, memory: any)
---@field figure? fun(party: any, memory: any): Widget? Shown under the text.
---@field choices EventChoice[]

local DEFAULT_WEIGHT = 10
local CHOICE_FIELDS = {
  id = "string",
  text = "string",
  detail = "string",
  cost = "number or function",
  shown = "function",
  check = "function",
  apply = "function",
  resume = "function",
}

---@param choice EventChoice
---@return string? problem
local function check_choice(choice)
  if type(choice.id) ~= "string" or type(choice.text) ~= "string" then
    return "each choice needs an `id` and a `text`"
  end
  local problem = slips.fields(choice, CHOICE_FIELDS)
  if problem then return string.format("the choice `%s` %s", choice.id, problem) end
  return texts.check(choice.text) or texts.check(choice.detail)
end

---@class EventRegistry: Registry
---@field define fun(self: EventRegistry, definition: RunEvent): RunEvent
local events = rl.registry("core:event", {
  reached_by = "pools",
  fields = {
    name = "string",
    text = "string",
    sprite = "sprite?",
    pools = "table",
    weight = "number?",
    applies = "function?",
    prepare = "function?",
    figure = "function?",
    choices = "table",
  },
  check = function(event)
    if #event.choices == 0 then return "an event needs at least one choice" end
    local seen = {}
    for _, choice in ipairs(event.choices) do
      local problem = check_choice(choice)
      if problem then return problem end
      if seen[choice.id] then return string.format("two choices have the id `%s`", choice.id) end
      seen[choice.id] = true
    end
    return texts.check(event.name) or texts.check(event.text)
  end,
})

---Draws an event of these pools. None comes again while another has come less often.
---@param party Party
---@param pools string[]
---@return string? id
function events.draw(party, pools)
  local store = party.game:store("core")
  local seen, wanted, fewest = store.events_seen or {}, list.to_set(pools), math.huge
  local possible = list.filter(events:list(), function(event)
    local in_pool = list.find(event.pools, function(pool)
      return wanted[pool]
    end)
    return in_pool and event.weight ~= 0 and (not event.applies or event.applies(party))
  end)
  for _, event in ipairs(possible) do
    fewest = math.min(fewest, seen[event.id] or 0)
  end
  local drawn = party.game:dice("core:events"):weighted(possible, function(event)
    return (seen[event.id] or 0) == fewest and (event.weight or DEFAULT_WEIGHT) or 0
  end)
  if not drawn then return nil end
  seen[drawn.id], store.events_seen = fewest + 1, seen
  return drawn.id
end

return events
