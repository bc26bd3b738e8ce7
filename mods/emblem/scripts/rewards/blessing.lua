-- `{id}`: the run's one blessing.
local outset = require("emblem.lib.run.outset")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local w = require("core.lib.widgets")

return rewards:define({
  look = function(_, reward)
    local blessing = rl.get("emblem:blessing", reward.id)
    local cost = rl.text(blessing.cost or "emblem:run.no_cost")
    return {
      name = rl.text(blessing.name),
      sprite = blessing.sprite,
      kind = rl.text("emblem:run.tier", { tier = blessing.tier }),
      detail = rl.text(blessing.gain),
      body = w.column({
        { type = "text", text = rl.text(blessing.gain), color = "good", align = "center" },
        { type = "text", text = cost, color = blessing.cost and "bad" or "muted", align = "center" },
      }),
    }
  end,
  check = function(party)
    return state.of(party.game).blessing and "emblem:run.already_blessed"
  end,
  grant = function(party, reward)
    state.of(party.game).blessing = reward.id
    outset.apply(party.game, rl.get("emblem:blessing", reward.id).effect)
  end,
})
