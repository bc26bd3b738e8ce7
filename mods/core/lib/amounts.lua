-- Guards the figures that a mod's script hands to a game.
local amounts = {}

---Rounds down. For anything but a finite number it fails at the line that called the game, while that is still known.
---@param amount number
---@return integer
function amounts.whole(amount)
  if type(amount) ~= "number" or amount - amount ~= 0 then
    error(string.format("this amount must be a finite number, not %s", tostring(amount)), 3)
  end
  return math.floor(amount)
end

return amounts
