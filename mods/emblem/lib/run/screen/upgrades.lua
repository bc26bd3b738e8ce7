-- The shelves of upgrades at Home Base.
local frame = require("core.lib.screen.frame")
local hints = require("emblem.lib.screen.hints")
local list = require("core.lib.list")
local rl = require("riftloom")
local slots = require("emblem.lib.run.slots")
local state = require("emblem.lib.run.state")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

local SHELF_HEIGHT = 356

local upgrades = {}

---@param records any[] Each with an `order`.
---@return any[] sorted
function upgrades.in_order(records)
  local sorted = table.clone(records)
  table.sort(sorted, function(a, b)
    if a.order ~= b.order then return a.order < b.order end
    return a.id < b.id
  end)
  return sorted
end

---@param game Game
---@param slot Slot
---@param skill string
---@return Widget
local function skill_toggles(game, slot, skill)
  return w.row({
    gap = 4,
    children = list.map(state.economy.lords, function(lord)
      local is_on = list.contains(slots.chosen_skills(slot, lord.unit), skill)
      local name = rl.text(rl.get("emblem:unit", lord.unit).name)
      return frame.guarded(game, {
        type = "button",
        id = lord.unit .. "_" .. skill,
        text = name,
        selected = is_on,
        tooltip = rl.text(is_on and "emblem:home.skill_on" or "emblem:home.skill_off", { name = name }),
        command = { type = "assign", lord = lord.unit, skill = skill },
      })
    end),
  })
end

---@param game Game
---@param slot Slot
---@param upgrade any
---@param currency string
---@return Widget
local function upgrade_row(game, slot, upgrade, currency)
  local rank = slot.ranks[upgrade.id] or 0
  local owned, coming = upgrade.ranks[rank], upgrade.ranks[rank + 1]
  local skill, last = (owned or upgrade.ranks[1]).effect.skill, nil
  if coming then
    last = frame.guarded(game, {
      type = "button",
      id = "buy_" .. upgrade.id,
      width = 200,
      sprite = "emblem:icons/" .. currency,
      text = tostring(coming.cost),
      detail = rl.text(coming.text),
      command = { type = "buy", upgrade = upgrade.id },
    })
  else
    last = skill and skill_toggles(game, slot, skill) or w.small(rl.text("emblem:home.complete"), "good")
  end
  local detail = skill and words.skill(rl.get("emblem:skill", skill)) or rl.text(upgrade.description)
  local pips = string.rep("●", math.min(rank, #upgrade.ranks))
    .. string.rep("○", math.max(0, #upgrade.ranks - rank))
  return frame.entry({ name = rl.text(upgrade.name), sprite = upgrade.sprite, detail = detail }, {
    padding = 6,
    owned and not skill and w.small(rl.text(owned.text), "good") or false,
    not skill and w.row({
      tooltip = rl.text("emblem:home.rank", { rank = rank, most = #upgrade.ranks }),
      w.text(pips, "accent"),
    }),
    last,
  })
end

---@param game Game
---@param slot Slot
---@param shelf_id? string
---@return Widget
function upgrades.draw(game, slot, shelf_id)
  local shelves = upgrades.in_order(rl.list("emblem:shelf"))
  local shelf = rl.records("emblem:shelf")[shelf_id or ""] or shelves[1]
  local tabs = list.map(shelves, function(other)
    return {
      type = "button",
      id = "shelf_" .. other.id,
      text = rl.text(other.name),
      sprite = "emblem:icons/" .. other.currency,
      selected = other == shelf,
      action = { type = "shelf", shelf = other.id },
    }
  end)
  local rows = list.map(upgrades.in_order(rl.list("emblem:upgrade")), function(upgrade)
    return upgrade.shelf == shelf.id and upgrade_row(game, slot, upgrade, shelf.currency) or nil
  end)
  return w.panel({
    grow = 1,
    hint = slot.valor > 0 and not next(slot.ranks) and hints.named("upgrades"),
    w.row({ justify = "between", w.heading(rl.text("emblem:home.upgrades")), w.small(rl.text("emblem:home.about")) }),
    w.row({ gap = 4, wrap = true, children = tabs }),
    w.column({ id = shelf.id, height = SHELF_HEIGHT, scroll = true, gap = 5, children = rows }),
  })
end

return upgrades
