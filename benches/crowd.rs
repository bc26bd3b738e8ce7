//! One turn of Funcy with 30 monsters awake, and with 300: as the window resolves it, with its copy and hash.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use riftloom::internals::{Choices, Loader, Run, Selection};
use serde_json::json;

/// By then the monsters are on the move, and the nearest have reached the hero.
const TURNS_BEFORE: usize = 5;

fn crowd(criterion: &mut Criterion) {
    let rules = Loader::new(Selection::new("funcy")).rules().unwrap();
    let wait = json!({ "type": "wait" });
    for scenario in ["crowd_30", "crowd_300"] {
        let choices = Choices { scenario: Some(scenario.into()), seed: 1, ..Choices::default() };
        let setup = rules.catalogue.setup(rules.sources(), &choices).unwrap();
        let (mut run, _) = Run::start(&rules, &setup.first_state()).unwrap();
        let turn = |run: &mut Run| assert!(run.submit(&wait).is_ok_and(|progress| progress.stuck.is_none()));
        (0..TURNS_BEFORE).for_each(|_| turn(&mut run));
        let state = run.snapshot().state();
        criterion.bench_function(scenario, |bencher| {
            bencher.iter_batched_ref(|| Run::open(&rules, &state).unwrap(), turn, BatchSize::PerIteration)
        });
    }
}

criterion_group!(benches, crowd);
criterion_main!(benches);

/// As in the binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
