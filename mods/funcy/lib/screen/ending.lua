-- How the run ended, and its score.
local inventory = require("funcy.lib.screen.inventory")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local terrain = require("funcy.lib.terrain")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local ending = {}

---@param score funcy.Score
---@return Widget
local function tally(score)
  local points = rules.score
  ---@param name string
  ---@param each integer
  local function line(name, each)
    local values = { count = score[name], each = each, points = score[name] * each }
    return w.figure(rl.text("funcy:tally_" .. name), rl.text("funcy:tally", values), rl.text("funcy:score_tip", points))
  end
  return w.card({
    gap = 5,
    line("depth", points.depth),
    line("kills", points.kill),
    line("gold", points.gold),
    line("quests", points.quest),
    { type = "divider" },
    w.row({ justify = "between", w.heading(rl.text("funcy:figure_score")), w.heading(tostring(score.score)) }),
    score.peeked == true and w.small(rl.text("funcy:peeked_note")),
  })
end

---@param game Game
---@param data funcy.Delve
---@return Widget
function ending.draw(game, data)
  local result, score = assert(data.result, "the run has ended"), assert(data.score, "the run has ended")
  local hero, journey = result.hero, result.journey
  local outcome = score.outcome == "won" and data.one_floor and "cleared" or score.outcome
  local story = words.say("funcy:story_" .. outcome, {
    cause = result.cause or "funcy:misfortune",
    place = terrain.theme(data.floor.depth).name,
    depth = data.floor.depth,
    level = hero.level,
    turns = journey.turns + 1,
  })
  -- Nothing is left to hide.
  local all_known = table.clone(journey)
  all_known.known = list.to_set(list.map(hero.pack, function(item)
    return item.id
  end))
  local carried = list.map(hero.pack, function(item)
    return inventory.row(all_known, item, item.worn == true and rl.text("funcy:worn"), {})
  end)
  local is_alive = result.outcome == "victory"
  local portrait = words.portrait(looks.hero(hero).portrait, 110, "ally")
  portrait[1].faded = outcome == "died"
  local title = w.title(rl.text("funcy:ending_" .. outcome), outcome == "died" and "bad" or nil)
  local killer = list.find(rl.list("funcy:monster"), function(record)
    return record.name == result.cause
  end)
  local emblem = killer and looks.portrait(killer) or outcome == "won" and "funcy:items/relic"
  local seed = string.format("%d", game.setup.seed)
  local panel = w.panel({
    width = 1040,
    w.row({
      gap = 16,
      portrait,
      w.column({ grow = 1, gap = 2, title, w.text(story) }),
      emblem and words.portrait(emblem, 110, "enemy"),
    }),
    w.row({
      height = 290,
      align = "stretch",
      gap = 14,
      w.column({
        width = 300,
        w.heading(rl.text("funcy:reckoning")),
        tally(score),
        w.figure(rl.text("funcy:figure_seed"), seed, rl.text("funcy:seed_tip")),
      }),
      w.column({ grow = 1, w.heading(rl.text("funcy:last_moments")), { type = "log" } }),
      w.column({
        width = 300,
        w.heading(rl.text("funcy:pack")),
        w.column({ scroll = true, gap = 3, children = carried }),
      }),
    }),
  })
  return w.stack({
    { type = "image", sprite = is_alive and "funcy:scenes/dawn" or "funcy:scenes/gate", grow = 1 },
    w.column({ align = "center", justify = "center", panel }),
  })
end

return ending
