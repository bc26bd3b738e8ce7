-- The engine's own registries: scenes, campaigns, scenarios, bots, tools and migrations.
local registries = require("runtime.registries")
local values = require("runtime.values")

local definitions = {}

local COMMAND_FIELDS = { fields = "table?", list = "function?", check = "function?", apply = "function" }
local FIELD_TYPES = { integer = true, number = true, string = true, boolean = true, table = true }

---@param rule CommandRule
---@return string? problem
local function check_command(rule)
  if type(rule) ~= "table" then return "it must be a table with an `apply` function" end
  local problem = values.check_fields(rule, COMMAND_FIELDS, "")
  if problem then return problem end
  for field, field_type in pairs(rule.fields or {}) do
    local name = tostring(field_type):gsub("%?$", "")
    if not FIELD_TYPES[name] then
      return string.format("field `%s` has the unknown type `%s`%s", field, name, values.suggest(name, FIELD_TYPES))
    end
  end
  return nil
end

---@param scene Scene
---@return string? problem
local function check_scene(scene)
  if (scene.pending == nil) ~= (scene.step == nil) then return "`pending` and `step` go together" end
  for name, rule in pairs(scene.commands or {}) do
    local problem = check_command(rule)
    if problem then return string.format("command `%s`: %s", name, problem) end
  end
  return nil
end

---@param definition {campaign: string}
---@return string? problem
local function check_campaign_exists(definition)
  return (registries.check_use("riftloom:campaign", definition.campaign))
end

---@param campaign Campaign
---@return string? problem
local function check_campaign(campaign)
  for _, file in ipairs(campaign.files or {}) do
    if not tostring(file):find("^[%l%d_]+%.txt$") then
      return string.format('the file `%s` must be named like "scores.txt"', tostring(file))
    end
  end
  return campaign.menu and (registries.check_use("riftloom:scene", campaign.menu))
end

definitions.scenes = registries.new("riftloom:scene", {
  fields = {
    start = "function?",
    commands = "table?",
    pending = "function?",
    step = "function?",
    skip = "function?",
    resume = "function?",
    refit = "function?",
    view = "function",
    input = "function?",
  },
  check = check_scene,
})

definitions.campaigns = registries.new("riftloom:campaign", {
  fields = {
    start = "function?",
    difficulties = "string?",
    default_difficulty = "string?",
    options = "table?",
    menu = "string?",
    settle = "function?",
    files = "table?",
  },
  check = check_campaign,
})

definitions.scenarios = registries.new("riftloom:scenario", {
  fields = { campaign = "string", name = "text", description = "text?", sprite = "sprite?", start = "function" },
  check = check_campaign_exists,
})

definitions.bots = registries.new("riftloom:bot", {
  fields = { campaign = "string", choose = "function", instead = "function?" },
  check = check_campaign_exists,
})

definitions.tools =
  registries.new("riftloom:tool", { fields = { name = "text", view = "function", apply = "function?" } })

definitions.migrations = registries.new("riftloom:migration", { fields = { run = "function?", profile = "function?" } })

return values.freeze(definitions)
