local armies = require("tinker.lib.run.armies")
local list = require("core.lib.list")
local rl = require("riftloom")
local terms = require("tinker.lib.run.figures").events

---@param party Party
---@param aspect "attack"|"defence"
local function bless(party, aspect)
  for _, member in ipairs(party:members()) do
    party:boost(member, aspect, 1)
  end
end

---@param party Party
---@return {squad: Squad, id: string}[]
local function equipped(party)
  local found = {}
  for _, squad in ipairs(armies.of(party.game).squads) do
    for _, id in ipairs(squad.artifacts) do
      found[#found + 1] = { squad = squad, id = id }
    end
  end
  return found
end

return require("core.lib.events"):define({
  name = "tinker:shrine.name",
  text = "tinker:shrine.text",
  sprite = "tinker:events/mysterious_shrine",
  pools = { "tinker:events" },
  prepare = function(_, memory)
    memory.percent, memory.mana, memory.spells = terms.shrine_wounds, terms.shrine_mana, terms.shrine_spells
  end,
  choices = {
    {
      id = "strength",
      text = "tinker:shrine.strength",
      detail = "tinker:shrine.about_strength",
      apply = function(party)
        party:grant({ type = "core:wounds", percent = terms.shrine_wounds })
        bless(party, "attack")
        return "tinker:shrine.stronger"
      end,
    },
    {
      id = "protection",
      text = "tinker:shrine.protection",
      detail = "tinker:shrine.about_protection",
      shown = armies.is_behind,
      check = function(party)
        return armies.of(party.game).max_mana < terms.shrine_mana and "tinker:no_mana" or nil
      end,
      apply = function(party)
        local army = armies.of(party.game)
        army.max_mana = army.max_mana - terms.shrine_mana
        army.mana = math.min(army.mana, army.max_mana)
        bless(party, "defence")
        return "tinker:shrine.tougher"
      end,
    },
    {
      id = "wisdom",
      text = "tinker:shrine.wisdom",
      detail = "tinker:shrine.about_wisdom",
      shown = armies.is_behind,
      check = function(party)
        return #equipped(party) == 0 and "tinker:nothing_equipped" or nil
      end,
      apply = function(party, memory)
        local offering = party:dice():pick(equipped(party))
        list.remove(offering.squad.artifacts, offering.id)
        memory.lost = rl.get("tinker:artifact", offering.id).name
        for _ = 1, terms.shrine_spells do
          party:grant(party:prize("lore"))
        end
        return "tinker:shrine.wiser"
      end,
    },
    { id = "leave", text = "core:leave" },
  },
})
