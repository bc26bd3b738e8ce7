-- Text that is either a locale key or plain English, so that a small script can carry its own words.
local rl = require("riftloom")

local texts = {}

---@param text any
---@return boolean
function texts.is_key(text)
  return type(text) == "string" and text:find("^[%l%d_]+:[%w_./%[%]]+$") ~= nil
end

---@param text any
---@return string? problem
function texts.check(text)
  if texts.is_key(text) and not rl.exists(text, "text") then return string.format("there is no text `%s`", text) end
  return nil
end

---For views. Values that are themselves locale keys are translated too.
---@param text string
---@param values? table<string, Plain>
---@return string
function texts.show(text, values)
  if not values and texts.is_key(text) then return rl.text(text) end
  local shown = {}
  for name, value in pairs(values or {}) do
    if type(value) ~= "table" then shown[name] = value end
    if texts.is_key(value) and rl.exists(value, "text") then shown[name] = rl.text(value) end
  end
  if texts.is_key(text) then return rl.text(text, shown) end
  return (text:gsub("{([%w_]+)}", function(name)
    return shown[name] ~= nil and tostring(shown[name]) or nil
  end))
end

return texts
