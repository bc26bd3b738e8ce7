-- The last screen of a run. It takes `{outcome}`.
local finale = require("emblem.lib.run.finale")
local list = require("core.lib.list")
local looks = require("emblem.lib.run.screen.looks")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local state = require("emblem.lib.run.state")
local w = require("core.lib.widgets")

local AWARDS = { "battles", "kills", "bosses", "par", "acts", "victory" }

---@param game Game
---@return Widget
local function tally(game)
  local run = state.of(game)
  return w.card({
    width = 330,
    gap = 4,
    w.heading(rl.text("emblem:summary.march")),
    w.figure(rl.text("emblem:summary.reached"), rl.text(state.act(game).name)),
    w.figure(rl.text("emblem:summary.battles"), run.tally.battles),
    w.figure(rl.text("emblem:summary.kills"), run.tally.kills),
    w.figure(rl.text("emblem:summary.turns"), run.tally.turns),
    w.figure(rl.text("emblem:summary.gold"), run.tally.gold),
    w.figure(rl.text("emblem:summary.fallen"), #run.fallen),
    w.figure(rl.text("emblem:summary.seed"), string.format("%.0f", game.setup.seed)),
  })
end

---@param game Game
---@return Widget
local function earnings(game)
  local earned, factor = state.of(game).earned, rules.difficulty(game).currency_percent / 100
  local card = w.card({
    width = 330,
    gap = 4,
    w.heading(rl.text("emblem:summary.earned", { factor = factor })),
  })
  for _, reason in ipairs(AWARDS) do
    card[#card + 1] = w.figure(rl.text("emblem:summary.for_" .. reason), earned[reason] or 0)
  end
  card[#card + 1] = w.row({
    w.icon("emblem:icons/valor", 24),
    w.icon("emblem:icons/supply", 24),
    { type = "spacer" },
    w.text(rl.text("emblem:summary.total", { amount = finale.earned(game) }), "accent"),
  })
  return card
end

---@param members Unit[]
---@param has_fallen boolean
---@return Widget[]
local function company(members, has_fallen)
  return list.map(members, function(unit)
    local look = looks.unit(unit)
    local icon = w.icon(look.sprite, 46, look.team)
    icon.faded = has_fallen
    return w.column({
      gap = 0,
      align = "center",
      tooltip = look.tooltip,
      icon,
      w.small(look.name, has_fallen and "bad" or nil),
    })
  end)
end

return rl.scenes:define({
  start = function(_, data, args)
    data.outcome = args.outcome
  end,

  view = function(game, data)
    local run, difficulty = state.of(game), rules.difficulty(game)
    local ending = data.outcome == "victory" and rl.get("emblem:ending", difficulty.ending)
      or {
        name = "emblem:summary.defeat",
        text = "emblem:summary.defeat_text",
        color = "bad",
        sprite = "emblem:icons/rewind",
      }
    local members = list.extend(company(run.roster, false), company(run.fallen, true))
    return w.stack({
      {
        type = "image",
        sprite = "core:map/horizon",
        team = data.outcome == "victory" and "#d8a060" or "#5c2c38",
        grow = 1,
      },
      w.column({
        align = "center",
        justify = "center",
        w.panel({
          width = 860,
          gap = 12,
          align = "center",
          w.row({
            gap = 14,
            w.icon(ending.sprite, 56),
            w.title(rl.text(ending.name), ending.color),
            looks.badge(difficulty),
          }),
          { type = "text", text = rl.text(ending.text), align = "center" },
          w.row({ align = "stretch", tally(game), earnings(game) }),
          w.row({ width = 820, wrap = true, justify = "center", children = members }),
        }),
      }),
    })
  end,
})
