-- The figures of a battle: `data/rules.ron`.
return require("riftloom").get("tinker:rules", "tinker:rules")
