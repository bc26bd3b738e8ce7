use proptest::prelude::*;

use super::*;
use crate::text_file::TextFile;

fn misspelt() -> Diagnostic {
    let file = TextFile::new("frost", "data/a.ron", "(\n    mihgt: 5,\n)");
    let other = TextFile::new("emblem", "data/b.ron", "might: 1");
    Diagnostic::error("unknown field `mihgt`")
        .at(Span { file, range: 6..11 })
        .also(Span::whole_line(&other, 9), "declared here")
        .suggest("mihgt", ["weight", "might"])
}

#[test]
fn the_text_names_mod_file_and_line() {
    let text = misspelt().render();
    for part in ["error: unknown field", "frost/data/a.ron:2:5", "mihgt: 5,", "emblem/data/b.ron:1", "mean `might`?"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(Diagnostic::warning("odd").in_file("frost", "sprites/a.png").render().contains("frost/sprites/a.png"));
}

#[test]
fn the_json_message_stands_alone() {
    let expected = serde_json::json!({
        "severity": "error", "mod": "frost", "file": "data/a.ron", "line": 2, "column": 5,
        "message": "unknown field `mihgt`\nemblem/data/b.ron:1: declared here\nhelp: did you mean `might`?",
    });
    assert_eq!(misspelt().to_json(), expected);
}

#[test]
fn suggestions_are_near_or_absent() {
    assert_eq!(nearest("Boss", ["boss", "bass"]), Some("boss"));
    assert_eq!(nearest("frost:iron_sword", ["emblem:iron_sword", "frost:ice"]), Some("emblem:iron_sword"));
    assert_eq!(nearest("emblem:axe", ["emblem:bow"]), None);
    assert_eq!(nearest("cat", ["cut", "bat"]), nearest("cat", ["bat", "cut"]));
}

proptest! {
    #[test]
    fn any_span_of_any_text_renders_without_escapes(
        text in "[a é漢\t\n\u{1b}\u{9b}\u{202e}]{0,40}", start in 0..90_usize, end in 0..90_usize,
    ) {
        let span = Span { file: TextFile::new(&text, &text, &text), range: start..end };
        prop_assert!(span.line() >= 1 && span.column() >= 1);
        let diagnostic = Diagnostic::error(&text).at(span.clone()).label(&text).also(span, &text).note(&text);
        prop_assert!(!diagnostic.render().contains(words::is_unprintable));
        prop_assert!(!diagnostic.full_message().contains(words::is_unprintable));
    }
}
