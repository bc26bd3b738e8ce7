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
    width = 390,
    gap = 4,
    w.heading(rl.text("emblem:summary.march")),
    w.figure(rl.text("emblem:summary.reached"), rl.text(state.act(game).name)),
    w.figure(rl.text("emblem:summary.battles"), run.tally.battles),
    w.figure(rl.text("emblem:summary.kills"), run.tally.kills),
    w.figure(rl.text("emblem:summary.turns"), run.tally.turns),
    w.figure(rl.text("emblem:summary.gold"), run.tally.gold),
    w.figure(rl.text("emblem:summary.fallen"), #run.fallen),
    w.figure(
      rl.text("emblem:summary.seed"),
      string.format("%.0f", game.setup.seed),
      rl.text("emblem:summary.seed_about")
    ),
  })
end

---@param game Game
---@return Widget
local function earnings(game)
  local earned, factor = state.of(game).earned, rules.difficulty(game).currency_percent / 100
  local card = w.card({
    width = 390,
    gap = 4,
    w.heading(rl.text("emblem:summary.earned", { factor = factor })),
  })
  for _, reason in ipairs(AWARDS) do
    local rate = rl.text("emblem:summary.rate", { amount = state.economy.awards[reason], factor = factor })
    card[#card + 1] = w.figure(rl.text("emblem:summary.for_" .. reason), earned[reason] or 0, rate)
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
---@param size number
---@return Widget[]
local function company(members, has_fallen, size)
  return list.map(members, function(unit)
    local look = looks.unit(unit)
    local icon = w.icon(look.sprite, size, look.team)
    icon.faded = has_fallen
    return w.column({
      gap = 0,
      align = "center",
      tooltip = look.tooltip,
      icon,
      w.row({
        gap = 2,
        has_fallen and w.icon("emblem:icons/skull", 14),
        w.small(look.name, has_fallen and "bad" or nil),
      }),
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
    local scenery, tint = "core:map/horizon", "#d8a060"
    if data.outcome ~= "victory" then
      scenery, tint = state.act(game).scenery, state.act(game).tint
    end
    local size = #run.roster + #run.fallen <= 10 and 72 or 46
    local members = list.extend(company(run.roster, false, size), company(run.fallen, true, size))
    return w.stack({
      { type = "image", sprite = scenery, team = tint, grow = 1 },
      w.column({
        align = "center",
        justify = "center",
        w.panel({
          width = 860,
          gap = 12,
          align = "center",
          w.row({
            gap = 14,
            w.icon(ending.sprite, 64),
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
