-- The dialog of a prompt: a card for each of a few pictured options, or else a list.
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local rl = require("riftloom")
local w = require("core.lib.widgets")
local words = require("funcy.lib.screen.words")

local MOST_NUMBERED, MOST_CARDS, CARD_WIDTH = 9, 4, 230

local question = {}

---@param floor funcy.Floor
---@param prompt funcy.Prompt
---@return Widget
function question.draw(floor, prompt)
  local has_cards = #prompt.options <= MOST_CARDS
    and not list.find(prompt.options, function(option)
      return not (option.sprite and option.detail)
    end)
  local options = list.map(prompt.options, function(option, index)
    local keys = option.direction and { "funcy:" .. option.direction }
      or index <= MOST_NUMBERED and { tostring(index) }
      or {}
    local look = { sprite = option.sprite, name = words.say(option.name, option.values) }
    look.detail = option.detail and words.say(option.detail, option.values)
    local box = { id = prompt.text .. index, focus = index == 1, command = { type = "choose", option = index } }
    box.keys = option.effects[1] and keys or list.extend({ "escape" }, keys)
    local caption = option.direction and rl.key(keys[1]) or keys[1]
    box[1] = caption and { type = "text", text = caption, color = "accent", align = "center" }
    box.width = has_cards and CARD_WIDTH or nil
    return frame.guarded(floor.game, (has_cards and frame.card or frame.entry)(look, box))
  end)
  local is_long = #options > MOST_NUMBERED
  return w.dialog({
    width = not has_cards and 560 or nil,
    gap = 12,
    w.row({
      gap = 14,
      words.portrait(prompt.sprite or looks.hero(floor.hero).portrait, 80, "ally"),
      w.column({
        grow = 1,
        gap = 0,
        w.title(words.say(prompt.title, prompt.values)),
        w.text(words.say(prompt.text, prompt.values)),
      }),
    }),
    has_cards and w.row({ align = "stretch", justify = "center", gap = 10, children = options })
      or w.column({ scroll = true, gap = 5, height = is_long and 440 or nil, children = options }),
  })
end

return question
