//! The mod manager, in the terminal and in a real window.

use std::fs;
use std::io::{Read, Write};
use std::process::Child;

use crate::packs::{exported, toy, zip};
use crate::real_window::{Window, shows};
use crate::support::{Workshop, assert_has};

const COVER: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8" rx="1" fill="#1d3557"/>
<path d="M4 1v6M1.4 2.5l5.2 3M1.4 5.5l5.2-3" stroke="#cfefff" stroke-width=".5" stroke-linecap="round"/></svg>"##;

/// The launcher in the text front end.
struct Terminal {
    child: Child,
    screen: String,
}

impl Terminal {
    fn open(workshop: &Workshop) -> Terminal {
        let mut terminal = Terminal { child: workshop.command("").spawn().unwrap(), screen: String::new() };
        terminal.read();
        terminal
    }

    fn read(&mut self) {
        let (mut said, mut chunk) = (Vec::new(), [0; 4096]);
        while said != b"> " && !said.ends_with(b"\n> ") {
            let count = self.child.stdout.as_mut().unwrap().read(&mut chunk).unwrap();
            assert!(count > 0, "it ended after:\n{}", self.screen);
            said.extend(&chunk[..count]);
        }
        if said != b"> " {
            self.screen = String::from_utf8(said).unwrap();
        }
    }

    fn key(&mut self, line: &str) -> &mut Terminal {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        self.read();
        self
    }

    /// Presses the first button with this text that comes after `landmark`.
    #[track_caller]
    fn press_after(&mut self, landmark: &str, button: &str) -> &mut Terminal {
        let rest = self.screen.find(landmark).map(|start| &self.screen[start..]);
        let before = rest.and_then(|rest| rest.split_once(&format!("] {button}")));
        let (before, _) = before.unwrap_or_else(|| panic!("no {button} after {landmark:?} in:\n{}", self.screen));
        let number = before.rsplit('[').next().unwrap().to_owned();
        self.key(&number)
    }

    #[track_caller]
    fn press(&mut self, button: &str) -> &mut Terminal {
        self.press_after("", button)
    }

    /// Looks past the breaks between lines.
    #[track_caller]
    fn shows(&mut self, parts: &[&str]) -> &mut Terminal {
        let words: Vec<&str> = self.screen.split_whitespace().filter(|word| *word != "|").collect();
        assert_has(words.join(" "), parts);
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The end of its input makes it save and leave.
        let _ = self.child.wait();
    }
}

fn put_mod(workshop: &Workshop, id: &str, version: &str, rest: &str) {
    let name = id[..1].to_uppercase() + &id[1..];
    let manifest = format!("(id: {id:?}, version: {version:?}, name: {name:?}, {rest})");
    workshop.write(&format!("home/mods/{id}@{version}.zip"), zip(&[("mod.ron", manifest)]));
}

#[test]
fn a_player_who_is_sent_a_zip_plays_it_in_three_presses() {
    let player = Workshop::new();
    player.write("user/Downloads/winter.zip", exported("winter", 7));
    player.write("user/Downloads/holiday/photos.zip", zip(&[("beach.png", "")]));
    let mut terminal = Terminal::open(&player);
    terminal.press("Install a zip").press("winter.zip").shows(&["The winter pack is installed", "New mods: toy"]);
    terminal.press("Play").key("a").shows(&["count 7"]);
    drop(terminal);

    let mut terminal = Terminal::open(&player);
    terminal.press("Install a zip").press("holiday").press("photos.zip");
    terminal.shows(&["could not be installed", "there is no `mod.ron`"]).key("escape").key("escape");
    terminal.press("The winter pack").press("Continue").shows(&["count 7"]);
}

#[test]
fn a_saved_run_is_never_replaced_unasked_and_stays_in_reach_when_its_game_has_gone() {
    let player = toy(3);
    player.copy(&player.path("toy"), "home/mods/toy");
    Terminal::open(&player).press("toy").press("Play").key("a");
    let mut terminal = Terminal::open(&player);
    terminal.press("Mods").press_after("] toy", "Off").press("Play selection").key("a").shows(&["count 3"]);
    drop(terminal);
    Terminal::open(&player).press("Mods").press("Play selection").shows(&["Continue", "Start again"]);

    player.edit("home/mods/toy/scripts/main.lua", "\"toy:toy\"", "\"toy:other\"");
    Terminal::open(&player).press("toy").press("Saved runs").press("Continue").shows(&["The mods have changed"]);
}

#[test]
fn saved_runs_are_listed_and_deleted_only_when_the_player_confirms_and_nobody_is_playing() {
    let player = toy(3);
    player.copy(&player.path("toy"), "home/mods/toy");
    Terminal::open(&player).press("toy").press("Play").key("a");
    player.write("home/saves/toy/old.ron", "(format: 1, sel");
    let three_days_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(3 * 86_400 + 60);
    let old = fs::File::options().write(true).open(player.path("home/saves/toy/old.ron")).unwrap();
    old.set_modified(three_days_ago).unwrap();
    let is_there = |slot: &str| player.path(&format!("home/saves/toy/{slot}.ron")).exists();

    let mut terminal = Terminal::open(&player);
    terminal.press("toy").press("Saved runs").shows(&[
        "Run under way",
        "run.ron",
        "just now",
        "3 days ago. It cannot be read",
    ]);
    terminal.press_after("“old”", "Continue").shows(&["cannot be opened", "line 1"]).key("escape");
    terminal.press_after("“old”", "Delete").press("Keep it");
    assert!(is_there("old"));
    terminal.press_after("“old”", "Delete").press("Delete for good");
    assert_eq!((is_there("old"), is_there("run")), (false, true));

    let mut other = Terminal::open(&player);
    other.press("toy").press("Continue").shows(&["count 3"]);
    terminal.press("Delete").press("Delete for good").shows(&["in use by another Riftloom process"]);
    drop(other);
    terminal.press("Delete").press("Delete for good").shows(&["Games", "] Play"]);
    assert!(!is_there("run") && !terminal.screen.contains("Saved runs"));
}

#[test]
fn a_zip_that_was_copied_among_the_packs_says_to_install_it_and_is_left_whole_by_that() {
    let (player, zip) = (Workshop::new(), exported("winter", 7));
    player.write("home/packs/winter.zip", &zip);
    Terminal::open(&player).press("packs/winter.zip").shows(&["was only copied here: install it"]);
    player.run("install home/packs/winter.zip").ok();
    assert_eq!(fs::read(player.path("home/packs/winter.zip")).unwrap(), zip);
    player.run("uninstall packs/winter.zip").ok();
    Terminal::open(&player).press("The winter pack").press("Play").key("a").shows(&["count 7"]);
}

#[test]
fn a_pack_that_was_unzipped_straight_among_the_packs_says_to_install_it() {
    let player = Workshop::new();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(exported("winter", 7))).unwrap();
    archive.extract(player.path("home/packs")).unwrap();
    Terminal::open(&player).press("packs/pack.ron").shows(&["was only copied here: install it"]);
    player.run("install home/packs/pack.ron").ok();
    Terminal::open(&player).press("The winter pack").press("Play").key("a").shows(&["count 7"]);
}

#[test]
fn a_selection_says_which_game_it_plays_and_which_version_is_on() {
    let player = Workshop::new();
    put_mod(&player, "frost", "1.0.0", r#"depends: { "emblem": "*" }"#);
    let mut terminal = Terminal::open(&player);
    terminal.press("Mods").press_after("] Frost", "Off");
    assert!(!terminal.screen.contains("More than one game"));
    terminal.press_after("] Funcy", "Off").shows(&["This selection plays Funcy."]);
    drop(terminal);
    put_mod(&player, "frost", "1.1.0", "");
    Terminal::open(&player).press("Mods").press_after("Versions", "1.1.0").shows(&["1.1.0, but 1.0.0 is on"]);
}

#[test]
fn a_selection_is_ordered_saved_and_exported() {
    let player = toy(3);
    player.run("install toy").ok();
    fs::create_dir_all(player.path("user/Downloads")).unwrap();
    put_mod(&player, "frost", "1.0.0", r#"depends: { "toy": "*" }"#);
    put_mod(&player, "glitter", "1.0.0", "");
    let mut terminal = Terminal::open(&player);
    terminal.press("Mods").press_after("] Glitter", "Off").shows(&["None of these mods is a game"]);
    terminal.press_after("] Frost", "Off").shows(&["Frost needs these, so they are on too: toy, Core"]);
    terminal.press_after("Loaded from the top", "↓");
    drop(terminal);

    let mut terminal = Terminal::open(&player);
    terminal.press("Mods").press("Save as pack").shows(&["Glitter + Frost mix_"]);
    terminal.key("delete").key("I").key("c").key("y").key("x").key("backspace").key("enter").shows(&["“Icy” is saved"]);
    terminal.press("Export").press("Export here").shows(&["icy.zip"]).key("escape");
    terminal.press("Export").press("Export here").shows(&["icy (2).zip"]).key("escape");
    terminal.key("m").press_after("] toy", "On").shows(&["These need toy, so they are off too: Frost"]);
    terminal.key("escape").press("Icy").press("Play").key("a").shows(&["count 3"]);

    let friend = Workshop::new();
    friend.write("icy.zip", fs::read(player.path("user/Downloads/icy.zip")).unwrap());
    let outcome = friend.run("install icy.zip --format json").ok().json();
    let order: Vec<_> = outcome["mods"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect();
    assert_eq!(order, ["core", "glitter", "toy", "frost"]);
}

#[test]
fn conflicts_and_broken_mods_are_explained() {
    let player = Workshop::new();
    put_mod(&player, "frost", "1.0.0", r#"conflicts: { "summer": "*" }"#);
    put_mod(&player, "summer", "1.0.0", "");
    put_mod(&player, "sledge", "1.0.0", r#"depends: { "snow": "^2" }"#);
    put_mod(&player, "skates", "1.0.0", r#"depends: { "frost": ">=3" }"#);
    player.write("home/mods/torn/mod.ron", r#"(id: "torn", version: "#);
    player.write("home/mods/buggy/mod.ron", r#"(id: "buggy", version: "1.0.0")"#);
    player.write("home/mods/buggy/scripts/a.lua", "error('boom')");
    let mut terminal = Terminal::open(&player);
    terminal.press("Mods").press("Sledge");
    terminal.shows(&["Sledge needs the mod “snow” (version 2 or a compatible one), which is not installed."]);
    terminal.press("Skates").shows(&["Skates needs Frost in version 3 or later, but you have 1.0.0."]);
    terminal.press("torn").shows(&["torn has a fault that its author must mend"]);
    terminal.press_after("] Frost", "Off").press_after("] Summer", "Off");
    terminal.shows(&["Frost and Summer cannot be played together."]).press("Clear").press_after("] buggy", "Off");
    terminal.shows(&["buggy has a fault", "boom"]).press("Show the details").shows(&["buggy/scripts/a.lua:1"]);
}

#[test]
fn uninstalling_asks_first_and_names_what_needs_the_mod() {
    let player = Workshop::new();
    player.write("winter.zip", exported("winter", 1));
    player.run("install winter.zip").ok();
    player.run_with_input("play winter --text", "a\n").ok();
    let mut terminal = Terminal::open(&player);
    terminal.press("Mods").press("Uninstall");
    terminal.shows(&["Saved runs need it: The winter pack (run)", "These packs play with it: The winter pack"]);
    terminal.key("escape").press("Uninstall").press("Uninstall").shows(&["toy 0.1.0 is uninstalled"]);
    terminal.key("p").shows(&["The winter pack needs “toy” (0.1.0), and that copy is not installed"]);
}

#[test]
#[ignore = "needs an X display"]
fn a_zip_is_installed_enabled_met_and_continued_in_a_window() {
    let player = toy(1);
    player.run("install toy").ok();
    put_mod(&player, "summer", "2.1.0", r#"conflicts: { "frostmarch": "*" }"#);
    put_mod(&player, "sledge", "0.3.0", r#"depends: { "snow": "^2" }"#);
    let manifest = r#"(id: "frostmarch", version: "1.2.0", name: "Frostmarch", depends: { "toy": "^0.1" },
        description: "Winter comes early, and every count is a cold one.")"#;
    let script = "require('riftloom').scenes:change('toy:main', function(scene)
        local view = scene.view
        scene.view = function(...) return { type = 'column', view(...), { type = 'text', text = 'Snow is falling' } } end
    end)";
    let files = [("mod.ron", manifest), ("sprites/cover.svg", COVER), ("scripts/snow.lua", script)];
    player.write("user/Downloads/frostmarch.zip", zip(&files));
    player.write("user/Downloads/holiday/notes.txt", "");

    let mut window = Window::open(&player);
    let step = |window: &mut Window, id: &str, expected: &str, screenshot: &str| {
        window.press(id);
        window.until(|screen| shows(screen, expected));
        window.screenshot(screenshot);
    };
    step(&mut window, "riftloom:install", "Pick a zip", "manager_browser");
    step(&mut window, "file:frostmarch.zip", "Frostmarch is installed", "manager_installed");
    step(&mut window, "manager:enable_new", "they are on too", "manager_mods");
    step(&mut window, "toggle:summer", "cannot be played together", "manager_conflict");
    window.press("toggle:summer");
    step(&mut window, "manager:save", "Name your pack", "manager_naming");
    window.key("2");
    window.key("Return");
    window.until(|screen| shows(screen, "“Frostmarch mix2” is saved"));
    window.screenshot("manager_packs");
    window.press("manager:play");
    window.press("add");
    window.until(|screen| shows(screen, "count 1") && shows(screen, "Snow is falling"));
    window.key("Escape");
    window.press("riftloom:leave");
    window.press("riftloom:quit");
    window.closed();

    let mut window = Window::open(&player);
    window.press("pack:frostmarch_mix2");
    window.press("continue:run");
    window.until(|screen| shows(screen, "count 1") && shows(screen, "Snow is falling"));
}
