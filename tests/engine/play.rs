//! The launcher and the engine's own screens, through the text front end.

use crate::support::{Workshop, assert_has};
use crate::terminal::{BUTTONS, last_screen, number_of, press};

#[test]
fn with_no_display_the_launcher_opens_in_the_terminal_and_lists_installed_mods() {
    let workshop = Workshop::toy(BUTTONS);
    workshop.copy(&workshop.path("toy"), "home/mods/toy");
    assert_has(last_screen(&workshop, "", ""), &["Riftloom", "Emblem", "toy"]);
    let choose = number_of(&last_screen(&workshop, "", ""), "toy");
    let play = number_of(&last_screen(&workshop, "", &format!("{choose}\n")), "Play");
    assert_has(last_screen(&workshop, "", &format!("{choose}\n{play}\na\na\n")), &["count 2"]);
    let carry_on = number_of(&last_screen(&workshop, "", &format!("{choose}\n")), "Continue");
    assert_has(last_screen(&workshop, "", &format!("{choose}\n{carry_on}\n")), &["count 2"]);
}

#[test]
fn a_run_from_the_command_line_leaves_the_players_files_alone_and_can_be_recorded() {
    let workshop = Workshop::toy(BUTTONS);
    assert_has(last_screen(&workshop, "play toy --text --seed 3 --record run.ron", "a\na\na\n"), &["count 3"]);
    assert!(!workshop.path("home").exists());
    assert_has(workshop.run("replay run.ron").ok().stdout, &["3 commands"]);
}

#[test]
fn a_failed_command_names_the_mod_and_the_player_can_save_retry_or_carry_on() {
    let workshop = Workshop::toy(&format!("scene.commands.go = {{ apply = function() error('boom') end }}\n{BUTTONS}"));
    let play = "play toy --text --seed 1";
    assert_has(press(&workshop, play, &["g"]), &["The mod “toy” failed", "toy/lib/rules.lua:2", "Try again", "Leave"]);
    assert_has(press(&workshop, play, &["g", "Carry on", "a"]), &["count 1"]);
    assert_has(press(&workshop, play, &["a", "g", "Save"]), &["Saved to"]);
    assert_has(last_screen(&workshop, "play toy --text --load home/saves/toy/scratch.ron", ""), &["count 1"]);
}

#[test]
fn a_view_that_fails_gives_way_to_a_screen_from_which_the_player_can_save_or_leave() {
    for (tree, cause) in [
        ("nil + 1", "arithmetic"),
        ("{ type = 'buton' }", "\"button\""),
        ("{ type = 'text', text = print }", "is a function"),
    ] {
        let workshop = Workshop::toy(&format!("scene.view = function() return {tree} end"));
        let screen = press(&workshop, "play toy --text --seed 1", &["Save"]);
        assert_has(screen, &["cannot be drawn", "toy/lib/rules.lua:2", cause, "Leave"]);
        assert!(workshop.path("home/saves/toy/scratch.ron").exists());
    }
}

#[test]
fn undo_is_offered_only_under_dev() {
    let workshop = Workshop::toy(BUTTONS);
    assert_has(press(&workshop, "play toy --text --dev", &["a", "a", "ctrl+z"]), &["count 1"]);
    assert!(!press(&workshop, "play toy --text --seed 1", &["escape"]).contains("Undo"));
}

#[test]
fn a_menu_offers_the_save_before_a_damaged_one_and_each_finished_run_adds_to_its_profile_once() {
    let workshop = Workshop::toy(&format!(
        "{BUTTONS}
        scene.commands.win = {{ apply = function(game, data) game:finish('victory', {{ gold = data.count }}) end }}
        rl.scenes:define({{ id = 'toy:menu',
          commands = {{ begin = {{ apply = function(game) game:begin({{ slot = 'one' }}) end }} }},
          view = function(game) return {{ type = 'row',
            {{ type = 'text', text = 'gold ' .. (game:profile().gold or 0) .. ' scores ' .. game.setup.files['scores.txt'] }},
            {{ type = 'text', text = 'back from ' .. (game.setup.slot or 'nowhere') }},
            {{ type = 'button', text = 'begin', keys = {{ 'b' }}, command = {{ type = 'begin' }} }},
            {{ type = 'button', text = 'continue', keys = {{ 'c' }}, disabled = not game.setup.saved.one,
              command = {{ type = 'riftloom:continue', slot = 'one' }} }} }}
          end }})
        rl.campaigns:change('toy:toy', function(campaign)
          campaign.menu, campaign.files = 'toy:menu', {{ 'scores.txt' }}
          campaign.settle = function(profile, result)
            profile.gold = (profile.gold or 0) + result.gold
            return {{ ['scores.txt'] = 'won' .. result.gold }}
          end
        end)"
    ));
    assert_has(last_screen(&workshop, "play toy --text", "b\na\na\n"), &["count 2"]);
    assert_has(last_screen(&workshop, "play toy --text", "c\na\n"), &["count 3"]);
    assert_has(last_screen(&workshop, "play toy --text", ""), &["back from nowhere"]);
    workshop.write("home/saves/toy/one.ron", "(");
    assert_has(press(&workshop, "play toy --text", &["c", "Back"]), &["gold 0"]);
    assert_has(press(&workshop, "play toy --text", &["c", "Load the previous save"]), &["count 2"]);
    assert_has(last_screen(&workshop, "play toy --text", "c\na\nw\n"), &["count 3", "Play again"]);
    assert_has(last_screen(&workshop, "play toy --text", ""), &["gold 3 scores won3", "unavailable"]);
    assert_has(press(&workshop, "play toy --text --dev", &["b", "w", "Leave"]), &["back from one"]);
    assert_has(last_screen(&workshop, "play toy --text --dev", ""), &["gold 0"]);
}

#[test]
fn a_report_of_any_failure_is_reproduced_by_replay_until_the_mod_is_mended() {
    let fault = "if data.count == 2 then error('boom') end";
    for (rules, keys) in [
        (format!("scene.commands.go = {{ apply = function(_, data) {fault} end }}"), &["a", "a", "g"][..]),
        (format!("local view = scene.view scene.view = function(game, data) {fault} return view(game, data) end"), &["a", "a"]),
        (
            format!("scene.pending = function(_, data) return data.count == 2 end scene.step = function(_, data) {fault} data.count = 3 end"),
            &["a", "a"],
        ),
        (
            format!("scene.commands.go = {{ apply = function(game, data) game:emit({{ type = 'toy:went', count = data.count }}) end }}
            rl.present('toy:went', function(data) {fault} end)"),
            &["a", "a", "g"],
        ),
    ] {
        let workshop = Workshop::toy(&format!("{BUTTONS}\n{rules}"));
        let screen = press(&workshop, "play toy --text --seed 1", &[keys, &["Write a report"]].concat());
        assert_has(&screen, &["Send this file"]);
        assert_eq!(screen.contains("your move was made"), rules.contains("rl.present"), "{screen}");
        let report = std::fs::read_dir(workshop.path("home/reports")).unwrap().next().unwrap().unwrap();
        std::fs::rename(report.path(), workshop.path("report.ron")).unwrap();
        assert_has(workshop.read("report.ron"), &["traceback", "boom", "version: \"0.1.0\""]);

        let output = workshop.run("replay report.ron");
        assert_eq!(output.status, 1, "{rules}");
        assert_has(output.stdout + &output.stderr, &["boom", "toy/lib/rules.lua"]);
        if !rules.contains("pending") {
            workshop.edit("toy/lib/rules.lua", fault, "");
            assert_has(workshop.run("replay report.ron").ok().stdout, &["did not happen again"]);
        }
    }
}

#[test]
fn a_save_from_elsewhere_is_played_without_being_changed() {
    let workshop = Workshop::toy(BUTTONS);
    workshop.drive("toy").ask(serde_json::json!({ "op": "save", "path": "friend.ron" }));
    let before = workshop.read("friend.ron");
    assert_has(last_screen(&workshop, "play toy --text --load friend.ron", "a\n"), &["count 1"]);
    assert_eq!(workshop.read("friend.ron"), before);
}

#[test]
fn a_tooltip_is_read_when_it_is_asked_for_and_a_faulty_one_shows_its_error() {
    let workshop = Workshop::toy(
        r#"scene.input = function(_, _, ui, action) ui.told = action.tooltip.text end
        scene.view = function(_, _, ui) return { type = "column", false,
          { type = "row", children = { { type = "text", text = "A", tooltip = { type = "text", text = "About A" } } } },
          { type = "text", text = "B", tooltip = { type = "text", txet = "About B" } },
          { type = "button", text = ui.told or "C", keys = { "c" }, action = { tooltip = { text = "Only data" } } },
        } end"#,
    );
    let played = workshop.run_with_input("play toy --text --seed 1", "?1\n?2\nc\n").ok().stdout;
    assert_has(played, &["About A", "unknown field \"txet\"", "Only data"]);
    let reply = workshop.drive("toy").send(serde_json::json!({ "op": "view" }));
    assert_has(reply["error"].as_str().unwrap(), &["txet"]);
}

#[test]
fn a_key_among_a_refusals_values_is_shown_as_its_text() {
    let workshop = Workshop::toy("scene.commands.add.check = function() return 'toy:no', { who = 'toy:name' } end");
    workshop.write("toy/locale/en.ron", r#"{"name": "Toy", "no": "{who} will not"}"#);
    assert_has(workshop.drive("toy").attempt("add")["error"].as_str().unwrap(), &["Toy will not"]);
}

#[test]
fn leaving_a_run_that_cannot_be_saved_asks_first_each_time() {
    let (workshop, play) = (Workshop::toy(BUTTONS), "play toy --text");
    last_screen(&workshop, play, "a\n");
    std::fs::create_dir_all(workshop.path("home/saves/toy/run.ron.previous/in the way")).unwrap();
    let asked = ["a", "escape", "Quit"];
    assert_has(press(&workshop, play, &asked), &["The run could not be saved", "run.ron.previous", "Leave", "Quit"]);
    assert_has(
        press(&workshop, play, &[&asked[..], &["Carry on", "escape"]].concat()),
        &["could not be saved just now"],
    );
    assert_has(press(&workshop, play, &[&asked[..], &["Carry on", "escape", "Quit"]].concat()), &["If you leave now"]);
    assert!(!press(&workshop, play, &[&asked[..], &["Leave", "a"]].concat()).contains("count 2"));
}
