-- Between runs: difficulty, challenges and the best scores.
local challenges = require("tinker.lib.run.challenges")
local figures = require("tinker.lib.run.figures")
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local rl = require("riftloom")
local say = require("tinker.lib.screen.words").say
local w = require("core.lib.widgets")

local SLOT = "run"
local PARADE = { "ranger", "paladin", "knight", "overlord", "warlord", "vanguard" }

---@param record {id: string, name: string, description: string}
---@param selected boolean
---@param action Action
---@return Widget
local function option(record, selected, action)
  local name =
    w.text(say(selected and "ticked" or "unticked", { name = rl.text(record.name) }), selected and "accent" or nil)
  return w.card({
    id = record.id,
    gap = 1,
    padding = 9,
    selected = selected,
    action = action,
    name,
    w.small(rl.text(record.description)),
  })
end

---@param profile table<string, Plain>
---@return Widget
local function best_scores(profile)
  local rows = list.map(profile.best or {}, function(entry)
    local difficulty = rl.records("tinker:difficulty")[entry.difficulty or ""]
    local values = { floor = entry.floor, difficulty = difficulty and rl.text(difficulty.name) or "" }
    local line = say("best_" .. entry.outcome, values) .. (next(entry.options) and " ★" or "")
    return w.figure(line, entry.score, entry.date, entry.outcome == "victory" and "accent" or nil)
  end)
  return w.panel({
    width = 330,
    w.heading(say("best_scores")),
    w.small(say("record", { runs = profile.runs or 0, wins = profile.wins or 0 })),
    #rows == 0 and w.column({
      grow = 1,
      align = "center",
      justify = "center",
      w.showpiece("tinker:icons/leader", 120),
      w.small(say("no_scores")),
    }),
    w.column({ gap = 6, children = rows }),
  })
end

---@param ui table
---@return Command
local function start_command(ui)
  return { type = "start", difficulty = ui.difficulty or "tinker:medium", options = ui.options or {} }
end

---@param ui table
---@return Widget
local function confirmation(ui)
  local keep = frame.cancel_button()
  keep.focus = true
  local replace = { type = "button", id = "abandon", text = say("abandon_confirm"), command = start_command(ui) }
  return w.dialog({
    width = 460,
    w.title(say("abandon")),
    w.text(say("about_abandon")),
    w.row({ justify = "end", keep, replace }),
  })
end

---@param game Game
---@param ui table
---@return Widget
local function start_buttons(game, ui)
  local is_saved = game.setup.saved and game.setup.saved[SLOT] or false
  local begin = {
    type = "button",
    id = "new_run",
    text = say("new_run"),
    keys = { "tinker:new_run" },
    width = 280,
  }
  begin.style, begin.focus = not is_saved and "primary" or nil, not is_saved
  if is_saved then
    begin.action = { type = "ask" }
  else
    begin.command = start_command(ui)
  end
  local resume = {
    type = "button",
    id = "continue",
    style = "primary",
    text = rl.text("core:continue"),
    keys = { "tinker:continue" },
    width = 280,
  }
  resume.focus, resume.command = true, { type = "riftloom:continue", slot = SLOT }
  return w.row({ justify = "center", is_saved and resume, begin, frame.menu_button() })
end

return rl.scenes:define({
  commands = {
    start = {
      fields = { difficulty = "string", options = "table" },
      list = function()
        return list.map(rl.list("tinker:difficulty"), function(difficulty)
          return { type = "start", difficulty = difficulty.id, options = {} }
        end)
      end,
      check = function(_, _, command)
        return not rl.records("tinker:difficulty")[command.difficulty] and "core:no_such_choice" or nil
      end,
      apply = function(game, _, command)
        game:begin({ difficulty = command.difficulty, options = rl.copy(command.options), slot = SLOT })
      end,
    },
  },

  view = function(game, _, ui)
    local ordered = table.clone(rl.list("tinker:difficulty"))
    table.sort(ordered, function(a, b)
      return a.order < b.order
    end)
    local difficulties = list.map(ordered, function(record)
      local card =
        option(record, record.id == (ui.difficulty or "tinker:medium"), { type = "difficulty", id = record.id })
      local values = { strength = record.strength, gold = record.gold, heal = record.rest_heal, score = record.score }
      values.squads = string.format("%+d", record.squads)
      card.grow, card.justify, card.tooltip = 1, "center", say("about_difficulty", values)
      return card
    end)
    local constraints = list.map(figures.challenges, function(id)
      local name = challenges.option(id)
      return option(rl.get("tinker:challenge", id), (ui.options or {})[name] ~= nil, { type = "toggle", name = name })
    end)
    local parade = list.map(PARADE, function(name, index)
      local is_foe = index > #PARADE / 2
      local icon =
        w.icon("tinker:portraits/" .. name, 190 - 26 * math.floor(math.abs(index - 3.5)), is_foe and "enemy" or "ally")
      icon.flip = is_foe
      return icon
    end)
    table.insert(
      parade,
      #PARADE / 2 + 1,
      w.column({ width = 220, height = 130, align = "center", w.title(say("title")), w.text(say("motto")) })
    )
    return w.stack({
      { type = "image", sprite = "tinker:backdrops/mustering", team = "#4a5c9c", grow = 1 },
      w.column({
        align = "center",
        justify = "center",
        gap = 0,
        w.row({ gap = 0, align = "end", children = parade }),
        w.row({
          align = "stretch",
          w.panel({ width = 400, w.heading(say("difficulty")), w.column({ grow = 1, children = difficulties }) }),
          w.panel({ width = 460, w.heading(say("challenges")), w.column({ children = constraints }) }),
          best_scores(game:profile()),
        }),
        { type = "spacer", height = 16 },
        start_buttons(game, ui),
      }),
      ui.asked == true and confirmation(ui),
    })
  end,

  input = function(_, _, ui, action)
    ui.options, ui.asked = ui.options or {}, action.type == "ask"
    if action.type == "difficulty" then ui.difficulty = action.id end
    if action.type == "toggle" then ui.options[action.name] = not ui.options[action.name] and "on" or nil end
  end,
})
