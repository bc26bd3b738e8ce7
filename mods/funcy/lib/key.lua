-- The state's maps have string keys, so cells and ids are spelt out to index them.
local SPELT = {}
for number = 1, 2048 do
  SPELT[number] = tostring(number)
end

---@param number integer
---@return string
return function(number)
  return SPELT[number] or tostring(number)
end
