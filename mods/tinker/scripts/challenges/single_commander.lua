local challenges = require("tinker.lib.run.challenges")

require("riftloom").on(
  "tinker:node_chosen",
  challenges.replacing("tinker:single_commander", "tinker:recruitment", "tinker:treasure")
)
