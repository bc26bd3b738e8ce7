-- The `riftloom.test` module. It is documented in `data/lua/riftloom/test.lua`.
local assertions = require("runtime.assertions")
local commands = require("runtime.commands")
local context = require("runtime.context")
local definitions = require("runtime.definitions")
local machine = require("runtime.machine")
local native = require("runtime.native")
local values = require("runtime.values")

local MOST_STEPS = 10000

---@class Testing
---@field cases {name: string, file: string, body: fun()}[]
local testing = { cases = {}, module = table.clone(assertions) }

---@param name string
---@param body fun()
function testing.module.case(name, body)
  local file = context.loading[#context.loading]
  if not file or type(name) ~= "string" or type(body) ~= "function" then
    error("`case` takes a name and a function, at the top level of a file under tests/")
  end
  table.insert(testing.cases, { name = name, file = file.file, body = body })
end

---Runs a change and the automatic steps after it, and checks all that it leaves.
---@param run Run
---@param change fun()
---@return Event[]
local function transact(run, change)
  local events = {}
  run.events = events
  change()
  local steps = 0
  while machine.step(run) do
    steps = steps + 1
    if steps > MOST_STEPS then error("the automatic steps never reach a decision for the player") end
  end
  native.hash_state(run.state)
  machine.present(run, events, true)
  context.mode = "showing"
  return events
end

---@param run Run
---@return TestRun
local function control(run)
  local self = { game = run.game }

  function self.data()
    return (select(2, commands.top(run)))
  end

  function self.submit(_, command)
    return transact(run, function()
      local refusal = machine.check(run, command)
      if refusal then error(string.format("the command `%s` was refused: %s", tostring(command.type), refusal)) end
      machine.apply(run, command)
    end)
  end

  function self.arrange(_, change)
    return transact(run, function()
      context.mode = "changing"
      change(run.game, self:data())
    end)
  end

  function self.force(_, stream, rolls)
    local forced = run.forced[stream] or {}
    run.forced[stream] = table.move(rolls, 1, #rolls, #forced + 1, forced)
  end

  function self.refit()
    run.notices = {}
    transact(run, function()
      machine.refit(run)
    end)
    return run.notices
  end

  function self.input(_, action)
    local before = native.hash_state(run.state)
    local command = machine.input(run, action)
    if native.hash_state(run.state) ~= before then error("`input` changed the state") end
    return command and self:submit(command) or {}
  end

  function self.screen()
    local before = native.hash_state(run.state)
    local tree = machine.view(run)
    if native.hash_state(run.state) ~= before then error("`view` changed the state") end
    return native.render(tree)
  end

  function self.play(_, bot, limit, stop)
    for _ = 1, limit do
      if run.state.outcome or (stop and stop(run.game)) then return end
      self:submit(machine.choose(run, bot) or error("the bot found no command"))
    end
  end

  return self
end

---The campaign of the mod that owns the scene, or else the first.
---@param setup TestSetup
---@return Campaign?
local function campaign_for(setup)
  local id = setup.campaign or (setup.scenario and definitions.scenarios:get(setup.scenario).campaign)
  if id then return definitions.campaigns:get(id) end
  local campaigns = definitions.campaigns:list()
  for _, campaign in ipairs(campaigns) do
    if setup.scene and campaign.id:match("^[^:]+") == setup.scene:match("^[^:]+") then return campaign end
  end
  return campaigns[1]
end

---@param setup TestSetup
---@return TestRun
function testing.module.start(setup)
  local campaign = campaign_for(setup)
  local run = machine.open({
    setup = values.copy({
      campaign = campaign and campaign.id or "",
      seed = setup.seed or 1,
      difficulty = setup.difficulty or (campaign and campaign.default_difficulty),
      scenario = setup.scenario,
      options = setup.options or {},
      settings = setup.settings,
      date = setup.date or (setup.menu and "2026-01-01") or nil,
      saved = setup.menu and {} or nil,
      files = setup.files or (setup.menu and {}) or nil,
    }),
    scenes = {},
    stores = {},
    dice = {},
    profile = setup.menu and values.copy(setup.profile or {}) or nil,
  })
  transact(run, function()
    machine.start(run, setup.scene, setup.args)
  end)
  return control(run)
end

table.freeze(testing.module)
return testing
