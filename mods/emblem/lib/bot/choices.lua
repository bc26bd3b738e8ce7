--!optimize 2
-- One unit's best move and action, given what the others mean to do.
local attacks = require("emblem.lib.bot.attacks")
local places = require("emblem.lib.bot.places")
local support = require("emblem.lib.bot.support")
local survey = require("emblem.lib.bot.survey")
local weights = require("emblem.lib.bot.weights")

---@class Choice
---@field cell Cell
---@field slot integer The weapon that it leaves in hand.
---@field value number
---@field action table|false A command without its unit, unless it attacks or waits.
---@field victim Unit|false
---@field duel Duel|false
---@field is_answered boolean
---@field should_kill boolean The plan counts on this attack to finish its victim.

local tally, consider_attacks, choose_to_wait = attacks.tally, attacks.consider, survey.choose_to_wait
local find_places, consider_support = places.find, support.consider

local choices = {}

---@param plan Plan
---@param member Member
---@param manner? "hopeful"|"first" Counting on the others to thin the enemy out, or on nobody to go before it.
function choices.make(plan, member, manner)
  local before = member.choice
  if before and member.made_at == plan.version and not (manner == "first" and member.leans) then return end
  local cell, slot, victim = before and before.cell, before and before.slot, before and before.victim
  member.choice, member.leans = false, false
  tally(plan, manner == "hopeful" and weights.hope or 1)
  local found, index, value = find_places(plan, member)
  local best, near = choose_to_wait(member, found.cells[index], found.guards[found.kinds[index]], value), member.near
  if member.can_act then
    for place = 1, #near do
      local foe = near[place]
      if foe.is_attacked then member.leans = true end
      if not foe.is_hidden then consider_attacks(plan, member, foe, found, best, manner == "first") end
    end
    consider_support(plan, member, found, best)
  end
  if cell ~= best.cell or slot ~= best.slot or victim ~= best.victim then plan.version = plan.version + 1 end
  member.choice, member.made_at = best, manner == "hopeful" and #near > 0 and 0 or plan.version
end

return choices
