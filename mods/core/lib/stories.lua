-- Finds and plays the records of `core:story`.
local list = require("core.lib.list")
local rl = require("riftloom")

local MOMENTS = rl.records("core:moment")

local stories = {}

---The stories of a moment that fit this party, by `order` and then by id.
---@param party Party
---@param moment string A `core:moment`.
---@param subject? string What it is a moment of, such as an act.
---@return string[] ids
function stories.find(party, moment, subject)
  if not MOMENTS[moment] then error(string.format("there is no moment `%s`%s", moment, rl.suggest(moment, MOMENTS))) end
  local found = list.filter(rl.list("core:story"), function(story)
    return story.moment == moment
      and story.of == subject
      and (#story.difficulties == 0 or list.contains(story.difficulties, party:difficulty()))
      and (not story.needs or party:has(story.needs))
  end)
  table.sort(found, function(a, b)
    if a.order ~= b.order then return a.order < b.order end
    return a.id < b.id
  end)
  return list.map(found, function(story)
    return story.id
  end)
end

---Pushes the story scene, if the moment has any stories.
---@param party Party
---@param moment string
---@param subject? string
---@param tag? Plain
---@return boolean pushed
function stories.play(party, moment, subject, tag)
  local found = stories.find(party, moment, subject)
  if #found > 0 then party:push("core:story", { stories = found }, tag) end
  return #found > 0
end

rl.check("core:story", function(story)
  if story.of and not rl.exists(story.of) then
    return string.format("`%s` does not exist; write the id in full, as `mod:name`", story.of), "of"
  end
  for _, id in ipairs(story.difficulties) do
    if not rl.exists(id) then
      return string.format("`%s` does not exist; write the id in full, as `mod:name`", id), "difficulties"
    end
  end
  return nil
end)

return stories
