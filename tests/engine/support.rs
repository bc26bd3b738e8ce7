//! A scratch folder with mods in it, and the binary run against it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A one-scene game, which `lib/rules.lua` adds to.
const TOY: &str = r#"local rl = require("riftloom")
rl.campaigns:define({ id = "toy:toy", start = function(game) game:push("toy:main") end })
local scene = {
  start = function(_, data) data.count = 0 end,
  commands = { add = { apply = function(_, data) data.count = data.count + 1 end } },
  view = function(_, data) return { type = "text", text = "count " .. data.count } end,
}
require("toy.lib.rules")(scene)
return rl.scenes:define(scene)
"#;

pub struct Workshop(TempDir);

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON:\n{}\n{}", self.stdout, self.stderr))
    }

    #[track_caller]
    pub fn ok(self) -> Output {
        assert_eq!(self.status, 0, "{}\n{}", self.stdout, self.stderr);
        self
    }
}

#[track_caller]
pub fn assert_has(text: impl AsRef<str>, parts: &[&str]) {
    for part in parts {
        assert!(text.as_ref().contains(part), "no {part:?} in:\n{}", text.as_ref());
    }
}

/// Checks a diagnostic's "mod/file:line", and parts of its message.
#[track_caller]
pub fn assert_diagnostic(diagnostic: &Value, place: &str, parts: &[&str]) {
    let text = |key: &str| diagnostic[key].as_str().unwrap_or_default();
    assert_eq!(format!("{}/{}:{}", text("mod"), text("file"), diagnostic["line"]), place, "{diagnostic:#}");
    assert_has(text("message"), parts);
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Workshop {
    pub fn new() -> Workshop {
        Workshop(tempfile::Builder::new().prefix("rift loom é ").tempdir().unwrap())
    }

    /// The mod `toy`, whose `lib/rules.lua` is `rules`, from its line 2, with `scene` and `rl` in scope.
    pub fn toy(rules: &str) -> Workshop {
        let workshop = Workshop::new();
        workshop.add_mod("toy", &["core"], &[("scripts/main.lua", TOY), ("locale/en.ron", r#"{"name": "Toy"}"#)]);
        workshop.set_toy_rules(rules);
        workshop
    }

    pub fn set_toy_rules(&self, rules: &str) {
        self.write("toy/lib/rules.lua", format!("local rl = require('riftloom') return function(scene)\n{rules}\nend"));
    }

    /// The toy with one more command, `go`, whose body starts on line 3 of `toy/lib/rules.lua`.
    pub fn toy_command(body: &str) -> Workshop {
        Workshop::toy(&format!("scene.commands.go = {{ apply = function(game, data)\n{body}\nend }}"))
    }

    /// With a copy of the `duel` test mod.
    pub fn duel() -> Workshop {
        let workshop = Workshop::new();
        workshop.copy(&checkout().join("tests/mods/duel"), "duel");
        workshop
    }

    pub fn copy(&self, from: &Path, to: &str) {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let to = format!("{to}/{}", entry.file_name().to_str().unwrap());
            if entry.path().is_dir() {
                self.copy(&entry.path(), &to)
            } else {
                self.write(&to, fs::read(entry.path()).unwrap())
            }
        }
    }

    pub fn add_mod(&self, id: &str, depends: &[&str], files: &[(&str, &str)]) {
        let depends: String = depends.iter().map(|other| format!("{other:?}: \"*\",")).collect();
        self.write(&format!("{id}/mod.ron"), format!("(id: {id:?}, version: \"0.1.0\", depends: {{{depends}}})"));
        files.iter().for_each(|(path, text)| self.write(&format!("{id}/{path}"), text));
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Saves as an editor does: to a temporary file, which is then renamed.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path.with_added_extension("tmp"), bytes).unwrap();
        fs::rename(path.with_added_extension("tmp"), path).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        assert_has(self.read(path), &[from]);
        self.write(path, self.read(path).replacen(from, to, 1));
    }

    /// The binary as installed: with its embedded mods, and no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_riftloom"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("RIFTLOOM_HOME", self.path("home"));
        command.env("HOME", self.path("user")).env("USERPROFILE", self.path("user"));
        command.env_remove("RIFTLOOM_ROOT").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Output {
        let mut child = self.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        // A command that fails early does not read its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().expect("it exits by itself");
        Output { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The diagnostics of `check`.
    pub fn check(&self, arguments: &str) -> Vec<Value> {
        let output = self.run(&format!("check {arguments} --format json"));
        assert_eq!(output.status, i32::from(output.json()["errors"] != 0), "{}", output.stderr);
        output.json()["diagnostics"].as_array().unwrap().clone()
    }

    pub fn drive(&self, arguments: &str) -> Driver {
        let mut child = self.command(&format!("drive {arguments}")).spawn().unwrap();
        let (input, output) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut driver = Driver { child, input, lines };
        // Once it answers, it is also watching.
        driver.hash();
        driver
    }
}

pub struct Driver {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Driver {
    #[track_caller]
    pub fn next_line(&mut self) -> Value {
        serde_json::from_str(&self.lines.recv_timeout(PATIENCE).expect("a line from `drive`")).unwrap()
    }

    #[track_caller]
    pub fn send_bytes(&mut self, line: &[u8]) -> Value {
        self.input.as_mut().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
        let reply = self.next_line();
        assert!(reply["ok"].is_boolean(), "not a reply: {reply}");
        reply
    }

    #[track_caller]
    pub fn send(&mut self, request: Value) -> Value {
        self.send_bytes(request.to_string().as_bytes())
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        let reply = self.send(request);
        assert_eq!(reply["ok"], true, "{}", reply["error"].as_str().unwrap_or_default());
        reply
    }

    #[track_caller]
    pub fn attempt(&mut self, command_type: &str) -> Value {
        self.send(json!({ "op": "do", "command": { "type": command_type } }))
    }

    #[track_caller]
    pub fn give(&mut self, command_type: &str) -> Value {
        self.ask(json!({ "op": "do", "command": { "type": command_type } }))
    }

    #[track_caller]
    pub fn eval(&mut self, lua: &str) -> Value {
        self.ask(json!({ "op": "eval", "lua": lua }))["value"].take()
    }

    #[track_caller]
    pub fn hash(&mut self) -> Value {
        self.ask(json!({ "op": "state" }))["hash"].take()
    }

    #[track_caller]
    pub fn view(&mut self) -> String {
        self.ask(json!({ "op": "view" }))["text"].as_str().unwrap().into()
    }

    /// Gives a command that must fail and change nothing, and returns its diagnostic.
    #[track_caller]
    pub fn failure(&mut self, command_type: &str) -> Value {
        let before = self.hash();
        let mut reply = self.attempt(command_type);
        assert_eq!((&reply["ok"], self.hash()), (&json!(false), before), "{reply}");
        reply["diagnostics"][0].take()
    }

    #[track_caller]
    pub fn reloaded(&mut self) -> Value {
        let notice = self.next_line();
        assert_eq!(notice["notice"], "reloaded", "{notice:#}");
        notice
    }

    #[track_caller]
    pub fn reload_failed(&mut self) -> Value {
        let mut notice = self.next_line();
        assert_eq!(notice["notice"], "reload_failed", "{notice:#}");
        notice["diagnostics"][0].take()
    }

    /// Ends its input, and waits for it to exit.
    pub fn finish(mut self) {
        self.input = None;
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// Sends a signal, by the name that `kill` has for it.
pub fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}
