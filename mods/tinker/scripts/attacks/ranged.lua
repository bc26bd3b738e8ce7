-- Shoots the row that matches the striker's own. If that is empty, it picks off the least armoured unit.
local ROWS = require("tinker.lib.formations").ROWS

---@param a UnitStats
---@param b UnitStats
---@return boolean
local function is_softer(a, b)
  if a.resistance ~= b.resistance then return a.resistance < b.resistance end
  if a.row ~= b.row then return a.row > b.row end
  return a.column < b.column
end

return require("tinker.lib.attacks"):define({
  name = "tinker:ranged",
  description = "tinker:about_ranged",
  icon = "tinker:icons/ranged",
  projectile = "tinker:effects/arrow",
  sound = "core:arrow",
  aim = function(striker, defender)
    if bit32.btest(ROWS[striker.row], defender.mask) then return ROWS[striker.row] end
    local softest = nil
    for _, unit in ipairs(defender.units) do
      if not softest or is_softer(unit.stats, softest) then softest = unit.stats end
    end
    return softest and softest.mask or 0
  end,
})
