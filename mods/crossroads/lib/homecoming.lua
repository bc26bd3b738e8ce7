-- What a member brings back from another game's scene.
local list = require("core.lib.list")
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

---Pays found gold and XP, and tells of the levels gained.
---@param party Party
---@param gold integer
---@param xp integer
---@param earners Unit[]
---@return table[] notes For `core:choice`.
function homecoming.pay(party, gold, xp, earners)
  local amount = party:income(gold)
  party:grant({ type = "core:gold", amount = amount })
  local notes = {
    { text = "crossroads:note_gold", values = { amount = amount }, sprite = "core:nodes/shop", color = "accent" },
    {
      text = "crossroads:note_xp",
      values = { amount = party:experience(xp) },
      sprite = "core:nodes/elite",
      color = "good",
    },
  }
  local risen = list.filter(earners, function(member)
    local before = member.level
    party:add_xp(member, xp)
    return member.level > before
  end)
  if not risen[1] then return notes end
  local values = { name = units.name(risen[1]), level = risen[1].level, count = #risen }
  local text = risen[2] and "crossroads:note_levels" or "crossroads:note_level"
  table.insert(notes, { text = text, values = values, sprite = units.sprite(risen[1]), color = "good" })
  return notes
end

---Shows what was won, and how hurt everyone is.
---@param party Party
---@param report table The arguments of `core:choice`.
function homecoming.show(party, report)
  report.members = true
  party:push("core:choice", report)
end

return homecoming
