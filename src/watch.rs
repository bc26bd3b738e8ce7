//! Notices saves to mods' files.
//!
//! Folders are watched, never files, so a save by rename is seen like any other. A burst of changes is reported
//! once, after it ends.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::event::{EventKind, ModifyKind, RemoveKind};
use notify::{Config, Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::diagnostic::Diagnostic;
use crate::mods::names::{has_known_extension, is_beside_layout, is_leftover};

/// How long files must be left alone before a change counts as saved.
const QUIET: Duration = Duration::from_millis(60);

pub struct Watcher {
    backend: RecommendedWatcher,
    folders: BTreeMap<PathBuf, RecursiveMode>,
    changes: Arc<Mutex<Changes>>,
}

impl Watcher {
    /// Each path is a folder, watched at any depth, or a single file. It need not exist yet.
    pub fn new(paths: &[PathBuf]) -> Result<Watcher, Diagnostic> {
        let changes = Arc::new(Mutex::new(Changes::default()));
        let shared = changes.clone();
        let handler = move |event: notify::Result<Event>| {
            if let Ok(event) = event {
                lock(&shared).record(&event, Instant::now());
            }
        };
        let backend =
            RecommendedWatcher::new(handler, Config::default().with_follow_symlinks(false)).map_err(failure)?;
        let mut watcher = Watcher { backend, folders: BTreeMap::new(), changes };
        watcher.follow(paths).map_err(failure)?;
        Ok(watcher)
    }

    /// Changes what is watched. A folder that cannot be watched now is tried again by the next call.
    pub fn watch(&mut self, paths: &[PathBuf]) {
        let _ = self.follow(paths);
    }

    /// True once for each save. Never blocks.
    pub fn settled(&mut self) -> bool {
        let mut changes = lock(&self.changes);
        if !changes.take_settled(Instant::now()) {
            return false;
        }
        if std::mem::take(&mut changes.root_changed) {
            // A watch stays with a folder that was moved away or deleted, so one put in its place needs a new watch.
            let roots = changes.roots.clone();
            drop(changes);
            for folder in std::mem::take(&mut self.folders).keys() {
                let _ = self.backend.unwatch(folder);
            }
            self.watch(&roots);
        }
        true
    }

    fn follow(&mut self, paths: &[PathBuf]) -> notify::Result<()> {
        let roots: Vec<PathBuf> = paths.iter().map(|path| real_path(path)).collect();
        let wanted = folders_to_watch(&roots);
        lock(&self.changes).roots = roots;
        for (folder, _) in self.folders.extract_if(.., |folder, mode| wanted.get(folder) != Some(mode)) {
            // This fails only if the folder is gone, and its watch with it.
            let _ = self.backend.unwatch(&folder);
        }
        let mut outcome = Ok(());
        for (folder, mode) in wanted {
            if self.folders.contains_key(&folder) {
                continue;
            }
            match self.backend.watch(&folder, mode) {
                Ok(()) => drop(self.folders.insert(folder, mode)),
                Err(error) if mode == RecursiveMode::Recursive => outcome = Err(error),
                // A parent may be closed to us while the mod inside it is not.
                Err(_) => {}
            }
        }
        outcome
    }
}

#[derive(Default)]
struct Changes {
    roots: Vec<PathBuf>,
    latest: Option<Instant>,
    root_changed: bool,
}

impl Changes {
    fn record(&mut self, event: &Event, now: Instant) {
        if event.kind.is_access() {
            return;
        }
        let names_a_root = event.need_rescan() || event.paths.iter().any(|path| self.roots.contains(path));
        if names_a_root || event.paths.iter().any(|path| self.matters(path, event.kind)) {
            self.latest = Some(now);
            self.root_changed |= names_a_root;
        }
    }

    fn matters(&self, path: &Path, kind: EventKind) -> bool {
        let is_read_under = |root: &PathBuf| {
            path.strip_prefix(root).is_ok_and(|inside| {
                !inside.iter().any(|name| is_leftover(&name.to_string_lossy())) && !is_beside_layout(root, inside)
            })
        };
        if !self.roots.iter().any(is_read_under) {
            return false;
        }
        has_known_extension(&path.to_string_lossy())
            || match kind {
                EventKind::Create(_) => path.is_dir(),
                EventKind::Remove(removed) => removed != RemoveKind::File,
                // What was renamed away may have been a folder.
                EventKind::Modify(ModifyKind::Name(_)) => !path.is_file(),
                _ => false,
            }
    }

    fn take_settled(&mut self, now: Instant) -> bool {
        self.latest.take_if(|latest| now.duration_since(*latest) >= QUIET).is_some()
    }
}

/// Each root that is a folder, and each root's parent, which sees the root being replaced.
fn folders_to_watch(roots: &[PathBuf]) -> BTreeMap<PathBuf, RecursiveMode> {
    let deep: Vec<&Path> = roots.iter().map(PathBuf::as_path).filter(|root| root.is_dir()).collect();
    let parents = roots.iter().filter_map(|root| root.parent()).map(|parent| (parent, RecursiveMode::NonRecursive));
    parents
        .chain(deep.iter().map(|root| (*root, RecursiveMode::Recursive)))
        .filter(|(folder, _)| !deep.iter().any(|root| folder != root && folder.starts_with(root)))
        .map(|(folder, mode)| (folder.to_owned(), mode))
        .collect()
}

/// The path as events will name it.
fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through_parent = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(through_parent).unwrap_or(path)
}

fn lock(changes: &Mutex<Changes>) -> MutexGuard<'_, Changes> {
    changes.lock().unwrap_or_else(PoisonError::into_inner)
}

fn failure(error: notify::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot watch for changes to files: {error}"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use notify::event::{AccessKind, CreateKind, RenameMode};

    use super::*;

    const WRITE: EventKind = EventKind::Modify(ModifyKind::Any);

    fn changes() -> Changes {
        Changes { roots: vec!["/.home/frost".into(), "/.home/winter.zip".into()], ..Changes::default() }
    }

    #[test]
    fn a_burst_settles_once_after_its_last_event() {
        let (mut changes, start) = (changes(), Instant::now());
        let event = Event::new(WRITE).add_path("/.home/frost/data/a.ron".into());
        changes.record(&event, start);
        changes.record(&event, start + QUIET / 2);
        let polls = [QUIET, QUIET * 2, QUIET * 3].map(|later| changes.take_settled(start + later));
        assert_eq!(polls, [false, true, false]);
    }

    #[test]
    fn reads_leftovers_and_neighbours_are_ignored() {
        for (kind, path, matters) in [
            (EventKind::Access(AccessKind::Any), "frost/data/a.ron", false),
            (WRITE, "frost/data/.a.ron.swp", false),
            (WRITE, "frost/data/.#a.ron", false),
            (WRITE, "frost/.git/index.json", false),
            (WRITE, "frost/README.md", false),
            (EventKind::Create(CreateKind::File), "frost/data/a.ron~", false),
            (EventKind::Remove(RemoveKind::File), "frost/data/4913", false),
            (WRITE, "other.ron", false),
            (WRITE, "winter.zip", true),
            (EventKind::Remove(RemoveKind::File), "frost/sprites/a.png", true),
            (EventKind::Modify(ModifyKind::Name(RenameMode::From)), "frost/data/bosses", true),
        ] {
            let mut changes = changes();
            changes.record(&Event::new(kind).add_path(Path::new("/.home").join(path)), Instant::now());
            assert_eq!(changes.latest.is_some(), matters, "{path}");
        }
    }

    #[test]
    fn a_recording_kept_beside_the_manifest_is_no_edit() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("mod.ron"), "()").unwrap();
        let changes = Changes { roots: vec![root.path().into()], ..Changes::default() };
        let paths = ["run.ron", "out/report.json", "mod.ron", "lib/a.lua"];
        assert_eq!(paths.map(|path| changes.matters(&root.path().join(path), WRITE)), [false, false, true, true]);
    }

    #[test]
    fn real_saves_are_seen() {
        let home = tempfile::tempdir().unwrap();
        let path = |name: &str| home.path().join(name);
        fs::create_dir(path("frost")).unwrap();
        let mut watcher = Watcher::new(&[path("frost"), path("winter.ron")]).unwrap();
        let mut expect_a_save = |what: &str| {
            let seen = (0..3000).any(|_| {
                std::thread::sleep(Duration::from_millis(10));
                watcher.settled()
            });
            assert!(seen, "{what} was not noticed");
        };
        fs::create_dir_all(path("frost/data/new")).unwrap();
        expect_a_save("a new folder");
        crate::paths::write_atomic(path("frost/data/new/a.ron"), "()").unwrap();
        expect_a_save("a save by rename in the new folder");
        crate::paths::write_atomic(path("winter.ron"), "()").unwrap();
        expect_a_save("a pack file");
        fs::rename(path("frost"), path("old")).unwrap();
        fs::create_dir(path("frost")).unwrap();
        expect_a_save("a replaced mod");
        fs::write(path("frost/mod.ron"), "()").unwrap();
        expect_a_save("a save in the replaced mod");
    }
}
