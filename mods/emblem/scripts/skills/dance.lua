-- An ally who has acted, and is no dancer, may go again.
local list = require("core.lib.list")
local skills = require("emblem.lib.skills")
local units = require("emblem.lib.units")

return skills:define({
  can_target = function(_, _, target, skill)
    return target.acted == true and not list.contains(skills.known(target), skill)
  end,
  perform = function(_, _, target)
    units.refresh(target)
  end,
})
