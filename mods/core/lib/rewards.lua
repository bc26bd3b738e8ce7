-- The registry of reward types. A reward is anything that a choice, a shop, a loot table or an event can give.
local params = require("core.lib.params")
local rl = require("riftloom")
local slips = require("core.lib.slips")

---@class Reward
---@field type string The id of its type.
---@field id? string What it is; one roll of a loot table never gives the same id twice.
---@field [string] Plain

---@class RewardType: Definition
---@field look fun(party: any, reward: any): Look
---@field grant fun(party: any, reward: any, target: any)
---@field check? fun(party: any, reward: any, target: any): Refusal?, table<string, Plain>?
---@field targets? fun(party: any, reward: any): any[] The player picks one of these to receive it.
---@field target_look? fun(party: any, reward: any, target: any): Look By default, targets are members.
---@field params? Params What a loot table may set, with defaults.
---@field roll? fun(party: any, params: any, roll: LootRoll): Reward? Without it, a loot table's `params` are the reward's fields.

---@class RewardRegistry: Registry
---@field define fun(self: RewardRegistry, definition: RewardType): RewardType
local rewards = rl.registry("core:reward", {
  reached_by = "id",
  fields = {
    look = "function",
    grant = "function",
    check = "function?",
    targets = "function?",
    target_look = "function?",
    params = "table?",
    roll = "function?",
  },
  check_use = params.check,
})

---@param party Party
---@param reward Reward
---@return Look
function rewards.look(party, reward)
  return rewards:get(reward.type).look(party, reward)
end

---@param party Party
---@param reward Reward
---@return any[]? targets Nil if it needs none.
function rewards.targets(party, reward)
  local targets = rewards:get(reward.type).targets
  return targets and targets(party, reward)
end

---@param party Party
---@param reward Reward
---@param target any
---@return Look
function rewards.target_look(party, reward, target)
  local look = rewards:get(reward.type).target_look
  return look and look(party, reward, target) or party:look(target)
end

---@param party Party
---@param reward Reward
---@param index? integer Of the target.
---@return Refusal?
---@return table<string, Plain>?
function rewards.check(party, reward, index)
  local targets = rewards.targets(party, reward)
  local target = targets and index and targets[index]
  if (targets or index) and not target then return "core:no_such_target" end
  local check = rewards:get(reward.type).check
  if check then return check(party, reward, target) end
  return nil, nil
end

---Whether it can be given at all.
---@param party Party
---@param reward Reward
---@return Refusal?
---@return table<string, Plain>?
function rewards.check_any(party, reward)
  if not rewards:get(reward.type).targets then return rewards.check(party, reward) end
  return not rewards.first_target(party, reward) and "core:nobody_can" or nil
end

---@param party Party
---@param reward Reward
---@return integer? index Of the first target that can take it.
function rewards.first_target(party, reward)
  local check = rewards:get(reward.type).check
  for index, target in ipairs(rewards.targets(party, reward) or {}) do
    if not (check and check(party, reward, target)) then return index end
  end
  return nil
end

---Adds a command for each way to take a reward.
---@param party Party
---@param reward Reward
---@param type string
---@param index integer
---@param found Command[]
function rewards.add_commands(party, reward, type, index, found)
  local targets = rewards.targets(party, reward)
  if not targets then found[#found + 1] = { type = type, index = index } end
  for target = 1, targets and #targets or 0 do
    found[#found + 1] = { type = type, index = index, target = target }
  end
end

---@param party Party
---@param reward Reward
---@param index? integer Of the target; by default, the first that can take it.
---@return boolean given
function rewards.grant(party, reward, index)
  local kind = rewards:get(reward.type)
  local problem = not kind.roll and kind.params and slips.reward(reward, kind.params)
  if problem then error(problem) end
  index = index or rewards.first_target(party, reward)
  if rewards.check(party, reward, index) then return false end
  local targets = rewards.targets(party, reward)
  kind.grant(party, rl.copy(reward), targets and targets[index])
  return true
end

return rewards
