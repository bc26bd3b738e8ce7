-- A finishing step. Puts the two ends of a warp in two bands of the map, and sees that both can be walked to.
local drafts = require("emblem.lib.generation.drafts")
local list = require("core.lib.list")
local map_steps = require("emblem.lib.generation.map_steps")

---@type MapStep
local step = {
  params = { tile = "emblem_void:amber_warp", near = { 10, 30 }, far = { 70, 90 }, y = { 0, 100 } },
  run = function(draft, params)
    local near = drafts.open_ground(draft, { x = params.near, y = params.y })[1]
    local far = list.find(drafts.open_ground(draft, { x = params.far, y = params.y }), function(cell)
      return cell ~= near
    end)
    if not (near and far) then return end
    for _, cell in ipairs({ near, far }) do
      drafts.paint(draft, cell, params.tile)
      drafts.reserve(draft, cell)
    end
    drafts.connect(draft)
  end,
}

return map_steps:define(step)
