-- `{id}`: a weapon, an item or an accessory, for a unit or the convoy. A unit uses a booster or a scroll at once.
local baggage = require("emblem.lib.run.baggage")
local inventory = require("emblem.lib.inventory")
local looks = require("emblem.lib.run.screen.looks")
local rewards = require("core.lib.rewards")
local rules = require("emblem.lib.rules")
local state = require("emblem.lib.run.state")
local stock = require("emblem.lib.run.stock")

local USED_AT_ONCE = { booster = true, scroll = true }

---@param holder Unit|Convoy
---@param id string
---@return Unit? user
local function user(holder, id)
  return USED_AT_ONCE[inventory.record(id).category or ""] and baggage.unit(holder) or nil
end

---@param party Party
---@param params any
---@param context {in_shop: boolean?, wielders: Unit[]?}
---@return any[] records
local function candidates(party, params, context)
  local wielders = context.wielders or party:members()
  if context.in_shop or params.act == 0 then return stock.candidates(params, params.act, wielders, context.in_shop) end
  return stock.shifted(params, rules.difficulty(party.game).loot_quality_shift, wielders)
end

return rewards:define({
  -- `act` is matched against `loot_acts` unless it is 0. Each field of `where` is a value, a list of values, or a range.
  params = { kinds = { "emblem:weapon" }, act = 0, where = {} },

  roll = function(party, params, roll)
    local record = roll.dice:weighted(candidates(party, params, roll.context), function(candidate)
      return roll.taken[candidate.id] and 0 or candidate.loot_weight
    end)
    return record and { type = record.category == "whetstone" and "emblem:whetstone" or "emblem:goods", id = record.id }
  end,

  look = function(party, reward)
    return looks.goods(reward, party:members())
  end,

  targets = function(party)
    return state.holders(party.game)
  end,

  target_look = function(_, reward, holder)
    local unit, _, bag = baggage.unit(holder), inventory.record(reward.id)
    if not unit then return looks.convoy() end
    local look = looks.unit(unit)
    if not user(unit, reward.id) then look.detail = looks.bag(unit, bag) end
    return look
  end,

  check = function(_, reward, holder)
    local unit, record, bag = baggage.unit(holder), inventory.record(reward.id)
    if not unit then return nil end
    if USED_AT_ONCE[record.category or ""] then return inventory.check_use(unit, reward.id) end
    if bag == "weapons" and not inventory.suits(unit, reward.id) then return "emblem:cannot_wield" end
    return baggage.check_put(holder, reward.id)
  end,

  grant = function(party, reward, holder)
    local unit = user(holder, reward.id)
    if unit then return inventory.use(unit, reward.id) end
    baggage.put(party.game, holder, { id = reward.id })
  end,
})
