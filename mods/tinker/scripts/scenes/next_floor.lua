-- The scouts' map of the next floor.
local armies = require("tinker.lib.run.armies")
local chart = require("core.lib.screen.chart")
local frame = require("core.lib.screen.frame")
local open = require("tinker.lib.run.party").open
local rl = require("riftloom")
local w = require("core.lib.widgets")

return rl.scenes:define({
  commands = {
    leave = {
      apply = function(game)
        game:pop({})
      end,
    },
  },

  view = function(game, _, ui)
    local party, army = open(game), armies.of(game)
    local map = army.next_map --[[@as NodeMap]]
    return frame.page(party, {
      title = rl.text("tinker:next_floor"),
      body = w.row({
        align = "stretch",
        chart.draw(map, { tint = armies.act_of(army.floor + 1).tint }),
        w.panel({
          width = 300,
          chart.preview(party, map.nodes[ui.node or 1] or map.nodes[1]),
          { type = "spacer" },
          {
            type = "button",
            id = "leave",
            style = "primary",
            text = rl.text("tinker:back"),
            keys = { "escape" },
            command = { type = "leave" },
          },
        }),
      }),
    })
  end,

  input = function(_, _, ui, action)
    ui.node = action.node
  end,
})
