-- The dialogs that the player opens: stats, skills, keys, history and quitting.
local actions = require("funcy.lib.screen.actions")
local figures = require("funcy.lib.figures")
local frame = require("core.lib.screen.frame")
local inventory = require("funcy.lib.screen.inventory")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local progress = require("funcy.lib.progress")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local scores = require("funcy.lib.scores")
local skills = require("funcy.lib.skills")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

-- The help's two columns. Each line is of the control with its name, unless it is one of `SEVERAL`.
local HELP = {
  { "move", "explore", "fight", "interact", "stairs", "wait", "rest", "search", "close_door", "disarm" },
  { "pack", "item", "throw", "skills", "stats", "look", "history", "unveil", "quit" },
}
local SEVERAL = { move = { "north", "west", "south", "east" }, item = { "use", "equip", "drop" } }

local sheets = {}

---@param name string
---@param value string|number
---@param tooltip? string
---@return Widget
local function figure(name, value, tooltip)
  return w.figure(rl.text("funcy:figure_" .. name), value, tooltip or rl.text("funcy:" .. name .. "_tip"))
end

---@param floor funcy.Floor
---@return string title
---@return Widget body
function sheets.stats(floor)
  local hero, journey = floor.hero, floor.journey
  local worn = list.map(hero.pack, function(item)
    return item.worn and inventory.row(journey, item, false, { tooltip = words.about(journey, item) }) or nil
  end)
  local errands = list.map(rl.list("funcy:quest"), function(quest)
    local state = journey.quests[quest.id]
    return state and w.figure(rl.text(quest.name), rl.text("funcy:quest_" .. state), words.describe(quest))
  end)
  local xp = { xp = hero.xp, next = progress.threshold(hero.level + 1) }
  local guise, is_scored = looks.hero(hero), not floor.data.retreat
  return rl.text("funcy:name_and_level", { name = rl.text(guise.name), level = hero.level }),
    w.row({
      align = "stretch",
      w.column({ style = "inset", justify = "end", padding = 2, w.icon(guise.portrait, 220, "ally") }),
      w.card({
        width = 270,
        gap = 4,
        figure("hp", rl.text("funcy:out_of", { value = hero.hp, max = hero.max_hp })),
        figure("xp", rl.text("funcy:out_of", { value = xp.xp, max = xp.next }), rl.text("funcy:xp_tip", xp)),
        figure("attack", figures.attack(hero), words.attack_tip(hero)),
        figure("armour", figures.armour(hero)),
        { type = "divider" },
        figure("str", hero.str, rl.text("funcy:str_tip", { chance = figures.force_chance(hero) })),
        figure("agi", hero.agi, rl.text("funcy:agi_tip", { step = rules.combat.hit_per_agi })),
        figure("int", hero.int),
        figure(
          "perception",
          figures.perception(hero),
          rl.text("funcy:perception_tip", { chance = figures.notice_chance(hero) })
        ),
        { type = "divider" },
        figure("gold", hero.gold),
        figure("kills", journey.kills),
        is_scored and figure("score", scores.of(journey, "quit").score, rl.text("funcy:score_tip", rules.score)),
        is_scored and figure("seed", string.format("%d", floor.game.setup.seed)),
      }),
      w.column({
        width = 320,
        gap = 4,
        w.heading(rl.text("funcy:worn")),
        w.column({ gap = 3, children = worn }),
        errands[1] ~= nil and w.heading(rl.text("funcy:figure_quests")),
        w.column({ gap = 3, children = errands }),
      }),
    })
end

---@param floor funcy.Floor
---@return string title
---@return Widget body
function sheets.skills(floor)
  local rows = list.map(floor.hero.skills, function(skill)
    local record, script = skills.parts(skill)
    local name = rl.text("funcy:skill_rank", { skill = rl.text(record.name), rank = skill.rank })
    local button = script.use and actions.skill(floor, skill)
    if button then
      button.text, button.sprite, button.width = rl.text("funcy:use"), nil, 170
    end
    local look = { sprite = record.icon, name = name, detail = words.skill(skill) }
    return frame.entry(look, { button or w.small(words.readiness(skill)) })
  end)
  return rl.text("funcy:skills"), w.column({ width = 640, gap = 5, children = rows })
end

---@return string title
---@return Widget body
function sheets.help()
  local columns = list.map(HELP, function(names)
    local rows = list.map(names, function(name)
      local caps = list.map(SEVERAL[name] or { name }, function(control)
        local caption = { type = "text", text = rl.key("funcy:" .. control), color = "accent", align = "center" }
        return w.row({ style = "inset", padding = 3, grow = 1, justify = "center", caption })
      end)
      local meaning = w.small(rl.text("funcy:help_" .. name), "text")
      meaning.grow = 1
      return w.row({ w.row({ width = 140, gap = 3, children = caps }), meaning })
    end)
    return w.card({ width = 470, gap = 5, children = rows })
  end)
  return rl.text("funcy:help"),
    w.column({
      width = 948,
      w.row({ align = "stretch", children = columns }),
      w.small(rl.text("funcy:help_mouse"), "text"),
      w.small(rl.text("funcy:advice")),
    })
end

---@return string title
---@return Widget body
function sheets.history()
  return rl.text("funcy:history"), w.column({ width = 720, height = 500, w.log({ id = "history" }) })
end

---@param floor funcy.Floor
---@return string title
---@return Widget body
function sheets.quit(floor)
  local retreat = floor.data.retreat
  local quit = { type = "submit", command = { type = "quit", confirmed = true } }
  return rl.text(retreat and "funcy:retreat_question" or "funcy:quit_question"),
    w.column({
      width = 460,
      w.text(rl.text(retreat or "funcy:quit_warning")),
      words.button("funcy:suspend", { "funcy:suspend" }, { command = { type = "riftloom:leave" }, style = "primary" }),
      words.button("funcy:give_up", { "funcy:give_up" }, { action = quit, color = "bad" }),
    })
end

---@return string title
---@return Widget body
function sheets.unveil()
  local unveil = { type = "submit", command = { type = "unveil" } }
  return rl.text("funcy:unveil_question"),
    w.column({
      width = 460,
      w.text(rl.text("funcy:unveil_tip")),
      words.button("funcy:unveil_confirm", {}, { action = unveil, color = "bad", focus = true }),
    })
end

return sheets
