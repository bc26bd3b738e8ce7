local rl = require("riftloom")

return rl.campaigns:define({
  id = "emblem:emblem",
  name = "emblem:campaign",
  difficulties = "emblem:difficulty",
  default_difficulty = "emblem:normal",
})
