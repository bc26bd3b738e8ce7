-- The cards of the battle's side panel.
local abilities = require("tinker.lib.battle.abilities")
local combat = require("tinker.lib.combat")
local effects = require("tinker.lib.battle.effects")
local focus = require("tinker.lib.screen.focus")
local list = require("core.lib.list")
local rl = require("riftloom")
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
---@param lost integer
---@param show_attack? boolean
---@return Widget
local function unit_row(squad, unit, lost, show_attack)
  local team, left = stage.TEAMS[squad.side], math.max(0, unit.hp - lost)
  local figures = lost > 0 and say("hp_change", { from = unit.hp, to = left })
    or rl.text("core:hp", { hp = unit.hp, max = unit.max_hp })
  local name, attack = w.small(words.unit(unit), "text"), w.small(words.attack(unit.stats))
  name.width, attack.width = 96, 136
  local hp = w.small(figures, left == 0 and "bad" or lost > 0 and "warning" or nil)
  hp.width, hp.align = 58, "end"
  return w.row({
    gap = 4,
    tooltip = sheets.unit(unit, team),
    w.icon(units.type(unit).sprite, 22, team),
    name,
    show_attack and attack or false,
    {
      type = "bar",
      value = unit.hp,
      max = unit.max_hp,
      loss = unit.hp - left,
      height = 7,
      color = sheets.health_color(unit.hp, unit.max_hp),
    },
    hp,
  })
end

---@param squad Squad
---@return Widget
function cards.squad(squad)
  local name = w.heading(rl.text(squad.name), squad.side == "enemy" and "bad" or nil)
  if squad.hidden then return w.card({ name, w.small(say("hidden")) }) end
  ---@type BoxWidget
  local header = w.row({ gap = 4, name, { type = "spacer" } })
  for _, id in ipairs(squad.artifacts) do
    header[#header + 1] = sheets.badge(rl.get("tinker:artifact", id), 24)
  end
  header[#header + 1] = w.small(say("pace", { move = squad.speed, range = squad.range }))
  ---@type (Widget|false)[]
  local rows = { header }
  local ability = abilities.of(squad)
  for _, unit in ipairs(squad.units) do
    rows[#rows + 1] = unit_row(squad, unit, 0, true)
  end
  if ability then
    rows[#rows + 1] =
      w.small(say("named", { name = rl.text(ability.name), text = rl.text(ability.description) }), "info")
  end
  for _, status in ipairs(squad.statuses or {}) do
    local record = rl.get("tinker:status", status.id)
    local values = { name = rl.text(record.name), text = rl.text(record.description), turns = status.turns }
    rows[#rows + 1] = w.small(say(status.turns > effects.LASTING / 2 and "named" or "timed", values), "magic")
  end
  return w.card({ gap = 2, children = rows })
end

---@param squad Squad
---@param damage integer[]
---@return Widget[]
local function loss_rows(squad, damage)
  return list.map(squad.units, function(unit, index)
    return damage[index] > 0 and unit_row(squad, unit, damage[index]) or nil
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
    local counters = loss_rows(forecast.squad, forecast.taken)
    list.extend(rows, loss_rows(forecast.target, forecast.dealt))
    rows[#rows + 1] =
      w.small(say(#counters > 0 and "counterattack" or "no_counter"), #counters > 0 and "warning" or "good")
    list.extend(rows, counters)
    local survives = select(2, combat.toll(forecast.target, forecast.dealt)) < #forecast.target.units
    rows[#rows + 1] = idle > 0 and survives and w.small(say("idle_units", { count = idle }), "info")
  end
  rows[#rows + 1] = w.small(say(forecast.dealt and "about_forecast" or "hidden"))
  rows[#rows + 1] = { type = "button", text = say("attack"), keys = { "a" }, action = { type = "confirm" } }
  return w.card({ gap = 3, children = rows })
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
    and { type = "button", text = say("turn_spell"), keys = { "r" }, action = { type = "turn" } }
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
    return {
      type = "button",
      id = "squad_" .. squad.id,
      text = rl.text(squad.name),
      sprite = stage.squad_piece(squad).sprite,
      detail = state or say("deployed"),
      selected = ui.selected == squad.id,
      action = { type = "select", squad = squad.id },
    }
  end)
  return w.column({ gap = 3, children = rows })
end

return cards
