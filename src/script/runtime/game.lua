--!optimize 2
-- The `game` that scripts are handed: their only way to the state. It is documented in `data/lua/riftloom.lua`.
local commands = require("runtime.commands")
local content = require("runtime.content")
local context = require("runtime.context")
local definitions = require("runtime.definitions")
local dice = require("runtime.dice")
local native = require("runtime.native")
local values = require("runtime.values")

local MOST_EVENTS = 20000
local MOST_SCENES = 32
local LARGEST_TOTAL = 2 ^ 53 - 1
local NOTHING = table.freeze({})
local LABEL_FIELDS = { name = "string?", values = "table?", heading = "string?", order = "integer?" }
local BEGIN_FIELDS = { difficulty = "string?", options = "table?", seed = "integer?", slot = "string?" }

---@class State
---@field setup Setup
---@field scenes {id: string, data: table, tag: Plain}[]
---@field stores table<string, table>
---@field dice table<string, integer> How far each stream has been used.
---@field outcome? "victory"|"defeat"
---@field result? Plain
---@field profile? table Only in a menu.
---@field begin? table The run that a menu asks for.

---A bot at play.
---@class Player
---@field memory table
---@field dice Dice
---@field id? string
---@field script? Bot|false False for the random bot.

---The state, and what lies beside it.
---@class Run: DiceSource
---@field state State
---@field game Game
---@field events? Event[] Nil while nobody watches.
---@field traces? table[]
---@field is_traced? boolean
---@field last_outcome? any That of the last scene to end.
---@field fewest_scenes? integer The fewest that the end of a scene has left, since the engine last cleared this.
---@field notices table[]
---@field counts {key: string, total: number}[] With their labels, in the order in which they were first counted.
---@field views table[] The view state of each scene.
---@field bot? Player
---@field parting? Command|false In haste: what the bot has chosen to leave its scene with, and has yet to give.

---@param action string
local function expect_changing(action)
  if context.mode ~= "changing" then
    error(string.format("only commands and steps may %s: checks, lists, views and bots just look", action))
  end
end

---@param run Run
---@param game table
local function add_scenes(run, game)
  function game.push(_, id, args, tag)
    expect_changing("push a scene")
    local scene, scenes = definitions.scenes:get(id), run.state.scenes
    if #scenes >= MOST_SCENES then error(string.format("more than %d scenes are stacked", MOST_SCENES)) end
    local frame = { id = id, data = {}, tag = values.copy(tag) }
    scenes[#scenes + 1] = frame
    run.views[#scenes] = {}
    if scene.start then scene.start(game, frame.data, values.copy(args or NOTHING)) end
  end

  function game.pop(_, result)
    expect_changing("end a scene")
    local scenes = run.state.scenes
    if #scenes <= 1 then return game:finish(type(result) == "table" and result.outcome or nil, result) end
    run.views[#scenes], run.last_outcome = nil, type(result) == "table" and result.outcome or nil
    local ended = table.remove(scenes)
    run.fewest_scenes = math.min(run.fewest_scenes or #scenes, #scenes)
    local scene, data = commands.top(run)
    if scene.resume then scene.resume(game, data, values.copy(result), ended.tag) end
  end

  function game.finish(_, outcome, result)
    expect_changing("finish the run")
    if outcome ~= "victory" and outcome ~= "defeat" then
      error(string.format('a run\'s outcome is "victory" or "defeat", not `%s`', tostring(outcome)))
    end
    run.state.outcome, run.state.result = outcome, values.copy(result)
  end

  function game.outcome()
    return run.state.outcome
  end

  function game.scene(_, id)
    for depth = #run.state.scenes, 1, -1 do
      local frame = run.state.scenes[depth]
      if id == nil or frame.id == id then return frame.id, frame.data end
    end
    return nil, nil
  end
end

---@param run Run
---@param game table
local function add_reports(run, game)
  function game.emit(_, event)
    expect_changing("emit an event")
    if type(event) ~= "table" or type(event.type) ~= "string" then error("an event is a table with a `type`") end
    local events = run.events
    if not events then return end
    if #events >= MOST_EVENTS then error(string.format("one command emitted more than %d events", MOST_EVENTS)) end
    events[#events + 1] = values.copy(event)
  end

  function game.is_watched()
    return run.events ~= nil
  end

  function game.is_traced()
    return run.is_traced == true
  end

  function game.trace(_, note)
    expect_changing("trace")
    local traces = run.is_traced and run.traces
    if traces and #traces < MOST_EVENTS then traces[#traces + 1] = values.copy(note) end
  end

  local counts = {}
  function game.count(_, name, amount, label)
    expect_changing("count")
    local count = counts[name]
    if not count then
      if type(name) ~= "string" or not utf8.len(name) then error("a measure's name is a string, in UTF-8") end
      if label ~= nil and type(label) ~= "table" then error("the label given to `count` is a table") end
      local problem = label and values.check_fields(label, LABEL_FIELDS, "")
      if problem then error("the label given to `count`: " .. problem) end
      -- It fails for a label that is not plain. At the end of the run, the line to blame would be unknown.
      if label then native.fingerprint(label) end
      count = values.copy(label or NOTHING)
      count.key, count.total = name, 0
      counts[name], run.counts[#run.counts + 1] = count, count
    end
    local total = type(amount or 1) == "number" and count.total + (amount or 1)
    if not (total and math.abs(total) <= LARGEST_TOTAL) then
      error(string.format("cannot add %s to `%s`: a measure is a number below 2^53", tostring(amount), name))
    end
    count.total = total
  end

  function game.notice(_, key, details, needs_restart)
    expect_changing("give a notice")
    table.insert(run.notices, { key = key, values = values.copy(details), needs_restart = needs_restart == true })
  end
end

---@param run Run
---@param game table
local function add_menu(run, game)
  function game.profile()
    return run.state.profile or error("only a campaign's menu has the profile: a run takes what it needs in its setup")
  end

  function game.begin(_, setup)
    expect_changing("begin a run")
    game:profile()
    local problem = values.check_fields(setup, BEGIN_FIELDS, "")
    if problem then error("the setup given to `begin`: " .. problem) end
    if setup.slot and not setup.slot:find("^[%l%d_]+$") then error("a slot is named with a-z, 0-9 and _") end
    run.state.begin = values.copy(setup)
  end
end

---@param state State
---@return Run
return function(state)
  local game = { setup = values.freeze(values.copy(state.setup)) }
  local run = { state = state, game = game, notices = {}, counts = {}, views = {}, forced = {} }
  local streams = {}

  function game.dice(_, name)
    local known = streams[name]
    if known then return known end
    if type(name) ~= "string" then error('dice have a name, such as "my_mod:loot"') end
    streams[name] = dice.new(name, state.setup.seed, run, expect_changing)
    return streams[name]
  end

  function game.store(_, mod)
    if type(mod) ~= "string" then error("a store is named by its mod's id") end
    local stores = run.state.stores
    local store = stores[mod]
    if store or context.mode ~= "changing" then return store or NOTHING end
    stores[mod] = {}
    return stores[mod]
  end

  function game.setting(_, id)
    local setting = content.get("riftloom:setting", id)
    if setting.affects_rules then
      local fixed = game.setup.settings and game.setup.settings[id]
      if fixed == nil then return setting.schema.default end
      return fixed
    end
    if context.mode ~= "showing" then
      error(string.format("rules cannot read the setting `%s`, since it does not have `affects_rules: true`", id))
    end
    return native.setting(id)
  end

  function game.check(_, command)
    return commands.check(run, command)
  end

  function game.legal(_, only)
    return commands.legal(run, only)
  end

  add_scenes(run, game)
  add_reports(run, game)
  add_menu(run, game)
  table.freeze(game)
  return run
end
