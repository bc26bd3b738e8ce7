-- The battle's name, turn and objective, and the bar of each boss in sight.
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local mind = require("core.lib.mind")
local phases = require("emblem.lib.phases")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")
local w = require("core.lib.widgets")
local waves = require("emblem.lib.waves")
local words = require("emblem.lib.screen.words")

local header = {}

---@param boss Unit
---@param params Params
---@return number[] hp Where each parameter named `..._at_percent` falls on its bar.
local function notches(boss, params)
  local found = {}
  for name, percent in pairs(params) do
    if name:find("_at_percent$") and type(percent) == "number" then found[#found + 1] = boss.max_hp * percent / 100 end
  end
  return found
end

---@param battle EmblemBattle
---@param boss Unit
---@return Widget
local function boss_bar(battle, boss)
  local phase, params = mind.phase(battle, boss)
  local about = phase and phase.description or units.definition(boss).description
  return w.row({
    id = "boss_" .. boss.id,
    style = "card",
    grow = 1,
    padding = 6,
    w.icon(looks.portrait(battle, boss), 72, looks.color(boss)),
    w.column({
      grow = 1,
      gap = 2,
      w.row({
        w.heading(words.unit(boss)),
        phase and phase.name and w.text(rl.text(phase.name), "magic") or false,
        { type = "spacer" },
        w.text(rl.text("emblem:hp_of", { hp = boss.hp, max = boss.max_hp })),
      }),
      { type = "bar", value = boss.hp, max = boss.max_hp, color = "bad", height = 12, notches = notches(boss, params) },
      about and w.small(rl.text(about, params)) or false,
    }),
  })
end

---@param text string
---@param tooltip? string
---@param color? Color
---@return Widget
local function note(text, tooltip, color)
  return w.row({ style = "inset", padding = 4, tooltip = tooltip, w.small(text, color or "text") })
end

---@param battle EmblemBattle
---@return Widget
function header.draw(battle)
  local objective, params = phases.objective(battle)
  local difficulty, par, wave = rules.difficulty(battle.game), battle.data.par, waves.next_turn(battle)
  local turn = rl.text("emblem:turn", { turn = battle:turn() })
  local notes = w.row({
    gap = 4,
    wrap = true,
    note(rl.text(objective.name, params), objective.description and rl.text(objective.description, params), "accent"),
    note(turn),
    par ~= nil and not params.turns and note(rl.text("emblem:par", { par = par }), rl.text("emblem:about_par")),
    wave ~= nil and note(rl.text("emblem:next_wave", { turn = wave }), rl.text("emblem:about_next_wave"), "warning"),
    note(rl.text(difficulty.name), words.difficulty(difficulty), difficulty.color),
  })
  local title = w.title(rl.text(battle.data.name))
  local bars = list.map(battle:side("enemy"), function(unit)
    return units.is_boss(unit) and battle:sees(unit.cell) and boss_bar(battle, unit) or nil
  end)
  if #bars == 0 then return w.row({ justify = "between", title, notes }) end
  return w.row({ children = list.extend({ w.column({ gap = 2, width = 350, title, notes }) }, bars) })
end

return header
