-- The dialogs that only show things or ask a question: stats, skills, keys, history, quitting and prompts.
local directions = require("funcy.lib.directions")
local figures = require("funcy.lib.figures")
local frame = require("core.lib.screen.frame")
local inventory = require("funcy.lib.screen.inventory")
local list = require("core.lib.list")
local progress = require("funcy.lib.progress")
local rl = require("riftloom")
local scores = require("funcy.lib.scores")
local sidebar = require("funcy.lib.screen.sidebar")
local skills = require("funcy.lib.skills")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

-- stylua: ignore
local KEYS = {
  { "move", "interact", "wait", "search", "close", "disarm", "explore", "stairs", "rest", "mouse" },
  { "pack", "throw", "skills", "hotkeys", "stats", "look", "history", "fov", "quit", "menu" },
}
local MOST_NUMBERED = 9

local sheets = {}

---@param name string
---@param value string|number
---@return Widget
local function figure(name, value)
  return w.figure(rl.text("funcy:figure_" .. name), value, rl.text("funcy:" .. name .. "_tip"))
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
  return rl.text("funcy:level", { level = hero.level }),
    w.row({
      align = "stretch",
      w.card({
        width = 270,
        gap = 4,
        figure("hp", rl.text("funcy:out_of", { value = hero.hp, max = hero.max_hp })),
        w.figure(
          rl.text("funcy:figure_xp"),
          rl.text("funcy:out_of", { value = xp.xp, max = xp.next }),
          rl.text("funcy:xp_tip", xp)
        ),
        figure("attack", figures.attack(hero)),
        figure("armour", figures.armour(hero)),
        { type = "divider" },
        figure("str", hero.str),
        figure("agi", hero.agi),
        figure("int", hero.int),
        figure("perception", figures.perception(hero)),
        { type = "divider" },
        figure("gold", hero.gold),
        w.figure(rl.text("funcy:figure_kills"), journey.kills),
        w.figure(rl.text("funcy:figure_score"), scores.of(journey, "quit").score),
        w.figure(rl.text("funcy:figure_seed"), string.format("%d", floor.game.setup.seed)),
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
    local button = script.use and sidebar.skill_button(floor, skill)
    if button then
      button.text, button.width = rl.text("funcy:use"), 170
    end
    local look = { sprite = record.icon, name = name, detail = words.skill(skill) }
    return frame.entry(look, { button or w.small(words.readiness(skill)) })
  end)
  return rl.text("funcy:skills"), w.column({ width = 640, gap = 5, children = rows })
end

---@return string title
---@return Widget body
function sheets.help()
  local columns = list.map(KEYS, function(names)
    local rows = list.map(names, function(name)
      local keys, meaning =
        w.text(rl.text("funcy:keys_" .. name), "accent"), w.small(rl.text("funcy:help_" .. name), "text")
      keys.width, meaning.grow = 112, 1
      return w.row({ keys, meaning })
    end)
    return w.card({ width = 430, gap = 6, children = rows })
  end)
  local advice = w.small(rl.text("funcy:advice"))
  return rl.text("funcy:help"), w.column({ width = 868, w.row({ align = "stretch", children = columns }), advice })
end

---@return string title
---@return Widget body
function sheets.history()
  return rl.text("funcy:history"), w.column({ width = 720, height = 500, { type = "log", id = "history" } })
end

---@return string title
---@return Widget body
function sheets.quit()
  local quit = { type = "submit", command = { type = "quit", confirmed = true } }
  return rl.text("funcy:quit_question"),
    w.column({
      width = 460,
      w.text(rl.text("funcy:quit_warning")),
      words.button("funcy:suspend", { "s" }, { command = { type = "riftloom:leave" }, style = "primary" }),
      words.button("funcy:give_up", { "y" }, { action = quit, color = "bad" }),
    })
end

---@param floor funcy.Floor
---@param prompt funcy.Prompt
---@return Widget
function sheets.prompt(floor, prompt)
  local rows = list.map(prompt.options, function(option, index)
    local keys = option.direction and directions.KEYS[option.direction]
      or index <= MOST_NUMBERED and { tostring(index) }
      or {}
    local look = { sprite = option.sprite, name = words.say(option.name, option.values) }
    look.detail = option.detail and words.say(option.detail, option.values)
    local row = { id = prompt.text .. index, focus = index == 1, command = { type = "choose", option = index } }
    row.keys = option.effects[1] and keys or list.extend({ "escape" }, keys)
    row[1] = keys[1] and w.text(keys[1], "accent")
    return frame.guarded(floor.game, frame.entry(look, row))
  end)
  return w.dialog({
    width = 520,
    w.row({ prompt.sprite and w.icon(prompt.sprite, 56) or false, w.title(words.say(prompt.title, prompt.values)) }),
    w.text(words.say(prompt.text, prompt.values)),
    w.column({ scroll = true, gap = 5, height = #rows > MOST_NUMBERED and 440 or nil, children = rows }),
  })
end

return sheets
