//! The folders embedded by `src/paths.rs`: without this, Cargo would miss files added to them.

fn main() {
    for folder in ["data", "mods", "schemas"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
