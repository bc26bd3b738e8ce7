-- Rolls units, artifacts and spells as rewards.
local armies = require("tinker.lib.run.armies")
local figures = require("tinker.lib.run.figures")
local list = require("core.lib.list")
local rl = require("riftloom")

local prizes = {}

---@param basic? boolean Only the basic ones.
---@return any[] types Those that can join an army.
function prizes.unit_types(basic)
  return list.filter(rl.list("tinker:unit"), function(type)
    return type.price and (type.basic or not basic)
  end)
end

---@param game Game
---@param type any
---@return Reward
function prizes.unit(game, type)
  local level = armies.act_of(armies.of(game).floor).recruit_level
  return { type = "tinker:unit", id = type.id, level = level, price = type.price }
end

---A minor one stands in when every major one is owned.
---@param game Game
---@param dice Dice
---@param major? boolean
---@param taken? table<string, boolean> Not one of these.
---@return Reward?
function prizes.artifact(game, dice, major, taken)
  local owned = list.to_set(armies.artifacts(armies.of(game)))
  local artifact = dice:pick(list.filter(rl.list("tinker:artifact"), function(option)
    return option.major == (major or false) and not (taken and taken[option.id]) and not (major and owned[option.id])
  end))
  if not artifact and major then return prizes.artifact(game, dice, false, taken) end
  return artifact and { type = "tinker:artifact", id = artifact.id }
end

---@param game Game
---@param dice Dice
---@param taken? table<string, boolean>
---@return Reward? reward Nil once all are known.
function prizes.spell(game, dice, taken)
  local known = list.to_set(armies.of(game).spells)
  local spell = dice:pick(list.filter(rl.list("tinker:spell"), function(option)
    return not known[option.id] and not (taken and taken[option.id])
  end))
  return spell and { type = "tinker:spell", id = spell.id }
end

---What is paid in place of a spell or an artifact when there is none left.
---@param party Party
---@return Reward
function prizes.stand_in(party)
  return { type = "core:gold", amount = party:income(figures.pay.no_spell) }
end

return prizes
