-- The side panel: the hero's state, what is being looked at, the skills and the log.
local actions = require("funcy.lib.screen.actions")
local figures = require("funcy.lib.figures")
local inspect = require("funcy.lib.screen.inspect")
local looks = require("funcy.lib.looks")
local pack = require("funcy.lib.pack")
local progress = require("funcy.lib.progress")
local rl = require("riftloom")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local WIDTH, LOG_HEIGHT = 330, 132

local sidebar = {}

---@param hero funcy.Hero
---@return Widget|false
local function conditions(hero)
  local chips = words.statuses(hero)
  local interval = pack.power(hero, "regenerates")
  if interval then
    local tip = rl.text("funcy:regenerating_tip", { turns = interval })
    table.insert(chips, words.chip("funcy:icons/regeneration", rl.text("funcy:regenerating"), tip, "good"))
  end
  if pack.wears_a_curse(hero) then
    table.insert(chips, words.chip("funcy:icons/cursed", rl.text("funcy:cursed"), rl.text("funcy:cursed_tip"), "magic"))
  end
  return chips[1] ~= nil and w.row({ wrap = true, gap = 6, children = chips })
end

---@param hero funcy.Hero
---@return Widget
local function gauges(hero)
  local reached, next_level = progress.threshold(hero.level), progress.threshold(hero.level + 1)
  local health = w.health_color(hero.hp, hero.max_hp)
  local xp_tip = rl.text("funcy:xp_tip", { xp = hero.xp, next = next_level })
  return w.column({
    grow = 1,
    gap = 3,
    w.heading(rl.text(looks.hero(hero).name)),
    w.column({
      gap = 2,
      tooltip = rl.text("funcy:hp_tip"),
      w.row({
        justify = "between",
        w.small(rl.text("funcy:level", { level = hero.level })),
        w.text(rl.text("funcy:hp_of", { hp = hero.hp, max = hero.max_hp }), health),
      }),
      { type = "bar", value = hero.hp, max = hero.max_hp, height = 13, color = health },
    }),
    {
      type = "bar",
      value = math.max(0, hero.xp - reached),
      max = next_level - reached,
      height = 7,
      color = "info",
      tooltip = xp_tip,
    },
  })
end

---@param hero funcy.Hero
---@return Widget
local function vitals(hero)
  local attack, armour = { attack = figures.attack(hero) }, { armour = figures.armour(hero) }
  local gold = rl.text("funcy:gold_of", { gold = hero.gold })
  return w.column({
    gap = 6,
    w.row({ words.portrait(looks.hero(hero).portrait, 76, "ally"), gauges(hero) }),
    w.row({
      justify = "between",
      words.chip("funcy:items/short_sword", rl.text("funcy:attack_of", attack), words.attack_tip(hero)),
      words.chip("funcy:items/chain", rl.text("funcy:armour_of", armour), rl.text("funcy:armour_tip")),
      words.chip("funcy:items/gold", gold, rl.text("funcy:gold_tip"), "accent"),
    }),
    conditions(hero),
  })
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Widget
function sidebar.draw(floor, ui)
  return w.panel({
    width = WIDTH,
    gap = 7,
    vitals(floor.hero),
    inspect.draw(floor, ui),
    actions.extras(floor),
    w.log({ id = "log", height = LOG_HEIGHT }),
  })
end

return sidebar
