-- What major artifacts do. A power is used by a command, or works by itself through `on_kill`.
local params = require("core.lib.params")
local rl = require("riftloom")

---@class Power: Definition
---@field params? Params
---@field target? "ally"|"enemy"
---@field check? fun(bearer: Squad, target: Squad): Refusal?
---@field apply? fun(battle: TinkerBattle, bearer: Squad, target: Squad, params: any)
---@field on_kill? fun(battle: TinkerBattle, bearer: Squad, params: any) The bearer's attack has destroyed a squad.

---@class PowerRegistry: Registry
---@field define fun(self: PowerRegistry, definition: Power): Power
local powers = rl.registry("tinker:power", {
  fields = { params = "table?", target = "string?", check = "function?", apply = "function?", on_kill = "function?" },
  check_use = params.check,
})

---@param artifact_id string
---@return Power? power
---@return Params params
function powers.of(artifact_id)
  local use = rl.get("tinker:artifact", artifact_id).power
  if not use then return nil, {} end
  return params.resolve(powers, use)
end

---@param battle TinkerBattle
---@return {artifact: string, bearer: Squad}[] held The player's artifacts on the map that take a command.
function powers.held(battle)
  local found = {}
  for _, squad in ipairs(battle:side("player")) do
    for _, id in ipairs(squad.artifacts) do
      local power = powers.of(id)
      if power and power.apply then found[#found + 1] = { artifact = id, bearer = squad } end
    end
  end
  return found
end

---@param battle TinkerBattle
---@param artifact string
---@return Squad?
local function bearer_of(battle, artifact)
  for _, held in ipairs(powers.held(battle)) do
    if held.artifact == artifact then return held.bearer end
  end
  return nil
end

---@param battle TinkerBattle
---@param command {artifact: string, target: integer?}
---@return Refusal?
function powers.check(battle, command)
  local bearer = bearer_of(battle, command.artifact)
  if not bearer then return "tinker:not_carried" end
  if battle.data.spent[command.artifact] then return "tinker:no_charge" end
  local power = powers.of(command.artifact) --[[@as Power]]
  local target = battle:squad(command.target)
  if not power.target then return command.target and "tinker:bad_target" or nil end
  if not target or (target.side == "player") ~= (power.target == "ally") then return "tinker:bad_target" end
  return power.check and power.check(bearer, target)
end

---@param battle TinkerBattle
---@param command {artifact: string, target: integer?}
function powers.apply(battle, command)
  local bearer = bearer_of(battle, command.artifact) --[[@as Squad]]
  local target = battle:squad(command.target)
  local power, values = powers.of(command.artifact)
  ---@cast power Power
  battle.data.spent[command.artifact] = rl.get("tinker:artifact", command.artifact).charge
  battle.game:emit({ type = "tinker:artifact_used", artifact = command.artifact, cell = (target or bearer).cell })
  power.apply(battle, bearer, target --[[@as Squad]], values)
end

return powers
