//! A place that holds a mod: a folder, a zip, an exported pack or the binary.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry};

use super::document::Document;
use super::files::{File, FileCache, Files};
use super::manifest::{self, Manifest};
use super::{Mod, archive, folder, names, pack};
use crate::diagnostic::Diagnostic;

#[derive(Clone)]
pub(super) enum Source {
    Folder(PathBuf),
    Zip(PathBuf),
    /// One of the mods in an exported pack, already unpacked.
    Carried(PathBuf, Arc<Contents>),
    Embedded(&'static Dir<'static>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Manifest,
    /// Every file that the engine reads.
    Everything,
    Notices,
}

impl Wanted {
    pub(super) fn includes(self, path: &str) -> bool {
        match self {
            Wanted::Manifest => path == manifest::FILE,
            Wanted::Everything => names::is_read(path),
            Wanted::Notices => names::is_notice(path),
        }
    }
}

#[derive(Default)]
pub(super) struct Contents {
    /// Every file whose name must be portable, read or not.
    pub(super) paths: Vec<String>,
    pub(super) files: Vec<(String, Cow<'static, [u8]>)>,
    /// In the place of `files`, from a folder that was read through a cache.
    pub(super) decoded: Vec<(String, Result<File, Diagnostic>)>,
    pub(super) problems: Vec<Diagnostic>,
}

impl Source {
    /// A folder, a zip, or a `mod.ron`, which stands for its folder.
    pub(super) fn at(path: &Path) -> Source {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        match path.parent() {
            _ if path.is_dir() => Source::Folder(path),
            Some(folder) if path.ends_with(manifest::FILE) => Source::Folder(folder.to_owned()),
            _ => Source::Zip(path),
        }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Source::Folder(path) | Source::Zip(path) | Source::Carried(path, _) => Some(path),
            Source::Embedded(_) => None,
        }
    }

    fn location(&self) -> &Path {
        match self {
            Source::Folder(path) | Source::Zip(path) | Source::Carried(path, _) => path,
            Source::Embedded(folder) => folder.path(),
        }
    }

    /// The id that a name such as `frost@0.1.0.zip` suggests.
    fn likely_id(&self) -> String {
        let name = self.location().file_name().unwrap_or_default().to_string_lossy();
        name.split(['@', '.']).next().unwrap_or_default().to_owned()
    }

    /// The files of a folder that are open in an editor.
    fn unsaved(&self, wanted: Wanted, cache: &FileCache) -> Vec<(String, Cow<'static, [u8]>)> {
        let Source::Folder(folder) = self else { return Vec::new() };
        let inside = cache.unsaved.iter().filter_map(|(path, text)| {
            let path = path.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
            let is_read = wanted.includes(&path) && !path.split('/').any(names::is_leftover);
            is_read.then(|| (path, text.clone().into_bytes().into()))
        });
        inside.collect()
    }

    pub(super) fn read(&self, mod_id: &str, wanted: Wanted) -> Result<Contents, Diagnostic> {
        match self {
            Source::Folder(path) => folder::read(path, mod_id, wanted, None),
            Source::Zip(path) => archive::read(path, mod_id, wanted),
            Source::Carried(_, all) => Ok(Contents {
                paths: all.paths.clone(),
                files: all.files.iter().filter(|(path, _)| wanted.includes(path)).cloned().collect(),
                ..Contents::default()
            }),
            Source::Embedded(top) => Ok(read_embedded(top, wanted)),
        }
    }
}

fn read_embedded(top: &'static Dir<'static>, wanted: Wanted) -> Contents {
    let mut contents = Contents::default();
    let mut waiting = vec![(String::new(), top)];
    while let Some((prefix, folder)) = waiting.pop() {
        for entry in folder.entries() {
            let name = entry.path().file_name().unwrap_or_default().to_string_lossy();
            let path = format!("{prefix}{name}");
            match entry {
                _ if names::is_leftover(&name) => {}
                DirEntry::Dir(inner) if wanted == Wanted::Everything => waiting.push((format!("{path}/"), inner)),
                DirEntry::File(file) if wanted.includes(&path) => contents.files.push((path, file.contents().into())),
                _ => {}
            }
        }
    }
    contents
}

/// A mod of which only the manifest has been read.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) source: Source,
    /// A guess, if the manifest is broken.
    pub(super) id: String,
    pub(super) header: Result<Header, Vec<Diagnostic>>,
}

#[derive(Clone)]
pub(super) struct Header {
    pub(super) manifest: Manifest,
    pub(super) document: Document,
    file: File,
}

impl Candidate {
    pub(super) fn open(source: Source, cache: &mut FileCache) -> Candidate {
        let mut id = source.likely_id();
        let unsaved = source.unsaved(Wanted::Manifest, cache).pop().map(|(_, bytes)| Ok(bytes));
        let header = unsaved.unwrap_or_else(|| manifest_bytes(&source, &id)).and_then(|bytes| {
            // The manifest's own errors must name the mod, so its id is needed before it is parsed.
            if let Some(written) = manifest::skim_id(&String::from_utf8_lossy(&bytes)) {
                id = written.to_owned();
            }
            let header = Header::read(&id, &bytes, cache)?;
            if header.manifest.id == id {
                return Ok(header);
            }
            id = header.manifest.id;
            Header::read(&id, &bytes, cache)
        });
        Candidate { source, id, header }
    }

    pub(super) fn version(&self) -> Option<&semver::Version> {
        Some(&self.header.as_ref().ok()?.manifest.version)
    }

    /// Reads the rest. A faulty file is reported and skipped, so that it hides no error in the others.
    pub(super) fn load(&self, wanted: Wanted, cache: &mut FileCache, diagnostics: &mut Vec<Diagnostic>) -> Option<Mod> {
        let header = self.header.clone().map_err(|errors| diagnostics.extend(errors)).ok()?;
        let mut files = Files::from([(manifest::FILE.to_owned(), header.file)]);
        if wanted == Wanted::Everything {
            let contents = match &self.source {
                Source::Folder(path) => folder::read(path, &self.id, wanted, Some(cache)),
                other => other.read(&self.id, wanted),
            };
            let contents = contents.map_err(|error| diagnostics.push(error)).ok()?;
            diagnostics.extend(contents.problems);
            diagnostics.extend(names::check(&self.id, &contents.paths));
            let unsaved = self.source.unsaved(wanted, cache);
            let mut decode = |(path, bytes): &(String, Cow<[u8]>)| (path.clone(), cache.decode(&self.id, path, bytes));
            let mut all: Vec<_> = contents.decoded.into_iter().chain(contents.files.iter().map(&mut decode)).collect();
            all.retain(|(path, _)| unsaved.iter().all(|(other, _)| other != path));
            all.extend(unsaved.iter().map(decode));
            for (path, file) in all.into_iter().filter(|(path, _)| path != manifest::FILE) {
                match file {
                    Ok(file) => drop(files.insert(path, file)),
                    Err(error) => diagnostics.push(error),
                }
            }
        }
        Some(Mod::new(header.manifest, header.document, files, Some(self.source.clone())))
    }
}

impl Header {
    fn read(mod_id: &str, bytes: &[u8], cache: &mut FileCache) -> Result<Header, Vec<Diagnostic>> {
        let file = cache.decode(mod_id, manifest::FILE, bytes).map_err(|error| vec![error])?;
        let (manifest, document) = Manifest::read(file.text().expect("RON is text"))?;
        Ok(Header { manifest, document, file })
    }
}

fn manifest_bytes(source: &Source, likely_id: &str) -> Result<Cow<'static, [u8]>, Vec<Diagnostic>> {
    let mut contents = source.read(likely_id, Wanted::Manifest).map_err(|error| vec![error])?;
    match contents.files.pop() {
        Some((_, bytes)) => Ok(bytes),
        None if !contents.problems.is_empty() => Err(contents.problems),
        None => {
            let help = match contents.paths.iter().find(|path| path.to_lowercase().ends_with(manifest::FILE)) {
                _ if contents.paths.iter().any(|path| path == pack::FILE) => {
                    "this is a pack of mods: install it, from the launcher or with `riftloom install`".into()
                }
                Some(near) => format!("found `{near}`; it must be named `mod.ron`, at the top of the mod"),
                None => "a mod starts with a `mod.ron` such as `(id: \"my_mod\", version: \"0.1.0\")`".into(),
            };
            let message = format!("there is no `mod.ron` in `{}`", source.location().display());
            Err(vec![Diagnostic::error(message).in_file(likely_id, manifest::FILE).help(help)])
        }
    }
}
