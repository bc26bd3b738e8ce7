//! Compiles scripts, and keeps the result by file hash. Mods are only ever read as text.

use std::collections::HashMap;
use std::sync::{Arc, Once};

use mlua::chunk::Compiler;
use mlua::{Lua, LuaOptions, StdLib};

use super::loops::with_ordered_loops;
use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

pub type Bytecode = Arc<[u8]>;

#[derive(Default)]
pub struct BytecodeCache {
    previous: HashMap<blake3::Hash, Bytecode>,
    current: HashMap<blake3::Hash, Bytecode>,
}

impl BytecodeCache {
    /// Starts a load. What that load does not ask for is forgotten at the next.
    pub(super) fn begin(&mut self) {
        self.previous = std::mem::take(&mut self.current);
    }

    pub(super) fn get(&mut self, file: &Arc<TextFile>) -> Result<Bytecode, Diagnostic> {
        let known = self.previous.get(&file.hash).or(self.current.get(&file.hash)).cloned();
        let bytecode = known.map_or_else(|| compile(file), Ok)?;
        self.current.insert(file.hash, bytecode.clone());
        Ok(bytecode)
    }
}

/// `mlua` turns on Luau's notes of who calls what, which slow every call and serve only an inliner that is not used.
/// The flags belong to the process, so this comes before any script is compiled or run.
pub(super) fn configure_luau() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // It sets its own flags with the first state. A Luau that no longer has one of these has nothing to turn off.
        drop(Lua::new_with(StdLib::NONE, LuaOptions::new()));
        for flag in ["LuauEmitCallFeedback", "LuauPromoteProto"] {
            Lua::set_fflag(flag, false).ok();
        }
    });
}

pub fn compiler() -> Compiler {
    configure_luau();
    // Luau would call its own of these in place of the sandbox's.
    let replaced = ["setmetatable", "tonumber", "unpack", "table.unpack"];
    // Level 2 would inline frames out of tracebacks.
    Compiler::new().set_optimization_level(1).set_debug_level(1).set_disabled_builtins(replaced)
}

pub fn compile(file: &Arc<TextFile>) -> Result<Bytecode, Diagnostic> {
    compiler().compile(with_ordered_loops(&file.text).as_bytes()).map(Bytecode::from).map_err(|wrapped_error| {
        // The text as written gives the message that its author can follow.
        syntax_error(file, &compiler().compile(&file.text).err().unwrap_or(wrapped_error))
    })
}

/// Whether the code could follow `return`.
pub fn is_expression(code: &str) -> bool {
    compiler().compile(format!("return {code}")).is_ok()
}

/// An expression is made to give its value. Any other code stays as it is.
pub fn as_chunk(code: &str) -> String {
    if is_expression(code) { format!("return {code}") } else { code.into() }
}

fn syntax_error(file: &Arc<TextFile>, error: &mlua::Error) -> Diagnostic {
    let text = match error {
        mlua::Error::SyntaxError { message, .. } => message.clone(),
        other => other.to_string(),
    };
    let (line, message) = text.trim_start_matches(':').split_once(": ").unwrap_or(("1", &text));
    let span = Span::whole_line(file, line.parse().unwrap_or(1));
    let help = likely_fix(span.text());
    let diagnostic = Diagnostic::error(format!("syntax error: {message}")).at(span);
    help.into_iter().fold(diagnostic, Diagnostic::help)
}

fn likely_fix(line: &str) -> Option<&'static str> {
    let has = |parts: &[&str]| parts.iter().any(|part| line.contains(part));
    if has(&["“", "”", "‘", "’"]) {
        Some("this line has curly quotes; write \" or '")
    } else if has(&["<<<<<<<", "=======", ">>>>>>>"]) {
        Some("this is the mark of a merge conflict")
    } else if has(&["!="]) {
        Some("Lua writes \"not equal\" as `~=`")
    } else if has(&["goto ", "::"]) {
        Some("there is no `goto`: use `break`, or return from a function")
    } else if has(&["<const>", "<close>"]) {
        Some("locals have no attributes such as `<const>`")
    } else if has(&["<<", ">>", " & ", " | "]) {
        Some("there are no bit operators: use `bit32`")
    } else {
        None
    }
}
