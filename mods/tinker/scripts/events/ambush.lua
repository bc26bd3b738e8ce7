return require("core.lib.events"):define({
  name = "tinker:ambush.name",
  text = "tinker:ambush.text",
  sprite = "tinker:events/ambush",
  pools = { "tinker:events" },
  choices = {
    {
      id = "scramble",
      text = "tinker:ambush.scramble",
      detail = "tinker:ambush.about_scramble",
      shown = function(party)
        return not party:has("scout")
      end,
      apply = function(party)
        party:fight({ size = "small" })
      end,
    },
    {
      id = "form_up",
      text = "tinker:ambush.form_up",
      detail = "tinker:ambush.about_form_up",
      shown = function(party)
        return party:has("scout")
      end,
      apply = function(party)
        party:fight({ size = "normal" })
      end,
    },
  },
})
