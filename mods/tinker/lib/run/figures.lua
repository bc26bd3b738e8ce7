-- The figures of a run: `data/campaign.ron`.
return require("riftloom").get("tinker:campaign", "tinker:campaign")
