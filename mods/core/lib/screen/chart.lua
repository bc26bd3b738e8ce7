-- Draws a node map.
local list = require("core.lib.list")
local maps = require("core.lib.maps")
local nodes = require("core.lib.nodes")
local rl = require("riftloom")
local texts = require("core.lib.texts")
local w = require("core.lib.widgets")

local WIDTH, HEIGHT = 936, 620
local SHADE = "#120f1ed8"
-- A larger party is shown as pictures alone.
local MOST_NAMED = 6

local BADGES = { here = "core:map/banner", done = "core:map/done" }

local chart = {}

---@param map NodeMap
---@param node MapNode
---@return number[]
local function place(map, node)
  local along = #map.layers == 1 and 0.5 or (node.layer - 1) / (#map.layers - 1)
  -- A little sway keeps the roads from looking ruled.
  local sway = #map.layers[node.layer] > 1 and (node.id * 7 % 5 - 2) * 0.006 or 0
  return { 0.075 + 0.84 * along + sway, 0.1 + 0.8 * node.lane + sway }
end

---@param party Party
---@param node MapNode
---@return Widget
function chart.preview(party, node)
  local node_type = nodes:get(node.type)
  return w.column({
    w.row({ w.icon(node_type.sprite, 44), w.heading(texts.show(node_type.name), node_type.color) }),
    w.small(texts.show(node_type.description), "text"),
    nodes.call("preview", party, node) or false,
  })
end

---The text front end draws no lines, so there each node has a name, such as 2b, and lists those that it leads to.
---@param map NodeMap
---@param node MapNode
---@param state string
---@return string
local function signpost(map, node, state)
  local function name(id)
    local layer = map.nodes[id].layer
    return layer .. string.char(string.byte("a") + (id - map.layers[layer][1]) % 26)
  end
  local exits = #node.next > 0 and table.concat(list.map(node.next, name), " ") or rl.text("core:map_end")
  return rl.text("core:signpost_" .. state, { node = name(node.id), exits = exits })
end

---@param map NodeMap
---@param node MapNode
---@param state "open"|"here"|"done"|"ahead"|"missed"
---@return Widget
local function marker(map, node, state)
  local node_type = nodes:get(node.type)
  local size = #node.next == 0 and 92 or 68
  local is_past = state == "done" or state == "missed"
  local plate = w.icon((state == "open" or state == "here") and "core:map/" .. state or "core:map/plate", size)
  local icon = w.icon(node_type.sprite, size * 0.62)
  plate.faded, icon.faded = state == "missed", is_past or state == "here"
  plate.text = signpost(map, node, state)
  local color = state == "open" and "accent" or is_past and "muted" or "text"
  return w.column({
    id = "node_" .. node.id,
    at = place(map, node),
    gap = 0,
    align = "center",
    hover = { type = "look", node = node.id },
    command = state == "open" and { type = "travel", node = node.id } or nil,
    action = state ~= "open" and { type = "look", node = node.id } or nil,
    w.stack({ plate, icon, BADGES[state] and w.icon(BADGES[state], size * 0.6) or false }),
    w.row({ background = SHADE, padding = 1, w.small(" " .. texts.show(node_type.name) .. " ", color) }),
  })
end

---@class ChartOptions
---@field path? integer[] The nodes entered so far.
---@field open? integer[] Those that `travel` may go to.
---@field backdrop? string
---@field tint? Color The `currentColor` of the backdrop.

---Its nodes hand `{type = "look", node = id}` to the scene's `input`.
---@param map NodeMap
---@param options ChartOptions
---@return Widget
function chart.draw(map, options)
  local path = options.path or {}
  local at, walked, open = path[#path], list.to_set(path), list.to_set(options.open or {})
  local ahead, lines, markers = maps.ahead(map, at), {}, {}
  for _, node in ipairs(map.nodes) do
    for _, id in ipairs(node.next) do
      local line = { from = place(map, node), to = place(map, map.nodes[id]), width = 2.5, dashed = true }
      if walked[node.id] and walked[id] then
        line.color, line.width, line.dashed = "#c9a45a", 5, false
      elseif node.id == at then
        line.color, line.width = "accent", 4
      else
        line.color = ahead[node.id] and "#f4ecd8d0" or "#f4ecd838"
      end
      lines[#lines + 1] = { from = line.from, to = line.to, width = line.width + 6, color = "#120f1e50" }
      lines[#lines + 1] = line
    end
    local state = node.id == at and "here"
      or open[node.id] and "open"
      or walked[node.id] and "done"
      or ahead[node.id] and "ahead"
      or "missed"
    markers[#markers + 1] = marker(map, node, state)
  end
  -- The land goes under the roads, which a canvas draws under its own children.
  local land = { type = "image", sprite = options.backdrop or "core:map/land", team = options.tint or "#3d6b4a" }
  land.width, land.height = WIDTH, HEIGHT
  local roads = { type = "canvas", width = WIDTH, height = HEIGHT, lines = lines, children = markers }
  return w.stack({ style = "panel", padding = 2, grow = 1, land, roads })
end

---Each member's health.
---@param party Party
---@param is_wide? boolean They stand side by side.
---@return BoxWidget
function chart.members(party, is_wide)
  local members = party:members()
  local is_crowd = #members > MOST_NAMED
  local shown = list.map(members, function(member)
    local look, hp, max = party:look(member), party:health(member)
    local bar = { type = "bar", value = hp, max = max, color = w.health_color(hp, max), height = 6 }
    if is_crowd and look.sprite then
      local icon = w.icon(look.sprite, 38, look.team)
      icon.text = look.name
      local tooltip = rl.text("core:member", { name = look.name, hp = hp, max = max })
      return w.column({ gap = 1, width = 38, tooltip = tooltip, icon, bar })
    end
    return w.row({
      width = is_wide and 160 or is_crowd and 200 or nil,
      tooltip = look.tooltip or look.detail or rl.text("core:member", { name = look.name, hp = hp, max = max }),
      look.sprite and w.icon(look.sprite, 34, look.team) or false,
      w.column({
        grow = 1,
        gap = 1,
        w.row({ justify = "between", w.small(look.name, "text"), w.small(rl.text("core:hp", { hp = hp, max = max })) }),
        bar,
      }),
    })
  end)
  if is_crowd or is_wide then
    shown =
      { w.row({ wrap = true, gap = is_crowd and 4 or 10, justify = is_wide and "center" or nil, children = shown }) }
  end
  return w.column({ id = "members", scroll = true, gap = 4, children = shown })
end

return chart
