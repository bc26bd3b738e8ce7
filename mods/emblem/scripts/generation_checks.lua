-- Faults in the records that battles are generated from, found as mods load and not in the middle of a run.
local effects = require("emblem.lib.effects")
local list = require("core.lib.list")
local rl = require("riftloom")

---@param span any
---@return boolean
local function is_span(span)
  return type(span[1]) == "number" and type(span[2]) == "number" and span[1] <= span[2]
end

rl.check("emblem:region", function(region)
  for _, field in ipairs({ "deploy", "levels", "boss_extra", "levels_by_row", "extra_by_row" }) do
    for _, span in ipairs(field:find("_by_row$") and region[field] or { region[field] }) do
      if not is_span(span) then return "the lowest value comes first", field end
    end
  end
  for _, entry in ipairs(region.pool) do
    if not entry.class == not entry.unit then return "each entry needs a `class` or a `unit`, and not both", "pool" end
  end
  for _, entry in ipairs(region.bosses) do
    if not entry.encounter == not (entry.unit and entry.mission) then
      return "each boss needs a `unit` and a `mission`, or else an `encounter`", "bosses"
    end
  end
  for _, difficulty in ipairs(rl.list("emblem:difficulty")) do
    local usable = list.find(region.templates, function(entry)
      return entry.weight > 0 and (not entry.difficulties or list.contains(entry.difficulties, difficulty.id))
    end)
    if not usable then return string.format("no template can be picked on `%s`", difficulty.id), "templates" end
  end
  return nil
end)

rl.check("emblem:mission", function(mission)
  local objective = effects.objectives:find(mission.objective.id)
  if objective and objective.goal and not mission.goal then
    return string.format("`%s` needs a `goal`", objective.id), "objective"
  end
  return nil
end)

---@param params Params
---@param roles table<string, string>
---@return string? problem
local function check_step(params, roles)
  for _, name in ipairs({ "x", "y", "count", "size", "gaps" }) do
    if type(params[name]) == "table" and not is_span(params[name]) then
      return string.format("`%s` needs two numbers, the lower first", name)
    end
  end
  local tiles = type(params.mix) == "table" and table.clone(params.mix) or {}
  tiles[params.tile or "ground"], tiles[params.crossing or "ground"] = 1, 1
  for tile in pairs(tiles) do
    if not roles[tile] and not rl.records("emblem:terrain")[tile] then
      return string.format("`%s` is neither a role of the palette nor a terrain%s", tile, rl.suggest(tile, roles))
    end
  end
  return nil
end

rl.check("emblem:template", function(template)
  for _, field in ipairs({ "steps", "finish" }) do
    for _, use in ipairs(template[field]) do
      local problem = check_step(use.params or {}, rl.get("emblem:palette", template.palette).roles)
      if problem then return string.format("step `%s`: %s", use.id, problem), field end
    end
  end
  return nil
end)

rl.check("emblem:trial", function(trial)
  for _, member in ipairs(trial.party) do
    if not member.unit and not member.class then return "each member needs a `unit` or a `class`", "party" end
  end
  return nil
end)
