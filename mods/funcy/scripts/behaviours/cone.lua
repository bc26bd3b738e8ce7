-- After a turn's warning, a breath that widens as it goes hurts and afflicts all but its own side.
local behaviours = require("core.lib.behaviours")
local warnings = require("funcy.lib.warnings")

return behaviours:define(warnings.behaviour({
  id = "funcy:cone",
  params = { every = 4, length = 3, percent = 100, damage = 4, status = "funcy:slow", turns = 4 },
  warning = "funcy:log_cone_warning",
  area = function(battle, me, params, dx, dy)
    local area = {}
    for ahead = 1, params.length do
      for aside = 1 - ahead, ahead - 1 do
        local cell = warnings.cell(battle, me, dx, dy, ahead, aside)
        area[#area + 1] = cell and battle:has_line(me.cell, cell) and cell or nil
      end
    end
    return area
  end,
  fall = function(battle, me, params, area)
    battle.game:emit({ type = "funcy:blasted", cells = area, sprite = "funcy:effects/frost", color = "info" })
    for _, cell in ipairs(area) do
      local victim = battle:fighter_at(cell)
      if victim and victim.side ~= me.side then
        battle:afflict(victim, params.status, params.turns)
        warnings.hit(battle, me, victim, params)
      end
    end
  end,
}))
