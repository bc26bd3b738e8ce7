local rl = require("riftloom")
local t = require("riftloom.test")
local texts = require("core.lib.texts")

t.case("an id exists as one sort and not as another", function()
  t.equal(
    { rl.exists("core:hit"), rl.exists("core:hit", "sound"), rl.exists("core:hit", "text") },
    { true, true, false }
  )
  t.equal({ rl.exists("core:leave", "text"), rl.exists("core:leave", "sprite") }, { true, false })
  t.contains(tostring(select(2, pcall(rl.exists, "core:hit", "noise"))), "not `noise`")
end)

t.case("the id of something else does not pass for a text", function()
  t.contains(texts.check("core:hit") or "", "there is no text `core:hit`")
  t.equal(texts.check("core:leave"), nil)
end)
