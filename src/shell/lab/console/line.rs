//! A line being typed, and the keys that edit it.

#[derive(Clone, Default)]
pub struct Line {
    text: String,
    /// In bytes.
    caret: usize,
}

impl Line {
    pub fn of(text: &str) -> Line {
        Line { text: text.into(), caret: text.len() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn around_caret(&self) -> (&str, &str) {
        self.text.split_at(self.caret)
    }

    /// A character, or the name of a key.
    pub fn edit(&mut self, key: &str) {
        let (before, after) = self.around_caret();
        let previous = self.caret - before.chars().next_back().map_or(0, char::len_utf8);
        let next = self.caret + after.chars().next().map_or(0, char::len_utf8);
        match key {
            "left" => self.caret = previous,
            "right" => self.caret = next,
            "ctrl+left" => self.caret = self.word_start(),
            "ctrl+right" => self.caret = self.word_end(),
            "home" => self.caret = 0,
            "end" => self.caret = self.text.len(),
            "backspace" => self.erase_to(previous),
            "delete" => self.erase_to(next),
            "ctrl+backspace" => self.erase_to(self.word_start()),
            "ctrl+delete" => self.erase_to(self.word_end()),
            "ctrl+u" => *self = Line::default(),
            "space" => self.insert(" "),
            letter if letter.chars().count() == 1 => self.insert(letter),
            _ => {}
        }
    }

    fn word_start(&self) -> usize {
        self.text[..self.caret].trim_end_matches(|letter| !is_in_word(letter)).trim_end_matches(is_in_word).len()
    }

    fn word_end(&self) -> usize {
        let from_word = self.text[self.caret..].trim_start_matches(|letter| !is_in_word(letter));
        self.text.len() - from_word.trim_start_matches(is_in_word).len()
    }

    pub fn insert(&mut self, letters: &str) {
        self.text.insert_str(self.caret, letters);
        self.caret += letters.len();
    }

    fn erase_to(&mut self, place: usize) {
        let (start, end) = (self.caret.min(place), self.caret.max(place));
        self.text.replace_range(start..end, "");
        self.caret = start;
    }
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(text: &str, keys: &str) -> String {
        let mut line = Line::of(text);
        keys.split(' ').for_each(|key| line.edit(key));
        let (before, after) = line.around_caret();
        format!("{before}|{after}")
    }

    #[test]
    fn keys_edit_at_the_caret() {
        assert_eq!(after("units[1]", "left backspace 7"), "units[7|]");
        assert_eq!(after("größe", "home right right delete delete s space"), "grs |e");
        assert_eq!(after("ab", "home left backspace end right delete f1 ctrl+x"), "ab|");
        assert_eq!(after("ab", "left ctrl+u"), "|");
    }

    #[test]
    fn control_goes_by_words() {
        assert_eq!(after("boss.max_hp + 1", "ctrl+left ctrl+left"), "boss.|max_hp + 1");
        assert_eq!(after("boss.max_hp + 1", "home ctrl+right ctrl+delete"), "boss| + 1");
        assert_eq!(after("boss.max_hp ", "ctrl+backspace"), "boss.|");
    }
}
