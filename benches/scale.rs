//! Loads 200 generated mods with 20,000 records against 20 with 2,000, and against only parsing their files.

use std::alloc::{GlobalAlloc, Layout, System};
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use riftloom::internals::{Loader, Selection, TextFile, ron};

const RECORDS_IN_A_MOD: usize = 100;
const ROUNDS: usize = 7;
const SCHEMA: &str = r#"{
  "type": "object",
  "required": ["name", "might"],
  "properties": {
    "name": { "type": "string", "x-text": true },
    "might": { "type": "integer", "minimum": 0 },
    "weight": { "type": "integer", "default": 5 },
    "range": { "type": "object", "properties": { "min": { "type": "integer" }, "max": { "type": "integer" } } },
    "traits": { "type": "array", "items": { "type": "string" } },
    "forged_from": { "type": "string", "x-ref": "mod_0:item" }
  }
}"#;

/// Counts the bytes on the heap. Lua allocates through it too.
struct Counting;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn note_growth(bytes: usize) {
    let live = LIVE.fetch_add(bytes, Relaxed) + bytes;
    if live > PEAK.load(Relaxed) {
        PEAK.store(live, Relaxed);
    }
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note_growth(layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        LIVE.fetch_sub(layout.size(), Relaxed);
        note_growth(size);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// Each mod depends on an earlier one, extends and refers to that one's records, and patches a few of them.
fn generate(folder: &Path, mods: usize) -> (Selection, Vec<PathBuf>) {
    let write = |path: String, text: &str| {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    };
    write("mod_0/schemas/item.schema.json".into(), SCHEMA);
    let mut files = Vec::new();
    for index in 0..mods {
        let parent = format!("mod_{}", index / 2);
        let depends = if index == 0 { String::new() } else { format!("{parent:?}: \"^1\"") };
        let mut data = String::from("(\n  kind: \"mod_0:item\",\n  define: {\n");
        for record in 0..RECORDS_IN_A_MOD {
            let fields = match record % 4 {
                1 => format!("extends: \"{parent}:item_{}\"", record - 1),
                2 => format!("traits: [\"cold\", \"keen\"], forged_from: \"{parent}:item_0\""),
                _ => "weight: 7, range: (min: 1, max: 2)".into(),
            };
            data += &format!("    \"item_{record}\": (name: \"Item {record}\", might: {record}, {fields}),\n");
        }
        data += "  },\n  patch: {\n";
        data.extend((0..5).map(|record| format!("    \"{parent}:item_{record}\": {{ \"might\": Add(1) }},\n")));
        let manifest = format!("(id: \"mod_{index}\", version: \"1.0.0\", depends: {{ {depends} }})");
        files.push(write(format!("mod_{index}/mod.ron"), &manifest));
        files.push(write(format!("mod_{index}/data/items.ron"), &(data + "  },\n)\n")));
    }
    let pack = write("all.ron".into(), r#"(id: "all", mods: { "mod_0": "*" })"#);
    let extra = (0..mods).map(|index| folder.join(format!("mod_{index}"))).collect();
    (Selection { target: pack.display().to_string(), extra }, files)
}

struct Cost {
    time: Duration,
    bytes: usize,
}

/// The median time, and the most that the heap grew. Freeing the result is not timed.
fn measure<T>(work: impl Fn() -> T) -> Cost {
    let round = |_| {
        let (before, started) = (LIVE.load(Relaxed), Instant::now());
        PEAK.store(before, Relaxed);
        let _result = black_box(work());
        Cost { time: started.elapsed(), bytes: PEAK.load(Relaxed) - before }
    };
    let mut rounds: Vec<Cost> = (0..ROUNDS).map(round).collect();
    rounds.sort_by_key(|cost| cost.time);
    rounds.swap_remove(ROUNDS / 2)
}

/// What a cold load costs, up to rules that can be played, and what reading the RON into syntax trees does.
fn load_and_parse(mods: usize) -> (Cost, Cost) {
    let scratch = tempfile::tempdir().unwrap();
    let (selection, files) = generate(scratch.path(), mods);
    let load = measure(|| {
        let mut loader = Loader::new(selection.clone());
        let rules = loader.rules().unwrap_or_else(|errors| panic!("{}", errors[0]));
        assert_eq!(rules.sources().content.kind("mod_0:item").unwrap().records.len(), mods * RECORDS_IN_A_MOD);
        (rules, loader)
    });
    let parse = |path: &PathBuf| ron::parse(&TextFile::decode("mod", "file.ron", &fs::read(path).unwrap()).unwrap());
    (load, measure(|| files.iter().map(|path| parse(path).ok().unwrap()).collect::<Vec<_>>()))
}

fn main() {
    let ((small, small_parse), (large, large_parse)) = (load_and_parse(20), load_and_parse(200));
    println!("{:34}{:>10}{:>12}", "", "time", "peak heap");
    for (name, cost) in [
        ("load 20 mods, 2,000 records", &small),
        ("load 200 mods, 20,000 records", &large),
        ("only parse the 20", &small_parse),
        ("only parse the 200", &large_parse),
    ] {
        println!("{name:34}{:>7.1} ms{:>8.1} MiB", cost.time.as_secs_f64() * 1e3, cost.bytes as f64 / 1_048_576.0);
    }
    for (name, base) in [("load 200 / load 20", &small), ("load 200 / parse 200", &large_parse)] {
        let (time, bytes) = (large.time.div_duration_f64(base.time), large.bytes as f64 / base.bytes as f64);
        println!("{name:34}{time:>9.1}x{bytes:>11.1}x");
    }
}
