-- The hub's other tabs: artifacts, spells with goods, and the roster.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local open = require("tinker.lib.run.party").open
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")
local words = require("tinker.lib.screen.words")

local say = words.say
-- A unit this close to its next level is pointed out.
local NEARLY_XP = 100

local tabs = {}

---@param game Game
---@param type string
---@param id string
---@return Look
local function look(game, type, id)
  return rewards.look(open(game), { type = type, id = id })
end

---@param game Game
---@param id string
---@param from? Squad
---@return Widget
local function artifact_card(game, id, from)
  local box = { drag = { artifact = id, from = from and from.id }, width = 340, height = 74, padding = 5 }
  box.drop = from and { type = "equip", squad = from.id } or { type = "unequip" }
  return frame.entry(look(game, "tinker:artifact", id), box)
end

---@param game Game
---@return Widget
function tabs.artifacts(game)
  local army = armies.of(game)
  local rows = list.map(army.squads, function(squad)
    local faces = list.map(squad.units, function(unit)
      return w.icon(units.type(unit).sprite, 24, "ally")
    end)
    local row = w.row({
      w.column({
        width = 130,
        gap = 2,
        w.heading(rl.text(squad.name)),
        w.row({ wrap = true, gap = 0, children = faces }),
      }),
    })
    for slot = 1, figures.artifact_slots do
      local empty = w.row({ style = "inset", width = 340, height = 74, justify = "center", w.small(say("empty_slot")) })
      empty.drop = { type = "equip", squad = squad.id }
      row[#row + 1] = squad.artifacts[slot] and artifact_card(game, squad.artifacts[slot], squad) or empty
    end
    return row
  end)
  local baggage = list.map(army.artifacts, function(id)
    return artifact_card(game, id)
  end)
  return w.row({
    align = "start",
    w.panel({ gap = 14, children = rows }),
    w.panel({
      grow = 1,
      drop = { type = "unequip" },
      w.heading(say("baggage")),
      w.small(say("about_baggage")),
      w.column({ scroll = true, children = baggage }),
    }),
  })
end

---@param game Game
---@param goods any
---@return Widget
local function goods_card(game, goods)
  local on_squad = goods.heals and not goods.whole_army
  local buttons = list.map(on_squad and armies.of(game).squads or { {} }, function(squad)
    local command = { type = "use", goods = goods.id, squad = squad.id }
    return frame.guarded(game, {
      type = "button",
      id = goods.id .. "_" .. (squad.id or 0),
      text = rl.text(squad.name or "tinker:use"),
      command = command,
    })
  end)
  if not on_squad then return frame.entry(look(game, "tinker:goods", goods.id), buttons) end
  return w.card({
    padding = 7,
    gap = 4,
    frame.entry(look(game, "tinker:goods", goods.id), { style = "inset", padding = 2 }),
    w.row({ wrap = true, gap = 4, children = buttons }),
  })
end

---@param game Game
---@return Widget
function tabs.supplies(game)
  local army = armies.of(game)
  local spells = list.map(army.spells, function(id)
    return frame.entry(look(game, "tinker:spell", id))
  end)
  local goods = list.map(rl.list("tinker:goods"), function(record)
    return army.goods[record.id] and goods_card(game, record)
  end)
  return w.row({
    align = "start",
    w.panel({ grow = 1, w.heading(say("spellbook")), w.column({ scroll = true, gap = 4, children = spells }) }),
    w.panel({
      grow = 1,
      w.heading(say("goods")),
      #goods == 0 and w.small(say("no_goods")),
      w.column({ scroll = true, children = goods }),
    }),
  })
end

---@param game Game
---@return Widget
function tabs.roster(game)
  local party = open(game)
  local rows = list.map(party:members(), function(unit)
    local missing = rules.xp_per_level - unit.xp
    local hp = w.meter(say("hp"), unit.hp, unit.max_hp, w.health_color(unit.hp, unit.max_hp))
    local xp = w.meter(
      say(missing <= NEARLY_XP and "nearly_levelled" or "xp"),
      unit.xp,
      rules.xp_per_level,
      missing <= NEARLY_XP and "accent" or "info"
    )
    local about = say("about_xp", { level = rules.xp_per_level })
    hp.width, xp.width = 140, 190
    return frame.entry(party:look(unit), { width = 596, padding = 4, gap = 12, tooltip = about, hp, xp })
  end)
  return w.panel({
    w.heading(say("roster_count", { count = #rows, most = figures.roster })),
    w.column({ id = "roster", scroll = true, w.row({ wrap = true, gap = 4, children = rows }) }),
  })
end

return tabs
