---@meta

-- The tree that a scene's `view` returns, and the cues that its `present` returns. Both are plain tables.
-- Lengths are in units of which a screen has at least 1280 by 720, whatever its size in pixels.

---"#rrggbb", "#rrggbbaa", or a colour of the theme: "text", "muted", "accent", "good", "bad", "warning", "info",
---"magic", "ally", "enemy", "neutral", "background", "panel".
---@alias Color string

---A table of the scene's own design, which the engine hands to the scene's `input`.
---@alias Action table<string, any>

---A printable character such as "e" or "?", or "enter", "escape", "tab", "space", "backspace", "delete", "up",
---"down", "left", "right", "page_up", "page_down", "home", "end", "f1" to "f12"; with an optional "ctrl+" or "shift+"
---before it. Or the full id of a `riftloom:control` record, which stands for the keys that the player has given it.
---@alias Key string

---A note that teaches the game. The first on screen that the player has not dismissed is shown, pointing at its widget.
---@class Hint
---@field id string "mod:name". Once dismissed, no hint with this id shows again.
---@field text string At most 600 characters.

---A function is called only if the tooltip is to be shown, which keeps a view with many of them cheap.
---@alias Tooltip string|Widget|fun(): string|Widget

---@class WidgetBase
---@field id? string Keeps focus and scroll position with the widget when the tree changes.
---@field width? number
---@field height? number
---@field grow? number Its share of the spare room along its parent's direction.
---@field at? number[] In a `canvas`: where its centre goes, as fractions {x, y}.
---@field tooltip? Tooltip
---@field hint? Hint|false
---@field wait? boolean Hidden, and out of reach, until the cues have played.
---@field command? Command Submitted when it is pressed.
---@field action? Action Handed to `input` when it is pressed.
---@field hover? Action Handed to `input` when the pointer or the keyboard focus arrives on it.
---@field keys? Key[] Shortcuts that press it. A button shows the first.
---@field disabled? boolean Dimmed, and cannot be pressed; its tooltip should say why.
---@field selected? boolean Drawn as the current choice.
---@field focus? boolean Takes the keyboard focus when it appears.
---@field drag? any It can be dragged, carrying this. By keyboard or click: press it, then press where it should go.
---@field drop? Action Handed to `input`, with `dragged` set to what was carried, when something is dropped on it.

---Children, in the table's list part or in `children`, are laid out in a line. `false` children are left out.
---A `stack` puts each child over the last, each filling it; a `canvas` places them by their `at`.
---@class BoxWidget: WidgetBase
---@field type "row"|"column"|"stack"|"canvas"
---@field children? (Widget|false)[]
---@field [integer] Widget|false
---@field style? "panel"|"card"|"inset" A framed background, with padding of its own. It stops clicks.
---@field background? Color
---@field padding? number
---@field gap? number 8 by default.
---@field align? "start"|"center"|"end"|"stretch" Across the line. Columns stretch, and rows centre, by default.
---@field justify? "start"|"center"|"end"|"between" Along the line.
---@field wrap? boolean
---@field scroll? boolean Scrolls vertically when its children do not fit.
---@field modal? boolean In a stack: dims what is under it, and takes all input.
---@field group? boolean Is one stop for Tab, at its `selected` widget or else its first. The arrows move within it.
---@field lines? CanvasLine[] In a canvas: drawn under the children.

---@class CanvasLine
---@field from number[]
---@field to number[]
---@field color? Color
---@field width? number
---@field dashed? boolean

---@class TextWidget: WidgetBase
---@field type "text"
---@field text string Wraps to fit. It is never markup.
---@field style? "title"|"heading"|"body"|"small"|"code"
---@field color? Color
---@field align? "start"|"center"|"end"

---@class ButtonWidget: WidgetBase
---@field type "button"
---@field text? string
---@field detail? string Smaller, at the right: a price, a count.
---@field sprite? string
---@field style? "normal"|"primary"|"flat"
---@field color? Color Of the text.

---@class ImageWidget: WidgetBase
---@field type "image"
---@field sprite string 32 by 32 unless it has a size or grows.
---@field team? Color Fills the SVG's `currentColor`.
---@field flip? boolean
---@field faded? boolean
---@field text? string What the text front end shows in its place.

---@class BarWidget: WidgetBase
---@field type "bar"
---@field value number
---@field max number
---@field loss? number The part of `value` that is about to go, drawn hatched.
---@field notches? number[] Values to mark, such as a boss's thresholds.
---@field color? Color

---Empty room that grows, or a rule across its parent.
---@class PlainWidget: WidgetBase
---@field type "spacer"|"divider"

---The lines of `log` cues so far, which scroll.
---@class LogWidget: WidgetBase
---@field type "log"
---@field text? string Shown until there is a line.

---Draws nothing: it only binds `keys`, which then beat the keys that move the focus. "escape" is also the right
---mouse button. `text` is what the text front end calls it.
---@class ShortcutWidget: WidgetBase
---@field type "shortcut"
---@field text? string

---@class TileLook
---@field sprites? string[] The ground: each cell takes one of them, by its position.
---@field over? string Drawn on the ground: a tree, a throne.
---@field edge? string An overlay for the top side, turned to each side whose neighbour has another `edge`.
---@field team? Color
---@field glyph? string For the text front end.
---@field name? string For the text front end's key.
---@field color? Color For the minimap.

---@class Mark
---@field cells Cell[]
---@field color Color
---@field style? "fill"|"hatch"|"outline"|"path"|"target" A path is an arrow through its cells; a target is brackets.
---@field glyph? string Shown beside those cells by the text front end.
---@field name? string What it means, for the text front end's key.

---@class Piece
---@field id string|integer What cues call it. Later pieces in a cell are drawn over earlier ones.
---@field cell Cell
---@field sprite string
---@field team? Color With a `bar`, "ally", "enemy" and "neutral" also get a sign each: a disc, a spike, a square.
---@field flip? boolean
---@field faded? boolean
---@field flat? boolean Lies on the ground, under marks and other pieces.
---@field scale? number
---@field bar? {value: number, max: number, color: Color?}
---@field badges? string[] Small sprites along its top.
---@field label? string A few characters in its corner.
---@field glyph? string For the text front end.
---@field name? string For the text front end's key.

---Fills the room that it is given. `action` and `hover` get `cell`, and `hover` gets none when the pointer leaves.
---With the keyboard focus, the arrows move a cursor over it and Enter presses.
---@class BoardWidget: WidgetBase
---@field type "board"
---@field columns integer
---@field rows integer
---@field tiles (string|integer)[] A key of `legend` for each cell. Any other key is drawn as darkness.
---@field legend table<string, TileLook>
---@field shaded? Cell[] Drawn dim: fog, or what is only remembered.
---@field marks? Mark[] Hidden while cues play.
---@field pieces? Piece[]
---@field camera? {cell: Cell, tile_size: number} Shows a part of the board, around that cell, not the whole.
---@field beyond? string|integer With a `camera`, the key of `legend` to draw past the edges, in place of darkness.
---@field minimap? boolean With a `camera`, a small map in its corner; without one, the board is itself that map.
---@field cursor? Cell Puts the keyboard's cursor there, whenever this changes.

---@alias Widget BoxWidget|TextWidget|ButtonWidget|ImageWidget|BarWidget|PlainWidget|LogWidget|ShortcutWidget|BoardWidget

---One step of an animation. Cues play in order on the board as it last stood; then the new view takes over. A cue
---about a piece that is not there is skipped. Any key or click skips what is left.
---
---| type | fields | shows |
---|---|---|
---| move | piece, path | a walk |
---| warp | piece, cell, color | vanishing and reappearing |
---| strike | piece, cell, sprite | a lunge at the cell; with a sprite, that projectile (drawn pointing right) |
---| float | cell, text, color, big | a rising number or word; a big one on a starburst |
---| bar | piece, value, max | its bar sliding, and a flinch if it drops |
---| burst | cells, color, sprite | a flash on each cell |
---| spawn | spawned | a piece fading in, or taking the place of the one with its id |
---| remove | piece | a piece fading out |
---| tiles | cells, tile | terrain changing to that key of the legend |
---| banner | text, detail, color, sprite | an announcement across the screen, long enough to read |
---| shake | | the board shaking |
---| pause | seconds | nothing |
---| log | text, color | a line in the log |
---| sound | sound | nothing, and takes no time |
---@class Cue
---@field type "move"|"warp"|"strike"|"float"|"bar"|"burst"|"spawn"|"remove"|"tiles"|"banner"|"shake"|"pause"|"log"|"sound"
---@field sound? string The id of a sound, played as the cue starts.
---@field together? boolean Starts with the cue before it, not after it.
---@field piece? string|integer
---@field spawned? Piece
---@field cell? Cell
---@field cells? Cell[]
---@field path? Cell[] Without the cell that it starts from.
---@field tile? string|integer
---@field sprite? string
---@field text? string
---@field detail? string
---@field color? Color
---@field big? boolean
---@field value? number
---@field max? number
---@field seconds? number
