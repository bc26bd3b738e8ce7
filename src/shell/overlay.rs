//! The engine's layer over a game: the pause menu, failures, reload errors and passing remarks.

use serde_json::{Value, json};

use super::play::{Play, Trouble};
use super::widgets::{Words, beside, build, dialog, text};
use crate::diagnostic::Diagnostic;
use crate::game::Attempt;
use crate::ui::Widget;

const WIDE: u32 = 900;

pub fn over(play: &mut Play) -> Widget {
    let lab = play.options.dev.then(|| play.lab_panel());
    let words = Words(play.sources());
    let mut top = Vec::new();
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
    top.extend(shortcuts(play, words));

    let mut layers =
        vec![beside(json!({ "type": "column", "align": "center", "padding": 12, "children": top }), play.side_width())];
    layers.extend(lab);
    layers.extend(play.trouble.as_ref().map(|trouble| failure(play, words, trouble)));
    layers.extend(play.paused.then(|| pause_menu(play, words)));
    build(&json!({ "type": "stack", "children": layers }))
}

/// Takes the place of a scene whose view failed.
pub fn failed_view(play: &Play, error: &Diagnostic) -> Widget {
    let words = Words(play.sources());
    let mut buttons = vec![words.button("refresh", "primary", &[]), words.button("report", "normal", &[])];
    buttons.extend(ways_out(play, words));
    let mut panel = blame_dialog(play, error, "view_failed", buttons);
    panel["modal"] = false.into();
    build(&panel)
}

fn shortcuts(play: &Play, words: Words) -> Vec<Value> {
    let keys =
        [("menu", "escape", true), ("undo", "ctrl+z", play.options.dev), ("restart", "ctrl+r", play.options.dev)];
    let shortcut = |(name, key, _): (&str, &str, bool)| {
        let button = words.button(name, "normal", &[key]);
        json!({ "type": "shortcut", "text": button["text"], "keys": [key], "command": button["command"] })
    };
    keys.into_iter().filter(|(.., offered)| *offered).map(shortcut).collect()
}

fn reload_errors(play: &Play, words: Words) -> Option<Value> {
    play.reload_errors.first()?;
    let mut fold = words.button("fold", "normal", &[]);
    if play.errors_folded {
        fold["text"] = words.say("button.unfold", Value::Null).into();
    }
    let mut title = words.text("reload_failed", "body", "bad");
    title["grow"] = 1.into();
    let header = json!({ "type": "row", "children": [title, words.button("restart", "normal", &["ctrl+r"]), fold] });
    let mut children = vec![header];
    children.extend((!play.errors_folded).then(|| words.errors(&play.reload_errors, 200)));
    Some(json!({ "type": "column", "style": "panel", "width": WIDE, "children": children }))
}

fn notices(play: &Play, words: Words) -> Option<Value> {
    play.notices.first()?;
    let lines: Vec<Value> = play.notices.iter().take(8).map(|(line, _)| text(line, "body", "warning")).collect();
    let mut children = vec![json!({ "type": "column", "grow": 1, "children": lines })];
    if play.notices.iter().any(|(_, restart)| *restart) {
        children.push(words.button("restart", "primary", &["ctrl+r"]));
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
            (error, "command_failed", attempt.is_some())
        }
        Trouble::Stuck { error, can_skip } => {
            buttons.push(words.button("retry", "primary", &[]));
            buttons.extend(can_skip.then(|| words.button("skip", "normal", &[])));
            (error, "step_failed", true)
        }
    };
    buttons.extend(by_script.then(|| words.button("report", "normal", &[])));
    buttons.extend(ways_out(play, words));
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
    children.extend(remarks.map(|line| text(line, "small", "good")).chain([buttons]));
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
    let mut resume = words.button("resume", "primary", &["escape"]);
    resume["focus"] = true.into();
    let mut children = vec![words.text("paused", "title", "accent"), resume];
    children.extend(play.options.dev.then(|| words.button("undo", "normal", &["ctrl+z"])));
    children.extend(play.can_restart().then(|| words.button("restart", "normal", &[])));
    children.extend(ways_out(play, words));
    children.push(words.button("quit", "normal", &[]));
    if !play.is_in_menu() {
        let saving = if play.options.scratch { "seed_unsaved" } else { "seed_autosaved" };
        children.push(text(&words.say(saving, json!({ "seed": play.setup().seed })), "small", "muted"));
    }
    dialog(340, children)
}
