-- How units, goods and the run's purse are shown between battles.
local classes = require("emblem.lib.classes")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local skills = require("emblem.lib.skills")
local state = require("emblem.lib.run.state")
local unit_card = require("emblem.lib.screen.unit_card")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

-- Only a cache, by id, of goods that are neither forged nor worn: a shop lists dozens.
---@type table<string, string[]>
local described = {}

local looks = {}

---@param carried Carried
---@return string about
---@return string detail The same on one line.
local function describe(carried)
  local is_new = not (carried.forged or carried.spent)
  local known = is_new and described[carried.id]
  if known then return known[1], known[2] end
  local about, record, bag = words.describe(carried), inventory.record(carried.id)
  local lines = string.split(about, "\n")
  -- A weapon's second line is its place in the triangle, which a list would repeat on every row.
  if bag == "weapons" and #rl.get("emblem:weapon_type", record.type).beats > 0 then table.remove(lines, 2) end
  local detail = table.concat(lines, " ")
  if is_new then described[carried.id] = { about, detail } end
  return about, detail
end

---@param unit Unit
---@return string
function looks.rank(unit)
  return rl.text("emblem:run.rank", { class = rl.text(units.class(unit).name), level = words.level(unit.level, true) })
end

---A unit's look without its sheet, which is dear to build.
---@param unit Unit
---@return Look
function looks.glance(unit)
  return {
    name = words.unit(unit),
    sprite = units.sprite(unit),
    team = "ally",
    detail = rl.text("emblem:run.rank_hp", { rank = looks.rank(unit), hp = unit.hp, max = unit.max_hp }),
  }
end

---@param unit Unit
---@return Look
function looks.unit(unit)
  local look = looks.glance(unit)
  function look.tooltip()
    return w.column({ width = 300, unit_card.summary(unit) })
  end
  return look
end

---@return Look
function looks.convoy()
  return {
    name = rl.text("emblem:run.convoy"),
    detail = rl.text("emblem:run.convoy_text"),
    sprite = "emblem:icons/supply",
  }
end

---@param unit Unit
---@param bag Bag
---@return string contents
function looks.bag(unit, bag)
  return #unit[bag] > 0 and table.concat(list.map(unit[bag], words.name), ", ") or rl.text("emblem:run.empty_" .. bag)
end

---@param carried Carried
---@param roster? Unit[] To say who could wield a weapon.
---@return Look
function looks.goods(carried, roster)
  local record, bag = inventory.record(carried.id)
  local about, detail = describe(carried)
  local look = {
    name = words.name(carried),
    sprite = inventory.icon(carried.id),
    kind = rl.text("emblem:run.kind_" .. (record.category or bag)),
    detail = detail,
    body = { type = "text", text = about, align = "center" },
    tooltip = about,
  }
  if roster and bag == "weapons" then
    local names = list.map(roster, function(unit)
      return inventory.suits(unit, carried.id) and words.unit(unit) or nil
    end)
    look.kind = #names > 0 and rl.text("emblem:run.suits", { names = table.concat(names, ", ") }) or look.kind
    look.tooltip = about .. "\n" .. look.kind
  end
  return look
end

---How a shop arrives at its price for some goods.
---@param game Game
---@param reward Reward
---@param is_sale boolean
---@return string?
function looks.price(game, reward, is_sale)
  if reward.type ~= "emblem:goods" and reward.type ~= "emblem:whetstone" then return nil end
  local difficulty, carried = rules.difficulty(game), reward --[[@as Carried]]
  local percent = is_sale and difficulty.gold_percent or difficulty.shop_price_percent
  local worth = { gold = inventory.price(carried), percent = state.economy.shop.sale_percent }
  local text = rl.text(is_sale and "emblem:run.sale_price" or "emblem:run.list_price", worth)
  if percent == 100 then return text end
  return rl.text("emblem:run.scaled_price", { price = text, percent = percent, difficulty = rl.text(difficulty.name) })
end

---Its stats beside its growth rates.
---@param unit Unit
---@return Widget
function looks.growths(unit)
  local stats, names, values, rates = units.stats(unit), w.row({}), w.row({}), w.row({})
  for index, stat in ipairs(classes.GROWING) do
    names[index] = w.small(rl.text("emblem:figure_" .. stat))
    values[index] = w.text(tostring(stats[stat]))
    rates[index] = w.small(string.format("%d%%", unit.growths[stat]), "good")
  end
  for _, row in ipairs({ names, values, rates }) do
    row.gap, row.justify = 0, "between"
    for _, cell in ipairs(row) do
      cell.width, cell.align = 32, "center"
    end
  end
  return w.column({ gap = 0, tooltip = rl.text("emblem:run.growths_about"), names, values, rates })
end

---Each stat's chance to rise with a level, as bars.
---@param unit Unit
---@return Widget
function looks.growth_chart(unit)
  local rows = list.map(classes.GROWING, function(stat)
    local name, rate = w.small(rl.text("emblem:figure_" .. stat)), w.small(unit.growths[stat] .. "%", "text")
    name.width, rate.width, rate.align = 34, 38, "end"
    return w.row({ name, { type = "bar", value = unit.growths[stat], max = 100, height = 7, color = "info" }, rate })
  end)
  table.insert(rows, 1, w.text(rl.text("emblem:run.growth"), "accent"))
  return w.card({ gap = 1, tooltip = rl.text("emblem:run.growth_about"), children = rows })
end

---What a player needs to judge a recruit.
---@param unit Unit
---@return Widget
function looks.prospects(unit)
  local known = list.map(skills.known(unit), function(skill)
    return rl.text(skill.name)
  end)
  return w.column({
    looks.growths(unit),
    { type = "text", text = looks.bag(unit, "weapons"), align = "center" },
    #known > 0 and { type = "text", text = table.concat(known, ", "), color = "magic", align = "center" },
  })
end

---@param sprite string
---@param text string|integer
---@param name string A locale key.
---@param tooltip string A locale key.
---@return Widget
function looks.counter(sprite, text, name, tooltip)
  local icon = w.icon(sprite, 24)
  icon.text = rl.text(name)
  return w.row({ style = "inset", padding = 7, gap = 6, tooltip = rl.text(tooltip), icon, w.text(tostring(text)) })
end

---@param difficulty any
---@return Widget
function looks.badge(difficulty)
  return w.row({
    style = "inset",
    padding = 8,
    tooltip = words.difficulty(difficulty),
    w.text(rl.text(difficulty.name), difficulty.color),
  })
end

---@param game Game
---@return Widget
function looks.status(game)
  local run = state.of(game)
  local blessing = run.blessing and rl.get("emblem:blessing", run.blessing)
  local terms = blessing and rl.text(blessing.gain) .. "\n" .. rl.text(blessing.cost or "emblem:run.no_cost")
  return w.row({
    gap = 6,
    looks.badge(rl.get("emblem:difficulty", run.difficulty)),
    blessing and w.row({
      style = "inset",
      padding = 7,
      gap = 6,
      tooltip = terms,
      w.icon("emblem:icons/blessing", 24),
      w.text(rl.text(blessing.name)),
    }) or false,
    looks.counter("emblem:icons/rewind", run.rewinds, "emblem:run.rewinds", "emblem:run.rewinds_about"),
    looks.counter("emblem:icons/gold", run.gold, "emblem:run.gold", "emblem:run.gold_about"),
  })
end

return looks
