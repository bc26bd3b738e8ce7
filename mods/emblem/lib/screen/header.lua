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
    w.icon(looks.sprite(battle, boss), 64, looks.color(boss)),
    w.column({
      grow = 1,
      gap = 2,
      w.row({
        w.heading(words.unit(boss)),
        phase and phase.name and w.text(rl.text(phase.name), "magic") or false,
        { type = "spacer" },
        w.text(rl.text("emblem:hp_of", { hp = boss.hp, max = boss.max_hp })),
      }),
      { type = "bar", value = boss.hp, max = boss.max_hp, color = "bad" },
      about and w.small(rl.text(about, params)) or false,
    }),
  })
end

---@param text string
---@param tooltip? string
---@param color? Color
---@return Widget
local function note(text, tooltip, color)
  return w.row({ tooltip = tooltip, w.small(text, color) })
end

---@param battle EmblemBattle
---@return Widget
function header.draw(battle)
  local objective, params = phases.objective(battle)
  local difficulty, par, wave = rules.difficulty(battle.game), battle.data.par, waves.next_turn(battle)
  local title = w.column({
    gap = 2,
    width = 310,
    w.title(rl.text(battle.data.name)),
    w.row({
      w.text(rl.text("emblem:turn", { turn = battle:turn() })),
      note(rl.text(objective.name, params), objective.description and rl.text(objective.description, params), "accent"),
    }),
    w.row({
      gap = 12,
      note(rl.text(difficulty.name), nil, difficulty.color),
      par ~= nil and not params.turns and note(rl.text("emblem:par", { par = par }), rl.text("emblem:about_par")),
      wave ~= nil and note(rl.text("emblem:next_wave", { turn = wave }), rl.text("emblem:about_next_wave"), "warning"),
    }),
  })
  local bars = list.map(battle:side("enemy"), function(unit)
    return units.is_boss(unit) and battle:sees(unit.cell) and boss_bar(battle, unit) or nil
  end)
  if #bars == 0 then title.width = nil end
  return w.row({ children = list.extend({ title }, bars) })
end

return header
