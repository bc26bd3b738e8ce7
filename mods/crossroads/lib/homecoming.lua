-- What a member brings back from another game's scene.
local units = require("emblem.lib.units")

local homecoming = {}

---@param member Unit
---@return string sprite
function homecoming.portrait(member)
  return units.definition(member).portrait or units.sprite(member)
end

---Lowers a member's health to a share of its maximum. It never heals or kills.
---@param party Party
---@param member PartyMember
---@param left integer
---@param whole integer
function homecoming.wound(party, member, left, whole)
  local hp, max = party:health(member)
  party:wound(member, math.max(0, hp - math.ceil(max * left / whole)))
end

---Pays found gold.
---@param party Party
---@param gold integer
---@param xp integer What the caller has granted.
---@return table[] notes For `core:choice`.
function homecoming.pay(party, gold, xp)
  local amount = party:income(gold)
  party:grant({ type = "core:gold", amount = amount })
  return {
    { text = "crossroads:note_gold", values = { amount = amount }, sprite = "core:nodes/shop", color = "accent" },
    { text = "crossroads:note_xp", values = { amount = xp }, sprite = "core:nodes/elite", color = "good" },
  }
end

---Shows what was won, and how hurt everyone is.
---@param party Party
---@param report table The arguments of `core:choice`.
function homecoming.show(party, report)
  report.members = true
  party:push("core:choice", report)
end

return homecoming
