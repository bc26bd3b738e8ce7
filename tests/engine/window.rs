//! A real window, driven by `xdotool`. These need an X display to themselves, so they run only when asked:
//! `xvfb-run -a -s '-screen 0 1280x720x24' cargo test --test engine -- --ignored --test-threads 1`.
//! Screenshots go to `target/tmp/screenshots/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{PATIENCE, Workshop, checkout};

struct Window {
    child: Child,
    screen_file: PathBuf,
    inputs: u64,
}

fn tool(program: &str, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(program).args(arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(output.status.success(), "{program} {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn shows(screen: &Value, part: &str) -> bool {
    items(&screen["texts"]).any(|text| text.as_str().unwrap().contains(part))
}

impl Window {
    /// As `cargo run` would open it, on a copy of the checkout's mods.
    fn open(workshop: &Workshop) -> Window {
        for folder in ["mods", "data"] {
            workshop.copy(&checkout().join(folder), folder);
        }
        let screen_file = workshop.path("screen.json");
        let mut command = workshop.command("");
        command.env("DISPLAY", std::env::var_os("DISPLAY").expect("an X display"));
        command.env("RIFTLOOM_ROOT", workshop.path("")).env("RIFTLOOM_SCREEN_FILE", &screen_file);
        Window { child: command.spawn().unwrap(), screen_file, inputs: 0 }
    }

    /// The screen, once every input has been handled, the cues have played and the condition holds.
    #[track_caller]
    fn until(&self, condition: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let screen: Value =
                serde_json::from_slice(&fs::read(&self.screen_file).unwrap_or_default()).unwrap_or_default();
            if screen["inputs"] == self.inputs && screen["busy"] == false && condition(&screen) {
                return screen;
            }
            assert!(started.elapsed() < PATIENCE, "after {} inputs the screen is still {screen}", self.inputs);
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    #[track_caller]
    fn screen(&self) -> Value {
        self.until(|_| true)
    }

    fn click(&mut self, x: f64, y: f64) {
        tool("xdotool", &["mousemove", &format!("{x:.0}"), &format!("{y:.0}"), "click", "1"]);
        self.inputs += 1;
    }

    #[track_caller]
    fn press(&mut self, id: &str) {
        let find = |screen: &Value| items(&screen["targets"]).find(|target| target["id"] == id).cloned();
        let target = find(&self.until(|screen| find(screen).is_some())).unwrap();
        let number = |key: &str| target[key].as_f64().unwrap();
        self.click(number("x") + number("width") / 2.0, number("y") + number("height") / 2.0);
    }

    /// Turns the wheel over the middle of the window until a target is in view.
    fn scroll_to(&self, id: &str) {
        self.until(|screen| {
            let is_in_view = items(&screen["targets"]).any(|target| target["id"] == id);
            if !is_in_view {
                tool("xdotool", &["mousemove", "700", "500", "click", "5", "sleep", "0.2"]);
            }
            is_in_view
        });
    }

    fn click_cell(&mut self, cell: u64) {
        let board = self.screen()["boards"][0].take();
        let (number, columns) = (|key: &str| board[key].as_f64().unwrap(), board["columns"].as_u64().unwrap());
        let centre = |index: u64| (index as f64 + 0.5) * number("tile");
        self.click(number("x") + centre((cell - 1) % columns), number("y") + centre((cell - 1) / columns));
    }

    fn pieces(&self) -> Vec<Value> {
        items(&self.screen()["boards"][0]["pieces"]).cloned().collect()
    }

    fn piece(&self, id: &Value) -> Option<Value> {
        self.pieces().into_iter().find(|piece| piece["id"] == *id)
    }

    fn screenshot(&self, name: &str) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
        fs::create_dir_all(&folder).unwrap();
        tool("import", &["-window", "root", folder.join(format!("{name}.png")).to_str().unwrap()]);
    }

    fn has_pure_magenta(&self) -> bool {
        let pixels = tool("import", &["-window", "root", "-depth", "8", "rgb:-"]);
        pixels.chunks(3).filter(|pixel| *pixel == [255, 0, 255]).count() > 500
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// A unit, a cell that it can move to, and a foe that it can strike from there, as the rules themselves list them.
fn opening_attack(workshop: &Workshop) -> (Value, u64, Value) {
    let mut driver = workshop.drive("emblem --scenario emblem_rift:temporal_guardian");
    for step in items(&driver.eval("game:legal('move')")) {
        driver.ask(serde_json::json!({ "op": "do", "command": step }));
        if let Some(attack) = items(&driver.eval("game:legal('attack')")).find(|attack| attack["unit"] == step["unit"])
        {
            return (step["unit"].clone(), step["to"].as_u64().unwrap(), attack["target"].clone());
        }
        driver.ask(serde_json::json!({ "op": "undo" }));
    }
    panic!("nobody can attack on the first turn");
}

#[test]
#[ignore = "needs an X display"]
fn the_guardian_is_fought_edited_broken_and_mended_in_one_fight() {
    const STATS: &str = "mods/emblem_rift/data/temporal_guardian.ron";
    const SCRIPT: &str = "mods/emblem_rift/scripts/bosses/temporal_guardian.lua";
    let workshop = Workshop::new();
    let (unit, cell, foe) = opening_attack(&workshop);
    let mut window = Window::open(&workshop);
    window.screen();
    window.screenshot("launcher");
    window.scroll_to("play:emblem_rift:temporal_guardian");
    window.press("play:emblem_rift:temporal_guardian");
    window.until(|screen| shows(screen, "Temporal Guardian"));

    let cell_of = |window: &Window, id| window.piece(id).unwrap()["cell"].as_u64().unwrap();
    window.click_cell(cell_of(&window, &unit));
    window.screen();
    window.screenshot("guardian_move_range");
    window.click_cell(cell);
    assert_eq!(cell_of(&window, &unit), cell);
    window.click_cell(cell_of(&window, &foe));
    window.screen();
    window.screenshot("guardian_forecast");
    window.press("confirm");
    window.until(|screen| [" hits ", " misses ", " crits "].iter().any(|verb| shows(screen, verb)));

    let guardian =
        |window: &Window| window.pieces().into_iter().find(|piece| piece["name"] == "Temporal Guardian").unwrap();
    let others = |window: &Window| {
        window.pieces().into_iter().filter(|piece| piece["name"] != "Temporal Guardian").collect::<Vec<_>>()
    };
    let (hp, fight) = (guardian(&window)["bar"]["max"].as_f64().unwrap(), others(&window));
    workshop.edit(STATS, &format!("hp: {hp}"), "hp: 321");
    window.until(|screen| shows(screen, "321 / 321"));
    assert_eq!(others(&window), fight);

    workshop.edit(STATS, "hp: 321", "hp: 3,21");
    window.until(|screen| shows(screen, "emblem_rift/data/temporal_guardian.ron") && shows(screen, "321 / 321"));
    window.screenshot("guardian_bad_edit");
    assert_eq!(others(&window), fight);
    window.press("end_turn");
    window.until(|screen| shows(screen, "Turn 2") && shows(screen, "last good rules"));

    workshop.edit(STATS, "hp: 3,21", "hp: 400");
    window.until(|screen| shows(screen, "/ 400") && !shows(screen, "last good rules"));
    workshop.edit(SCRIPT, "params.unbound_at_percent)", "100)");
    window.until(|screen| shows(screen, "Unbound") && shows(screen, "Turn 2"));
    window.screenshot("guardian_unbound");

    assert!(!window.has_pure_magenta());
    let square =
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8" fill="#f0f"/></svg>"##;
    workshop.write("mods/emblem_rift/sprites/units/temporal_guardian_unbound.svg", square);
    window.until(|_| window.has_pure_magenta());
}
