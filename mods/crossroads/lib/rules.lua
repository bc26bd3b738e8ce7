return require("riftloom").get("crossroads:rules", "crossroads:standard")
