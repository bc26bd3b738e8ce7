local challenges = require("tinker.lib.run.challenges")

require("riftloom").on("tinker:node_chosen", challenges.replacing("tinker:iron_man", "tinker:rest", "tinker:event"))
