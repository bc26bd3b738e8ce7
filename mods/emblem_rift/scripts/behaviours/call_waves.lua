-- Takes no action. While its owner stands, the map's portals send its `minion`, once in `every` turns.
local behaviours = require("core.lib.behaviours")

return behaviours:define({
  params = { minion = "emblem_rift:wight", every = 3 },
})
