-- The score, and the lines of scores.txt.
local rules = require("funcy.lib.rules")

---@class funcy.Score
---@field score integer
---@field depth integer
---@field kills integer
---@field gold integer
---@field quests integer
---@field outcome string "won", "died" or "quit".
---@field seed? integer
---@field date? string
---@field daily? boolean
---@field peeked? boolean The whole map was shown at some point.

local scores = { FILE = "scores.txt" }

---@param entry {depth: integer, kills: integer, gold: integer, quests: integer}
---@return integer
function scores.total(entry)
  local points = rules.score
  return points.depth * entry.depth + points.kill * entry.kills + points.gold * entry.gold + points.quest * entry.quests
end

---@param journey funcy.Journey
---@param outcome "won"|"died"|"quit"
---@return funcy.Score
function scores.of(journey, outcome)
  local quests = outcome == "won" and rules.score.relic or 0
  for _, state in pairs(journey.quests) do
    quests = quests + (state == "done" and 1 or 0)
  end
  local entry = { depth = journey.deepest, kills = journey.kills, gold = journey.gold, quests = quests }
  entry.score, entry.outcome, entry.peeked = scores.total(entry), outcome, journey.peeked
  return entry
end

---@param entry funcy.Score
---@param setup Setup
---@return string line
function scores.line(entry, setup)
  local format = "depth=%d kills=%d score=%d gold=%d quests=%d outcome=%s seed=%d"
  return format:format(entry.depth, entry.kills, entry.score, entry.gold, entry.quests, entry.outcome, setup.seed)
    .. (setup.date and " date=" .. setup.date or "")
    .. (setup.options.daily and " daily=yes" or "")
    .. (entry.peeked and " peeked=yes" or "")
    .. "\n"
end

---@param line string
---@return funcy.Score?
local function parse(line)
  local entry = {}
  for name, value in line:sub(1, 400):gmatch("(%l+)=([%w-]+)") do
    entry[name] = #value <= 16 and value:find("^%d+$") and tonumber(value) or value
  end
  for _, name in ipairs({ "score", "depth", "kills" }) do
    if type(entry[name]) ~= "number" then return nil end
  end
  return entry
end

---The best entries of a score file. A line that makes no sense is passed over.
---@param text? string
---@return funcy.Score[]
function scores.best(text)
  local best = {}
  for line in (text or ""):gmatch("[^\r\n]+") do
    local entry, place = parse(line), #best + 1
    while entry and place > 1 and best[place - 1].score < entry.score do
      place = place - 1
    end
    if entry then table.insert(best, place, entry) end
    best[rules.score.shown + 1] = nil
  end
  return best
end

---@param date string As "2026-01-31".
---@return integer seed The same for everyone on that day.
function scores.daily_seed(date)
  return tonumber((date:gsub("%D", ""))) --[[@as integer]]
end

return scores
