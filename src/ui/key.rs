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
}

/// Each named key, with what a button shows for it.
const NAMES: [(&str, Code, &str); 14] = [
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
];

/// A key with its modifiers, parsed from a name such as `"e"`, `"enter"` or `"ctrl+z"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub(super) code: Code,
    pub(super) ctrl: bool,
    pub(super) shift: bool,
}

impl Key {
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
    pub(super) fn caption(self) -> String {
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
