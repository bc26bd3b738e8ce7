-- Checks for the slips that would otherwise pass in silence, or fail far from their cause.
local list = require("core.lib.list")
local rl = require("riftloom")

local REACTIONS = list.to_set({ "enter", "turn_end", "damaged", "death" })
-- Too many other words are near `hit` and `turn`, so only these are taken for them.
local PLURALS = { hits = "hit", turns = "turn" }
local SHORT_WORD = 5

local slips = {}

---@param subject table
---@param types table<string, string> The Lua type of each field that it may have, such as "number or function".
---@return string? problem It follows the subject's name.
function slips.fields(subject, types)
  for field, value in pairs(subject) do
    local wanted = types[field]
    if not wanted then return string.format("has no field `%s`%s", field, rl.suggest(tostring(field), types)) end
    if value and not wanted:find(type(value), 1, true) then
      return string.format("needs a %s as its `%s`, not a %s", wanted, field, type(value))
    end
  end
  return nil
end

---@param name string
---@return string? reaction
local function misspelt_reaction(name)
  local near = not REACTIONS[name] and rl.suggest(name, REACTIONS):match("`(.+)`")
  if not near then return PLURALS[name] end
  -- A new letter in a short word makes another word, as `depth` is to `death`.
  local is_another_word = #name == #near and #name <= SHORT_WORD and name:find("[^" .. near .. "]")
  return not is_another_word and near or nil
end

---A game can call reactions of its own, so only a name that is close to a common one is refused.
---@param script table A behaviour, a boss or a phase.
---@return string? problem
function slips.reactions(script)
  for field in pairs(script) do
    local name = tostring(field):match("^on_(.+)")
    local meant = name and misspelt_reaction(name)
    if meant then return string.format("unknown reaction `%s`; did you mean `on_%s`?", field, meant) end
  end
  return nil
end

---@param reward Reward
---@param fields Params Those that its type reads.
---@return string? problem
function slips.reward(reward, fields)
  for name in pairs(fields) do
    local given = reward[name] == nil and rl.suggest(name, reward):match("`(.+)`")
    if given and given ~= "type" and given ~= "id" and fields[given] == nil then
      return string.format("the reward `%s` has no field `%s`; did you mean `%s`?", reward.type, given, name)
    end
  end
  return nil
end

return slips
