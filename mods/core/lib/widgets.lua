-- Shorthand for the widgets that every game's screens are made of.
local rl = require("riftloom")

local widgets = {}

---@param style "title"|"heading"|"body"|"small"
---@param default_color? Color
---@return fun(text: string, color: Color?): TextWidget
local function styled(style, default_color)
  return function(text, color)
    return { type = "text", text = text, style = style, color = color or default_color }
  end
end

widgets.title = styled("title")
widgets.heading = styled("heading")
widgets.text = styled("body")
widgets.small = styled("small", "muted")

---@param type "row"|"column"|"stack"
---@param style? "panel"|"card"|"inset"
---@return fun(box: table): BoxWidget
local function boxed(type, style)
  return function(box)
    box.type, box.style = type, box.style or style
    return box
  end
end

widgets.row = boxed("row")
widgets.column = boxed("column")
widgets.stack = boxed("stack")
widgets.panel = boxed("column", "panel")
widgets.card = boxed("column", "card")

---@param sprite string
---@param size number
---@param team? Color
---@return ImageWidget
function widgets.icon(sprite, size, team)
  return { type = "image", sprite = sprite, width = size, height = size, team = team }
end

---A sprite in rays of light.
---@param sprite string
---@param size number Of the light.
---@param team? Color
---@return BoxWidget
function widgets.showpiece(sprite, size, team)
  local light = widgets.icon("core:icons/halo", size, team == "enemy" and "bad" or "accent")
  return widgets.stack({ light, widgets.icon(sprite, math.floor(size * 0.72), team) })
end

---@param hp integer
---@param max integer
---@return Color
function widgets.health_color(hp, max)
  return hp * 3 <= max and "bad" or hp * 3 <= max * 2 and "warning" or "good"
end

---A tooltip that is built only if it is shown.
---@param build function Returns a string or a widget.
---@param ... any Its arguments.
---@return Tooltip
function widgets.later(build, ...)
  local arguments = table.pack(...)
  return function()
    return build(table.unpack(arguments, 1, arguments.n))
  end
end

---A name at the left and its value at the right.
---@param name string
---@param value string|number
---@param tooltip? string
---@param color? Color Of the value.
---@return BoxWidget
function widgets.figure(name, value, tooltip, color)
  return widgets.row({
    justify = "between",
    tooltip = tooltip,
    widgets.small(name),
    widgets.text(tostring(value), color),
  })
end

---A bar with its name and figures above it.
---@param name string
---@param value integer
---@param max integer
---@param color? Color
---@return BoxWidget
function widgets.meter(name, value, max, color)
  return widgets.column({
    gap = 2,
    widgets.figure(name, string.format("%d / %d", value, max)),
    { type = "bar", value = value, max = max, color = color },
  })
end

---A layer for a stack: a panel in the middle of the screen that takes all input, once the cues have played.
---@param panel table The panel's fields and children.
---@return BoxWidget
function widgets.dialog(panel)
  return widgets.column({ modal = true, wait = true, align = "center", justify = "center", widgets.panel(panel) })
end

---The log, which says what it is for until it has a line.
---@param fields table
---@return LogWidget
function widgets.log(fields)
  fields.type, fields.text = "log", rl.text("core:empty_log")
  return fields
end

return widgets
