-- The score and statistics of a finished run.
local armies = require("tinker.lib.run.armies")
local list = require("core.lib.list")
local rl = require("riftloom")
local say = require("tinker.lib.screen.words").say
local scores = require("tinker.lib.run.scores")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")

---@param game Game
---@return Widget
local function score_card(game)
  local difficulty = armies.difficulty(game)
  local rows = list.map(scores.parts(armies.of(game)), function(part)
    return w.figure(say("score_" .. part.name, { count = part.count }), math.floor(part.points))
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
      return w.icon(units.type(unit).sprite, 40, "ally")
    end)
    return w.stack({
      { type = "image", sprite = "core:map/horizon", team = is_won and "#c9a45a" or "#6b3a4a", grow = 1 },
      w.column({
        align = "center",
        justify = "center",
        w.panel({
          gap = 14,
          align = "center",
          w.title(say(is_won and "run_won" or "run_lost", { floor = army.floor }), is_won and "accent" or "bad"),
          w.row({ width = 810, wrap = true, justify = "center", gap = 0, children = survivors }),
          w.row({ align = "stretch", score_card(game), statistics(army.stats) }),
        }),
      }),
    })
  end,
})
