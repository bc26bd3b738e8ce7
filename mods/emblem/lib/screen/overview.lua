-- What the panel shows while no unit is in view: the party, and before the first blow the task and the foe.
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local phases = require("emblem.lib.phases")
local rl = require("riftloom")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

local overview = {}

---@param battle EmblemBattle
---@param unit Unit
---@return Widget
local function member(battle, unit)
  local sprite, is_done = w.icon(looks.sprite(battle, unit), 32, looks.color(unit)), units.is_done(unit)
  sprite.faded = is_done
  return w.row({
    id = "member_" .. unit.id,
    action = { type = "press", cell = unit.cell },
    sprite,
    w.column({
      grow = 1,
      gap = 1,
      w.row({
        gap = 4,
        w.text(words.unit(unit), is_done and "muted" or nil),
        is_done and w.icon("emblem:icons/check", 14),
        { type = "spacer" },
        w.small(rl.text("emblem:hp_of", { hp = unit.hp, max = unit.max_hp })),
      }),
      { type = "bar", value = unit.hp, max = unit.max_hp, height = 6, color = w.health_color(unit.hp, unit.max_hp) },
    }),
  })
end

---@param battle EmblemBattle
---@param is_forming boolean
---@return BoxWidget
function overview.party(battle, is_forming)
  local members = battle:side("player")
  local ready = #members - #list.filter(members, units.is_done)
  return w.card({
    gap = 5,
    w.row({
      justify = "between",
      w.heading(rl.text(is_forming and "emblem:formation" or "emblem:party")),
      not is_forming and w.small(rl.text("emblem:yet_to_act", { count = ready })),
    }),
    w.column({
      gap = 4,
      children = list.map(members, function(unit)
        return member(battle, unit)
      end),
    }),
    is_forming and w.small(rl.text("emblem:how_to_place")),
  })
end

---@param battle EmblemBattle
---@param unit Unit
---@param text string
---@param color? Color
---@return Widget
local function introduction(battle, unit, text, color)
  local face = w.icon(looks.portrait(battle, unit), 56, looks.color(unit))
  return w.row({ face, w.column({ grow = 1, gap = 0, w.text(words.unit(unit), color), w.small(text) }) })
end

---@param battle EmblemBattle
---@return BoxWidget
function overview.briefing(battle)
  local objective, params = phases.objective(battle)
  local recruit, boss = battle:side("neutral")[1], list.find(battle:side("enemy"), units.is_boss)
  local about = boss and units.definition(boss).description
  return w.card({
    gap = 4,
    w.heading(rl.text(objective.name, params)),
    objective.description ~= nil and w.small(rl.text(objective.description, params), "text"),
    boss and about and introduction(battle, boss, rl.text(about), "bad") or false,
    recruit ~= nil
      and introduction(battle, recruit, rl.text("emblem:recruit_note", { name = words.unit(recruit) }), "good"),
    battle.data.fog == true and w.small(rl.text("emblem:about_fog"), "warning"),
  })
end

return overview
