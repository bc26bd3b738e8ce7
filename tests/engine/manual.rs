//! Every example and command in the README and the manual.
//!
//! A page's examples become one mod, `frostmarch`, on top of all the bundled ones. What a block is, and so where it
//! goes, follows from its text, or from a path in backticks that ends the line before it. What the examples take for
//! granted, such as a sprite, is in `tests/manual/PAGE/`. A block that fits nowhere fails the test.

use std::fs;

use clap::error::ErrorKind;

use crate::support::{Workshop, checkout};

/// `tutorial.rs` follows these step by step.
const FOLLOWED: [&str; 3] = ["docs/tutorial.md", "docs/recipes.md", "docs/testing.md"];
const MANIFEST: &str = r#"id: "frostmarch", version: "0.1.0",
    depends: { "emblem_rift": "*", "emblem_void": "*", "tinker": "*", "funcy": "*" },"#;

/// Shows the widget tree that is put in its place, in a scenario, which `check` starts.
const VIEW: &str = r#"local rl = require("riftloom")
local scene = rl.scenes:define({ commands = {}, view = function(game, data, ui) TREE end })
rl.scenarios:define({ campaign = "emblem:emblem", name = "emblem:campaign", start = function(game) game:push(scene.id) end })"#;

const NEOVIM: &str = "local vim = { lsp = { config = function() end, enable = function() end } }";

pub struct Block {
    pub language: String,
    pub text: String,
    pub path: Option<String>,
    /// "page:line"
    pub place: String,
}

fn read(page: &str) -> String {
    fs::read_to_string(checkout().join(page)).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<String> {
    let names = fs::read_dir(checkout().join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let docs = names.map(|name| format!("docs/{}", name.display())).filter(|page| page.ends_with(".md"));
    docs.chain(["README.md".into()]).collect()
}

pub fn blocks(page: &str) -> Vec<Block> {
    let (text, mut line) = (read(page), 1);
    let pieces: Vec<&str> = text.split("```").collect();
    let block = |[prose, fenced]: &[&str; 2]| {
        let place = format!("{page}:{}", line + prose.matches('\n').count());
        line += prose.matches('\n').count() + fenced.matches('\n').count();
        let (language, text) = fenced.split_once('\n').unwrap();
        let named = prose.trim_end().strip_suffix("`:").and_then(|start| start.rsplit('`').next());
        let path = named.filter(|name| name.contains('/') && name.contains('.')).map(String::from);
        Block { language: language.into(), text: text.into(), path, place }
    };
    pieces.as_chunks::<2>().0.iter().map(block).collect()
}

/// The examples of one page.
struct Examples {
    workshop: Workshop,
    /// Fields to add to the manifest.
    fields: String,
    /// The arguments of each `check` to run.
    targets: Vec<String>,
    has_tests: bool,
}

impl Examples {
    fn add(&mut self, number: usize, Block { language, text, path, place }: &Block) {
        let code: Vec<&str> = text.lines().filter(|line| !line.starts_with("--") && !line.starts_with("//")).collect();
        let code = code.join("\n");
        let bare: String = code.split_whitespace().collect();
        let commented = text.strip_prefix("-- scripts/").and_then(|rest| rest.lines().next());
        let given = path.clone().filter(|path| path.ends_with(language) && !path.starts_with("frostmarch/"));
        let given = given.or(commented.map(|name| format!("scripts/{name}")));
        let (path, text) = match language.as_str() {
            "json" | "lua" | "ron" if given.is_some() => (given.unwrap_or_default(), text.clone()),
            "lua" if bare.starts_with("vim.") => (format!("scripts/example_{number}.lua"), format!("{NEOVIM} {text}")),
            "lua" if code.contains("riftloom.test") => (format!("tests/example_{number}.lua"), text.clone()),
            "lua" if bare.starts_with("return{type=") => {
                (format!("scripts/example_{number}.lua"), VIEW.replace("TREE", text))
            }
            "lua" => (format!("scripts/example_{number}.lua"), format!("local rl = require('riftloom') {text}")),
            "ron" if bare.starts_with("(kind:") => (format!("data/example_{number}.ron"), text.clone()),
            "ron" if bare.starts_with("{") => (format!("locale/en/example_{number}.ron"), text.clone()),
            "ron" if bare.starts_with("(id:") => {
                let is_pack = bare.contains(",mods:");
                let target = format!("example_{number}{}", if is_pack { ".ron" } else { "/mod.ron" });
                self.workshop.write(&target, text);
                let target = target.trim_end_matches("/mod.ron");
                return self.targets.push(format!("{target}{}", if is_pack { " --mod frostmarch" } else { "" }));
            }
            "ron"
                if bare
                    .split_once(':')
                    .is_some_and(|(name, _)| name.chars().all(|c| c.is_alphabetic() || c == '_')) =>
            {
                return self.fields.push_str(&format!("{},\n", code.trim_end().trim_end_matches(',')));
            }
            "ron" => panic!("{place}: this is no data file, locale, manifest, pack or field of a manifest"),
            "" | "json" | "sh" | "text" | "toml" => return,
            other => panic!("{place}: nothing checks a block of `{other}`"),
        };
        println!("{place} is frostmarch/{path}");
        self.has_tests |= path.starts_with("tests/");
        self.targets[0] = "frostmarch".into();
        self.workshop.write(&format!("frostmarch/{path}"), text);
    }
}

/// What is wrong with a page's examples.
fn faults_of(page: &str) -> Vec<String> {
    let mut examples =
        Examples { workshop: Workshop::new(), fields: String::new(), targets: vec![String::new()], has_tests: false };
    let granted = checkout().join("tests/manual").join(page.trim_start_matches("docs/").trim_end_matches(".md"));
    if granted.is_dir() {
        examples.workshop.copy(&granted, "frostmarch");
    }
    blocks(page).iter().enumerate().for_each(|(number, block)| examples.add(number, block));
    let Examples { workshop, fields, mut targets, has_tests } = examples;
    if !fields.is_empty() {
        targets[0] = "frostmarch".into();
    }
    workshop.write("frostmarch/mod.ron", format!("({MANIFEST}\n{fields})"));

    let mut faults = Vec::new();
    for target in targets.iter().filter(|target| !target.is_empty()) {
        // An example need not put what it defines into play.
        let is_fault =
            |found: &&serde_json::Value| !found["message"].as_str().unwrap().starts_with("nothing can reach");
        faults.extend(workshop.check(target).iter().filter(is_fault).map(|found| format!("{page}: {found}")));
    }
    let tested = has_tests.then(|| workshop.run("test frostmarch")).filter(|output| output.status != 0);
    faults.extend(tested.map(|output| format!("{page}: {}", output.stderr)));
    faults
}

#[test]
fn every_example_loads() {
    let pages = pages().into_iter().filter(|page| !FOLLOWED.contains(&page.as_str()));
    let faults: Vec<String> = pages.flat_map(|page| faults_of(&page)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The arguments of each use of the program in a line of shell.
fn invocations(line: &str) -> Vec<Vec<&str>> {
    let line = line.split(" #").next().unwrap();
    let commands = line.split("&&").flat_map(|part| part.split(" | "));
    let arguments = commands.filter_map(|command| {
        let words: Vec<&str> = command.split_whitespace().take_while(|word| !word.starts_with(['>', '<'])).collect();
        let start = match words.iter().position(|word| !word.contains('='))? {
            at if words[at] == "riftloom" => at,
            at if words[at..].starts_with(&["cargo", "run"]) => words.iter().position(|word| *word == "--")?,
            _ => return None,
        };
        Some(words[start + 1..].to_vec())
    });
    arguments.collect()
}

/// Why the command line would refuse these arguments. A `sketch` in prose may leave some out, or have `N` for a value.
fn refusal(arguments: &[&str], is_sketch: bool) -> Option<String> {
    let error = riftloom::internals::grammar().try_get_matches_from(["riftloom"].iter().chain(arguments)).err()?;
    let value = error.get(clap::error::ContextKind::InvalidValue).map(ToString::to_string).unwrap_or_default();
    let is_excused = match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => true,
        ErrorKind::MissingRequiredArgument | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => is_sketch,
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => is_sketch && value == value.to_uppercase(),
        _ => false,
    };
    (!is_excused).then(|| format!("`riftloom {}`: {error}", arguments.join(" ")))
}

#[test]
fn every_command_parses() {
    let grammar = riftloom::internals::grammar();
    let (mut faults, mut count) = (Vec::new(), 0);
    for page in pages() {
        let mut lines = Vec::new();
        for block in blocks(&page).into_iter().filter(|block| block.language == "sh") {
            lines.extend(block.text.replace("\\\n", " ").lines().map(|line| (line.to_owned(), false)));
        }
        let text = read(&page);
        for span in text.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2)) {
            // Of `[--bot a\|b]`, `--bot a` is tried.
            let words =
                span.split_whitespace().map(|word| word.split("\\|").next().unwrap().trim_matches(['[', ']', '…']));
            let line = words.collect::<Vec<_>>().join(" ");
            let is_bare = line.contains(" --") && grammar.find_subcommand(line.split(' ').next().unwrap()).is_some();
            lines.push((if is_bare { format!("riftloom {line}") } else { line }, true));
        }
        for (line, is_sketch) in &lines {
            for arguments in invocations(line) {
                count += 1;
                faults.extend(refusal(&arguments, *is_sketch).map(|fault| format!("{page}: {fault}")));
            }
        }
    }
    assert!(faults.is_empty() && count > 50, "{count} commands\n{}", faults.join("\n"));
}

#[test]
fn a_wrong_command_would_be_noticed() {
    let found = invocations("A=1 riftloom check x --fast && cargo run --release -- play # riftloom no");
    assert_eq!(found, [vec!["check", "x", "--fast"], vec!["play"]]);
    assert!(refusal(&found[0], true).is_some() && refusal(&found[1], false).is_some());
    assert_eq!(refusal(&["sim", "emblem", "--runs", "N"], true), None);
}
