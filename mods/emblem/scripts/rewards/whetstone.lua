-- `{id}`: one free forge step, of the figure that the item `forges`, on a weapon that a unit carries.
local forging = require("emblem.lib.forging")
local inventory = require("emblem.lib.inventory")
local looks = require("emblem.lib.run.screen.looks")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")
local units = require("emblem.lib.units")

return rewards:define({
  look = function(_, reward)
    return looks.goods(reward)
  end,

  targets = function(party)
    local found = {}
    for _, unit in ipairs(party:members()) do
      for slot, carried in ipairs(unit.weapons) do
        if not inventory.record(carried.id).staff then found[#found + 1] = { unit = unit, slot = slot } end
      end
    end
    return found
  end,

  target_look = function(_, _, target)
    local look = looks.goods(target.unit.weapons[target.slot])
    look.name = rl.text("emblem:run.owned_by", { owner = rl.text(units.name(target.unit)), thing = look.name })
    return look
  end,

  check = function(_, reward, target)
    return forging.check(target.unit.weapons[target.slot], inventory.record(reward.id).forges)
  end,

  grant = function(_, reward, target)
    forging.improve(target.unit.weapons[target.slot], inventory.record(reward.id).forges)
  end,
})
