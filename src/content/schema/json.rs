//! Reads JSON with positions. `serde_json` judges the syntax, so the second pass only finds where each value is.

use std::sync::Arc;

use serde_json::Value;

use crate::content::MAX_DEPTH;
use crate::content::ron::repeated;
use crate::content::traced::{Data, Field, Traced};
use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

pub(in crate::content) fn parse(file: &Arc<TextFile>) -> Result<Traced, Diagnostic> {
    if file.text.trim().is_empty() {
        return Err(Diagnostic::error("this file is empty").at(Span::whole_line(file, 1)));
    }
    serde_json::from_str::<Value>(&file.text).map_err(|error| syntax_error(file, &error))?;
    Reader { file, offset: 0 }.value(0)
}

fn syntax_error(file: &Arc<TextFile>, error: &serde_json::Error) -> Diagnostic {
    let line = file.line_range(error.line());
    let start = file.text.floor_char_boundary((line.start + error.column().saturating_sub(1)).min(line.end));
    let span = Span { file: file.clone(), range: start..file.text.ceil_char_boundary(start + 1) };
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    if reason.starts_with("recursion limit") {
        too_deep(span)
    } else if span.text().starts_with(['“', '”', '„']) {
        Diagnostic::error("found a curly quote").at(span).help("put straight quotes, `\"`, around every string")
    } else {
        Diagnostic::error(format!("this is not valid JSON: {reason}")).at(span)
    }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(format!("this is nested deeper than the limit of {MAX_DEPTH}")).at(span)
}

struct Reader<'a> {
    file: &'a Arc<TextFile>,
    offset: usize,
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Result<Traced, Diagnostic> {
        let first = self.peek();
        let start = self.offset;
        if !matches!(first, Some(b'[' | b'{')) {
            let mut stream = serde_json::Deserializer::from_str(&self.file.text[start..]).into_iter::<Value>();
            let scalar = stream.next().and_then(Result::ok).expect("the syntax was checked");
            self.offset += stream.byte_offset();
            return Ok(Traced::new(Data::Scalar(scalar), self.span_from(start)));
        }
        self.offset += 1;
        if depth == MAX_DEPTH {
            return Err(too_deep(self.span_from(start)));
        }
        let mut items = Vec::new();
        while !matches!(self.peek(), Some(b']' | b'}')) {
            items.push(self.value(depth + 1)?);
        }
        self.offset += 1;
        if first == Some(b'[') {
            return Ok(Traced::new(Data::List(items), self.span_from(start)));
        }
        let mut fields = Vec::new();
        let mut items = items.into_iter();
        while let (Some(key), Some(value)) = (items.next(), items.next()) {
            fields.push(Field { key: key.as_str().unwrap_or_default().into(), key_span: key.span, value });
        }
        let map = Traced::map(fields, self.span_from(start));
        match map.fields().windows(2).find(|pair| pair[0].key == pair[1].key) {
            Some(pair) => Err(repeated("key", &pair[0].key, &pair[0].key_span, &pair[1].key_span)),
            None => Ok(map),
        }
    }

    /// The next byte that is no space or separator.
    fn peek(&mut self) -> Option<u8> {
        let rest = &self.file.text.as_bytes()[self.offset..];
        let skipped = rest.iter().position(|byte| !byte.is_ascii_whitespace() && !b",:".contains(byte))?;
        self.offset += skipped;
        Some(rest[skipped])
    }

    fn span_from(&self, start: usize) -> Span {
        Span { file: self.file.clone(), range: start..self.offset }
    }
}
