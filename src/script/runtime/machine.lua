--!optimize 2
-- Everything that the engine, or a test, does to a run. Each function sets the mode that its scripts run in.
local commands = require("runtime.commands")
local context = require("runtime.context")
local definitions = require("runtime.definitions")
local dice = require("runtime.dice")
local native = require("runtime.native")
local new_run = require("runtime.game")
local values = require("runtime.values")

local MOST_REFUSALS = 3

local check_rule, copy, pending, top = commands.check_rule, values.copy, commands.pending, commands.top

local machine = { open = new_run }

---@type table<string, function[]>
local presenters = {}

---@param mode "changing"|"reading"|"showing"
---@param script function
---@param a? any Named arguments cost less than `...`.
---@param b? any
---@param c? any
---@param d? any
---@return any
local function invoke(mode, script, a, b, c, d)
  context.mode, context.running = mode, script
  return (script(a, b, c, d))
end

---@param run Run
---@param scene? string Pushed in place of what the setup asks for.
---@param args? Plain
function machine.start(run, scene, args)
  local setup = run.state.setup
  local campaign = not scene and definitions.campaigns:get(setup.campaign)
  scene = scene or (run.state.profile and campaign and campaign.menu) or nil
  if scene then
    invoke("changing", run.game.push, run.game, scene, args)
  else
    local start = setup.scenario and definitions.scenarios:get(setup.scenario).start or campaign and campaign.start
    if not start then error(string.format("the campaign `%s` has only scenarios: name one", setup.campaign)) end
    invoke("changing", start, run.game)
  end
  commands.top(run)
end

---@param run Run
---@param command any
---@return string? refusal In the player's language.
function machine.check(run, command)
  context.mode = "reading"
  local refusal, details = commands.check(run, command)
  if not refusal then return nil end
  -- A check cannot call `rl.text`, so the names among its values are still keys.
  local shown = type(details) == "table" and table.clone(details) or {}
  for name, value in pairs(shown) do
    if type(value) == "string" and native.exists(value, "text") then shown[name] = native.text(value) end
  end
  return native.text(refusal, shown)
end

---@param run Run
---@param command Command One that has passed `check`.
function machine.apply(run, command)
  local scene, data = commands.top(run)
  if command.type == commands.SKIP then
    invoke("changing", scene.skip, run.game, data)
  elseif command.type ~= commands.RETRY then
    invoke("changing", scene.commands[command.type].apply, run.game, data, values.copy(command))
  end
end

---Takes an automatic step, if one is due.
---@param run Run
---@return boolean stepped
local function step(run)
  context.mode = "reading"
  local is_due, scene, data = pending(run)
  if not (is_due and scene) then return false end
  invoke("changing", scene.step, run.game, data)
  return true
end
machine.step = step

---@param run Run
---@return boolean
function machine.pending(run)
  context.mode = "reading"
  return (commands.pending(run))
end

---@param run Run
---@return Command[]
function machine.legal(run)
  context.mode = "reading"
  return commands.legal(run)
end

---@param run Run
function machine.refit(run)
  for _, frame in ipairs(table.clone(run.state.scenes)) do
    local refit = definitions.scenes:get(frame.id).refit
    if refit then invoke("changing", refit, run.game, frame.data) end
  end
end

---@param run Run
---@return table
local function view_state(run)
  for depth = 1, #run.state.scenes do
    run.views[depth] = run.views[depth] or {}
  end
  return run.views[#run.state.scenes]
end

---Puts in the place of each tooltip that is a function what it returns.
---@param widget any
---@param seen table<table, boolean>
---@return any widget
local function with_tooltips(widget, seen)
  if type(widget) ~= "table" or seen[widget] then return widget end
  seen[widget] = true
  if type(widget.tooltip) == "function" then widget.tooltip = invoke("showing", widget.tooltip) end
  for key, part in next, widget do
    if type(key) == "number" or key == "children" or key == "tooltip" then with_tooltips(part, seen) end
  end
  return widget
end

---The view, in which a tooltip may still be a function.
---@param run Run
---@return Widget
function machine.screen(run)
  local scene, data = commands.top(run)
  return invoke("showing", scene.view, run.game, data, view_state(run))
end

---@param tooltip Tooltip
---@return string|Widget
function machine.tooltip(tooltip)
  return with_tooltips({ tooltip = tooltip }, {}).tooltip
end

---@param run Run
---@return Widget
function machine.view(run)
  return with_tooltips(machine.screen(run), {})
end

---@param run Run
---@param action Action
---@return Command?
function machine.input(run, action)
  local scene, data = commands.top(run)
  if not scene.input then error(string.format("the scene `%s` shows an `action` but has no `input`", scene.id)) end
  return invoke("showing", scene.input, run.game, data, view_state(run), action) or nil
end

---@param run Run
---@param tool string
---@param traces table[]
---@return Widget?
function machine.tool_view(run, tool, traces)
  return with_tooltips(invoke("showing", definitions.tools:get(tool).view, run.game, traces), {}) or nil
end

---@param run Run
---@param tool string
---@param action Action
function machine.use_tool(run, tool, action)
  local apply = definitions.tools:get(tool).apply or error(string.format("the tool `%s` has no `apply`", tool))
  invoke("changing", apply, run.game, action)
end

---@param event_type string
---@param presenter function
function machine.add_presenter(event_type, presenter)
  context.loading_file("`rl.present`")
  if type(event_type) ~= "string" or type(presenter) ~= "function" then
    error("`rl.present` needs an event's type and a function")
  end
  presenters[event_type] = presenters[event_type] or {}
  table.insert(presenters[event_type], presenter)
end

---@param run Run
---@param events Event[]
---@param is_strict? boolean Whether a missing sound is an error.
---@return Cue[]
function machine.present(run, events, is_strict)
  local all = {}
  for _, event in ipairs(events) do
    for _, presenter in ipairs(presenters[event.type] or {}) do
      local first = #all + 1
      for _, cue in pairs(invoke("showing", presenter, event, run.game) or {}) do
        all[#all + 1] = cue or nil
      end
      native.check_cues(table.move(all, first, #all, 1, {}), is_strict == true)
    end
  end
  return all
end

---@param run Run
---@param id string "random", or a bot's id.
---@return Player
local function player_of(run, id)
  local player = run.bot
  if not player then
    local apart = { state = { dice = {} }, forced = {} }
    player = { memory = {}, dice = dice.new("riftloom:bot", run.state.setup.seed, apart) }
    run.bot = player
  end
  if player.id ~= id then
    player.script, player.id = id ~= "random" and definitions.bots:get(id), id
  end
  return player
end

---@param run Run
---@param player Player
---@param check fun(run: Run, command: any): Refusal?
---@return Command?
---@return boolean is_allowed False if it is not known to be.
local function ask(run, player, check)
  local game, script, memory, rolls = run.game, player.script, player.memory, player.dice
  if not script then return invoke("reading", commands.random, run, rolls), true end
  local command = invoke("reading", script.choose, game, memory, rolls)
  for _ = 1, script.instead and MOST_REFUSALS or 0 do
    if command == nil or not check(run, command) then return command, true end
    command = invoke("reading", script.instead, game, memory, rolls, command)
  end
  return command, false
end

---@param run Run
---@param bot string "random", or a bot's id.
---@return Command?
function machine.choose(run, bot)
  return (ask(run, player_of(run, bot), commands.check))
end

---No step is due in haste, since the last command took them all.
---@param run Run
---@param command Command
---@return Refusal?
local function check_in_haste(run, command)
  local scene, data = top(run)
  return (check_rule(run, scene.commands[command.type], data, command))
end

---@param run Run
---@param command Command One that has passed its check.
---@param most_steps integer
local function rush(run, command, most_steps)
  local game, scene, data = run.game, top(run)
  invoke("changing", scene.commands[command.type].apply, game, data, copy(command))
  for _ = 1, most_steps do
    if not step(run) then return end
  end
  error("too many steps")
end

-- Only a guess, by scene: the type of the command that last ended it.
local ways_out = {}

---A bot's commands and the steps after each, for a simulation in haste, which needs no reason for a failure.
---@param run Run
---@param bot string
---@param most integer It stops sooner when the top scene changes or the run ends, and before a likely way out.
---@param most_steps integer
---@return integer played
---@return string? place A name for where the run now is. Nil if the bot gave no command.
function machine.play(run, bot, most, most_steps)
  local state, frames = run.state, run.state.scenes
  local depth, first = #frames, frames[#frames]
  local player, way_out = player_of(run, bot), ways_out[first.id]
  run.events = nil
  for played = 1, most do
    local command, is_allowed = run.parting, true
    if not command then
      command, is_allowed = ask(run, player, check_in_haste)
    end
    if command == nil then return played - 1, nil end
    if not is_allowed and check_in_haste(run, command) then error("refused") end
    run.parting = not run.parting and command.type == way_out and command
    if run.parting then return played - 1, first.id .. " " .. way_out end
    rush(run, command, most_steps)
    if frames[depth] ~= first then ways_out[first.id] = command.type end
    if state.outcome or state.begin or frames[#frames] ~= first then return played, frames[#frames].id end
  end
  return most, first.id
end

---@param run Run A finished one.
---@param profile table
---@return {profile: table, appended: table<string, string>?}
function machine.settle(run, profile)
  local settle = definitions.campaigns:get(run.state.setup.campaign).settle
  local appended = settle and invoke("showing", settle, profile, values.copy(run.state.result or {}), run.game.setup)
  return { profile = profile, appended = appended }
end

return machine
