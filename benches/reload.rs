//! A cold load of a pack against a reload, mid-fight, after an edit to one file.

use std::fs;
use std::path::Path;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use riftloom::internals::{Choices, Loader, Selection, Session};

struct Case {
    pack: &'static str,
    /// The mod that is edited, and its scenario.
    fight: (&'static str, &'static str),
    /// Each changes a rule in a file: the text at the end gets another digit after it every time.
    edits: [(&'static str, &'static str, &'static str); 2],
}

const CASES: [Case; 2] = [
    Case {
        pack: "emblem",
        fight: ("emblem_rift", "temporal_guardian"),
        edits: [
            ("boss_ron", "data/temporal_guardian.ron", "hp: "),
            ("boss_lua", "scripts/bosses/temporal_guardian.lua", "  wave_turns = "),
        ],
    },
    Case {
        pack: "crossroads",
        fight: ("crossroads", "tithe_ooze"),
        edits: [
            ("boss_ron", "data/units.ron", "hp: "),
            ("boss_lua", "scripts/bosses/tithe_ooze.lua", "summon_most = "),
        ],
    },
];

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

fn reload(criterion: &mut Criterion) {
    CASES.iter().for_each(|case| measure(criterion, case));
}

fn measure(criterion: &mut Criterion, Case { pack, fight: (edited, scenario), edits }: &Case) {
    let scratch = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("mods").join(edited), scratch.path());
    let selection = Selection { target: pack.to_string(), extra: vec![scratch.path().into()] };

    criterion.bench_function(&format!("{pack}/cold_load"), |bencher| {
        bencher.iter_with_large_drop(|| {
            let mut loader = Loader::new(selection.clone());
            (loader.rules().unwrap(), loader)
        })
    });

    let mut loader = Loader::new(selection);
    let rules = loader.rules().unwrap();
    let choices = Choices { scenario: Some(format!("{edited}:{scenario}")), ..Choices::default() };
    let setup = rules.catalogue.setup(rules.sources(), &choices).unwrap();
    let (mut session, _) = Session::start(&rules, setup.first_state(), &loader.selection, false).unwrap();
    drop(rules);
    for (name, file, before_number) in edits {
        let path = scratch.path().join(file);
        let (original, mut edits) = (fs::read_to_string(&path).unwrap(), 0);
        let (head, tail) = original.split_once(before_number).unwrap();
        let mut edit = || {
            edits += 1;
            fs::write(&path, format!("{head}{before_number}{}{tail}", edits % 7 + 1)).unwrap();
        };
        criterion.bench_function(&format!("{pack}/reload_after_{name}"), |bencher| {
            bencher.iter_batched(&mut edit, |()| session.reload(&mut loader).unwrap(), BatchSize::PerIteration)
        });
    }
}

criterion_group!(benches, reload);
criterion_main!(benches);

/// As in the binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
