local list = require("core.lib.list")
local sums = require("emblem.lib.screen.sums")
local support = require("emblem.tests.support")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

-- A ledger as "Title total: term amount, term amount".
local function read(ledger)
  local amounts = string.split(ledger[2][2].text, "\n")
  local terms = list.map(string.split(ledger[2][1].text, "\n"), function(name, index)
    return name .. " " .. amounts[index]
  end)
  return string.format("%s %s: %s", ledger[1][1].text, ledger[1][2].text, table.concat(terms, ", "))
end

local function explained(figure, mine, theirs)
  local odds = support.duel(mine, theirs):forecast(1, 2)
  return read(sums[figure](odds.attacker, odds.defender, odds.attack))
end

t.case("damage is added up from strength, weapon, weakness, triangle and defence", function()
  t.equal(
    explained("damage", { weapons = { "mailpiercer" } }, { class = "knight", weapons = { "iron_lance" }, def = 9 }),
    "Damage 21: STR 10, Mailpiercer +7, Might ×3 +14, Weapon triangle -1, Foe's DEF -9"
  )
end)

t.case("a figure that meets a limit says so", function()
  t.equal(explained("damage", {}, { def = 20 }), "Damage 0: STR 10, Iron Sword +5, Foe's DEF -20, Never below 0 +5")
  t.equal(
    explained("hit", { skl = 10, lck = 3 }, { spd = 2, lck = 1 }),
    "Chance to hit, % 100: Iron Sword 95, 2 × SKL +20, LCK +3, Foe's Avo -5, Kept within 0–100 -13"
  )
end)

t.case("a stat names what is worn and what ails", function()
  local field = support.duel({ res = 4 }, {})
  field.run:arrange(function()
    field:battle():afflict(field:unit(1), "emblem:warded", 2)
  end)
  local unit = field:unit(1)
  local ledger = read(sums.stat(unit, "res", units.stats(unit).res))
  t.contains(ledger, "Resistance 11: ")
  t.contains(ledger, "Pure Water +7")
  t.equal(ledger:find("Other effects"), nil)
end)
