//! The protocol's forms of paths and positions. It counts columns in UTF-16 units.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::editor::shape::percent_decode;
use crate::text_file::TextFile;

pub fn path(uri: &str) -> Option<PathBuf> {
    let path = percent_decode(uri.strip_prefix("file://")?);
    // A drive follows a slash, as in `/C:/mods`.
    Some(if cfg!(windows) { path.trim_start_matches('/').into() } else { path.into() })
}

pub fn uri(path: &Path) -> String {
    let encode = |byte: u8| match byte {
        b'\\' if cfg!(windows) => "/".into(),
        _ if byte.is_ascii_alphanumeric() || b"/:._-~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("file:///{}", path.to_string_lossy().trim_start_matches('/').bytes().map(encode).collect::<String>())
}

pub fn offset(file: &TextFile, position: &Value) -> Option<usize> {
    let number = |key: &str| usize::try_from(position[key].as_u64()?).ok();
    let (line, column) = (number("line")?.saturating_add(1), number("character")?);
    if line > file.line_of(file.text.len()) {
        return Some(file.text.len());
    }
    let (bytes, mut units) = (file.line_range(line), 0);
    let found = file.text[bytes.clone()].char_indices().find(|(_, letter)| {
        units += letter.len_utf16();
        units > column
    });
    Some(found.map_or(bytes.end, |(offset, _)| bytes.start + offset))
}

pub fn range(file: &TextFile, bytes: &Range<usize>) -> Value {
    let position = |offset: usize| {
        let offset = file.text.floor_char_boundary(offset);
        let before = &file.text[file.line_range(file.line_of(offset)).start..offset];
        match before.ends_with('\n') {
            true => json!({ "line": file.line_of(offset), "character": 0 }),
            false => json!({ "line": file.line_of(offset) - 1, "character": before.encode_utf16().count() }),
        }
    };
    json!({ "start": position(bytes.start), "end": position(bytes.end) })
}
