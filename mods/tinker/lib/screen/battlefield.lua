-- The board under its biome's light, with notes on the stage.
local board = require("tinker.lib.screen.board")
local combat = require("tinker.lib.combat")
local focus = require("tinker.lib.screen.focus")
local forces = require("tinker.lib.forces")
local rl = require("riftloom")
local say = require("tinker.lib.screen.words").say
local stage = require("tinker.lib.screen.stage")
local w = require("core.lib.widgets")

local WIDTH, HEIGHT, FRAME = 846, 660, 4

local battlefield = {}

---@param squad Squad
---@param damage integer[]
---@param title string
---@param color Color
---@return (Widget|false)[]
local function toll(squad, damage, title, color)
  local lost, slain = combat.toll(squad, damage)
  return {
    w.small(say(title)),
    w.title(tostring(lost), color),
    slain > 0 and w.text(say("slain", { count = slain }), color),
  }
end

---@param battle TinkerBattle
---@param squad Squad
---@return (Widget|false)[]
local function caption(battle, squad)
  if squad.hidden then return { w.small(say("hidden")) } end
  local hp, max = battle:health(squad)
  return {
    w.small(say("hp")),
    w.text(rl.text("core:hp", { hp = hp, max = max })),
    squad.side == "player" and battle.data.turns ~= nil and w.small(say("moves_left", { moves = squad.moves }), "info"),
  }
end

---What is said to the left of the formations, between them, and to their right.
---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@param forecast? SquadForecast
---@return (Widget|false)[] left, (Widget|false)[] middle, (Widget|false)[] right
local function notes(battle, ui, forecast)
  if forecast and forecast.dealt then
    return toll(forecast.squad, forecast.taken, "you_take", "warning"),
      { w.icon("core:nodes/battle", 44), w.small(say("at_range", { distance = forecast.distance })) },
      toll(forecast.target, forecast.dealt, "you_deal", "good")
  end
  local data, own, enemy = battle.data, focus.own(battle, ui), focus.enemy(battle, ui)
  local terrain = ui.hover and data.map.tiles[ui.hover] and rl.get("tinker:terrain", data.map.tiles[ui.hover])
  local guide = not data.turns and "guide_deploy"
    or (ui.spell or ui.artifact) and "guide_aim"
    or focus.selected(battle, ui) and "guide_order"
    or "guide_select"
  return own and caption(battle, own) or { w.small(say("guide_point")) },
    terrain and { w.small(rl.text(terrain.name), "accent"), w.small(rl.text(terrain.description)) } or {},
    enemy and caption(battle, enemy) or { w.small(say(guide, { cap = forces.cap(data.force) })) }
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@param forecast? SquadForecast
---@return Widget
function battlefield.draw(battle, ui, forecast)
  local map, biome = battle.data.map, rl.get("tinker:biome", battle.data.force.biome)
  local rows = map.height + stage.ROWS
  local tile = math.floor(math.min((WIDTH - 2 * FRAME) / map.width, (HEIGHT - 2 * FRAME) / rows))
  local width, height = tile * map.width + 2 * FRAME, tile * rows + 2 * FRAME
  ---@type BoxWidget
  local canvas = { type = "canvas", width = width, height = height }
  local function place(widget, column, row, across, down)
    widget.width, widget.height = across * tile, down * tile
    widget.at = { (FRAME + (column + across / 2) * tile) / width, (FRAME + (row + down / 2) * tile) / height }
    canvas[#canvas + 1] = widget
  end
  local function note(lines, column, across)
    if across < 2 then return end
    for _, line in ipairs(lines) do
      if line and line.type == "text" then line.align = "center" end
    end
    -- An exchange brings other squads onto the stage, of which these notes would be untrue.
    local box =
      w.column({ wait = true, align = "center", justify = "center", gap = 0, padding = across, children = lines })
    place(box, column, map.height, across, stage.ROWS)
  end
  local function portrait_columns(squad)
    return squad and not squad.hidden and stage.has_portraits(map) and stage.PORTRAIT_COLUMNS or 0
  end

  canvas[1] = board.draw(battle, ui, forecast)
  canvas[1].width, canvas[1].height = width, height
  if biome.light then place({ type = "image", sprite = biome.light }, 0, 0, map.width, map.height) end
  local middle, half = math.floor(map.width / 2), stage.COLUMNS / 2
  local first, last = portrait_columns(focus.own(battle, ui)), map.width - portrait_columns(focus.enemy(battle, ui))
  local left, between, right = notes(battle, ui, forecast)
  note(left, first, middle - half - first)
  note(between, middle - 1, 2)
  note(right, middle + half, last - middle - half)
  return canvas
end

return battlefield
