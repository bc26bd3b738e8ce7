-- The run, as core's maps, events, shops and stories see it.
-- Its `open(game)` gives a handle.
local amounts = require("core.lib.amounts")
local baggage = require("emblem.lib.run.baggage")
local bonuses = require("emblem.lib.run.bonuses")
local experience = require("emblem.lib.experience")
local inventory = require("emblem.lib.inventory")
local list = require("core.lib.list")
local loot = require("core.lib.loot")
local looks = require("emblem.lib.run.screen.looks")
local purse = require("emblem.lib.run.purse")
local recruits = require("emblem.lib.recruits")
local rules = require("emblem.lib.rules")
local state = require("emblem.lib.run.state")
local units = require("emblem.lib.units")

local FIGHTS = { small = "skirmish", normal = "battle", hard = "elite" }
local SCREENS =
  { { scene = "emblem:roster", name = "emblem:run.roster", sprite = "emblem:icons/sword", keys = { "emblem:roster" } } }

---@class EmblemParty: Party
local Party = {}

---@return integer
function Party:gold()
  return state.of(self.game).gold
end

---@param amount integer
function Party:add_gold(amount)
  purse.add(self.game, amounts.whole(amount))
end

---@param amount integer
---@return integer
function Party:income(amount)
  return purse.income(self.game, amount)
end

---@param amount integer
---@return integer
function Party:experience(amount)
  return rules.share(amount, rules.difficulty(self.game).xp_percent)
end

---@return Unit[]
function Party:members()
  return state.of(self.game).roster
end

---@param unit Unit
---@return Look
function Party:look(unit)
  return looks.unit(unit)
end

---@param unit Unit
---@return integer
---@return integer
function Party:health(unit)
  return unit.hp, unit.max_hp
end

---@param unit Unit
---@param hp integer
function Party:set_health(unit, hp)
  unit.hp = amounts.whole(hp)
end

---@param unit Unit
---@param amount integer
function Party:add_xp(unit, amount)
  experience.gain(self.game, unit, self:experience(amounts.whole(amount)))
end

---@param unit Unit
---@param aspect "attack"|"defence"
---@param amount integer
function Party:boost(unit, aspect, amount)
  local stats = units.stats(unit)
  local stat = aspect == "defence" and "def" or stats.mag > stats.str and "mag" or "str"
  units.improve(unit, { stats = { [stat] = amounts.whole(amount) } })
end

---@return integer
function Party:stage()
  return state.of(self.game).act
end

---@return string
function Party:difficulty()
  return state.of(self.game).difficulty
end

---A trait is the id of a unit or a class, "scout" for a rider or a flier, or "healer" for a staff user.
---@param trait string
---@return boolean
function Party:has(trait)
  return list.find(self:members(), function(unit)
    local class = units.class(unit)
    if trait == "scout" then return class.move_type == "emblem:cavalry" or class.move_type == "emblem:flying" end
    if trait == "healer" then return list.contains(class.weapons, "emblem:staff") end
    return unit.definition == trait or class.id == trait
  end) ~= nil
end

---@param grade PrizeGrade
---@return Reward
function Party:prize(grade)
  local game = self.game
  if grade == "ally" then
    local unit = recruits.roll(game, state.act(game).region, self:members(), bonuses.perks(game, "recruits"))
    if unit then return { type = "emblem:ally", unit = unit } end
  end
  local table_id = state.economy.prizes[grade]
  return table_id and loot.roll(self, table_id, 1)[1]
    or { type = "core:gold", amount = self:income(state.act(game).turn_bonus) }
end

---@param request {size: string}
---@param tag? Plain
function Party:fight(request, tag)
  self.game:push("emblem:fight", { sort = FIGHTS[request.size] or "battle" }, tag)
end

---@return Widget
function Party:status()
  return looks.status(self.game)
end

---@return Color
function Party:tint()
  return state.act(self.game).tint
end

---@return string
function Party:scenery()
  return state.act(self.game).scenery
end

---@param deal Offer|Ware
---@param is_ware boolean
---@return string?
function Party:explain_price(deal, is_ware)
  return looks.price(self.game, deal.reward, is_ware)
end

---@return PartyScreen[]
function Party:screens()
  return SCREENS
end

---@return Ware[]
function Party:wares()
  local wares, holders = {}, state.holders(self.game)
  table.insert(holders, 1, table.remove(holders))
  for _, holder in ipairs(holders) do
    local unit = baggage.unit(holder)
    for _, bag in ipairs(inventory.BAGS) do
      for slot, carried in ipairs(holder[bag]) do
        local price = purse.sale_price(self.game, carried)
        local is_last_weapon = unit and bag == "weapons" and #unit.weapons == 1
        if price > 0 and not is_last_weapon then
          wares[#wares + 1] = {
            reward = { type = "emblem:goods", id = carried.id, spent = carried.spent, forged = carried.forged },
            price = price,
            holder = unit and units.name(unit) or "emblem:run.convoy",
            unit = holder.id,
            bag = bag,
            slot = slot,
          }
        end
      end
    end
  end
  return wares
end

---@param ware Ware
function Party:sell(ware)
  baggage.take(assert(state.holder(self.game, ware.unit)), ware.bag, ware.slot)
end

---@param request {table: string}
---@return Offer[]
function Party:stock(request)
  local game, items = self.game, state.economy.shop.items
  local dice = game:dice("emblem:shop")
  local count = math.max(1, dice:roll(items.least, items.most) + bonuses.total(game, "shop_items"))
  local goods = loot.roll(self, request.table, count, { dice = dice, context = { in_shop = true } })
  return list.map(goods, function(reward, index)
    return index <= count and { reward = reward, price = purse.shop_price(game, reward.id) } or nil
  end)
end

return {
  ---@type fun(game: Game): EmblemParty
  open = require("core.lib.party").implement("emblem:party", Party),
}
