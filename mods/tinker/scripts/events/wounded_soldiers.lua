local armies = require("tinker.lib.run.armies")
local rewards = require("core.lib.rewards")
local terms = require("tinker.lib.run.figures").events

return require("core.lib.events"):define({
  name = "tinker:wounded.name",
  text = "tinker:wounded.text",
  sprite = "tinker:events/wounded_soldiers",
  pools = { "tinker:events" },
  prepare = function(party, memory)
    memory.count = armies.is_behind(party) and party:dice():roll(terms.wounded.min, terms.wounded.max) or 1
    memory.allies = {}
    for index = 1, memory.count do
      local ally = party:prize("ally")
      if armies.is_behind(party) then
        ally.level, ally.hp_percent = 1, terms.wounded_hp
      end
      memory.allies[index] = ally
    end
  end,
  choices = {
    {
      id = "take_in",
      text = "tinker:wounded.take_in",
      detail = "tinker:wounded.about_take_in",
      check = function(party, memory)
        return rewards.check_any(party, memory.allies[1])
      end,
      apply = function(party, memory)
        for _, ally in ipairs(memory.allies) do
          party:grant(ally)
        end
      end,
    },
    {
      id = "share",
      text = "tinker:wounded.share",
      detail = "tinker:a_minor_prize",
      cost = terms.supplies_price,
      apply = function(party)
        party:grant(party:prize("minor"))
      end,
    },
    { id = "send_away", text = "tinker:wounded.send_away" },
  },
})
