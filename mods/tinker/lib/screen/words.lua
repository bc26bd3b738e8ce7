-- Names and descriptions that several screens share.
local attacks = require("tinker.lib.attacks")
local rl = require("riftloom")
local units = require("tinker.lib.units")

local words = {}

---Tinker's own text with that key.
---@param key string
---@param values? table<string, Plain>
---@return string
function words.say(key, values)
  return rl.text("tinker:" .. key, values)
end

---@param unit SquadUnit
---@return string
function words.unit(unit)
  return rl.text(units.type(unit).name)
end

---@param record {name: string, description: string}
---@return string
function words.described(record)
  return words.say("named", { name = rl.text(record.name), text = rl.text(record.description) })
end

---@param stats UnitStats
---@return string
function words.attack(stats)
  local name = rl.text(attacks:get(stats.attack).name)
  return words.say(
    stats.range == 0 and "disarmed_line" or "attack_line",
    { attack = name, damage = stats.damage, range = stats.range }
  )
end

---@param spell any
---@return string
function words.spell(spell)
  if not spell.damage then
    local effect = rl.text(rl.get("tinker:status", spell.status.id).description)
    return words.say("spell_on_" .. spell.target, { effect = effect, turns = spell.status.turns })
  end
  local shape = spell.shape or { type = "single" }
  local size = { radius = shape.radius, length = shape.length, width = shape.width, height = shape.height }
  size.side = shape.radius and 2 * shape.radius + 1
  return words.say("spell_damage", { damage = spell.damage, area = words.say("shape_" .. shape.type, size) })
end

return words
