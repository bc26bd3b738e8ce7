//! Turns the system's key events into keys. Printable ones come from typed characters, so that any layout works.

use macroquad::miniquad::{KeyCode, KeyMods};

use crate::ui::key::{Code, Key};

/// Where macOS puts its arrow and function keys.
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

/// Control, or Command on macOS. Control with Alt is AltGr, which types characters.
fn has_ctrl(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || (cfg!(target_os = "macos") && modifiers.logo)
}

/// A character for a line of text, just as the system gives it.
pub fn written(letter: char, modifiers: KeyMods) -> Option<Key> {
    let is_printable = !letter.is_control() && letter != ' ' && !PRIVATE_USE.contains(&letter);
    (is_printable && !has_ctrl(modifiers)).then(|| Key::plain(Code::Char(letter)))
}

/// A character as a shortcut, where Caps Lock must not turn "e" into "shift+e".
pub fn typed(letter: char, modifiers: KeyMods) -> Option<Key> {
    let letter = if modifiers.shift { letter } else { letter.to_lowercase().next().unwrap_or(letter) };
    written(letter, modifiers).map(|key| Key::new(key.code, false, modifiers.shift && letter.is_alphabetic()))
}

/// The keys that type nothing of use. `is_bound` decides for the likes of "shift+1", which also types "!".
pub fn pressed(code: KeyCode, modifiers: KeyMods, repeat: bool, is_bound: impl Fn(Key) -> bool) -> Option<Key> {
    let key = |code| Key::new(code, has_ctrl(modifiers), modifiers.shift);
    Some(key(match code {
        // Holding these would run through one screen after another.
        KeyCode::Enter | KeyCode::KpEnter | KeyCode::Escape if repeat => return None,
        KeyCode::Enter | KeyCode::KpEnter => Code::Enter,
        KeyCode::Escape => Code::Escape,
        KeyCode::Tab => Code::Tab,
        KeyCode::Space => Code::Space,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        _ if (KeyCode::F1 as u32..=KeyCode::F12 as u32).contains(&(code as u32)) => {
            (!repeat).then_some(Code::Function((code as u32 - KeyCode::F1 as u32) as u8 + 1))?
        }
        // The codes of the other printable keys are their ASCII.
        _ => {
            let letter = char::from_u32(code as u32).filter(char::is_ascii_graphic)?.to_ascii_lowercase();
            let is_shifted_symbol = modifiers.shift && !letter.is_alphabetic() && is_bound(key(Code::Char(letter)));
            (has_ctrl(modifiers) || is_shifted_symbol).then_some(Code::Char(letter))?
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(letter: char, code: KeyCode, modifiers: KeyMods) -> Vec<String> {
        let keys = [typed(letter, modifiers), pressed(code, modifiers, false, |_| false)];
        keys.iter().flatten().map(Key::to_string).collect()
    }

    #[test]
    fn one_press_is_one_key_on_any_layout() {
        let none = KeyMods::default();
        assert_eq!(names('a', KeyCode::Q, none), ["a"]);
        assert_eq!(names('E', KeyCode::E, none), ["e"]);
        assert_eq!(names('E', KeyCode::E, KeyMods { shift: true, ..none }), ["E"]);
        assert_eq!(names('?', KeyCode::Slash, KeyMods { shift: true, ..none }), ["?"]);
        assert_eq!(names('z', KeyCode::Z, KeyMods { ctrl: true, ..none }), ["ctrl+z"]);
        assert_eq!(names('@', KeyCode::Q, KeyMods { ctrl: true, alt: true, ..none }), ["@"]);
        assert_eq!(names(' ', KeyCode::Space, none), ["space"]);
        assert_eq!(names('\r', KeyCode::Enter, none), ["enter"]);
        assert_eq!(names('\0', KeyCode::F10, none), ["f10"]);
    }

    #[test]
    fn text_keeps_its_case_whatever_is_held() {
        let (none, text) = (KeyMods::default(), |letter, held| written(letter, held).map(|key| key.to_string()));
        for letter in ['Ä', 'a', 'ß'] {
            assert_eq!(text(letter, none), Some(letter.into()));
            assert_eq!(text(letter, KeyMods { shift: true, ..none }), Some(letter.into()));
        }
        assert_eq!(text('v', KeyMods { ctrl: true, ..none }), None);
    }
}
