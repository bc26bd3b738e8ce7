local armies = require("tinker.lib.run.armies")
local list = require("core.lib.list")
local prizes = require("tinker.lib.run.prizes")
local rl = require("riftloom")
local terms = require("tinker.lib.run.figures").events

---@param army Army
---@param id string
local function give_up(army, id)
  if list.remove(army.artifacts, id) then return end
  for _, squad in ipairs(army.squads) do
    if list.remove(squad.artifacts, id) then return end
  end
end

return require("core.lib.events"):define({
  name = "tinker:trader.name",
  text = "tinker:trader.text",
  sprite = "tinker:events/traders_gamble",
  pools = { "tinker:events" },
  prepare = function(_, memory)
    memory.major, memory.minor = terms.box_major, terms.box_minor
  end,
  choices = {
    {
      id = "box",
      text = "tinker:trader.box",
      detail = "tinker:trader.about_box",
      cost = terms.box_price,
      apply = function(party)
        local roll = party:dice():roll(1, 100)
        if roll > terms.box_major + terms.box_minor then return "tinker:trader.empty" end
        party:grant(party:prize(roll <= terms.box_major and "major" or "minor"))
        return nil
      end,
    },
    {
      id = "trade",
      text = "tinker:trader.trade",
      detail = "tinker:trader.about_trade",
      shown = armies.is_behind,
      check = function(party)
        return #armies.artifacts(armies.of(party.game)) == 0 and "tinker:no_artifacts" or nil
      end,
      apply = function(party)
        local owned = armies.artifacts(armies.of(party.game))
        local offers = list.map(owned, function(id, index)
          return list.index_of(owned, id) == index and { type = "tinker:barter", id = id } or nil
        end)
        party:push("core:choice", { title = "tinker:trader.trade", verb = "tinker:trader.give", rewards = offers })
      end,
      resume = function(party, memory, result)
        if not result.taken[1] then return "tinker:trader.kept" end
        local old, dice = result.taken[1].id, party:dice()
        local new = prizes.artifact(party.game, dice, dice:chance(terms.find_major), { [old] = true })
        give_up(armies.of(party.game), old)
        party:grant(new or prizes.stand_in(party))
        memory.lost = rl.get("tinker:artifact", old).name
        return "tinker:trader.traded"
      end,
    },
    { id = "decline", text = "tinker:trader.decline" },
  },
})
