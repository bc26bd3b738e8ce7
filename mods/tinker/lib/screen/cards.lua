-- The cards of the battle's side panel.
local abilities = require("tinker.lib.battle.abilities")
local combat = require("tinker.lib.combat")
local effects = require("tinker.lib.battle.effects")
local focus = require("tinker.lib.screen.focus")
local forces = require("tinker.lib.forces")
local hints = require("tinker.lib.screen.hints")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local sheets = require("tinker.lib.screen.sheets")
local spells = require("tinker.lib.battle.spells")
local stage = require("tinker.lib.screen.stage")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")
local words = require("tinker.lib.screen.words")

local say = words.say

local cards = {}

---@param squad Squad
---@param unit SquadUnit
---@param lost integer In a forecast. Without a loss, the row shows the unit's attack.
---@param tooltip Tooltip
---@return Widget
local function unit_row(squad, unit, lost, tooltip)
  local left = math.max(0, unit.hp - lost)
  local figures = lost > 0 and say("hp_change", { from = unit.hp, to = left })
    or rl.text("core:hp", { hp = unit.hp, max = unit.max_hp })
  local name, attack = w.small(words.unit(unit), "text"), lost == 0 and w.small(words.attack(unit.stats))
  local hp = w.small(figures, left == 0 and "bad" or lost > 0 and "warning" or nil)
  name.width, hp.width, hp.align = 102, lost > 0 and 70 or 52, "end"
  if attack then attack.width = 128 end
  return w.row({
    gap = 3,
    tooltip = tooltip,
    w.icon(left == 0 and "tinker:effects/skull" or units.type(unit).sprite, 24, stage.TEAMS[squad.side]),
    name,
    attack,
    {
      type = "bar",
      value = unit.hp,
      max = unit.max_hp,
      loss = unit.hp - left,
      height = 7,
      color = w.health_color(unit.hp, unit.max_hp),
    },
    hp,
  })
end

---@param battle TinkerBattle
---@param squad Squad
---@return Widget
function cards.squad(battle, squad)
  local name, team = w.heading(rl.text(squad.name), squad.side == "enemy" and "bad" or nil), stage.TEAMS[squad.side]
  if squad.hidden then return w.card({ name, w.small(say("hidden")) }) end
  ---@type BoxWidget
  local header = w.row({
    gap = 6,
    sheets.portrait(battle:portrait(squad), 56, team),
    w.column({ gap = 0, grow = 1, name, sheets.pace(squad) }),
  })
  for _, id in ipairs(squad.artifacts) do
    header[#header + 1] = sheets.badge(rl.get("tinker:artifact", id), 32)
  end
  ---@type (Widget|false)[]
  local rows = { header }
  local ability = abilities.of(squad)
  for _, unit in ipairs(squad.units) do
    rows[#rows + 1] = unit_row(squad, unit, 0, w.later(sheets.unit, unit, team))
  end
  if ability then rows[#rows + 1] = w.small(words.described(ability), "info") end
  for _, status in ipairs(squad.statuses or {}) do
    local record = rl.get("tinker:status", status.id)
    local values = { name = rl.text(record.name), text = rl.text(record.description), turns = status.turns }
    local text = w.small(say(status.turns > effects.LASTING / 2 and "named" or "timed", values), "magic")
    rows[#rows + 1] = w.row({ gap = 4, w.icon(record.icon, 20), text })
  end
  return w.card({ gap = 2, padding = 8, children = rows })
end

---The blows that make up one unit's loss.
---@param from Squad
---@param target SquadUnit
---@param blows SquadBlow[]
---@param guard integer
---@param is_counter boolean
---@return Widget
local function reckoning(from, target, blows, guard, is_counter)
  local stats = target.stats
  local lines = list.map(blows, function(blow)
    local striker = from.units[blow.striker]
    local hit = striker.stats.hit - (is_counter and rules.counter_penalty or 0)
    return w.small(
      say(is_counter and "counter_sum" or "blow_sum", {
        name = words.unit(striker),
        damage = blow.damage,
        power = striker.stats.damage,
        resistance = striker.stats.magical and stats.magic_resistance or stats.resistance,
        hit = math.floor(hit * (100 - stats.dodge) / 100),
        crit = striker.stats.crit,
      }),
      "text"
    )
  end)
  if stats.cover + guard > 0 then
    lines[#lines + 1] = w.small(say("spared", { cover = stats.cover, guard = guard }), "info")
  end
  return w.column({ gap = 2, children = lines })
end

---@param forecast SquadForecast
---@param is_counter boolean
---@return Widget[]
local function loss_rows(forecast, is_counter)
  local from, to, blows, damage = forecast.squad, forecast.target, forecast.blows, forecast.dealt or {}
  if is_counter then
    from, to, blows, damage = to, from, forecast.counters, forecast.taken
  end
  return list.map(to.units, function(unit, index)
    local own = list.filter(blows, function(blow)
      return blow.target == index
    end)
    return #own > 0
        and unit_row(to, unit, damage[index], reckoning(from, unit, own, forecast.guards[to.side], is_counter))
      or nil
  end)
end

---@param forecast SquadForecast
---@return Widget
function cards.forecast(forecast)
  ---@type (Widget|false)[]
  local rows = { w.heading(say("attack_on", { name = rl.text(forecast.target.name), distance = forecast.distance })) }
  if forecast.dealt then
    local idle = #list.filter(forecast.squad.units, function(unit)
      return unit.stats.range < forecast.distance
    end)
    local counters = loss_rows(forecast, true)
    list.extend(rows, loss_rows(forecast, false))
    rows[#rows + 1] =
      w.small(say(#counters > 0 and "counterattack" or "no_counter"), #counters > 0 and "warning" or "good")
    list.extend(rows, counters)
    local survives = select(2, combat.toll(forecast.target, forecast.dealt)) < #forecast.target.units
    rows[#rows + 1] = idle > 0 and survives and w.small(say("idle_units", { count = idle }), "info")
  end
  rows[#rows + 1] = w.small(say(forecast.dealt and "about_forecast" or "hidden"))
  rows[#rows + 1] =
    { type = "button", id = "confirm", text = say("attack"), keys = { "tinker:attack" }, action = { type = "confirm" } }
  return w.card({ gap = 3, hint = hints.show("forecast"), children = rows })
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Widget
function cards.spell(battle, ui)
  local spell, cast = rl.get("tinker:spell", ui.spell), focus.cast(battle, ui)
  ---@type (Widget|false)[]
  local rows =
    { w.row({ w.icon(spell.icon, 36), w.heading(rl.text(spell.name)) }), w.small(words.spell(spell), "text") }
  for _, squad in ipairs(cast and spell.damage and spells.targets(battle, cast) or {}) do
    local lost, slain = combat.toll(
      squad,
      list.map(squad.units, function(unit)
        return spells.damage(spell, unit)
      end)
    )
    rows[#rows + 1] =
      w.figure(rl.text(squad.name), squad.hidden and "?" or say("toll", { damage = lost, slain = slain }))
  end
  rows[#rows + 1] = w.small(say("pick_tile"))
  rows[#rows + 1] = spells.facings(spell) > 1
    and {
      type = "button",
      id = "turn_spell",
      text = say("turn_spell"),
      keys = { "tinker:turn_spell" },
      action = { type = "turn" },
    }
  return w.card({ gap = 4, children = rows })
end

---Each of the player's squads, and what it has left to do.
---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return Widget
function cards.army(battle, ui)
  local data = battle.data
  local rows = list.map(list.extend(battle:side("player"), data.turns and {} or data.benched), function(squad)
    local state = not squad.cell and say("in_reserve")
      or data.turns and say(squad.attacked and "has_attacked" or "can_attack", { moves = squad.moves })
    local hp, max = battle:health(squad)
    return w.row({
      id = "squad_" .. squad.id,
      style = squad.attacked and "inset" or "card",
      padding = 3,
      selected = ui.selected == squad.id,
      tooltip = say("about_squad", { units = #squad.units, hp = hp, max = max }),
      action = { type = "select", squad = squad.id },
      w.icon(battle:portrait(squad), 40, "ally"),
      w.column({
        grow = 1,
        gap = 2,
        w.row({ justify = "between", w.text(rl.text(squad.name)), w.small(state or say("deployed")) }),
        { type = "bar", value = hp, max = max, height = 6, color = w.health_color(hp, max) },
      }),
      { type = "spacer", width = 1 },
    })
  end)
  return w.column({ gap = 3, children = rows })
end

---What to know before deploying.
---@param force Force
---@return Widget
function cards.briefing(force)
  local function line(record, picture)
    local text = w.column({
      gap = 0,
      grow = 1,
      w.text(rl.text(record.name), "accent"),
      w.small(rl.text(record.description), "text"),
    })
    return w.row({ gap = 10, picture, text })
  end
  local boss, faction = force.boss and rl.get("tinker:boss", force.boss), forces.faction(force)
  local biome = rl.get("tinker:biome", force.biome)
  local lines = {
    boss and line(boss, sheets.portrait(units.portrait(boss.unit), 96, "enemy")) or false,
    line(faction, w.icon(faction.icon, 44)),
  }
  for _, id in ipairs(force.modifiers) do
    local modifier = rl.get("tinker:modifier", id)
    lines[#lines + 1] = line(modifier, w.icon(modifier.icon, 44))
  end
  local key = list.map(rl.list("tinker:terrain"), function(terrain)
    local look = biome.looks[terrain.id] or {}
    local tile = w.stack({
      w.icon((look.ground or biome.ground)[1], 44, biome.color),
      look.over and w.icon(look.over[1], 44, biome.color) or false,
    })
    local name = w.small(rl.text(terrain.name))
    return w.column({ gap = 1, align = "center", tooltip = words.described(terrain), tile, name })
  end)
  return w.column({
    w.card({ gap = 6, children = lines }),
    w.card({ gap = 6, line(biome, false), w.row({ wrap = true, justify = "between", children = key }) }),
  })
end

return cards
