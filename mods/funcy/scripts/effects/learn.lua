-- Teaches a skill, or its next rank.
local effects = require("funcy.lib.effects")
local rl = require("riftloom")
local skills = require("funcy.lib.skills")

return effects:define({
  params = { skill = "funcy:cleave" },
  apply = function(floor, params)
    skills.learn(floor.hero, params.skill)
    floor:say("funcy:log_learned", { skill = rl.get("funcy:skill", params.skill).name }, "good")
  end,
})
