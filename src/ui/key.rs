//! Keys, as widgets name them.

use std::fmt;
use std::str::FromStr;

use super::fields::unknown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Char(char),
    Enter,
    Escape,
    Tab,
    Space,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    /// F1 to F12.
    Function(u8),
}

/// Each named key, with what a button shows for it.
const NAMES: [(&str, Code, &str); 26] = [
    ("enter", Code::Enter, "Enter"),
    ("escape", Code::Escape, "Esc"),
    ("tab", Code::Tab, "Tab"),
    ("space", Code::Space, "Space"),
    ("backspace", Code::Backspace, "Bksp"),
    ("delete", Code::Delete, "Del"),
    ("up", Code::Up, "↑"),
    ("down", Code::Down, "↓"),
    ("left", Code::Left, "←"),
    ("right", Code::Right, "→"),
    ("page_up", Code::PageUp, "PgUp"),
    ("page_down", Code::PageDown, "PgDn"),
    ("home", Code::Home, "Home"),
    ("end", Code::End, "End"),
    ("f1", Code::Function(1), "F1"),
    ("f2", Code::Function(2), "F2"),
    ("f3", Code::Function(3), "F3"),
    ("f4", Code::Function(4), "F4"),
    ("f5", Code::Function(5), "F5"),
    ("f6", Code::Function(6), "F6"),
    ("f7", Code::Function(7), "F7"),
    ("f8", Code::Function(8), "F8"),
    ("f9", Code::Function(9), "F9"),
    ("f10", Code::Function(10), "F10"),
    ("f11", Code::Function(11), "F11"),
    ("f12", Code::Function(12), "F12"),
];

/// The control that opens the engine's menu.
pub const MENU: &str = "riftloom:menu";

/// The keys that the engine's controls keep, so that a player can always reach the Controls screen and work it.
pub const FIXED_KEYS: [(&str, Key); 10] = [
    (MENU, Key::ESCAPE),
    (MENU, Key::named(Code::Function(10))),
    ("riftloom:confirm", Key::named(Code::Enter)),
    ("riftloom:confirm", Key::named(Code::Space)),
    ("riftloom:up", Key::named(Code::Up)),
    ("riftloom:down", Key::named(Code::Down)),
    ("riftloom:left", Key::named(Code::Left)),
    ("riftloom:right", Key::named(Code::Right)),
    ("riftloom:next", Key::named(Code::Tab)),
    ("riftloom:previous", Key { shift: true, ..Key::named(Code::Tab) }),
];

/// A key with its modifiers, parsed from a name such as `"e"`, `"enter"` or `"ctrl+z"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub(super) code: Code,
    pub(super) ctrl: bool,
    pub(super) shift: bool,
}

impl Key {
    /// It is also the right mouse button.
    pub const ESCAPE: Key = Key::named(Code::Escape);

    const fn named(code: Code) -> Key {
        Key { code, ctrl: false, shift: false }
    }

    /// A shifted letter is its capital, so that `"shift+a"` and `"A"` are one key.
    pub(super) fn new(code: Code, ctrl: bool, shift: bool) -> Key {
        match code {
            Code::Char(' ') => Key { code: Code::Space, ctrl, shift },
            Code::Char(letter) if shift && letter.is_alphabetic() => {
                Key { code: Code::Char(letter.to_uppercase().next().unwrap_or(letter)), ctrl, shift: false }
            }
            _ => Key { code, ctrl, shift },
        }
    }

    pub(super) fn plain(code: Code) -> Key {
        Key::new(code, false, false)
    }

    /// The key as a button shows it.
    pub fn caption(self) -> String {
        let (name, capital) = match self.code {
            Code::Char(letter) if letter.is_ascii() => (letter.to_ascii_uppercase().into(), letter.is_uppercase()),
            Code::Char(letter) => (letter.into(), false),
            code => (NAMES.iter().filter(|entry| entry.1 == code).map(|entry| entry.2).collect::<String>(), false),
        };
        format!("{}{}{name}", if self.ctrl { "Ctrl+" } else { "" }, if self.shift || capital { "Shift+" } else { "" })
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Key, String> {
        let (ctrl, name) = text.strip_prefix("ctrl+").map_or((false, text), |rest| (true, rest));
        let (shift, name) = name.strip_prefix("shift+").map_or((false, name), |rest| (true, rest));
        let mut letters = name.chars();
        let code = match (letters.next(), letters.next()) {
            (Some(letter), None) if !letter.is_control() => Some(Code::Char(letter)),
            _ => NAMES.iter().find(|entry| entry.0 == name).map(|entry| entry.1),
        };
        code.map(|code| Key::new(code, ctrl, shift)).ok_or_else(|| unknown("key", name, &NAMES.map(|entry| entry.0)))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", if self.ctrl { "ctrl+" } else { "" }, if self.shift { "shift+" } else { "" })?;
        match self.code {
            Code::Char(letter) => write!(out, "{letter}"),
            code => NAMES.iter().filter(|entry| entry.1 == code).try_for_each(|entry| out.write_str(entry.0)),
        }
    }
}
