-- Pierces the striker's own column, or the next one that holds anyone.
local COLUMNS = require("tinker.lib.formations").COLUMNS

return require("tinker.lib.attacks"):define({
  name = "tinker:melee_column",
  description = "tinker:about_melee_column",
  icon = "tinker:icons/melee_column",
  aim = function(striker, defender)
    for offset = -1, 1 do
      local column = COLUMNS[(striker.column + offset) % 3 + 1]
      if bit32.btest(column, defender.mask) then return column end
    end
    return 0
  end,
})
