---@meta riftloom
--# selene: allow(unused_variable)

-- The engine as a mod sees it: `local rl = require("riftloom")`. In Lua, ids are always written in full: "mod:name".

---Tables, strings, finite numbers and booleans. A table is a list without gaps or a map with string keys, has no
---metatable, is not content, and is stored once.
---@alias Plain any

---A record of content: frozen, with its full id. Its text fields hold locale keys.
---@class Record
---@field id string

---A widget can also give one of the engine's own: "riftloom:menu" opens the pause menu, "riftloom:leave" saves and
---leaves, "riftloom:again" follows a finished run with another, and in a campaign's menu "riftloom:continue" resumes the
---run in its `slot`.
---@class Command
---@field type string A key of the top scene's `commands`.
---@field [string] Plain

---What happened, with all that is needed to show it. `type` is an id of the emitting mod, in the past tense.
---@class Event
---@field type string
---@field [string] Plain

---Why a command is refused: a locale key, and the values of its placeholders.
---@alias Refusal string

---What a run starts from. It is kept in saves and recordings, and never changes.
---@class Setup
---@field campaign string
---@field seed integer
---@field difficulty? string
---@field scenario? string
---@field options table<string, Plain> From `--option`, or from the campaign's menu.
---@field settings? table<string, Plain> Read them with `game:setting`.
---@field slot? string Which of the campaign's saves the run is kept in. A menu has that of the run that was just left.
---@field date? string In a menu, and in runs begun from it: the UTC day, as "2026-01-31".
---@field saved? table<string, boolean> In a menu: the slots that hold a run.
---@field files? table<string, string> In a menu: the text of each of the campaign's `files`.

---A named stream of random numbers. Its position is part of the state.
---@class Dice
local Dice = {}

---@param low integer
---@param high integer
---@return integer roll From `low` to `high`, both included.
function Dice:roll(low, high) end

---Rolls 0 to 99, and succeeds if the roll is under `percent`.
---@param percent number
---@return boolean
function Dice:chance(percent) end

---Rolls an index.
---@generic T
---@param list T[]
---@return T? item Nil, without a roll, if the list is empty.
function Dice:pick(list) end

---@generic T
---@param list T[]
---@param weight number[]|fun(item: T): number Zero or more, for each item.
---@return T? item Nil, without a roll, if no weight is above zero.
function Dice:weighted(list, weight) end

---@generic T
---@param list T[]
---@return T[] shuffled A new list.
function Dice:shuffled(list) end

---The run, as handed to every scene function. Only `start`, `apply`, `step`, `skip`, `resume` and `refit` may change
---it or roll dice; everything else only looks.
---@class Game
---@field setup Setup
local Game = {}

---A mod's own part of the state, which outlasts scenes.
---@param mod string
---@return table<string, Plain>
function Game:store(mod) end

---The stream with that name, such as "emblem:combat". It depends only on the seed and the name.
---@param name string
---@return Dice
function Game:dice(name) end

---Reports what happened. The event is copied.
---@param event Event
function Game:emit(event) end

---Starts a scene on top of the others, at once.
---@param scene string
---@param args? Plain
---@param tag? Plain Handed back to `resume` with the result.
function Game:push(scene, args, tag) end

---Ends the top scene and calls `resume` on the one below, at once. Ending the last scene finishes the run with
---`result.outcome`, and leaves that scene on show.
---@param result? Plain
function Game:pop(result) end

---Ends the run. The top scene stays on show, and no command is legal any more.
---@param outcome "victory"|"defeat"
---@param result? Plain Handed to the campaign's `settle`.
function Game:finish(outcome, result) end

---@return "victory"|"defeat"|nil
function Game:outcome() end

---The value of a record of the kind "riftloom:setting". Only views may read one that does not affect rules.
---@param id string
---@return any value
function Game:setting(id) end

---The top scene, or the topmost one with the given id.
---@param id? string
---@return string? id
---@return any data
function Game:scene(id) end

---@param command Command
---@return Refusal? refusal Nil if the command is legal.
---@return table<string, Plain>? values
function Game:check(command) end

---@param type? string Only commands of this type.
---@return Command[]
function Game:legal(type) end

---Whether anyone will see events, so that a script can spare itself building one. Rules must not depend on it.
---@return boolean
function Game:is_watched() end

---Whether the lab is listening, so that a script can spare itself the work of a trace. Rules must not depend on it.
---@return boolean
function Game:is_traced() end

---Leaves a note for the lab's tools. Traces are not state.
---@param note table<string, Plain>
function Game:trace(note) end

---How reports show one row of a measure. Its texts are locale keys.
---@class CountLabel
---@field name? string Without it, a row that is a record's id takes that record's `name`.
---@field values? table<string, Plain> For the placeholders of `name`.
---@field heading? string Rows with the same heading stand together.
---@field order? integer Lower comes first.

---Adds to a measure, which `riftloom sim` sums under "stats". Measures are not state. A record of the kind
---"riftloom:measure" says how it is shown.
---@param name string That record's id, which for `core`'s needs no prefix. "ID/ROW" is one row of its chart.
---@param amount? number 1 by default. A run's total must stay below 2^53.
---@param label? CountLabel Read when a run first counts the row.
function Game:count(name, amount, label) end

---In `refit`: tells the designer what a reload did, or could not do.
---@param key string A locale key.
---@param values? table<string, Plain>
---@param needs_restart? boolean Offers a key that restarts the run.
function Game:notice(key, values, needs_restart) end

---In a campaign's menu: what is kept between runs. A run cannot read it.
---@return table<string, Plain>
function Game:profile() end

---In a campaign's menu: starts a run. The seed is fresh unless one is given.
---@param setup {difficulty: string?, options: table<string, Plain>?, seed: integer?, slot: string?}
function Game:begin(setup) end

---@class Definition
---@field id? string By default, the mod's id and the file's name. Always set once defined.

---A type name: "integer", "number", "string", "boolean" or "table", with "?" after it if the field is optional.
---@alias FieldType string

---@class CommandRule
---@field fields? table<string, FieldType> The command has these and no others; the engine refuses any other shape.
---@field list? fun(game: Game, data: any): Command[] Candidates, which the engine filters through `check`. A command without fields needs none.
---@field check? fun(game: Game, data: any, command: any): Refusal?, table<string, Plain>?
---@field apply fun(game: Game, data: any, command: any)

---`data` is the scene's own part of the state. `ui` is its view state: plain, kept through reloads, never saved.
---@class Scene: Definition
---@field start? fun(game: Game, data: any, args: any) Fills in `data`, which starts empty.
---@field commands? table<string, CommandRule>
---@field pending? fun(game: Game, data: any): boolean Whether an automatic step comes before the player's next decision.
---@field step? fun(game: Game, data: any) One automatic step, with a budget and a transaction of its own.
---@field skip? fun(game: Game, data: any) Passes over a step that keeps failing.
---@field resume? fun(game: Game, data: any, result: any, tag: any) The scene above has ended.
---@field refit? fun(game: Game, data: any) Fits `data` to the rules after a reload or a load. Must change nothing if they are the same.
---@field view fun(game: Game, data: any, ui: any): Widget
---@field input? fun(game: Game, data: any, ui: any, action: any): Command? Changes only `ui`, and may return a command to submit.

---@class Campaign: Definition
---@field start? fun(game: Game) Pushes the first scene. Without it, the campaign has only scenarios.
---@field difficulties? string The kind whose records `--difficulty` chooses among.
---@field default_difficulty? string
---@field options? table<string, string[]> The names and values that `--option NAME=VALUE` accepts.
---@field menu? string The scene shown between runs, which alone has `profile` and `begin`.
---@field settle? fun(profile: table<string, Plain>, result: any, setup: Setup): table<string, string>? Adds a finished run to the profile, once. It may return text to append to each of `files`.
---@field files? string[] Names of `.txt` files kept beside the profile, for players to read.

---A named starting point.
---@class Scenario: Definition
---@field campaign string
---@field name string A locale key.
---@field description? string A locale key.
---@field sprite? string
---@field start fun(game: Game)

---`--bot NAME` finds the campaign's bot whose id ends in that name.
---@class Bot: Definition
---@field campaign string
---@field choose fun(game: Game, memory: table<string, Plain>, dice: Dice): Command Its memory and dice are not state.
---@field instead? fun(game: Game, memory: table<string, Plain>, dice: Dice, refused: Command): Command Asked, up to three times in a row, when its command would be refused. Without it, that is an error.

---A tab of the lab, under `play --dev`.
---@class Tool: Definition
---@field name string A locale key.
---@field view fun(game: Game, traces: any[]): Widget? Gets the traces of the top scene so far.
---@field apply? fun(game: Game, action: any) Gets the `action` of a pressed widget, and changes the state as a command would.

---Brings what was stored before it existed up to date. Migrations run once, in load order and then by id.
---@class Migration: Definition
---@field run? fun(state: {scenes: {id: string, data: any}[], stores: table<string, any>}) Changes a saved run's state.
---@field profile? fun(profile: table<string, any>) Changes the profile of each campaign that it is loaded with.

---Scripts of one sort, by id. `define` and `change` work only while mods load.
---@class Registry
local Registry = {}

---Freezes a definition, and sets its `id`.
---@generic T
---@param definition T
---@return T
function Registry:define(definition) end

---Replaces or wraps a definition. `edit` gets a copy to change, or returns another in its place.
---@param id string
---@param edit fun(definition: any): any
function Registry:change(id, edit) end

---@param id string
---@return any definition It is an error if there is none.
function Registry:get(id) end

---@param id string
---@return any? definition
function Registry:find(id) end

---Where a definition was written, or last changed.
---@param id string
---@return string place "mod/file.lua:line"
function Registry:origin(id) end

---@return any[] definitions In order of id.
function Registry:list() end

---@class SceneRegistry: Registry
---@field define fun(self: SceneRegistry, definition: Scene): Scene

---@class CampaignRegistry: Registry
---@field define fun(self: CampaignRegistry, definition: Campaign): Campaign

---@class ScenarioRegistry: Registry
---@field define fun(self: ScenarioRegistry, definition: Scenario): Scenario

---@class BotRegistry: Registry
---@field define fun(self: BotRegistry, definition: Bot): Bot

---@class ToolRegistry: Registry
---@field define fun(self: ToolRegistry, definition: Tool): Tool

---@class MigrationRegistry: Registry
---@field define fun(self: MigrationRegistry, definition: Migration): Migration

---@class RegistryRules
---@field fields? table<string, string> The Lua type of each field, with "?" if optional; "text" for a locale key, "sprite" or "sound" for the id of one. Other fields are errors, unless they match `open`.
---@field open? string A pattern for the names of further fields, which must be functions.
---@field reached_by? string For the warnings of `check`: "id" if a script plays only where something names it, or the field that lists the groups it is drawn from, such as "pools".
---@field check? fun(definition: any): string? What is wrong with a definition, if anything. Runs once all mods are loaded.
---@field check_use? fun(definition: any, use: any): string? The same for the RON object that names it through `x-script`.

---A named point that other mods listen to. Listeners run by `order`, lowest first, and then in load order.
---@class Hook
local Hook = {}

---@param ... any At most five values.
function Hook:fire(...) end

---Whether it has any listener, for when it is costly to get ready for one.
---@return boolean
function Hook:is_heard() end

---Passes a value through each listener; one that returns nil leaves it as it is.
---@generic T
---@param value T
---@param ... any
---@return T
function Hook:fold(value, ...) end

---The same hook for one ruleset: it reaches the listeners with that `scope`, and those with none.
---@param scope string
---@return Hook
function Hook:within(scope) end

---@class Riftloom
---@field scenes SceneRegistry
---@field campaigns CampaignRegistry
---@field scenarios ScenarioRegistry
---@field bots BotRegistry
---@field tools ToolRegistry
---@field migrations MigrationRegistry
local rl = {}

---@param kind string
---@param id string
---@return any record It is an error if there is none.
function rl.get(kind, id) end

---@param kind string
---@return table<string, any> records By id.
function rl.records(kind) end

---@param kind string
---@return any[] records In order of id.
function rl.list(kind) end

---Checks each record of a kind, as mods load, against a rule that a schema cannot express.
---@param kind string
---@param check fun(record: any): string?, string? Gives the problem, if any, and the field at fault, such as "units.2.at".
function rl.check(kind, check) end

---Whether any record, script, sprite, sound or locale key has this id.
---@param id string
---@param sort? "text"|"sprite"|"sound" Only one of these counts, as before a call of `rl.text`.
---@return boolean
function rl.exists(id, sort) end

---Declares a registry. The module that returns it may first add helpers to it.
---@param id string
---@param rules? RegistryRules
---@return Registry
function rl.registry(id, rules) end

---@param id string
---@return Hook
function rl.hook(id) end

---@param hook string
---@param listener function
---@param options? {order: number?, scope: string?}
function rl.on(hook, listener, options) end

---@alias Cues (Cue|false)[]

---Says how an event is shown. The cues of all its presenters play, in load order.
---@param event_type string
---@param presenter fun(event: any, game: Game): Cues?
function rl.present(event_type, presenter) end

---Text in the player's language. Rules cannot call it: they store and emit keys.
---@param key string
---@param values? table<string, Plain>
---@return string
function rl.text(key, values) end

---The first key that the player has for a control, as a button shows it: "E", "Ctrl+Z" or "(no key)". Rules cannot
---call it.
---@param control string The id of a `riftloom:control` record.
---@return string
function rl.key(control) end

---A deep copy that can be changed, and stored in the state.
---@generic T
---@param value T
---@return T
function rl.copy(value) end

---A short fingerprint of a plain value or a record, for noticing in `refit` that it was edited.
---@param value Plain
---@return string
function rl.fingerprint(value) end

---"; did you mean `x`?" for the candidate nearest to a misspelt word, or "".
---@param word string
---@param candidates table<string, any> Its keys are the candidates.
---@return string
function rl.suggest(word, candidates) end

return rl
