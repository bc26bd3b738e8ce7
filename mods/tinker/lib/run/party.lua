-- Tinker's side of the party interface of `core`. Its members are the army's units.
-- Its `open(game)` gives a handle.
local amounts = require("core.lib.amounts")
local armies = require("tinker.lib.run.armies")
local fights = require("tinker.lib.run.fights")
local hints = require("tinker.lib.screen.hints")
local interface = require("core.lib.party")
local list = require("core.lib.list")
local prizes = require("tinker.lib.run.prizes")
local rl = require("riftloom")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")
local words = require("tinker.lib.screen.words")

local say = words.say
local ASPECTS = { attack = "str", defence = "arm" }

---@class TinkerParty: Party
local Party = {}

---@return integer
function Party:gold()
  return armies.of(self.game).gold
end

---@param amount integer
function Party:add_gold(amount)
  amount = amounts.whole(amount)
  local army = armies.of(self.game)
  local total = amount > 0 and "earned" or "spent"
  army.gold, army.stats[total] = army.gold + amount, army.stats[total] + math.abs(amount)
end

---@param amount integer
---@return integer
function Party:income(amount)
  return math.floor(amount * armies.difficulty(self.game).gold / 100)
end

---@return integer
function Party:stage()
  return (select(2, armies.act_of(armies.of(self.game).floor)))
end

---@return Color
function Party:tint()
  return armies.act_of(armies.of(self.game).floor).tint
end

---@param offer Offer
---@return string?
function Party.explain_price(_, offer)
  return offer.list_price and say("about_discount")
end

---@return SquadUnit[]
function Party:members()
  return armies.units(armies.of(self.game))
end

---@param unit SquadUnit
---@return Look
function Party:look(unit)
  local _, squad = armies.find(armies.of(self.game), unit.id)
  return {
    name = say("levelled_name", { name = words.unit(unit), level = unit.level }),
    sprite = units.type(unit).sprite,
    team = "ally",
    detail = squad and rl.text(squad.name) or say("bench"),
  }
end

---@param unit SquadUnit
---@return integer, integer
function Party.health(_, unit)
  return unit.hp, unit.max_hp
end

---@param unit SquadUnit
---@param hp integer
function Party.set_health(_, unit, hp)
  unit.hp = amounts.whole(hp)
end

---@param unit SquadUnit
---@param amount integer
function Party:add_xp(unit, amount)
  units.train(unit, amounts.whole(amount), self.game:dice("tinker:growth"))
end

---@param unit SquadUnit
---@param aspect "attack"|"defence"
---@param amount integer
function Party.boost(_, unit, aspect, amount)
  units.improve(unit, ASPECTS[aspect], amounts.whole(amount))
end

---@param trait string
---@return boolean
function Party:has(trait)
  return trait == "scout" and list.find(self:members(), function(unit)
    return units.type(unit).scouts
  end) ~= nil
end

---@param grade PrizeGrade
---@return Reward
function Party:prize(grade)
  local game, dice = self.game, self:dice()
  if grade == "ally" then return prizes.unit(game, dice:pick(prizes.unit_types())) end
  if grade == "lore" then return prizes.spell(game, dice) or prizes.stand_in(self) end
  return prizes.artifact(game, dice, grade == "major") or prizes.stand_in(self)
end

---@param request {size: string, champion: Reward?} With a `champion`, the fight is a duel against that ally.
---@param tag? Plain
function Party:fight(request, tag)
  local kind = request.champion and "duel" or ({ small = "ambush", hard = "elite" })[request.size] or "battle"
  local force = request.champion and fights.duel(self.game, request.champion.id)
    or fights.roll(self.game, kind, armies.of(self.game).floor)
  self:push("tinker:fight", { kind = kind, force = force }, tag)
end

---@return PartyScreen[]
function Party:screens()
  local found =
    { { scene = "tinker:hub", name = "tinker:army", sprite = "tinker:icons/leader", keys = { "tinker:army" } } }
  if armies.of(self.game).next_map then found[2] = { scene = "tinker:next_floor", name = "tinker:next_floor" } end
  return found
end

---@return Widget
function Party:status()
  local army = armies.of(self.game)
  local notice = armies.check_ready(self) and "notice_leader"
    or #army.artifacts > 0 and "notice_artifacts"
    or #army.bench > 0 and "notice_bench"
  local function figure(sprite, text, tooltip, color)
    return w.row({
      style = "inset",
      padding = 5,
      gap = 4,
      tooltip = say(tooltip),
      w.icon(sprite, 26),
      w.text(text, color),
    })
  end
  return w.row({
    gap = 8,
    hint = hints.show(army.stats.battles > 0 and "army"),
    notice and w.small(say(notice), notice == "notice_leader" and "bad" or "warning"),
    figure("tinker:icons/gold", rl.text("core:price", { price = army.gold }), "about_gold", "accent"),
    figure("tinker:icons/mana", say("mana_of", { mana = army.mana, max = army.max_mana }), "about_mana", "info"),
  })
end

return {
  ---@type fun(game: Game): TinkerParty
  open = interface.implement(armies.PARTY, Party),
}
