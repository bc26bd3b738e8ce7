local open_party = require("emblem.lib.run.party").open
local t = require("riftloom.test")

local function fails(slip, message)
  local run = t.start({ campaign = "emblem:emblem" })
  t.fails(function()
    run:arrange(function(game)
      slip(open_party(game))
    end)
    run:screen()
  end, message)
end

t.case("a reward with a misspelt field is refused", function()
  fails(function(party)
    party:grant({ type = "core:healing", percnt = 50 })
  end, "did you mean `percent`?")
end)

t.case("`grant` with a dot says to use a colon", function()
  fails(function(party)
    party.grant({ type = "core:gold", amount = 1 })
  end, "with a colon")
end)

t.case("a shop says what an offer looks like", function()
  fails(function(party)
    party:push("core:shop", { title = "Shop", offers = { { type = "core:xp", amount = 1, price = 1 } } })
  end, "offer 1 must be")
end)

t.case("a scene that is pushed without a party says how to push it", function()
  fails(function(party)
    party.game:push("core:event", { event = "emblem:hot_spring" })
  end, "`party:push`")
end)
