//! Rebinding keys, hints, and the engine's screens by mouse alone and by keyboard alone, over the real shell.

use std::process::Command;

use riftloom::internals::{
    App, Choices, Event, Loader, Opening, Play, PlayOptions, Point, Report, Selection, Shell, Ui,
};

use crate::real_window::{Window, shows};
use crate::support::{Workshop, assert_diagnostic, assert_has};
use crate::terminal::{last_screen, press};

const CONTROLS: &str = r#"(kind: "riftloom:control", define: {
    "add": (name: "Add one", keys: ["a"], screens: ["count"]),
    "bang": (name: "Bang", keys: ["b"], screens: ["count"]),
    "shop": (name: "Shop", keys: ["s"], screens: ["town"]),
})"#;

const RULES: &str = "scene.commands.bang = { apply = function(game) game:emit({ type = 'toy:bang' }) end }
rl.present('toy:bang', function() return { { type = 'pause', seconds = 1 } } end)
scene.view = function(_, data)
  local add = { type = 'button', id = 'add', text = 'Add', keys = { 'toy:add', '1' }, command = { type = 'add' } }
  add.hint = { id = 'toy:add', text = 'Press ' .. rl.key('toy:add') .. ' to add.' }
  return { type = 'column', align = 'start', padding = 40, add,
    { type = 'text', text = 'count ' .. data.count, hint = { id = 'toy:count', text = 'It goes up.' } },
    { type = 'shortcut', keys = { 'toy:bang' }, command = { type = 'bang' } } }
end";

fn toy() -> Workshop {
    let workshop = Workshop::toy(RULES);
    workshop.write("toy/data/controls.ron", CONTROLS);
    workshop
}

/// The shell finds the player's files through the environment, so the test runs again in a process of its own.
fn with_own_home(test: impl FnOnce()) {
    const MARK: &str = "RIFTLOOM_TEST_HAS_OWN_HOME";
    if std::env::var_os(MARK).is_some() {
        return test();
    }
    let (home, mut again) = (Workshop::new(), Command::new(std::env::current_exe().unwrap()));
    again.args([std::thread::current().name().unwrap(), "--exact"]).env(MARK, "1").env("RIFTLOOM_HOME", home.path(""));
    assert_has(String::from_utf8_lossy(&again.output().unwrap().stdout), &["ok. 1 passed"]);
}

fn stored() -> String {
    std::fs::read_to_string(riftloom::internals::paths::settings().join("settings.ron")).unwrap_or_default()
}

fn store(fields: &str) {
    let text = format!("(format: 1, language: \"en\", settings: {{}}, {fields})");
    riftloom::internals::paths::write_atomic(riftloom::internals::paths::settings().join("settings.ron"), text)
        .unwrap();
}

struct Player {
    shell: Shell,
    ui: Ui,
}

impl Player {
    fn new(shell: Shell) -> Player {
        Player { shell, ui: Ui::new(1280.0, 720.0) }
    }

    fn playing(workshop: &Workshop, options: PlayOptions) -> Player {
        let mut loader = Loader::for_player(Selection::new(workshop.path("toy").to_str().unwrap()));
        let rules = loader.rules().unwrap_or_else(|errors| panic!("{}", errors[0].render()));
        let setup = rules.catalogue.setup(rules.sources(), &Choices::default()).unwrap();
        Player::new(Shell::playing(Play::open(loader, &rules, Opening::Run(setup), options).unwrap()))
    }

    fn after(&mut self, seconds: f32) -> Report {
        self.ui.update(&mut self.shell, seconds);
        self.ui.draw();
        self.ui.report()
    }

    #[track_caller]
    fn sees(&mut self, part: &str) -> bool {
        let report = self.after(0.0);
        assert_eq!(report.flaws, []);
        report.texts.iter().any(|text| text.contains(part))
    }

    fn keys(&mut self, names: &str) {
        names.split(' ').for_each(|name| self.ui.handle(&mut self.shell, Event::Key(name.parse().unwrap())));
    }

    #[track_caller]
    fn click(&mut self, ids: &str) {
        for id in ids.split(' ') {
            let report = self.after(0.0);
            let target = report.targets.iter().find(|target| target.id.as_deref() == Some(id));
            let target = target.unwrap_or_else(|| panic!("no {id} in {:?}", report.texts));
            let at = Point { x: (target.x + target.width / 2) as f32, y: (target.y + target.height / 2) as f32 };
            self.ui.handle(&mut self.shell, Event::Press(at));
            self.ui.handle(&mut self.shell, Event::Release(at));
        }
    }

    #[track_caller]
    fn tab_to(&mut self, ids: &str) {
        for id in ids.split(' ') {
            let mut reaches = |_| {
                self.keys("tab");
                self.after(0.0).focus.as_deref() == Some(id)
            };
            assert!((0..150).any(&mut reaches), "Tab never reaches {id}");
            self.keys("enter");
        }
    }
}

#[test]
fn a_key_is_rebound_in_mid_run_by_mouse_or_by_keyboard_and_is_kept() {
    with_own_home(|| {
        let workshop = toy();
        store(r#"keys: { "absent:jump": ["j"] }"#);
        for (key, choose) in [("x", Player::click as fn(&mut Player, &str)), ("f5", Player::tab_to)] {
            let mut player = Player::playing(&workshop, PlayOptions::default());
            choose(&mut player, "riftloom:menu riftloom:controls key:toy:add:0");
            assert!(player.sees("Press the new key"));
            player.keys(key);
            choose(&mut player, "riftloom:back riftloom:resume");
            player.keys(&format!("a {key} 1"));
            assert!(player.sees("count 2") && player.sees(&format!("Press {} to add.", key.to_uppercase())));
        }
        let mut player = Player::playing(&workshop, PlayOptions::default());
        player.keys("x f5");
        assert!(player.sees("count 1"));
        player.click("riftloom:menu riftloom:controls clear:toy:add riftloom:back riftloom:resume");
        assert!(player.sees("Press (no key) to add."));
        player.click("riftloom:menu riftloom:controls riftloom:reset_controls riftloom:back riftloom:resume");
        assert!(player.sees("Press A to add."));
        assert!(stored().contains("absent:jump") && !stored().contains("toy:add"), "{}", stored());
    });
}

#[test]
fn a_list_scrolls_by_the_players_keys() {
    with_own_home(|| {
        store(r#"keys: { "riftloom:to_bottom": ["z"] }"#);
        let mut player = Player::playing(&toy(), PlayOptions::default());
        player.click("riftloom:menu riftloom:controls controls:tab:riftloom");
        let reaches_last_row = |keys: &str| {
            player.keys(keys);
            player.after(1.0).targets.iter().any(|target| target.id.as_deref() == Some("key:riftloom:step_on:0"))
        };
        assert_eq!(["end", "z", "home"].map(reaches_last_row), [false, true, false]);
    });
}

#[test]
fn only_controls_that_are_live_together_conflict() {
    with_own_home(|| {
        let mut player = Player::playing(&toy(), PlayOptions::default());
        player.click("riftloom:menu riftloom:controls key:toy:add:1");
        player.keys("s");
        assert!(player.sees("Changed from A") && !player.sees("Conflict"));
        player.click("key:toy:add:2");
        player.keys("b");
        assert!(player.sees("B is also “Bang”") && player.sees("B is also “Add one”") && player.sees("2 in conflict"));
        player.click("reset:toy:add key:toy:shop:0");
        player.keys("f1");
        assert!(player.sees("F1 is also “Walk through the tooltips”") && !player.sees("B is also"));
    });
}

#[test]
fn nothing_takes_away_the_keys_of_the_engines_screens() {
    with_own_home(|| {
        let workshop = toy();
        let patch = r#"(kind: "riftloom:control", patch: { "riftloom:confirm": { "keys": Set([]) } })"#;
        workshop.write("toy/data/patch.ron", patch);
        store(
            r#"keys: { "riftloom:menu": [], "riftloom:explain": ["tab"], "riftloom:next": ["n", "no such key"],
                       "toy:add": ["escape", "f10"] }"#,
        );
        let mut player = Player::playing(&workshop, PlayOptions::default());
        player.keys("escape f10 f10");
        assert!(player.sees("Paused") && player.sees("count 0"));
        player.tab_to("riftloom:controls key:toy:add:0");
        player.keys("f10");
        assert!(player.sees("F10 is kept for “Menu”"));
        player.keys("escape n");
        assert_eq!(player.after(0.0).focus.as_deref(), Some("clear:toy:add"));
    });
}

#[test]
fn a_bad_key_and_an_unknown_control_are_errors_at_their_line() {
    let workshop = toy();
    workshop.edit("toy/data/controls.ron", "[\"b\"]", "[\"entr\"]");
    assert_diagnostic(&workshop.check("toy")[0], "toy/data/controls.ron:3", &["`toy:bang`", "did you mean \"enter\"?"]);

    let workshop = toy();
    workshop.edit("toy/lib/rules.lua", "keys = { 'toy:bang' }", "keys = { 'b', 'toy:bong' }");
    assert_diagnostic(&workshop.check("toy")[0], "toy/lib/rules.lua:9", &["no control `toy:bong`"]);
    let reply = workshop.drive("toy").send(serde_json::json!({ "op": "view" }));
    assert_diagnostic(&reply["diagnostics"][0], "toy/lib/rules.lua:9", &["keys[2]", "`toy:bong`", "`toy:bang`?"]);
}

#[test]
fn rules_cannot_read_a_key() {
    let workshop = Workshop::toy_command("data.key = rl.key('riftloom:menu')");
    assert_diagnostic(&workshop.drive("toy").failure("go"), "toy/lib/rules.lua:3", &["`rl.key` is for views"]);
}

#[test]
fn hints_show_one_at_a_time_beside_the_game_and_stay_dismissed() {
    with_own_home(|| {
        let workshop = toy();
        let mut player = Player::playing(&workshop, PlayOptions::default());
        assert!(player.sees("Press A to add.") && !player.sees("It goes up."));
        assert_eq!(player.after(0.0).focus, None);
        player.click("add");
        player.keys("a down enter");
        assert!(player.sees("count 3") && player.sees("Press A to add."));

        player.keys("escape");
        assert!(!player.sees("Press A to add."));
        player.keys("escape b");
        assert!(player.after(0.0).busy && !player.sees("Press A to add."));
        player.after(5.0);
        player.after(5.0);
        assert!(player.sees("Press A to add."));

        player.tab_to("riftloom:dismiss_hint");
        assert!(player.sees("It goes up.") && !player.sees("Press A to add."));
        assert_ne!(player.after(0.0).focus.as_deref(), Some("riftloom:dismiss_hint"));
        let mut player = Player::playing(&workshop, PlayOptions::default());
        assert!(player.sees("It goes up."));
        player.keys("backspace");
        assert!(!player.sees("Got it"));
    });
}

#[test]
fn a_trial_run_stores_no_dismissal_and_settings_bring_hints_back() {
    with_own_home(|| {
        let workshop = toy();
        let mut player = Player::playing(&workshop, PlayOptions { scratch: true, ..PlayOptions::default() });
        player.click("riftloom:dismiss_hint");
        assert!(player.sees("It goes up."));
        assert_eq!(stored(), "");

        let mut player = Player::playing(&workshop, PlayOptions::default());
        player.click("riftloom:dismiss_hint riftloom:hints_off");
        assert!(!player.sees("Got it") && !Player::playing(&workshop, PlayOptions::default()).sees("Got it"));
        Player::new(Shell::launcher()).tab_to("riftloom:settings riftloom:hints_again");
        assert!(Player::playing(&workshop, PlayOptions::default()).sees("Press A to add."));
    });
}

#[test]
fn the_text_front_end_prints_a_hint_once_and_follows_a_new_key() {
    let workshop = toy();
    let output = workshop.run_with_input("play toy --text", "a\nA\n").ok().stdout;
    assert_has(&output, &["Add <a>", "Hint: It goes up.", "count 2"]);
    assert_eq!(output.matches("Hint: Press A to add.").count(), 1);
    assert_has(press(&workshop, "play toy --text", &["escape", "Controls", "B", "space"]), &["] Space"]);
    workshop.edit("home/settings/settings.ron", "toy:bang", "toy:add");
    let screen = last_screen(&workshop, "play toy --text", "");
    assert!(screen.contains("Add <space>") && !screen.contains("Hint"), "{screen}");
}

#[test]
fn the_engines_screens_are_worked_by_mouse_alone_and_by_keyboard_alone() {
    with_own_home(|| {
        let workshop = toy();
        workshop.edit("toy/lib/rules.lua", "return { type = 'column',", "return { type = 'column', modal = true,");
        workshop.edit(
            "toy/scripts/main.lua",
            "function(_, data) data.count = data.count + 1",
            "function() error('no')",
        );
        for choose in [Player::click as fn(&mut Player, &str), Player::tab_to] {
            let mut player = Player::new(Shell::launcher());
            choose(&mut player, "riftloom:settings riftloom:controls controls:tab:riftloom");
            assert!(player.sees("Focus up"));
            choose(&mut player, "riftloom:back riftloom:back riftloom:mods manager:packs manager:browse");
            choose(&mut player, "manager:cancel manager:back riftloom:quit");
            assert!(player.shell.finished());

            let options = PlayOptions { dev: true, scratch: true, ..PlayOptions::default() };
            let mut player = Player::playing(&workshop, options);
            choose(&mut player, "add");
            assert!(player.sees("The mod “toy” failed"));
            choose(&mut player, "riftloom:resume riftloom:menu riftloom:lab lab:tab:timeline lab:toggle");
            assert!(!player.sees("Timeline"));
            choose(&mut player, "riftloom:menu riftloom:quit");
            assert!(player.shell.finished());
        }
    });
}

#[test]
#[ignore = "needs an X display"]
fn a_key_is_rebound_in_a_real_window_and_still_works_after_a_restart() {
    let workshop = toy();
    let mut window = Window::open_with(&workshop, "play toy");
    for id in ["riftloom:menu", "riftloom:controls", "key:toy:add:0"] {
        window.press(id);
    }
    window.until(|screen| shows(screen, "Press the new key"));
    window.screenshot("controls_capture");
    for key in ["F5", "Escape", "Escape", "a", "F5"] {
        window.key(key);
        window.screen();
    }
    assert!(shows(&window.screen(), "count 1"));
    drop(window);

    let mut window = Window::open_with(&workshop, "play toy");
    window.until(|screen| shows(screen, "count 0"));
    window.key("F5");
    assert!(shows(&window.screen(), "count 1"));
}
