-- Tells the `stories` that it is given. Turning a page is view state: the only command is `finish`.
local frame = require("core.lib.screen.frame")
local rl = require("riftloom")
local w = require("core.lib.widgets")

---A story with no title goes on under that of the one before it.
---@param data {stories: string[]}
---@return {story: any, line: any, title: string?}[]
local function pages_of(data)
  local pages, title = {}, nil
  for _, id in ipairs(data.stories) do
    local story = rl.get("core:story", id)
    title = story.title or title
    for _, line in ipairs(story.lines) do
      pages[#pages + 1] = { story = story, line = line, title = title }
    end
  end
  return pages
end

---@param data {stories: string[]}
---@param ui {page: integer?, of: string?}
---@return integer
local function page_number(data, ui)
  return ui.of == data.stories[1] and ui.page or 1
end

return rl.scenes:define({
  start = function(game, data, args)
    data.stories = args.stories
    for _, id in ipairs(data.stories) do
      game:emit({ type = "core:story_began", story = id })
    end
  end,

  commands = {
    finish = {
      apply = function(game)
        game:pop({})
      end,
    },
  },

  view = function(_, data, ui)
    local pages = pages_of(data)
    local number = math.min(#pages, page_number(data, ui))
    local story, line, title = pages[number].story, pages[number].line, pages[number].title
    local speaker = line.speaker and rl.get("core:speaker", line.speaker)
    local portrait = speaker and speaker.portrait and w.icon(speaker.portrait, 340, speaker.team)
    local is_right = speaker and speaker.side == "right"
    if portrait then portrait.flip = is_right end
    return w.stack({
      { type = "image", sprite = story.backdrop or "core:map/horizon", team = story.tint, grow = 1 },
      w.column({
        padding = 24,
        gap = 0,
        w.row({ title and w.title(rl.text(title)) or false, { type = "spacer" }, frame.menu_button() }),
        { type = "spacer" },
        w.row({
          justify = is_right and "end" or "start",
          { type = "spacer", width = 40 },
          portrait or false,
          { type = "spacer", width = 40 },
        }),
        w.panel({
          height = 184,
          padding = 18,
          gap = 4,
          speaker and w.heading(rl.text(speaker.name), speaker.color) or { type = "spacer" },
          {
            type = "text",
            text = rl.text(line.text),
            style = "heading",
            color = "text",
            align = not speaker and "center" or nil,
          },
          { type = "spacer" },
          w.row({
            w.small(rl.text("core:page", { page = number, pages = #pages })),
            { type = "spacer" },
            {
              type = "button",
              id = "skip",
              text = rl.text("core:skip"),
              keys = { "core:skip", "escape" },
              command = { type = "finish" },
            },
            {
              type = "button",
              id = "next",
              style = "primary",
              text = rl.text(number < #pages and "core:next" or "core:continue"),
              keys = { "space" },
              focus = true,
              action = { type = "next" },
            },
          }),
        }),
      }),
    })
  end,

  input = function(_, data, ui)
    ui.page, ui.of = page_number(data, ui) + 1, data.stories[1]
    return ui.page > #pages_of(data) and { type = "finish" } or nil
  end,
})
