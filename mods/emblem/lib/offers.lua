-- As the player's phase begins, each unit that cannot be given orders but carries a cure is offered it, in turn.
local effects = require("emblem.lib.effects")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local rl = require("riftloom")
local units = require("emblem.lib.units")

local offers = {}

---@param unit Unit
---@return Carried? cure
---@return integer? slot
function offers.cure_of(unit)
  return list.find(unit.items, function(carried)
    local use = rl.get("emblem:item", carried.id).effect
    return use and effects.items:get(use.id).cures
  end)
end

---Moves the offer on to the next unit that has a use for it, if any.
---@param battle EmblemBattle
function offers.advance(battle)
  local data = battle.data
  local is_past = not data.offer
  for _, unit in ipairs(data.units) do
    local is_ailing = unit.statuses and unit.side == "player" and units.is_hindered(unit, "self_cure")
    if is_past and is_ailing and offers.cure_of(unit) then
      data.offer = unit.id
      return
    end
    is_past = is_past or unit.id == data.offer
  end
  data.offer = nil
end

---@param battle EmblemBattle
---@param accept boolean
function offers.answer(battle, accept)
  local unit = assert(battle:unit(battle.data.offer))
  local _, slot = offers.cure_of(unit)
  if accept and slot then
    inventory.use_slot(unit, slot, battle)
    battle:spend(unit)
  end
  offers.advance(battle)
end

return offers
