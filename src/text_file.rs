//! A mod's text file, decoded once.
//!
//! Every reader sees the same cleaned text, so a byte-order mark, CRLF or a missing final newline changes no
//! position and no hash.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Diagnostic, Span};

/// The largest text file that is read.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

const SAVE_AS_UTF8: &str = "save the file with the UTF-8 encoding";

pub struct TextFile {
    pub mod_id: String,
    /// Within the mod, with `/` between folders.
    pub path: String,
    pub text: String,
    /// Of the cleaned text.
    pub hash: blake3::Hash,
    line_starts: OnceLock<Vec<usize>>,
}

impl TextFile {
    pub fn decode(mod_id: &str, path: &str, bytes: &[u8]) -> Result<Arc<TextFile>, Diagnostic> {
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(Diagnostic::error("this text file is larger than the limit of 16 MiB")
                .in_file(mod_id, path)
                .help("split it into smaller files"));
        }
        if let Some(text) = decode_utf16(bytes) {
            return Err(Diagnostic::error("this file is UTF-16 text, not UTF-8")
                .at(Span::whole_line(&Self::new(mod_id, path, &text), 1))
                .help(SAVE_AS_UTF8));
        }
        match std::str::from_utf8(bytes) {
            Ok(text) => Ok(Self::new(mod_id, path, text)),
            Err(error) => {
                let file = Self::new(mod_id, path, &String::from_utf8_lossy(bytes));
                let start = clean(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])).len();
                let range = start..start + char::REPLACEMENT_CHARACTER.len_utf8();
                Err(Diagnostic::error("this file is not UTF-8 text; it looks like Latin-1 (Windows-1252)")
                    .at(Span { file, range })
                    .label(format!("the byte 0x{:02X} is not valid here", bytes[error.valid_up_to()]))
                    .help(SAVE_AS_UTF8))
            }
        }
    }

    pub fn new(mod_id: &str, path: &str, text: &str) -> Arc<TextFile> {
        let mut text = clean(text);
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let hash = blake3::hash(text.as_bytes());
        Arc::new(TextFile { mod_id: mod_id.into(), path: path.into(), text, hash, line_starts: OnceLock::new() })
    }

    /// The 1-based line that holds a byte offset; the last line for an offset past the end.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The bytes of a 1-based line, without its newline. The number is clamped to the file.
    pub fn line_range(&self, line: usize) -> std::ops::Range<usize> {
        let starts = self.line_starts();
        let index = line.clamp(1, starts.len()) - 1;
        starts[index]..starts.get(index + 1).unwrap_or(&self.text.len()) - 1
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let after_newlines = self.text.match_indices('\n').map(|(offset, _)| offset + 1);
            std::iter::once(0).chain(after_newlines).filter(|&start| start < self.text.len()).collect()
        })
    }
}

impl fmt::Debug for TextFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.mod_id, self.path)
    }
}

fn clean(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// Recognises UTF-16 by its mark or, without one, by the zero bytes of two ASCII characters.
fn decode_utf16(bytes: &[u8]) -> Option<String> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => u16::from_be_bytes,
        _ => return None,
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect();
    Some(String::from_utf16_lossy(&units))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> Result<Arc<TextFile>, Diagnostic> {
        TextFile::decode("frost", "data/a.ron", bytes)
    }

    #[test]
    fn marks_and_line_endings_change_nothing() {
        let clean = decode("(\n\té: 1,\n)\n".as_bytes()).unwrap();
        for messy in ["\u{feff}(\n\té: 1,\n)\n", "(\r\n\té: 1,\r\n)\r\n", "(\r\té: 1,\r)", "(\n\té: 1,\n)"] {
            let file = decode(messy.as_bytes()).unwrap();
            assert_eq!((&file.text, file.hash), (&clean.text, clean.hash));
        }
    }

    #[test]
    fn utf16_is_named_with_or_without_its_mark() {
        for text in ["\u{feff}(id: 1)", "(id: 1)"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let error = decode(&text.encode_utf16().flat_map(order).collect::<Vec<_>>()).unwrap_err();
                assert!(error.message().contains("UTF-16"));
                assert_eq!(error.span().unwrap().text(), "(id: 1)");
            }
        }
    }

    #[test]
    fn latin1_is_named_at_its_first_byte() {
        let error = decode(b"\xEF\xBB\xBF(\r\n  name: \"\xC9p\xE9e\",\r\n)").unwrap_err();
        assert!(error.message().contains("Latin-1"));
        let span = error.span().unwrap();
        assert_eq!((span.line(), span.column()), (2, 10));
    }

    #[test]
    fn the_size_limit_is_exact() {
        assert!(decode(&vec![b' '; MAX_TEXT_BYTES]).is_ok());
        assert!(decode(&vec![b' '; MAX_TEXT_BYTES + 1]).unwrap_err().message().contains("16 MiB"));
    }
}
