-- What a member brings back from another game's scene.
local units = require("emblem.lib.units")

local homecoming = {}

---Lowers a member's health to a share of its maximum. It never heals or kills.
---@param party Party
---@param member PartyMember
---@param left integer
---@param whole integer
---@return table note For `core:choice`.
function homecoming.wound(party, member, left, whole)
  local hp, max = party:health(member)
  party:wound(member, math.max(0, hp - math.ceil(max * left / whole)))
  local values = { name = units.name(member), hp = party:health(member), max = max }
  return { text = "crossroads:note_health", values = values, sprite = units.sprite(member) }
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
    { text = "crossroads:note_xp", values = { amount = xp }, color = "good" },
  }
end

return homecoming
