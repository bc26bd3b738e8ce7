-- Strikes the frontmost row that holds anyone.
local ROWS = require("tinker.lib.formations").ROWS

return require("tinker.lib.attacks"):define({
  name = "tinker:melee_row",
  description = "tinker:about_melee_row",
  icon = "tinker:icons/melee_row",
  aim = function(_, defender)
    for _, row in ipairs(ROWS) do
      if bit32.btest(row, defender.mask) then return row end
    end
    return 0
  end,
})
