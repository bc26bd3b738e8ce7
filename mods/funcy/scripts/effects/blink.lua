-- Teleports the hero to a safe tile nearby: one of the furthest from the foes in view, or else from where they stand.
local effects = require("funcy.lib.effects")
local ground = require("funcy.lib.ground")
local list = require("core.lib.list")
local movement = require("funcy.lib.movement")
local routes = require("funcy.lib.routes")
local senses = require("funcy.lib.senses")

---Only where the hero could have walked, so that nobody is stranded beyond lava or inside a vault.
---@param floor funcy.Floor
---@param radius integer
---@return Cell[]
local function landings(floor, radius)
  local here = floor.hero.cell
  local _, reached = routes.search({ tiles = floor.data.tiles, width = floor.data.width, avoid = {} }, here)
  return list.filter(reached, function(cell)
    local is_near = cell ~= here and floor:distance(here, cell) <= radius
    return is_near and floor:can_stand(floor.hero, cell) and not ground.trap(floor, cell)
  end)
end

return effects:define({
  params = { radius = 5 },
  apply = function(floor, params)
    local shunned = list.extend({ floor.hero }, senses.threats(floor))
    local cell = list.best(floor.game:dice("funcy:blink"):shuffled(landings(floor, params.radius)), function(option)
      local nearest = math.huge
      for _, who in ipairs(shunned) do
        nearest = math.min(nearest, floor:distance(option, who.cell))
      end
      return nearest
    end)
    if not cell then return floor:say("funcy:log_nothing_happens", nil, "muted") end
    floor:emit({ type = "funcy:blinked", actor = floor.hero.id, cell = cell })
    floor:move(floor.hero, cell)
    movement.arrive(floor)
  end,
})
