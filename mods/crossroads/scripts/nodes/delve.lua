-- Sends the lord down one floor of Funcy.
local frame = require("core.lib.screen.frame")
local homecoming = require("crossroads.lib.homecoming")
local journeys = require("funcy.lib.journey")
local list = require("core.lib.list")
local loot = require("core.lib.loot")
local nodes = require("core.lib.nodes")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local terms = require("crossroads.lib.rules").delve
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")

---@param party Party
---@return Unit
local function lord_of(party)
  return list.find(party:members(), units.is_leader) or party:members()[1]
end

---One prize for each thing in the pack beyond what the kit gave.
---@param party Party
---@param hero funcy.Hero
---@return Reward[]
local function prizes(party, hero)
  local issued, found = table.clone(rl.get("funcy:kit", terms.kit).items), 0
  for _, item in ipairs(hero.pack) do
    for _ = 1, item.count or 1 do
      if not list.remove(issued, item.id) then found = found + 1 end
    end
  end
  return loot.roll(party, state.economy.prizes.minor, math.min(found, terms.prizes))
end

return nodes:define({
  name = "crossroads:delve",
  description = "crossroads:delve_description",
  sprite = "crossroads:nodes/delve",
  color = "magic",

  preview = function(party)
    return w.column({
      hint = { id = "crossroads:delve", text = rl.text("crossroads:hint_delve") },
      frame.entry(party:look(lord_of(party))),
      w.small(rl.text("crossroads:delve_terms", terms), "text"),
    })
  end,

  enter = function(party)
    local lord, hero = lord_of(party), journeys.hero(terms.kit)
    local hp, max = party:health(lord)
    hero.guise = { name = units.name(lord), sprite = units.sprite(lord), portrait = homecoming.portrait(lord) }
    hero.hp = math.max(1, math.floor(hero.max_hp * hp / max))
    party.game:count("crossroads:delves")
    local plan = {
      depth = terms.depth,
      hero = hero,
      goal = "crossroads:delve_goal",
      retreat = "crossroads:delve_retreat",
      no_pits = true,
    }
    party.game:push("funcy:floor", plan, "floor")
  end,

  ---@param result funcy.FloorResult
  resume = function(party, _, result, tag)
    if tag ~= "floor" then return end
    local lord, hero = lord_of(party), result.hero
    local report = { title = "crossroads:delve_lost", text = "crossroads:delve_lost_text", rewards = {} }
    report.notes = { { text = "crossroads:note_nothing", sprite = homecoming.portrait(lord) } }
    homecoming.wound(party, lord, hero.hp, hero.max_hp)
    if result.outcome == "victory" then
      local xp = result.journey.kills * terms.xp_per_kill
      party.game:count("crossroads:delves_won")
      report.notes = homecoming.pay(party, hero.gold * terms.gold_rate, xp, { lord })
      report.title, report.rewards = "crossroads:delve_won", prizes(party, hero)
      report.text = report.rewards[1] and "crossroads:delve_won_text" or "crossroads:delve_bare_text"
    end
    report.values = { name = units.name(lord) }
    homecoming.show(party, report)
  end,
})
