-- Promotes its user. In battle it also gives a plain weapon of each new type, if there is room.
local effects = require("emblem.lib.effects")
local inventory = require("emblem.lib.inventory")
local looks = require("emblem.lib.looks")
local promotion = require("emblem.lib.promotion")
local rl = require("riftloom")
local units = require("emblem.lib.units")
local weapons = require("emblem.lib.weapons")

---@type ItemEffect
local effect = {
  check = promotion.check,
  apply = function(unit, _, _, battle)
    local before = units.class(unit)
    promotion.apply(unit)
    if not battle then return end
    local class = units.class(unit)
    for _, type in ipairs(class.weapons) do
      local id = not table.find(before.weapons, type) and weapons.plain(type, 1)
      if id and not inventory.check_give(unit, id) then inventory.give(unit, { id = id }) end
    end
    local piece = looks.piece(battle, unit)
    battle:report(unit, { type = "emblem:promoted", class = class.name, gains = rl.copy(class.bases), piece = piece })
  end,
}

return effects.items:define(effect)
