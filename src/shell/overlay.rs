//! The engine's layer over a game: the pause menu, failures, reload errors and passing remarks.

use serde_json::{Value, json};

use super::play::{Play, Trouble};
use super::widgets::{Words, backdrop, beside, build, dialog, text};
use crate::diagnostic::Diagnostic;
use crate::game::Attempt;
use crate::ui::{MENU, Widget};

const WIDE: u32 = 900;
/// Left clear at the top, where screens have their title, their Menu button and a boss's health.
const HEADER: u32 = 88;

pub fn over(play: &mut Play) -> Widget {
    let lab = play.options.dev.then(|| play.lab_panel());
    let offers_menu = play.screen().offers_menu();
    let words = Words(play.sources());
    let mut top = vec![json!({ "type": "column", "height": HEADER })];
    top.extend(reload_errors(play, words));
    top.extend(notices(play, words));
    top.extend(
        play.toast
            .iter()
            .map(|(line, _)| json!({ "type": "row", "style": "card", "children": [text(line, "body", "text")] })),
    );
    top.push(json!({ "type": "spacer" }));
    top.extend(play.is_over().then(|| {
        let buttons = [words.button("again", "primary", &[]), words.button("leave", "normal", &[])];
        json!({ "type": "row", "style": "card", "wait": true, "children": buttons })
    }));

    let mut over_game = vec![json!({ "type": "column", "align": "center", "padding": 12, "children": top })];
    over_game.push(if offers_menu { shortcut(words, "menu") } else { menu_button(words) });
    over_game.extend(["undo", "restart"].into_iter().filter(|_| play.options.dev).map(|name| shortcut(words, name)));
    let mut failure = play.trouble.as_ref().map(|trouble| failure(play, words, trouble));
    // The lab stays in reach, to go back from the failure or look into it.
    over_game.extend(failure.take_if(|_| play.lab.is_open).map(modeless));
    let mut layers = vec![beside(json!({ "type": "stack", "children": over_game }), play.side_width())];
    layers.extend(lab);
    layers.extend(failure);
    layers.extend(play.paused.then(|| pause_menu(play, words)));
    words.build(&json!({ "type": "stack", "children": layers }))
}

/// Takes the place of a scene whose view failed.
pub fn failed_view(play: &Play, error: &Diagnostic) -> Widget {
    let words = Words(play.sources());
    let mut buttons = vec![words.button("refresh", "primary", &[]), words.button("report", "normal", &[])];
    buttons.extend(ways_out(play, words));
    let panel = modeless(blame_dialog(play, error, "view_failed", buttons));
    build(&json!({ "type": "stack", "children": [backdrop(), panel] }))
}

fn modeless(mut dialog: Value) -> Value {
    dialog["modal"] = false.into();
    dialog
}

/// Gives the engine's command of this name, on the keys of its control of this name.
fn shortcut(words: Words, name: &str) -> Value {
    let button = words.button(name, "normal", &[&format!("riftloom:{name}")]);
    json!({ "type": "shortcut", "text": button["text"], "keys": button["keys"], "command": button["command"] })
}

/// A tab in the corner, for a screen that has no button of its own for the menu.
fn menu_button(words: Words) -> Value {
    let name = words.say("button.menu", Value::Null);
    let tab = json!({
        "type": "row", "id": MENU, "style": "card", "padding": 4, "keys": [MENU], "command": { "type": MENU },
        "children": [{ "type": "image", "sprite": "riftloom:menu", "width": 16, "text": name }],
    });
    json!({ "type": "column", "align": "end", "padding": 2, "children": [tab] })
}

fn reload_errors(play: &Play, words: Words) -> Option<Value> {
    play.reload_errors.first()?;
    let mut fold = words.button("fold", "normal", &[]);
    if play.errors_folded {
        fold["text"] = words.say("button.unfold", Value::Null).into();
    }
    let mut title = words.text("reload_failed", "body", "bad");
    title["grow"] = 1.into();
    let header =
        json!({ "type": "row", "children": [title, words.button("restart", "normal", &["riftloom:restart"]), fold] });
    let mut children = vec![header];
    children.extend((!play.errors_folded).then(|| words.errors(&play.reload_errors, 200)));
    Some(json!({ "type": "column", "style": "panel", "width": WIDE, "children": children }))
}

fn notices(play: &Play, words: Words) -> Option<Value> {
    play.notices.first()?;
    let lines: Vec<Value> = play.notices.iter().take(8).map(|(line, _)| text(line, "body", "warning")).collect();
    let mut children = vec![json!({ "type": "column", "grow": 1, "children": lines })];
    if play.notices.iter().any(|(_, restart)| *restart) {
        children.push(words.button("restart", "primary", &["riftloom:restart"]));
    }
    children.push(words.button("dismiss", "normal", &[]));
    Some(json!({ "type": "row", "style": "panel", "width": WIDE, "children": children }))
}

fn failure(play: &Play, words: Words, trouble: &Trouble) -> Value {
    let mut buttons = Vec::new();
    let (error, explanation, by_script) = match trouble {
        Trouble::Failed { error, attempt } => {
            buttons.push(words.button("resume", "primary", &["escape"]));
            let can_retry = matches!(attempt, Some(Attempt::Command(_)));
            buttons.extend(can_retry.then(|| words.button("try_again", "normal", &[])));
            let was_kept = matches!(attempt, Some(Attempt::Present(_)));
            (error, if was_kept { "showing_failed" } else { "command_failed" }, attempt.is_some())
        }
        Trouble::Stuck { error, can_skip } => {
            buttons.push(words.button("retry", "primary", &[]));
            buttons.extend(can_skip.then(|| words.button("skip", "normal", &[])));
            (error, "step_failed", true)
        }
        Trouble::Unsaved { error } => {
            buttons.push(words.button("resume", "primary", &["escape"]));
            (error, "save_failed", false)
        }
    };
    buttons.extend(by_script.then(|| words.button("report", "normal", &[])));
    buttons.extend(ways_out(play, words));
    buttons.extend(matches!(trouble, Trouble::Unsaved { .. }).then(|| words.button("quit", "normal", &[])));
    blame_dialog(play, error, explanation, buttons)
}

fn blame_dialog(play: &Play, error: &Diagnostic, explanation: &str, mut buttons: Vec<Value>) -> Value {
    let words = Words(play.sources());
    let title = match error.file() {
        Some((mod_id, _)) => words.say("mod_failed", json!({ "mod": mod_id })),
        None => words.say("failed", Value::Null),
    };
    buttons[0]["focus"] = true.into();
    let buttons = json!({ "type": "row", "justify": "end", "children": buttons });
    let explanation = words.text(explanation, "body", "muted");
    let mut children =
        vec![text(&title, "heading", "bad"), explanation, words.errors(std::slice::from_ref(error), 380)];
    // The dialog hides the place where these would otherwise stand.
    let remarks = play.toast.iter().map(|(line, _)| line).chain(play.notices.iter().map(|(line, _)| line)).take(2);
    children.extend(remarks.map(|line| text(line, "small", "info")).chain([buttons]));
    dialog(WIDE, children)
}

fn ways_out(play: &Play, words: Words) -> Vec<Value> {
    let can_save = !play.is_in_menu() && !play.is_over();
    can_save
        .then(|| words.button("save", "normal", &[]))
        .into_iter()
        .chain([words.button("leave", "normal", &[])])
        .collect()
}

fn pause_menu(play: &Play, words: Words) -> Value {
    let mut resume = words.button("resume", "primary", &[MENU]);
    resume["focus"] = true.into();
    let mut children = vec![words.text("paused", "title", "accent"), resume];
    children.extend(["settings", "controls"].map(|name| words.button(name, "normal", &[])));
    if play.options.dev {
        let mut lab = words.button("lab", "normal", &["riftloom:lab"]);
        lab["command"]["do"] = "toggle".into();
        children.extend([lab, words.button("undo", "normal", &["riftloom:undo"])]);
    }
    children.extend(play.can_restart().then(|| words.button("restart", "normal", &[])));
    children.extend(ways_out(play, words));
    children.push(words.button("quit", "normal", &[]));
    if !play.is_in_menu() {
        let saving = match (play.options.scratch, play.is_unsaved) {
            (true, _) => "seed_unsaved",
            (false, true) => "seed_save_failed",
            (false, false) => "seed_autosaved",
        };
        children.push(text(&words.say(saving, json!({ "seed": play.setup().seed })), "small", "muted"));
    }
    let key = play.sources().key_caption("riftloom:explain");
    children.extend(key.map(|key| text(&words.say("explain_with", json!({ "key": key })), "small", "muted")));
    dialog(340, children)
}
