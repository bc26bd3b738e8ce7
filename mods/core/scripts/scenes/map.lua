-- A node map, walked from its first layer to its last.
local chart = require("core.lib.screen.chart")
local frame = require("core.lib.screen.frame")
local list = require("core.lib.list")
local nodes = require("core.lib.nodes")
local parties = require("core.lib.party")
local rl = require("riftloom")
local texts = require("core.lib.texts")
local w = require("core.lib.widgets")

---@class MapArgs
---@field party string
---@field map NodeMap
---@field title string
---@field subtitle? string
---@field values? table<string, Plain> For the placeholders of both.
---@field backdrop? string A sprite, about 3 wide to 2 high.
---@field tint? Color

---@class MapData: MapArgs
---@field path integer[]
---@field inside? boolean The last node of the path is not finished.

---@param data MapData
---@return MapNode?
local function here(data)
  return data.map.nodes[data.path[#data.path] or 0]
end

---@param data MapData
---@return integer[]
local function exits(data)
  local node = here(data)
  return node and node.next or data.map.layers[1]
end

---@param game Game
---@param data MapData
---@return Widget
local function roads(game, data)
  return w.column({
    gap = 4,
    children = list.map(exits(data), function(id, index)
      local node_type = nodes:get(data.map.nodes[id].type)
      return frame.guarded(game, {
        type = "button",
        id = "road_" .. id,
        text = texts.show(node_type.name),
        sprite = node_type.sprite,
        keys = index <= 9 and { tostring(index) } or nil,
        hover = { type = "look", node = id },
        command = { type = "travel", node = id },
      })
    end),
  })
end

return rl.scenes:define({
  start = function(game, data, args)
    for field, value in pairs(args) do
      data[field] = value
    end
    data.path = {}
    nodes.prepare(parties.open(game, data.party), data.map)
  end,

  commands = {
    open = frame.open_command,
    travel = {
      fields = { node = "integer" },
      list = function(_, data)
        return list.map(exits(data), function(id)
          return { type = "travel", node = id }
        end)
      end,
      check = function(game, data, command)
        if not list.contains(exits(data), command.node) then return "core:no_road" end
        return nodes.call("check", parties.open(game, data.party), data.map.nodes[command.node])
      end,
      apply = function(game, data, command)
        local party, node = parties.open(game, data.party), data.map.nodes[command.node]
        table.insert(data.path, node.id)
        data.inside = true
        game:emit({ type = "core:travelled", node = node.id })
        game:count("node/" .. node.type, 1, { name = nodes:get(node.type).name })
        nodes.entered:within(party.id):fire(party, node)
        nodes.call("enter", party, node)
      end,
    },
  },

  resume = function(game, data, result, tag)
    local node = data.inside and here(data)
    local resume = node and nodes:get(node.type).resume
    if resume then resume(parties.open(game, data.party), node, result, tag) end
  end,

  pending = function(_, data)
    return data.inside or #exits(data) == 0
  end,

  -- Leaving the last node and leaving the map are separate steps, so that a listener may push a scene.
  step = function(game, data)
    if not data.inside then return game:pop({ path = rl.copy(data.path) }) end
    data.inside = nil
    nodes.left:within(data.party):fire(parties.open(game, data.party), here(data))
  end,

  skip = function(_, data)
    data.inside = nil
  end,

  view = function(game, data, ui)
    local party, open = parties.open(game, data.party), exits(data)
    local looked_at = ui.step == #data.path and ui.node or open[1] or data.path[#data.path]
    local preview = chart.preview(party, data.map.nodes[looked_at] or data.map.nodes[1])
    preview.hint = { id = "core:map", text = rl.text("core:hint_map") }
    return frame.page(party, {
      title = texts.show(data.title, data.values),
      subtitle = data.subtitle and texts.show(data.subtitle, data.values),
      screens = true,
      body = w.row({
        align = "stretch",
        chart.draw(data.map, { path = data.path, open = open, backdrop = data.backdrop, tint = data.tint }),
        w.panel({
          width = 300,
          w.heading(rl.text("core:roads")),
          roads(game, data),
          { type = "divider" },
          preview,
          { type = "spacer" },
          { type = "divider" },
          chart.members(party),
        }),
      }),
    })
  end,

  input = function(_, data, ui, action)
    ui.node, ui.step = action.node, #data.path
  end,
})
