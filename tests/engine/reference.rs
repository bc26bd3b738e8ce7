//! `docs/reference/` is what `riftloom reference` writes today.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::{Workshop, checkout};

fn names_in(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_committed_pages_are_current() {
    let workshop = Workshop::new();
    for pack in names_in(&checkout().join("data/packs")) {
        workshop.run(&format!("reference {} --out pages", pack.trim_end_matches(".ron"))).ok();
    }
    let (fresh, committed) = (workshop.path("pages"), checkout().join("docs/reference"));
    for page in names_in(&fresh).union(&names_in(&committed)).filter(|page| *page != "README.md") {
        let text = fs::read_to_string(fresh.join(page)).ok();
        if std::env::var_os("RIFTLOOM_BLESS").is_some() {
            let path = committed.join(page);
            text.as_ref().map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
        }
        let is_current = fs::read_to_string(committed.join(page)).ok() == text;
        assert!(is_current, "docs/reference/{page} is stale; run this test with RIFTLOOM_BLESS=1");
    }
}
