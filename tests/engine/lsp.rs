//! `riftloom lsp`, over its standard input and output. In a fixture, `‸` is the cursor.

use std::io::BufReader;
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{PATIENCE, Workshop, assert_has};

const TOOL: &str = r##"{
  "description": "Something to work with.",
  "type": "object",
  "properties": {
    "name": { "type": "string", "x-text": true },
    "might": { "description": "How hard it hits.", "type": "integer", "default": 1 },
    "range": { "type": "object", "properties": { "min": { "type": "integer" }, "max": { "type": "integer" } } },
    "spares": { "type": "array", "items": { "type": "string", "x-ref": "tool" } },
    "icon": { "type": "string", "x-sprite": true },
    "mind": { "$ref": "core:mind.defs.json#/$defs/mind" },
    "edge": { "oneOf": [
      { "enum": ["Blunt"] },
      { "type": "object", "required": ["Barbed"], "properties": {
        "Barbed": { "type": "object", "properties": { "barbs": { "type": "integer" } } } } }
    ] }
  }
}"##;
const TOOLS: &str = "(kind: \"tool\", define: {\n\"base\": (abstract: true),\n\"axe\": (name: \"Axe\", might: 5),\n})";
const FILE: &str = "frost/data/unsaved.ron";

/// An editor on the mod `frost`, which depends on `shed` beside it.
struct Editor {
    workshop: Workshop,
    server: Child,
    input: ChildStdin,
    messages: Receiver<Message>,
}

impl Editor {
    fn new() -> Editor {
        let workshop = Workshop::new();
        let sprite = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#;
        let files = [("schemas/tool.schema.json", TOOL), ("data/tools.ron", TOOLS), ("sprites/axe.svg", sprite)];
        workshop.add_mod("shed", &["core"], &files);
        workshop.add_mod("frost", &["shed"], &[]);
        let mut server = workshop.command("lsp").spawn().unwrap();
        let (input, mut output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, messages) = mpsc::channel();
        let incoming = std::iter::from_fn(move || Message::read(&mut output).ok()?);
        std::thread::spawn(move || incoming.into_iter().try_for_each(|message| sender.send(message).ok()));
        let mut editor = Editor { workshop, server, input, messages };
        let able =
            json!({ "capabilities": { "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } } });
        assert_eq!(editor.ask("initialize", able)["capabilities"]["hoverProvider"], true);
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, path: &str) -> String {
        let path = self.workshop.path(path).display().to_string();
        format!("file://{}", path.replace(' ', "%20").replace('é', "%C3%A9"))
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params)).write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response) = self.messages.recv_timeout(PATIENCE).unwrap() {
                return response.response_result.unwrap();
            }
        }
    }

    fn type_in(&mut self, path: &str, text: &str) {
        let document = json!({ "uri": self.uri(path) });
        self.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [{ "text": text }] }));
    }

    fn diagnostics(&mut self, path: &str) -> Value {
        loop {
            if let Message::Notification(notice) = self.messages.recv_timeout(PATIENCE).unwrap()
                && notice.params["uri"] == self.uri(path)
            {
                return notice.params["diagnostics"].clone();
            }
        }
    }

    /// Asks at the cursor in the rest of a data file of tools, after text that is not ASCII.
    fn at(&mut self, feature: &str, rest: &str) -> Value {
        self.in_file(FILE, feature, &format!("// Outils\r\n/* é😀 */ (kind: \"shed:tool\", {rest}"))
    }

    fn in_file(&mut self, path: &str, feature: &str, text: &str) -> Value {
        self.type_in(path, &text.replace('‸', ""));
        let params = json!({ "textDocument": { "uri": self.uri(path) }, "position": position(text) });
        self.ask(&format!("textDocument/{feature}"), params)
    }

    /// The line that go to definition leads to, after its file's URI.
    fn definition(&mut self, rest: &str) -> String {
        let found = self.at("definition", rest)[0].take();
        let uri = found["uri"].as_str().unwrap_or_else(|| panic!("no definition in {rest}"));
        let text = std::fs::read_to_string(uri["file://".len()..].replace("%20", " ").replace("%C3%A9", "é")).unwrap();
        format!("{uri} {}", text.lines().nth(found["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap())
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = (self.server.kill(), self.server.wait());
    }
}

fn position(text: &str) -> Value {
    let lines: Vec<&str> = text.split('‸').next().unwrap().split('\n').collect();
    json!({ "line": lines.len() - 1, "character": lines.last().unwrap().encode_utf16().count() })
}

fn insertions(items: &Value) -> String {
    let texts = items.as_array().into_iter().flatten().map(|item| item["textEdit"]["newText"].as_str().unwrap());
    texts.collect::<Vec<_>>().join("|")
}

#[test]
fn diagnostics_follow_an_unsaved_buffer() {
    let mut editor = Editor::new();
    let text = r#"(kind: "shed:tool", define: { "pick": (name: "Épée 😀", ‸mihgt: 2) })"#;
    let document = json!({ "uri": editor.uri(FILE), "text": text.replace('‸', "") });
    editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
    let found = editor.diagnostics(FILE);
    assert_eq!((&found[0]["range"]["start"], &found[0]["severity"]), (&position(text), &json!(1)), "{found}");
    assert_has(found[0]["message"].as_str().unwrap(), &["did you mean `might`"]);

    editor.type_in(FILE, &text.replace("‸mihgt", "might"));
    assert_eq!(editor.diagnostics(FILE), json!([]));
    editor.type_in("shed/data/tools.ron", r#"(kind: "tool", define: { "saw": (spares: ["nail"]) })"#);
    assert_has(editor.diagnostics("shed/data/tools.ron").to_string(), &["unknown tool `shed:nail`"]);

    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn completion_works_in_files_that_do_not_parse() {
    let mut editor = Editor::new();
    for (rest, expected) in [
        ("‸", "define: |patch: |patch_where: |remove: "),
        (r#"define: { "a": (name: "Ü😀", might: 1, ra‸"#, "abstract: |edge: |extends: |icon: |mind: |range: |spares: "),
        (r#"define: { "a": (range: Some((min: 1, ‸"#, "max: "),
        (r#"define: { "a": (edge: ‸"#, "Blunt|Barbed"),
        (r#"define: { "a": (edge: Barbed(‸"#, "barbs: "),
        (r#"define: { "a": (spares: [‸"#, r#""frost:a"|"shed:axe""#),
        ("define: { \"a\": (extends: \"sh‸\n name: \"A\"), \"b\": ()", "frost:a|frost:b|shed:axe|shed:base"),
        (r#"patch: { "‸" }"#, "shed:axe|shed:base"),
        (r#"patch: { "shed:axe": { "range.‸"#, "range.max|range.min"),
        (r#"patch: { "shed:axe": { "might": ‸"#, "Unset|Add|Mul|Set"),
        (r#"patch: { "shed:axe": { "spares": Append(["‸"#, "shed:axe"),
        (r#"patch_where: [(where: { "edge": ‸"#, "Blunt|Barbed"),
        ("// ‸\n", ""),
    ] {
        assert_eq!(insertions(&editor.at("completion", rest)), expected, "in {rest}");
    }
    let behaviour = r#"define: { "a": (mind: (behaviours: [(id: "#;
    for (rest, expected) in [("\"‸", "core:attack"), (r#""core:attack", params: (‸"#, "may_move: ")] {
        assert_has(insertions(&editor.at("completion", &format!("{behaviour}{rest}"))), &[expected]);
    }
    assert_has(insertions(&editor.at("completion", r#"define: { "a": (icon: "‸"#)), &["shed:axe"]);
    assert_has(insertions(&editor.in_file("frost/mod.ron", "completion", "(id: \"frost\", ‸")), &["depends: "]);

    let kinds = editor.in_file(FILE, "completion", r#"/* é😀 */ (kind: "shed:t‸"#);
    assert_has(insertions(&kinds), &["shed:tool", "core:story"]);
    assert_eq!(kinds[0]["textEdit"]["range"]["start"], position(r#"/* é😀 */ (kind: "‸"#));
}

#[test]
fn hover_gives_the_description_and_each_step() {
    let mut editor = Editor::new();
    let mut hover = |rest: &str| editor.at("hover", rest)["contents"]["value"].as_str().unwrap_or_default().to_owned();
    let steps = "`might` = `7`: defined at shed/data/tools.ron:3; patched with Add at frost/data/unsaved.ron:2";
    assert_has(hover(r#"patch: { "shed:axe": { "mi‸ght": Add(2) } })"#), &["How hard it hits.", "integer", steps]);
    assert_has(hover(r#"patch: { "shed:a‸xe": { "might": Add(2) } })"#), &["`shed:tool`", steps]);
    assert_has(hover(r#"patch: { "shed:axe": { "might": A‸dd(2) } })"#), &["Adds to a number."]);
    assert_has(hover(r#"define: { "p‸ick": (extends: "shed:axe") })"#), &["inherited from shed:axe"]);
}

#[test]
fn definitions_are_found_across_mods() {
    let mut editor = Editor::new();
    assert_has(editor.definition(r#"remove: ["shed:a‸xe"])"#), &["shed/data/tools.ron \"axe\""]);
    assert_has(editor.definition(r#"define: { "a": (extends: "shed:b‸ase") })"#), &["tools.ron \"base\""]);
    assert_has(editor.definition(r#"define: { "a": (icon: "shed:a‸xe") })"#), &["shed/sprites/axe.svg <svg"]);
    let script = editor.definition(r#"define: { "a": (mind: (behaviours: [(id: "core:at‸tack")])) })"#);
    assert_has(script, &["home/sources/", "/core/scripts/", "attack.lua", ":define("]);
}

#[test]
fn a_cursor_anywhere_in_a_cut_off_file_gets_an_answer() {
    let mut editor = Editor::new();
    let rest =
        r##"define: { r#"é"#: (name: "\"😀", edge: Barbed(barbs: 'x')) ]} /* ü */ patch: { "a": { "b[0].": Set("##;
    for (end, _) in rest.char_indices() {
        let offers = editor.at("completion", &format!("{}‸", &rest[..end]));
        assert!(offers.is_null() || offers.is_array());
    }
    let nowhere = json!({ "textDocument": { "uri": "untitled:1" }, "position": { "line": 9, "character": 9 } });
    assert_eq!(editor.ask("textDocument/hover", nowhere), Value::Null);
}

#[test]
fn it_asks_to_be_told_of_files_that_change_on_disk() {
    let mut editor = Editor::new();
    let Message::Request(request) = editor.messages.recv_timeout(PATIENCE).unwrap() else { panic!("no request") };
    let notice = request.params["registrations"][0]["method"].as_str().unwrap();
    editor.type_in(FILE, r#"(kind: "shed:tool", define: { "pick": (extends: "iron") })"#);
    assert_has(editor.diagnostics(FILE).to_string(), &["frost:iron"]);
    editor.workshop.write("frost/data/iron.ron", r#"(kind: "shed:tool", define: { "iron": (abstract: true) })"#);
    editor.tell(notice, json!({ "changes": [] }));
    assert!(!editor.diagnostics(FILE).to_string().contains("frost:iron"));
}
