-- Strikes the nearest foe in view that there is a line to.
local combat = require("funcy.lib.combat")
local effects = require("funcy.lib.effects")
local list = require("core.lib.list")
local senses = require("funcy.lib.senses")

---@param floor funcy.Floor
---@return funcy.Actor?
local function target_of(floor)
  local here = floor.hero.cell
  return (
    list.best(senses.threats(floor), function(foe)
      return floor:has_line(here, foe.cell) and -floor:distance(here, foe.cell) or nil
    end)
  )
end

return effects:define({
  params = { amount = 12, per_int = 4, element = "funcy:shock" },
  check = function(floor)
    return not target_of(floor) and "funcy:nothing_in_reach" or nil
  end,
  apply = function(floor, params, cause)
    local hero, target = floor.hero, target_of(floor)
    if not target then return floor:say("funcy:log_nothing_happens", nil, "muted") end
    combat.break_cover(hero)
    floor:emit({ type = "funcy:blasted", cells = { target.cell }, sprite = "funcy:effects/shock", color = "info" })
    local amount = params.amount + params.per_int * hero.int
    combat.hurt(floor, target, amount, params.element, { source = hero, cause = cause.name })
  end,
})
