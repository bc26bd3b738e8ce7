//! The RON files that the engine writes for itself: saves, profiles, settings and recordings.
//!
//! Invariant: a file is replaced in one step, so a crash leaves the old one or the new. `tests/engine/saves.rs` kills
//! the process to see that.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::diagnostic::Diagnostic;
use crate::paths;
use crate::script::plain;

/// Goes up when older versions could no longer read these files.
pub const FORMAT: u32 = 1;
/// Room for a state 64 deep, since `ron` counts more than once for each level.
const RECURSION_LIMIT: usize = 400;

pub trait Stored: Serialize + DeserializeOwned {
    /// What messages call it.
    const WHAT: &str;

    /// Damage that still parses.
    fn damage(&self) -> Option<&'static str> {
        None
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(RECURSION_LIMIT)
}

pub fn to_text(value: &impl Stored) -> String {
    let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
    options().to_string_pretty(value, layout).expect("plain values always have a RON form") + "\n"
}

fn format_of(text: &str) -> ron::error::SpannedResult<u32> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    options().from_str::<Header>(text.trim_start_matches('\u{feff}')).map(|header| header.format)
}

pub fn from_text<T: Stored>(text: &str) -> Result<T, String> {
    let parsed = options().from_str::<T>(text.trim_start_matches('\u{feff}'));
    // The format stands first, so that a newer file is named as such whatever follows it.
    match (format_of(text), parsed) {
        (Ok(format), _) if format != FORMAT => {
            Err(format!("it has format {format}, but this version of Riftloom reads format {FORMAT}; update Riftloom"))
        }
        (_, Ok(value)) => value.damage().map_or(Ok(value), |damage| Err(format!("it is damaged: {damage}"))),
        (_, Err(error)) => {
            Err(format!("it is cut off, damaged or not a {} (line {}: {})", T::WHAT, error.span.start.line, error.code))
        }
    }
}

pub fn is_from_another_version(path: &Path) -> bool {
    fs::read_to_string(path).is_ok_and(|text| format_of(&text).is_ok_and(|format| format != FORMAT))
}

pub fn read<T: Stored>(path: &Path) -> Result<T, Diagnostic> {
    let text = fs::read(path).map_err(|error| error.to_string());
    let text = text.and_then(|bytes| String::from_utf8(bytes).map_err(|_| "it is damaged: it is not UTF-8".into()));
    text.and_then(|text| from_text(&text))
        .map_err(|problem| Diagnostic::error(format!("cannot open the {} {}: {problem}", T::WHAT, path.display())))
}

fn unwritten<T: Stored>(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| Diagnostic::error(format!("cannot write the {} {}: {error}", T::WHAT, path.display()))
}

pub fn write<T: Stored>(path: &Path, value: &T) -> Result<(), Diagnostic> {
    paths::write_atomic(path, to_text(value)).map_err(unwritten::<T>(path))
}

/// Where the file that `path` last replaced is kept.
pub fn previous(path: &Path) -> PathBuf {
    path.with_added_extension("previous")
}

/// Writes over a file without losing it: a whole one becomes the previous one, and anything else is set aside.
pub fn replace<T: Stored>(path: &Path, value: &T) -> Result<(), Diagnostic> {
    if let Some(old) = fs::read(path).ok().filter(|old| !old.is_empty()) {
        let is_whole = str::from_utf8(&old).is_ok_and(|text| from_text::<T>(text).is_ok());
        let set_aside = || path.with_added_extension(format!("unreadable-{}", &plain::hash_bytes(&old)[..8]));
        let kept = if is_whole { previous(path) } else { set_aside() };
        paths::write_atomic(&kept, &old).map_err(unwritten::<T>(&kept))?;
    }
    write(path, value)
}

/// This process's right to write a file, for as long as it is held. The system frees it if the process dies.
#[derive(Clone)]
pub struct Claim(#[expect(dead_code, reason = "holding the file holds its lock")] Rc<File>);

thread_local! {
    static CLAIMS: RefCell<HashMap<PathBuf, Weak<File>>> = RefCell::default();
}

impl Claim {
    pub fn take<T: Stored>(path: &Path) -> Result<Claim, Diagnostic> {
        let lock = path.with_added_extension("lock");
        if let Some(held) = CLAIMS.with_borrow(|claims| claims.get(&lock)?.upgrade()) {
            return Ok(Claim(held));
        }
        let opened = lock.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&lock));
        let file = Rc::new(opened.map_err(unwritten::<T>(path))?);
        // Where the file system has no locks, playing unguarded is better than not playing.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let message = format!("the {} {} is in use by another Riftloom process", T::WHAT, path.display());
            return Err(Diagnostic::error(message).help("close the other one first"));
        }
        CLAIMS.with_borrow_mut(|claims| claims.insert(lock, Rc::downgrade(&file)));
        Ok(Claim(file))
    }

    /// For one write: it fails if another process holds the file, and leaves no lock behind if none ever did.
    pub fn take_if_contested<T: Stored>(path: &Path) -> Result<Option<Claim>, Diagnostic> {
        path.with_added_extension("lock").exists().then(|| Claim::take::<T>(path)).transpose()
    }
}
