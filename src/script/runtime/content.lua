-- Records of content.
local native = require("runtime.native")
local values = require("runtime.values")

local content = {}

-- A kind crosses into Lua when it is first asked for, which keeps a reload short.
---@type table<string, table<string, any>>
local by_id = {}
---@type table<string, any[]>
local in_order = {}

---@param kind string
---@return table<string, any>
function content.records(kind)
  if not by_id[kind] then
    by_id[kind], in_order[kind] = native.records(kind)
  end
  return by_id[kind]
end

---@param kind string
---@return any[]
function content.list(kind)
  content.records(kind)
  return in_order[kind]
end

---@param kind string
---@param id string
---@return any
function content.get(kind, id)
  local records = by_id[kind] or content.records(kind)
  return records[id]
    or error(string.format("there is no record `%s` of kind `%s`%s", tostring(id), kind, values.suggest(id, records)))
end

return content
