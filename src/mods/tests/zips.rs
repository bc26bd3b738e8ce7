use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;

const MANIFEST: &str = r#"(id: "frost", version: "1.0.0")"#;

/// Every entry but a `mod.ron` holds `()`; a name that ends with `@` is a link.
fn zip(names: &[&str]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for name in names {
        if let Some(link) = name.strip_suffix('@') {
            writer.add_symlink(link, "../outside", options).unwrap();
        } else {
            writer.start_file(name, options).unwrap();
            writer.write_all(if name.ends_with("mod.ron") { MANIFEST } else { "()" }.as_bytes()).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

fn load(bytes: &[u8]) -> (ModSet, Vec<Diagnostic>) {
    let home = Home::new();
    home.write("frost.zip", bytes);
    home.load("./frost.zip", &[])
}

#[track_caller]
fn assert_refused(bytes: &[u8], reason: &str) {
    let (set, diagnostics) = load(bytes);
    assert_reported(&diagnostics, &[&["frost.zip", reason]]);
    assert_eq!(ids(&set), ["riftloom"]);
}

fn positions(bytes: &[u8], pattern: &[u8]) -> Vec<usize> {
    (0..bytes.len()).filter(|&start| bytes[start..].starts_with(pattern)).collect()
}

#[test]
fn any_usual_zip_is_the_same_mod_as_its_folder() {
    let home = Home::new();
    home.write("frost/mod.ron", MANIFEST);
    home.write("frost/data/é a.ron", "()");
    let expected = home.load("./frost", &[]).0.lock();
    for names in [
        &["mod.ron", "data/é a.ron"][..],
        &["./mod.ron", "./data/é a.ron", "data/._é a.ron", ".DS_Store"],
        &["frost-main/mod.ron", "frost-main/data/é a.ron", "__MACOSX/frost-main/._mod.ron", "README.txt"],
        &["frost\\mod.ron", "frost\\data\\é a.ron"],
    ] {
        let (set, diagnostics) = load(&zip(names));
        assert_reported(&diagnostics, &[]);
        assert_eq!(set.lock(), expected, "{names:?}");
    }
}

#[test]
fn unsafe_or_ambiguous_entries_refuse_the_zip() {
    for (names, reason) in [
        (&["mod.ron", "../evil.lua"][..], "outside the mod"),
        (&["mod.ron", "data\\..\\..\\evil.lua"], "outside the mod"),
        (&["mod.ron", "/evil.lua"], "outside the mod"),
        (&["mod.ron", "C:/evil.lua"], "outside the mod"),
        (&["mod.ron", "data/a.ron@"], "is a link"),
        (&["mod.ron", "data/a.ron", "data/A.ron"], "differ only in case"),
        (&["mod.ron", "data/a.ron", "./data/a.ron"], "repeated"),
        (&["a/mod.ron", "b/mod.ron"], "several mods"),
        (&["a/b/mod.ron"], "found `a/b/mod.ron`"),
    ] {
        assert_refused(&zip(names), reason);
    }
    let mut repeated = zip(&["mod.ron", "data/a.ron", "data/b.ron"]);
    for start in positions(&repeated, b"data/b") {
        repeated[start + 5] = b'a';
    }
    assert_refused(&repeated, "repeated");
}

#[test]
fn damaged_zips_are_refused() {
    let mut bytes = zip(&["mod.ron", "data/a.ron"]);
    assert_refused(&bytes[..bytes.len() / 2], "not a sound zip");
    let contents = positions(&bytes, b"()PK")[0];
    bytes[contents] = b'[';
    assert_refused(&bytes, "cannot unpack `data/a.ron`");
}

#[test]
fn the_limits_hold_whatever_a_zip_declares() {
    let names: Vec<String> = (0..20_000).map(|index| index.to_string()).chain(["mod.ron".into()]).collect();
    assert_refused(&zip(&names.iter().map(String::as_str).collect::<Vec<_>>()), "20,000");
    for (declared, reason) in [(513_u32 << 20, "512 MiB"), (1, "cannot unpack `data/a.ron`")] {
        let mut bytes = zip(&["mod.ron", "data/a.ron"]);
        for (header, size_offset) in [(b"PK\x01\x02", 24), (b"PK\x03\x04", 22)] {
            let start = positions(&bytes, header)[1] + size_offset;
            bytes[start..start + 4].copy_from_slice(&declared.to_le_bytes());
        }
        assert_refused(&bytes, reason);
    }
}
