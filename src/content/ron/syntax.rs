//! Syntax errors, named by their cause.
//!
//! The tokens are checked before `ron2` parses them: its depth limit does not cover `A(A(A(…`, and it reports a
//! stray bracket or quote far from the mistake.

use std::sync::Arc;

use ron2::__internal::Lexer;
use ron2::ErrorKind;
use ron2::ast::Expr;

use crate::content::MAX_DEPTH;
use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

const MAX_ERRORS: usize = 50;
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

pub(super) fn parse(file: &Arc<TextFile>) -> Result<Expr<'_>, Vec<Diagnostic>> {
    let mut scan = Scan { file, open: Vec::new(), recent: Default::default(), problems: Vec::new() };
    if let Err(fatal) = scan.run() {
        scan.problems.push(fatal);
    }
    if !scan.problems.is_empty() {
        return Err(scan.problems);
    }
    let (document, errors) = ron2::ast::parse_document_lossy(&file.text);
    if !errors.is_empty() {
        // After any other error the parser skips ahead, and what it reports next is noise.
        let trusted = errors.iter().take_while(|error| recovers_cleanly(error)).count() + 1;
        return Err(errors.iter().take(trusted.min(MAX_ERRORS)).map(|error| explain(file, error)).collect());
    }
    document.value.ok_or_else(|| {
        vec![Diagnostic::error("this file is empty").at(Span::whole_line(file, 1)).help("fill it in, or delete it")]
    })
}

#[derive(Clone, Copy, Default)]
struct Token<'a> {
    text: &'a str,
    start: usize,
}

impl Token<'_> {
    fn end(self) -> usize {
        self.start + self.text.len()
    }

    fn is_digits(self) -> bool {
        let digits = self.text.trim_start_matches(['-', '+']);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    }
}

struct Scan<'a> {
    file: &'a Arc<TextFile>,
    open: Vec<Token<'a>>,
    /// The tokens before the current one, oldest first.
    recent: [Token<'a>; 4],
    problems: Vec<Diagnostic>,
}

impl<'a> Scan<'a> {
    fn run(&mut self) -> Result<(), Diagnostic> {
        let mut string_over_lines = None;
        // Without trivia, the lexer recurses once for each comment in a row.
        for token in Lexer::new(&self.file.text).with_trivia(true) {
            if token.kind.is_trivia() {
                continue;
            }
            let token = Token { text: token.text, start: token.span.start_offset };
            if token.text.starts_with('"') && token.text.contains('\n') {
                string_over_lines.get_or_insert(token);
            }
            if token.text.starts_with('"') && token.end() == self.file.text.len() {
                return Err(self.unclosed_string(string_over_lines.unwrap_or(token)));
            }
            self.check(token)?;
            self.recent.rotate_left(1);
            self.recent[3] = token;
            if self.problems.len() >= MAX_ERRORS {
                return Ok(());
            }
        }
        match self.open.last() {
            Some(&open) => Err(self.error(open, format!("this `{}` is never closed", open.text))),
            None => Ok(()),
        }
    }

    fn check(&mut self, token: Token<'a>) -> Result<(), Diagnostic> {
        self.check_decimal_comma(token);
        match token.text {
            "(" | "[" | "{" if self.open.len() == MAX_DEPTH => {
                return Err(self.error(token, format!("this is nested deeper than the limit of {MAX_DEPTH}")));
            }
            "(" | "[" | "{" => self.open.push(token),
            ")" if self.recent[2].text == "Some" && self.recent[3].text == "(" => {
                return Err(self.error(token, "`Some` needs a value").help("write `None` for no value"));
            }
            ")" | "]" | "}" => self.close(token)?,
            text if text.starts_with("/*") => {
                return Err(self.error(Token { text: "/*", ..token }, "this comment is never closed"));
            }
            text if text.starts_with(CURLY_QUOTES) => return Err(self.curly_quote(token.start)),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, token: Token) -> Result<(), Diagnostic> {
        let Some(open) = self.open.pop() else {
            return Err(self.error(token, format!("this `{}` closes nothing", token.text)));
        };
        let wanted = match open.text {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        if token.text == wanted {
            return Ok(());
        }
        let error = self.error(token, format!("expected `{wanted}`, found `{}`", token.text));
        Err(error.also(self.span(open), format!("this `{}` is still open", open.text)))
    }

    /// Spots `weight: 1,5`. In `{ 1: 2,3: 4 }` the digits after the comma are the next key.
    fn check_decimal_comma(&mut self, next: Token) {
        let [colon, whole, comma, fraction] = self.recent;
        let is_split = colon.text == ":" && comma.text == "," && whole.end() + 1 == fraction.start;
        if is_split && whole.is_digits() && fraction.is_digits() && next.text != ":" {
            let span = Span { file: self.file.clone(), range: whole.start..fraction.end() };
            self.problems.push(decimal_comma(span));
        }
    }

    /// A missing quote swaps strings and code from there on, so the first string over two lines is the culprit.
    fn unclosed_string(&self, string: Token) -> Diagnostic {
        let first_line = string.text.lines().next().unwrap_or_default();
        match first_line.find(CURLY_QUOTES) {
            Some(offset) => self.curly_quote(string.start + offset),
            None => self.error(Token { text: first_line, ..string }, "this string is never closed").help("add a `\"`"),
        }
    }

    fn curly_quote(&self, start: usize) -> Diagnostic {
        let end = self.file.text.ceil_char_boundary(start + 1);
        self.error(Token { text: &self.file.text[start..end], start }, "found a curly quote")
            .note("word processors and chat programs put these in")
            .help("put straight quotes, `\"`, around every string")
    }

    fn span(&self, token: Token) -> Span {
        Span { file: self.file.clone(), range: token.start..token.end() }
    }

    fn error(&self, token: Token, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.span(token))
    }
}

pub(in crate::content) fn decimal_comma(span: Span) -> Diagnostic {
    let mended = span.text().replace(',', ".");
    Diagnostic::error(format!("`{}` has a decimal comma", span.text())).at(span).help(format!("write `{mended}`"))
}

fn recovers_cleanly(error: &ron2::Error) -> bool {
    match error.kind() {
        ErrorKind::Expected { expected, .. } => expected == "comma" || expected == "value",
        ErrorKind::InvalidEscape(_) => true,
        _ => false,
    }
}

fn explain(file: &Arc<TextFile>, error: &ron2::Error) -> Diagnostic {
    let span = super::span(file, error.span());
    let found: String = span.text().chars().take_while(|&letter| letter != '\n').take(30).collect();
    let diagnostic = match error.kind() {
        ErrorKind::Expected { expected, context } => match (&**expected, *context) {
            ("comma", _) => Diagnostic::error(format!("expected `,` before `{found}`")),
            ("value", _) => Diagnostic::error("expected a value after `:`"),
            ("identifier", _) => Diagnostic::error(format!("expected a field name, found `{found}`"))
                .help("a struct is `(name: value)`; quoted keys need a map, `{ \"name\": value }`"),
            (wanted, _) if wanted.starts_with("`:`") => Diagnostic::error(format!("expected `:` after `{found}`")),
            (wanted, Some("struct")) if wanted.starts_with("closing") && found == ":" => {
                Diagnostic::error("expected `,` or `)`, found `:`")
                    .help("an id such as `mod:name` needs quotes, and a quoted key needs a map, `{ \"key\": value }`")
            }
            (wanted, Some(context)) if wanted.starts_with("closing") => {
                let closer = match context {
                    "array" => ']',
                    "map" => '}',
                    _ => ')',
                };
                Diagnostic::error(format!("expected `,` or `{closer}`, found `{found}`"))
            }
            (wanted, _) => Diagnostic::error(format!("expected {wanted}, found `{found}`")),
        },
        ErrorKind::UnexpectedChar('\'') => Diagnostic::error("unexpected `'`").help("strings take double quotes"),
        ErrorKind::UnexpectedChar(letter) if letter.is_ascii_graphic() => {
            Diagnostic::error(format!("unexpected `{letter}`"))
        }
        ErrorKind::UnexpectedChar(letter) => {
            Diagnostic::error(format!("unexpected character U+{:04X}", u32::from(*letter)))
        }
        ErrorKind::InvalidEscape(_) => {
            Diagnostic::error("this string has an unknown escape").help("write `\\\\` for a backslash")
        }
        ErrorKind::TrailingCharacters => Diagnostic::error(format!("expected the end of the file, found `{found}`"))
            .note("a file holds one value; look for a bracket that closes too early"),
        ErrorKind::Eof => Diagnostic::error("the file ends too early"),
        other => Diagnostic::error(format!("this is not valid RON: {other}")),
    };
    diagnostic.at(span)
}
