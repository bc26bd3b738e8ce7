-- `{id}`: an artifact, which has no effect until it is equipped.
local armies = require("tinker.lib.run.armies")
local prizes = require("tinker.lib.run.prizes")
local rl = require("riftloom")

return require("core.lib.rewards"):define({
  params = { major = false },
  roll = function(party, params, roll)
    return prizes.artifact(party.game, roll.dice, params.major, roll.taken)
  end,
  look = function(_, reward)
    local artifact = rl.get("tinker:artifact", reward.id)
    local kind = rl.text(artifact.major and "tinker:major" or "tinker:minor")
    return { name = rl.text(artifact.name), sprite = artifact.icon, kind = kind, detail = rl.text(artifact.description) }
  end,
  grant = function(party, reward)
    local army = armies.of(party.game)
    party.game:count("item/" .. reward.id)
    table.insert(army.artifacts, reward.id)
    army.stats.artifacts = army.stats.artifacts + 1
  end,
})
