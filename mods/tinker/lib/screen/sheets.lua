-- Cards that describe a unit, a force or a record.
local attacks = require("tinker.lib.attacks")
local forces = require("tinker.lib.forces")
local formations = require("tinker.lib.formations")
local list = require("core.lib.list")
local rl = require("riftloom")
local rules = require("tinker.lib.rules")
local squads = require("tinker.lib.squads")
local units = require("tinker.lib.units")
local w = require("core.lib.widgets")
local words = require("tinker.lib.screen.words")

local say = words.say

local sheets = {}

---@param sprite string
---@param size number
---@param team Color
---@return Widget
function sheets.portrait(sprite, size, team)
  local face = w.icon(sprite, size, team)
  face.flip = team == "enemy"
  return w.stack({ style = "inset", padding = 0, w.icon("core:icons/halo", size, team), face })
end

---@param squad Squad
---@return Widget
function sheets.pace(squad)
  local text = w.small(say("pace", { move = squad.speed, range = squad.range }))
  text.tooltip = say("about_pace")
  return text
end

---The cells of a magic attack, as the enemy faces the player: its front rank on the left.
---@param mask integer
---@return Widget
local function pattern(mask)
  local lanes = w.column({ gap = 1 })
  for lane = 1, 3 do
    lanes[lane] = w.row({ gap = 1 })
    for rank = 1, 3 do
      local color = formations.has(mask, (rank - 1) * 3 + lane) and "magic" or "#4a4366"
      lanes[lane][rank] = w.row({ width = 8, height = 8, background = color })
    end
  end
  return lanes
end

---@param stats UnitStats
---@return Widget
function sheets.attack_icon(stats)
  if stats.pattern ~= 0 then return pattern(stats.pattern) end
  return w.icon(attacks:get(stats.attack).icon, 26)
end

---All that there is to know of a unit.
---@param unit SquadUnit
---@param team? Color
---@param is_explained? boolean Its figures have tooltips, which is wasted on a sheet that is one itself.
---@return Widget
function sheets.unit(unit, team, is_explained)
  local type, stats, ability = units.type(unit), unit.stats or squads.stats(unit), units.ability(unit)
  local attributes = list.map(units.ATTRIBUTES, function(name, index)
    local grade = type.growth:sub(index, index)
    return w.column({
      grow = 1,
      gap = 0,
      align = "center",
      tooltip = is_explained
        and say("about_" .. name) .. " " .. say("about_grade", { grade = grade, chance = rules.grades[grade] }),
      w.small(say(name)),
      w.row({ gap = 3, w.text(tostring(units.attribute(unit, name))), w.small(grade, "accent") }),
    })
  end)
  local figures = { hp = unit.hp, max = unit.max_hp, level = unit.level, role = say(type.role), move = type.move }
  local defence =
    { physical = stats.resistance, magic = stats.magic_resistance, dodge = stats.dodge, crit = stats.crit }
  return w.column({
    gap = 2,
    width = 390,
    w.row({
      w.icon(type.sprite, 48, team or "ally"),
      w.column({ gap = 0, w.heading(words.unit(unit)), w.small(say("unit_line", figures)) }),
    }),
    w.row({ gap = 0, children = attributes }),
    w.row({
      tooltip = is_explained
        and say(stats.magical and "about_magic_damage" or "about_damage", { factor = rules.magic_factor }),
      sheets.attack_icon(stats),
      w.column({
        gap = 0,
        grow = 1,
        w.small(words.attack(stats), "text"),
        stats.range > 0 and w.small(rl.text(attacks:get(stats.attack).description)),
      }),
    }),
    w.row({ tooltip = is_explained and say("about_defence"), w.small(say("defence_line", defence), "text") }),
    type.cover > 0 and w.small(say("cover_line", { cover = type.cover, rows = type.cover_rows }), "info"),
    team ~= "enemy" and ability and w.small(say("leader_line", {
      units = units.capacity(unit),
      ability = rl.text(ability.name),
      effect = rl.text(ability.description),
    })) or false,
  })
end

---An icon whose tooltip is the record's name and description.
---@param record {name: string, description: string, icon: string}
---@param size number
---@return ImageWidget
function sheets.badge(record, size)
  local icon = w.icon(record.icon, size)
  icon.text = rl.text(record.name)
  icon.tooltip = words.described(record)
  return icon
end

---@param force Force
---@return Widget[]
function sheets.modifiers(force)
  return list.map(force.modifiers, function(id)
    local badge = sheets.badge(rl.get("tinker:modifier", id), 24)
    return w.row({ gap = 4, tooltip = badge.tooltip, w.icon(badge.sprite, 24), w.small(badge.text, "warning") })
  end)
end

---What is known of a fight before it is chosen.
---@param force Force
---@param odds string
---@return Widget
function sheets.force(force, odds)
  local faction, biome = forces.faction(force), rl.get("tinker:biome", force.biome)
  local boss = force.boss and rl.get("tinker:boss", force.boss)
  local colors = { weak = "good", balanced = "info", strong = "warning", overwhelming = "bad" }
  return w.column({
    gap = 3,
    w.row({
      tooltip = rl.text(faction.description),
      boss and sheets.portrait(units.portrait(boss.unit), 84, "enemy") or w.icon(faction.icon, 44),
      w.column({ gap = 0, w.text(rl.text(forces.name(force))), w.small(rl.text(faction.name)) }),
    }),
    boss and w.small(rl.text(boss.description), "magic") or false,
    w.figure(
      say("squads_at_level", { squads = #force.squads, level = force.level }),
      say(odds),
      say("about_odds"),
      colors[odds]
    ),
    w.figure(say("biome"), rl.text(biome.name), rl.text(biome.description)),
    w.row({ wrap = true, children = sheets.modifiers(force) }),
  })
end

return sheets
