-- The score and statistics of a finished run.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local list = require("core.lib.list")
local rl = require("riftloom")
local say = require("tinker.lib.screen.words").say
local scores = require("tinker.lib.run.scores")
local sheets = require("tinker.lib.screen.sheets")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")

---@param part string
---@return string
local function about(part)
  local worth = figures.score
  return part == "earned" and say("about_gold_points", { gold = worth.gold_per_point })
    or say("about_points", { points = worth[part] })
end

---@param game Game
---@return Widget
local function score_card(game)
  local difficulty = armies.difficulty(game)
  local rows = list.map(scores.parts(armies.of(game)), function(part)
    return w.figure(say("score_" .. part.name, { count = part.count }), math.floor(part.points), about(part.name))
  end)
  list.extend(rows, {
    w.figure(rl.text(difficulty.name), "× " .. difficulty.score / 100),
    { type = "divider" },
    w.row({ justify = "between", w.heading(say("score")), w.title(tostring(scores.total(game))) }),
  })
  return w.card({ width = 380, children = rows })
end

---@param stats RunStats
---@return Widget
local function statistics(stats)
  local champion = stats.champion and rl.get("tinker:unit", stats.champion.type)
  local spell, casts = list.best(rl.list("tinker:spell"), function(option)
    return stats.casts[option.id]
  end)
  local function row(sprite, name, value)
    return w.row({ w.icon(sprite, 40, "ally"), w.small(say(name)), { type = "spacer" }, w.text(tostring(value)) })
  end
  local function counted(record, count)
    return record and say("counted", { name = rl.text(record.name), count = count }) or say("none")
  end
  return w.card({
    width = 420,
    row(
      champion and champion.sprite or "tinker:icons/leader",
      "stat_champion",
      counted(champion, champion and stats.champion.kills)
    ),
    row(spell and spell.icon or "tinker:icons/scroll", "stat_spell", counted(spell, casts)),
    row("core:nodes/battle", "stat_damage", stats.damage),
    row("core:nodes/treasure", "stat_artifacts", stats.artifacts),
    row("tinker:icons/gold", "stat_spent", stats.spent),
  })
end

return rl.scenes:define({
  view = function(game)
    local army, is_won = armies.of(game), game:outcome() == "victory"
    local survivors = list.map(armies.units(army), function(unit)
      return w.icon(units.type(unit).sprite, 36, "ally")
    end)
    return w.stack({
      {
        type = "image",
        sprite = is_won and "core:map/horizon" or "tinker:backdrops/siege",
        team = is_won and "#c9a45a" or "#6b3a4a",
        grow = 1,
      },
      w.column({
        align = "center",
        justify = "center",
        w.panel({
          gap = 10,
          align = "center",
          w.row({
            width = 808,
            gap = 18,
            sheets.portrait(
              is_won and "tinker:portraits/sergeant" or "tinker:portraits/overlord",
              110,
              is_won and "ally" or "enemy"
            ),
            w.column({
              grow = 1,
              w.title(say(is_won and "run_won" or "run_lost", { floor = army.floor }), is_won and "accent" or "bad"),
              w.text(say(is_won and "epilogue_won" or "epilogue_lost")),
            }),
          }),
          w.row({ width = 810, wrap = true, justify = "center", gap = 0, children = survivors }),
          w.row({ align = "stretch", score_card(game), statistics(army.stats) }),
        }),
        -- Room for the engine's buttons.
        { type = "spacer", height = 60 },
      }),
    })
  end,
})
