//! Turns a Lua failure into a diagnostic that points at the line of the mod at fault.

use std::sync::Arc;

use mlua::{Function, Value as LuaValue};

use super::budget::{self, Budget};
use super::plain::Breach;
use super::sources::{Sources, chunk_name};
use super::stack::Frame;
use crate::diagnostic::{Diagnostic, Span};
use crate::mods::within_compat;
use crate::text_file::TextFile;

/// The chunk name of every file under `runtime/` starts with this.
pub const RUNTIME_CHUNK: &str = "[engine] ";
/// What `runtime/modules.lua` raises in a file whose module failed.
pub const FOLLOW_ON: &str = "a module that this file requires did not load";
const MOST_TRACEBACK_LINES: usize = 12;
const MOST_SUSPECTS: usize = 3;
const LONGEST_MESSAGE: usize = 8000;

/// Globals that scripts reach for by habit, and what to do in their place.
const ABSENT: &[(&[&str], &str)] = &[
    (&["math.random"], "roll with `game:dice(\"my_mod:name\")`, so that runs can be replayed"),
    (&["os.", "io."], "mods have no clock, files or processes"),
    (&["coroutine."], "there are no coroutines: keep the step that was reached in the state"),
    (&["loadstring(", "load(", "dofile(", "loadfile("], "code is loaded only with `require`"),
    (&["debug.", "getfenv(", "setfenv(", "collectgarbage(", "_G"], "that part of Lua's library is not available"),
];

pub struct Blame<'a> {
    pub sources: &'a Sources,
    /// A script from outside any mod, such as one given to `eval`.
    pub guest: Option<Arc<TextFile>>,
    /// The mod's function that the engine called last.
    pub running: Option<Function>,
}

impl Blame<'_> {
    fn line(&self, chunk: &str, line: usize) -> Option<Span> {
        let guest = self.guest.as_ref().filter(|guest| chunk_name(guest) == chunk);
        Some(Span::whole_line(guest.or_else(|| self.sources.script(chunk))?, line))
    }

    fn definition_of(&self, function: &Function) -> Option<Span> {
        let info = function.info();
        self.line(info.source?.trim_start_matches('='), info.line_defined?)
    }

    /// Splits "mod/file.lua:12: message". Positions inside the runtime are dropped.
    fn split_position<'m>(&self, mut message: &'m str) -> (Option<Span>, &'m str) {
        let mut span = None;
        while let Some((position, rest)) = message.split_once(": ")
            && let Some((chunk, Ok(line))) = position.rsplit_once(':').map(|(chunk, line)| (chunk, line.parse()))
            && let place = self.line(chunk, line)
            && (place.is_some() || chunk.starts_with(RUNTIME_CHUNK))
        {
            (span, message) = (place.or(span), rest);
        }
        (span, message)
    }

    /// For a fault in what a script returned or left behind, when there is no stack to read.
    pub fn on_running(&self, message: &str) -> Diagnostic {
        let span = self.running.as_ref().and_then(|function| self.definition_of(function));
        span.map(|span| narrow(span, message)).into_iter().fold(Diagnostic::error(message), Diagnostic::at)
    }

    pub fn for_error(&self, error: &LuaValue, frames: &[Frame]) -> Diagnostic {
        let raised = describe(error);
        let (position, message) = self.split_position(&raised);
        let stack: Vec<(&Frame, Span)> =
            frames.iter().filter_map(|frame| Some((frame, self.line(&frame.chunk, frame.line)?))).collect();
        let overran = budget::left().0 < 0;
        let innermost = stack.first().map(|(_, span)| span.clone());
        let Some(span) = position.filter(|_| !overran).or(innermost) else {
            return self.on_running(message);
        };

        let mut diagnostic = explain(if overran { "" } else { message }, span.text());
        if let Some(own) = line_of_tester(&stack).filter(|own| own.file.mod_id != span.file.mod_id) {
            return diagnostic.at(own.clone()).note(traceback(&stack));
        }
        if let Some(spelt) = self.only_spelling(message)
            && spelt.file.mod_id != span.file.mod_id
        {
            let diagnostic = diagnostic.at(spelt).label("this is the only script that spells it");
            return diagnostic.also(span, "it was looked up here").note(traceback(&stack));
        }
        diagnostic = diagnostic.at(span.clone());
        if let Some(caller) = self.furthest_dependent(&stack, &span.file.mod_id) {
            diagnostic = diagnostic.also(caller.clone(), format!("called from mod `{}`", caller.file.mod_id));
        }
        if stack.is_empty() { diagnostic } else { diagnostic.note(traceback(&stack)) }
    }

    /// The innermost line of the last-loaded mod on the stack that builds on this one.
    fn furthest_dependent<'s>(&self, stack: &'s [(&Frame, Span)], base: &str) -> Option<&'s Span> {
        let mut dependents =
            self.sources.mods.mods.iter().rev().filter(|owner| owner.id != base && owner.can_see(base));
        dependents.find_map(|owner| stack.iter().map(|(_, span)| span).find(|span| span.file.mod_id == owner.id))
    }

    /// Every file that rules may have run.
    fn scripts(&self) -> impl Iterator<Item = &Arc<TextFile>> {
        let files = self.sources.modules.values().map(|module| &module.file).chain(&self.guest);
        files.filter(|file| !within_compat(&file.path).starts_with("tests/"))
    }

    /// An id that names nothing often fails long after the script that gave it has returned.
    fn only_spelling(&self, message: &str) -> Option<Span> {
        let id = message.strip_prefix("there is no ")?.split('`').nth(1).filter(|id| id.contains(':'))?;
        let spellings = [format!("\"{id}\""), format!("'{id}'")];
        let mut places = self.scripts().flat_map(|file| {
            let starts = spellings.iter().flat_map(|spelling| file.text.match_indices(spelling));
            starts.map(|(at, spelling)| Span { file: file.clone(), range: at..at + spelling.len() })
        });
        places.next().filter(|_| places.next().is_none())
    }

    /// Points at the lines that may have written the value, and otherwise at the function that ran.
    pub fn for_breach(&self, what: &str, breach: &Breach) -> Diagnostic {
        let message = format!("{what} is not plain: {breach}");
        let written = breach.function.as_ref().and_then(|function| self.definition_of(function));
        let running = self.running.as_ref().and_then(|function| self.definition_of(function));
        let mut suspects = self.assignments(breach, running.as_ref());
        if let Some(written) = written
            && !matches!(&suspects[..], [only] if only.file.mod_id == written.file.mod_id)
        {
            return Diagnostic::error(message).at(written);
        }
        if !(1..=MOST_SUSPECTS).contains(&suspects.len()) {
            return self.on_running(&message);
        }
        let first = suspects.remove(0);
        let elsewhere = running.filter(|running| running.file.mod_id != first.file.mod_id);
        let others = suspects.into_iter().map(|span| (span, "and so does this"));
        let error = Diagnostic::error(message).at(first).label("this sets a field of that name");
        others
            .chain(elsewhere.map(|span| (span, "found after this ran")))
            .fold(error, |error, (span, label)| error.also(span, label))
    }

    /// The lines that set a field of the breach's name, in one mod. The state is read only after the game's own
    /// function has returned, so the likeliest is the last mod that builds on the one that ran.
    fn assignments(&self, breach: &Breach, running: Option<&Span>) -> Vec<Span> {
        let places = self.scripts().flat_map(|file| breach.keys().flat_map(move |key| settings_of(file, key)));
        let rank = |span: &Span| {
            let mods = &self.sources.mods.mods;
            let order = mods.iter().position(|owner| owner.id == span.file.mod_id);
            let sees_it = |order: usize| running.is_none_or(|running| mods[order].can_see(&running.file.mod_id));
            (order.is_none_or(sees_it), order.unwrap_or(mods.len()))
        };
        let mut places: Vec<Span> = places.collect();
        let best = places.iter().map(rank).max();
        places.retain(|span| Some(rank(span)) == best);
        places.dedup();
        places
    }
}

fn settings_of(file: &Arc<TextFile>, key: &str) -> Vec<Span> {
    let is_field = |before: &str| before.ends_with(['.', ' ', '{', '\n']) && !before.ends_with("local ");
    let pattern = format!("{key} = ");
    let places = file.text.match_indices(&pattern).filter(|(at, _)| is_field(&file.text[..*at]));
    places.map(|(at, _)| Span::whole_line(file, file.line_of(at))).collect()
}

/// In a test, the innermost line of the mod under test: what fails in a game's helper is that mod's to mend.
fn line_of_tester<'s>(stack: &'s [(&Frame, Span)]) -> Option<&'s Span> {
    let (_, test) = stack.last().filter(|(_, span)| within_compat(&span.file.path).starts_with("tests/"))?;
    stack.iter().map(|(_, span)| span).find(|span| span.file.mod_id == test.file.mod_id)
}

/// Moves from the start of a definition to the place in it that spells the last word that the message quotes.
pub fn narrow(start: Span, message: &str) -> Span {
    let complaint = message.split("did you mean").next().unwrap_or_default();
    let from = start.file.line_range(start.line()).start;
    let find = |word: &&str| {
        [format!("\"{word}\""), format!("'{word}'"), format!(" {word} ="), format!(" {word}:")].into_iter().find_map(
            |spelling| {
                let at = from + start.file.text[from..].find(&spelling)? + 1;
                Some(Span { file: start.file.clone(), range: at..at + word.len() })
            },
        )
    };
    let quoted: Vec<&str> = complaint.split(['`', '"']).skip(1).step_by(2).collect();
    quoted.iter().rev().find_map(find).unwrap_or(start)
}

fn describe(error: &LuaValue) -> String {
    let mut text = match error {
        LuaValue::String(text) => text.to_string_lossy(),
        LuaValue::Error(error) => root_cause(error),
        LuaValue::Nil => "a script raised an error with no message".into(),
        other => format!("a script raised a {} as an error; give `error` a message", other.type_name()),
    };
    text.truncate(text.floor_char_boundary(LONGEST_MESSAGE));
    text
}

pub fn root_cause(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => root_cause(cause),
        mlua::Error::RuntimeError(message) | mlua::Error::MemoryError(message) => message.clone(),
        other => other.to_string(),
    }
}

/// Rewords what Luau says tersely. An empty message is an overrun.
fn explain(message: &str, line: &str) -> Diagnostic {
    if message.is_empty() && budget::left().0 < 0 {
        let limit = format!("a command, an automatic step, a view or a file may take {} steps", Budget::CALL.0);
        return Diagnostic::error(budget::OVERRUN.to_string_lossy()).note(limit).help("look for an endless loop here");
    }
    if message.contains("attempt to modify a readonly table") {
        let target = assigned_in(line).map_or("this table".into(), |target| format!("`{target}`"));
        return Diagnostic::error(format!("cannot change {target}: content, modules and definitions are read-only"))
            .help("keep what changes in the state; patch content in RON, or take a copy with `rl.copy`");
    }
    if message == "not enough memory" {
        return Diagnostic::error(format!("scripts ran out of their {} MiB of memory", budget::MEMORY_LIMIT >> 20));
    }
    if message.contains("stack overflow") {
        return Diagnostic::error("stack overflow: functions keep calling each other")
            .help("look for recursion that never ends");
    }
    let absent = ABSENT.iter().find(|(names, _)| message.contains("nil") && names.iter().any(|name| uses(line, name)));
    absent.into_iter().fold(Diagnostic::error(message), |diagnostic, (_, advice)| diagnostic.help(*advice))
}

/// What stands before a line's last `=`, or `+=` and the like.
fn assigned_in(line: &str) -> Option<&str> {
    let assigns = |at: &usize| !line[..*at].ends_with(['=', '~', '<', '>']) && !line[at + 1..].starts_with('=');
    let at = line.rmatch_indices('=').map(|(at, _)| at).find(assigns)?;
    line[..at].trim_end_matches(['+', '-', '*', '/', '%', '^', '.']).trim_end().rsplit([' ', ';']).next()
}

fn uses(line: &str, global: &str) -> bool {
    let continues_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | ':');
    line.match_indices(global).any(|(at, _)| !line[..at].ends_with(continues_name))
}

fn traceback(stack: &[(&Frame, Span)]) -> String {
    let mut frames: Vec<&Frame> = stack.iter().map(|(frame, _)| *frame).collect();
    frames.dedup();
    let mut text = String::from("traceback, innermost first:");
    for frame in frames.iter().take(MOST_TRACEBACK_LINES) {
        let function = frame.function.as_ref().map(|name| format!(" in `{name}`")).unwrap_or_default();
        text += &format!("\n  {}:{}{function}", frame.chunk, frame.line);
    }
    if frames.len() > MOST_TRACEBACK_LINES { text + "\n  …" } else { text }
}
