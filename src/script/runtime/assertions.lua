-- What tests assert with. It is documented in `data/lua/riftloom/test.lua`.
local assertions = {}

local LONGEST = 400

---@param value any
---@param depth integer
---@return string
local function describe(value, depth)
  if type(value) == "string" then return string.format("%q", value) end
  if type(value) ~= "table" then return tostring(value) end
  if depth > 3 then return "{...}" end
  local parts = {}
  for key, item in pairs(value) do
    local name = key == #parts + 1 and "" or tostring(key) .. " = "
    parts[#parts + 1] = name .. describe(item, depth + 1)
  end
  local text = table.concat(parts, ", ")
  return "{" .. (#text > LONGEST and text:sub(1, LONGEST) .. "..." or text) .. "}"
end

---@param actual any
---@param expected any
---@param path string
---@return string? difference
local function difference(actual, expected, path)
  if actual == expected then return nil end
  if type(actual) ~= "table" or type(expected) ~= "table" then
    local place = path == "" and "" or " at " .. path
    return string.format("expected %s%s, but found %s", describe(expected, 1), place, describe(actual, 1))
  end
  for _, keys in ipairs({ expected, actual }) do
    for key in pairs(keys) do
      local step = type(key) == "string" and "." .. key or "[" .. tostring(key) .. "]"
      local found = difference(actual[key], expected[key], path .. step)
      if found then return found end
    end
  end
  return nil
end

---@param actual any
---@param expected any
---@param what? string
function assertions.equal(actual, expected, what)
  local found = difference(actual, expected, "")
  if not found then return end
  local whole = type(actual) == "table" and "; the whole value is " .. describe(actual, 1) or ""
  error((what and what .. ": " or "") .. found .. whole)
end

---@param text string
---@param part string
function assertions.contains(text, part)
  if not tostring(text):find(part, 1, true) then
    error(string.format("expected to find %q in:\n%s", part, tostring(text)))
  end
end

---@param body fun()
---@param part string
function assertions.fails(body, part)
  local ok, problem = pcall(body)
  if ok then error(string.format("expected an error with %q, but there was none", part)) end
  assertions.contains(tostring(problem), part)
end

---@param events Event[]
---@param event_type string
---@return Event[]
function assertions.events(events, event_type)
  local found = {}
  for _, event in ipairs(events) do
    if event.type == event_type then found[#found + 1] = event end
  end
  return found
end

---@param events Event[]
---@param wanted Event
---@return Event
function assertions.emitted(events, wanted)
  local types, nearest = {}, nil
  for index, event in ipairs(events) do
    types[index] = event.type
    if event.type == wanted.type then
      local found = nil
      for field, value in pairs(wanted) do
        found = found or difference(event[field], value, "." .. field)
      end
      if not found then return event end
      nearest = nearest or string.format("%s in %s", found, describe(event, 1))
    end
  end
  local instead = nearest or ("the events were " .. describe(types, 1))
  error(string.format("no event matches %s: %s", describe(wanted, 1), instead))
end

return assertions
