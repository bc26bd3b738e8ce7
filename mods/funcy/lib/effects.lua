-- The registry of effects. Items, traps, fixtures, boons, services and quests are all lists of them.
local params = require("core.lib.params")
local rl = require("riftloom")

---@class funcy.Cause
---@field target funcy.Actor
---@field cell? Cell Where it goes off, if not at its target.
---@field name? string A locale key: what the log blames.
---@field direction? funcy.Direction
---@field slot? integer An item of the pack.

---@class funcy.Effect: Definition
---@field params? Params Every parameter, with its default.
---@field aimed? boolean It needs a direction.
---@field describe? fun(params: any): Params Further placeholders for descriptions.
---@field check? fun(floor: funcy.Floor, params: any): Refusal?, table? Why the hero would waste it.
---@field apply fun(floor: funcy.Floor, params: any, cause: funcy.Cause)

---@alias funcy.Uses {id: string, params: Params?}[]

---@class funcy.EffectRegistry: Registry
---@field define fun(self: funcy.EffectRegistry, definition: funcy.Effect): funcy.Effect
local effects = rl.registry("funcy:effect", {
  fields = { params = "table?", aimed = "boolean?", describe = "function?", check = "function?", apply = "function" },
  check_use = params.check,
})

---@param floor funcy.Floor
---@param uses funcy.Uses
---@return Refusal?
---@return table?
function effects.check(floor, uses)
  for _, use in ipairs(uses) do
    local effect = effects:get(use.id)
    if effect.check then
      local refusal, values = effect.check(floor, params.merge(effect.params, use.params))
      if refusal then return refusal, values end
    end
  end
  return nil, nil
end

---@param floor funcy.Floor
---@param uses funcy.Uses
---@param cause? funcy.Cause By default they befall the hero.
function effects.apply(floor, uses, cause)
  cause = cause or { target = floor.hero }
  for _, use in ipairs(uses) do
    if floor.hero.hp == 0 or cause.target.hp == 0 then return end
    local effect, own = params.resolve(effects, use)
    effect.apply(floor, own, cause)
  end
end

---@param uses? funcy.Uses
---@return boolean
function effects.are_aimed(uses)
  for _, use in ipairs(uses or {}) do
    if effects:get(use.id).aimed then return true end
  end
  return false
end

---@param uses? funcy.Uses
---@return Params values For the placeholders of a description. The first effect with a parameter gives it.
function effects.values(uses)
  local values = {}
  for _, use in ipairs(uses or {}) do
    local effect, own = params.resolve(effects, use)
    for _, source in ipairs({ own, effect.describe and effect.describe(own) or {} }) do
      for name, value in pairs(source) do
        values[name] = values[name] or value
      end
    end
  end
  return values
end

return effects
