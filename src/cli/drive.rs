//! `riftloom drive`: one JSON request a line, one reply a line.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::arguments::{START_ARGUMENTS, Start, Target, existing};
use super::output::{self, Failure};
use crate::diagnostic::Diagnostic;
use crate::game::{Deed, Loader, Rejection, Rules, Save, Session, Upgrade};
use crate::script::plain;
use crate::text_file::MAX_TEXT_BYTES;
use crate::watch::Watcher;

const DEFAULT_SEED: u64 = 1;
const POLL_EVERY: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    start: Start,
    /// Reload mods when their files change, and prove that only commands change the state
    #[arg(long)]
    dev: bool,
    /// Carry on from a save
    #[arg(long, value_name = "SAVE", conflicts_with_all = START_ARGUMENTS)]
    load: Option<PathBuf>,
    /// Write a recording for `replay` when the input ends
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Legal {},
    Do { command: Value },
    State {},
    View {},
    Undo {},
    Save { path: PathBuf },
    Eval { lua: String },
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (mut loader, rules) = arguments.target.load()?;
    let mut watcher = arguments.dev.then(|| Watcher::new(&loader.watched)).transpose()?;
    let (selection, keeps_all) = (&loader.selection, arguments.record.is_some());
    let (mut session, progress) = match &arguments.load {
        Some(path) => {
            let state = whole_state(&Save::read(existing(path)?)?, &rules)?;
            Session::resume(&rules, &state, selection, keeps_all).map(|(session, fitted)| (session, fitted.progress))?
        }
        None => {
            Session::start(&rules, arguments.start.setup(&rules, DEFAULT_SEED)?.first_state(), selection, keeps_all)?
        }
    };
    output::complain(progress.stuck.as_slice());
    session.run.set_guarded(arguments.dev)?;
    drop(rules);

    let lines = read_lines();
    loop {
        let reply = match lines.recv_timeout(POLL_EVERY) {
            Ok(line) if line.trim_ascii().is_empty() => None,
            Ok(line) => Some(answer(&mut session, &loader, &line)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let notice = watcher.as_mut().and_then(|watcher| reload_if_changed(&mut session, &mut loader, watcher));
        if reply.into_iter().chain(notice).any(|line| writeln!(io::stdout(), "{line}").is_err()) {
            break;
        }
    }
    Ok(arguments.record.map_or(Ok(()), |path| session.recording.write(&path))?)
}

/// With nobody to ask, a save is carried over to changed mods only if it loses nothing.
fn whole_state(save: &Save, rules: &Rules) -> Result<Value, Failure> {
    let Upgrade { changes, lost, state } = Upgrade::of(save, rules);
    output::note_changes("save", &changes);
    if lost.is_empty() { Ok(state?) } else { Err(Failure::Fault(lost.iter().map(|lost| lost.explain(None)).collect())) }
}

/// Reads on a thread of its own, so that reloads happen while no request comes. An overlong line is cut short.
fn read_lines() -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    std::thread::spawn(move || -> io::Result<()> {
        let mut input = io::stdin().lock();
        loop {
            let mut line = Vec::new();
            input.by_ref().take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
            if line.len() > MAX_TEXT_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            if line.is_empty() || sender.send(line).is_err() {
                return Ok(());
            }
        }
    });
    receiver
}

fn reload_if_changed(session: &mut Session, loader: &mut Loader, watcher: &mut Watcher) -> Option<Value> {
    let started = watcher.settled().then(Instant::now)?;
    let result = session.reload(loader);
    let ms = started.elapsed().as_millis() as u64;
    watcher.watch(&loader.watched);
    Some(match result {
        Ok(reload) => {
            output::complain(reload.progress.stuck.as_slice());
            let sources = session.run.rules().sources();
            let notes: Vec<String> = reload.notices.iter().map(|note| sources.text(&note.key, &note.values)).collect();
            json!({ "notice": "reloaded", "ms": ms, "notes": notes })
        }
        Err(errors) => json!({ "notice": "reload_failed", "diagnostics": output::to_json(&errors) }),
    })
}

fn answer(session: &mut Session, loader: &Loader, line: &[u8]) -> Value {
    let result = parse(line).map_err(Rejection::Refused).and_then(|request| obey(session, loader, request));
    let mut reply = result.unwrap_or_else(|rejection| match rejection {
        Rejection::Refused(reason) => json!({ "error": reason }),
        Rejection::Failed(error) => failure(&error),
    });
    reply["ok"] = reply.get("error").is_none().into();
    reply
}

fn failure(error: &Diagnostic) -> Value {
    json!({ "error": error.render(), "diagnostics": [error.to_json()] })
}

fn parse(line: &[u8]) -> Result<Request, String> {
    if line.len() > MAX_TEXT_BYTES {
        return Err("the line is longer than 16 MiB".into());
    }
    let text = str::from_utf8(line).map_err(|_| "the line is not UTF-8")?.trim_start_matches('\u{feff}');
    let request: Value = serde_json::from_str(text).map_err(|error| format!("the line is not JSON: {error}"))?;
    if !request.is_object() {
        return Err(r#"a request is an object, such as {"op": "legal"}"#.into());
    }
    plain::check_exact(&request)?;
    serde_json::from_value(request)
        .map_err(|error| format!("bad request: {}", error.to_string().replace("variant", "op")))
}

fn obey(session: &mut Session, loader: &Loader, request: Request) -> Result<Value, Rejection> {
    let hash = |session: &Session| session.run.snapshot().hash.clone();
    Ok(match request {
        Request::Legal {} => json!({ "commands": session.run.legal()? }),
        Request::Do { command } => {
            let progress = session.submit(&command)?;
            let mut reply = progress.stuck.as_ref().map_or(json!({}), failure);
            (reply["events"], reply["hash"]) = (progress.events.into(), hash(session).into());
            reply
        }
        Request::State {} => {
            let state = session.run.snapshot().state();
            json!({ "outcome": state.get("outcome"), "state": state, "hash": hash(session) })
        }
        Request::View {} => {
            let screen = session.run.view()?;
            json!({ "text": session.run.rules().sources().render(&screen) })
        }
        Request::Undo {} if session.undo()? => json!({ "hash": hash(session) }),
        Request::Undo {} => return Err(Rejection::Refused("there is nothing to undo".into())),
        Request::Save { path } => Save::of(&session.run, &loader.selection).write(&path).map(|()| json!({}))?,
        Request::Eval { lua } => json!({ "value": session.perform(Deed::Lua(lua))?.0 }),
    })
}
