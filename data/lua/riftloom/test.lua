---@meta riftloom.test
--# selene: allow(unused_variable)

-- For files under a mod's `tests/`, which `riftloom test` runs: `local t = require("riftloom.test")`.

---A run under a test's control. After each change the state is checked to be plain, and the events are presented.
---@class TestRun
---@field game Game
local TestRun = {}

---@return any data The top scene's.
function TestRun:data() end

---Submits a command, which must be legal, and takes the automatic steps after it.
---@param command Command
---@return Event[]
function TestRun:submit(command) end

---Runs `change` as if it were a command, to arrange a situation, and takes the automatic steps after it.
---@param change fun(game: Game, data: any)
---@return Event[]
function TestRun:arrange(change) end

---Fixes the next rolls of a stream, after any that are already fixed. For `chance`, 0 succeeds and 99 fails.
---@param stream string
---@param rolls integer[]
function TestRun:force(stream, rolls) end

---Fits the state to the rules, as a reload would.
---@return {key: string, needs_restart: boolean}[] notices
function TestRun:refit() end

---Hands an action to the scene's `input`, and submits the command that it returns, if any.
---@param action Action
---@return Event[]
function TestRun:input(action) end

---The screen as `play --text` shows it. It is an error if the tree is not valid or names a missing sprite.
---@return string
function TestRun:screen() end

---Lets a bot play until the run ends, `stop` returns true, or `limit` commands have been given.
---@param bot string "random", or a bot's id.
---@param limit integer
---@param stop? fun(game: Game): boolean
function TestRun:play(bot, limit, stop) end

---@class TestSetup
---@field scenario? string Starts that scenario;
---@field scene? string or that scene, with `args`;
---@field args? Plain
---@field menu? boolean or the campaign's menu, with `profile`; or else the campaign.
---@field profile? table<string, Plain>
---@field campaign? string
---@field seed? integer 1 by default.
---@field difficulty? string
---@field options? table<string, Plain>
---@field settings? table<string, Plain> Those that affect rules, by id.
---@field date? string
---@field files? table<string, string>

local t = {}

---@param name string
---@param body fun()
function t.case(name, body) end

---@param setup TestSetup
---@return TestRun
function t.start(setup) end

---Fails unless the two are deeply equal.
---@param actual any
---@param expected any
---@param what? string
function t.equal(actual, expected, what) end

---Fails unless the text contains the part.
---@param text string
---@param part string
function t.contains(text, part) end

---Fails unless `body` raises an error that contains the part.
---@param body fun()
---@param part string
function t.fails(body, part) end

---@param events Event[]
---@param type string
---@return Event[] events Those of that type.
function t.events(events, type) end

---Fails unless one of the events has this `type`, and each other field that is given.
---@param events Event[]
---@param wanted Event
---@return Event event The first that does.
function t.emitted(events, wanted) end

return t
