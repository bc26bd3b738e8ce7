-- The hub's first tab: squads as grids, the bench, and the sheet of the unit in hand.
local armies = require("tinker.lib.run.armies")
local challenges = require("tinker.lib.run.challenges")
local figures = require("tinker.lib.run.figures")
local formations = require("tinker.lib.formations")
local frame = require("core.lib.screen.frame")
local hints = require("tinker.lib.screen.hints")
local list = require("core.lib.list")
local rl = require("riftloom")
local sheets = require("tinker.lib.screen.sheets")
local squads = require("tinker.lib.squads")
local statuses = require("core.lib.statuses")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")
local words = require("tinker.lib.screen.words")

local say = words.say
local CELL, PANEL_WIDTH = 64, 244

local editor = {}

---@param unit SquadUnit
---@param is_leader boolean
---@param ranks integer
---@param lanes integer
---@return BoxWidget
local function token(unit, is_leader, ranks, lanes)
  local figure = { type = "image", sprite = units.type(unit).sprite, team = "ally", grow = 1, text = words.unit(unit) }
  local bar =
    { type = "bar", value = unit.hp, max = unit.max_hp, height = 5, color = w.health_color(unit.hp, unit.max_hp) }
  return w.stack({
    id = "unit_" .. unit.id,
    style = "card",
    padding = 3,
    width = CELL * ranks - 4,
    height = CELL * lanes - 4,
    drag = { unit = unit.id },
    hover = { type = "look", unit = unit.id },
    tooltip = w.later(say, "about_token", { name = figure.text, level = unit.level, hp = unit.hp, max = unit.max_hp }),
    w.column({ gap = 1, figure, bar }),
    w.row({
      align = "start",
      justify = "between",
      w.small(tostring(unit.level), "text"),
      is_leader and w.icon("tinker:icons/leader", 18),
    }),
  })
end

---The front rank is on the right, as in a battle.
---@param slot integer
---@param ranks integer
---@param lanes integer
---@return number[]
local function place(slot, ranks, lanes)
  local rank, lane = formations.position(slot)
  return { 1 - (rank - 1 + ranks / 2) / 3, (lane - 1 + lanes / 2) / 3 }
end

---@param squad Squad
---@return Widget
local function grid(squad)
  local canvas = { type = "canvas", width = CELL * 3, height = CELL * 3 }
  for slot = 1, 9 do
    local unit, cell = formations.unit_at(squad.units, slot), nil
    if not unit then
      cell = w.row({
        id = squad.id .. "_" .. slot,
        style = "inset",
        padding = 0,
        width = CELL - 4,
        height = CELL - 4,
        justify = "center",
      })
      cell.at, cell[1] = place(slot, 1, 1), w.small(say("rank_" .. formations.position(slot)), "#7d7694")
    elseif unit.slot == slot then
      local type = units.type(unit)
      cell = token(unit, unit.id == squad.leader, type.depth, type.width)
      cell.at = place(slot, type.depth, type.width)
    end
    if cell then
      cell.drop, canvas[#canvas + 1] = { type = "place", squad = squad.id, slot = slot }, cell
    end
  end
  return canvas
end

---@param game Game
---@param squad Squad A derived copy.
---@return Widget
local function squad_panel(game, squad)
  local leader = squads.leader(squad)
  local ability = leader and units.ability(leader)
  local post = leader and w.small(ability and rl.text(ability.name) or words.unit(leader), "text")
    or w.small(say(#squad.units > 0 and "drop_leader" or "empty_squad"), "bad")
  local buttons = list.map(rl.list("tinker:formation"), function(formation)
    local command = { type = "form", squad = squad.id, formation = formation.id }
    local button = w.row({ style = "card", padding = 3, width = 106, justify = "center", command = command })
    button.id, button.tooltip = formation.id .. "_" .. squad.id, say("about_formation")
    button[1] = w.small(rl.text(formation.name), "text")
    return frame.guarded(game, button)
  end)
  local pace = w.row({
    gap = 2,
    height = 22,
    sheets.pace(squad),
    { type = "spacer" },
  })
  for _, id in ipairs(squad.artifacts) do
    pace[#pace + 1] = sheets.badge(rl.get("tinker:artifact", id), 22)
  end
  local count = w.small(say("count_of", { count = #squad.units, most = squads.capacity(squad) }), "text")
  count.tooltip = say("about_capacity")
  return w.panel({
    gap = 3,
    padding = 11,
    width = PANEL_WIDTH,
    w.row({
      gap = 6,
      height = 32,
      leader and w.icon(units.portrait(leader.type), 32, "ally") or false,
      w.heading(rl.text(squad.name)),
      { type = "spacer" },
      count,
    }),
    w.row({
      id = "post_" .. squad.id,
      style = "inset",
      padding = 4,
      drop = { type = "appoint", squad = squad.id },
      tooltip = ability and rl.text(ability.description) or say("about_capacity"),
      w.icon("tinker:icons/leader", 20),
      post,
    }),
    w.row({ justify = "center", grid(squad) }),
    pace,
    w.row({ wrap = true, gap = 4, children = buttons }),
  })
end

---@param game Game
---@param squad table
---@return Squad copy With its figures.
local function as_in_battle(game, squad)
  local copy = rl.copy(squad)
  for _, status in ipairs(challenges.statuses(game)) do
    statuses.add(copy, status, 1)
  end
  return squads.derive(copy)
end

---@param game Game
---@param ui HubUi
---@return Widget
function editor.draw(game, ui)
  local army = armies.of(game)
  local shown = armies.find(army, ui.unit or 0) or armies.units(army)[1]
  local _, home = armies.find(army, shown and shown.id or 0)
  local panels = list.map(army.squads, function(squad)
    local derived = as_in_battle(game, squad)
    if squad == home then shown = derived.units[list.index_of(squad.units, shown)] end
    return squad_panel(game, derived)
  end)
  if shown and not home then shown = as_in_battle(game, { units = { shown }, artifacts = {} }).units[1] end
  if panels[1] then panels[1].hint = hints.show("formation") end
  if #panels < figures.most_squads and not challenges.is_on(game, "tinker:single_commander") then
    local note = {
      type = "text",
      style = "small",
      color = "muted",
      align = "center",
      text = say("about_vacancy", { most = figures.most_squads }),
    }
    local banner = w.row({ justify = "center", w.icon("core:nodes/recruit", 72) })
    panels[#panels + 1] =
      w.column({ style = "inset", padding = 20, width = PANEL_WIDTH, justify = "center", banner, note })
  end
  local sheet = shown and sheets.unit(shown, "ally", true)
  if sheet then sheet.width = 724 end
  local benched = list.map(army.bench, function(unit)
    return token(unit, false, 1, 1)
  end)
  return w.column({
    w.row({ align = "stretch", justify = "center", children = panels }),
    w.row({
      grow = 1,
      align = "stretch",
      w.panel({
        id = "bench",
        grow = 1,
        gap = 4,
        drop = { type = "bench" },
        w.row({ w.heading(say("bench")), w.small(say("about_editor")) }),
        w.column({ scroll = true, w.row({ wrap = true, gap = 4, children = benched }) }),
      }),
      sheet and w.panel({ padding = 10, w.column({ scroll = true, sheet }) }) or false,
    }),
  })
end

return editor
