//! A tally in the terminal.

use super::output::{self, count};
use crate::diagnostic::printable;
use crate::game::{Measures, Tally, Verdict, decimals};

const MOST_ERRORS_SHOWN: usize = 5;

/// `arguments` are those of `sim` that gave the tally, but for its seeds.
pub fn print_errors(tally: &Tally, arguments: &str) {
    for (seed, error) in tally.errors.values().take(MOST_ERRORS_SHOWN) {
        eprintln!("{error}\n`riftloom sim {} --seed {seed} --runs 1` reproduces it\n", printable(arguments));
    }
}

fn outcomes(tally: &Tally) -> String {
    let [wins, losses, errors, stalls] = tally.counts();
    let (runs, wins, rate) = (count(tally.runs(), "run"), count(wins, "win"), tally.win_rate());
    let losses = format!("{losses} {}", if losses == 1 { "loss" } else { "losses" });
    format!("{runs}: {wins}, {losses}, {}, {}; win rate {rate}", count(errors, "error"), count(stalls, "stall"))
}

pub fn print_odds(tally: &Tally, against: Option<(&str, &Tally)>, measures: &Measures) {
    output::print(outcomes(tally));
    if let Some(seed) = tally.seeds(Verdict::Stall).first() {
        output::print(format!("the first stall is on seed {seed}"));
    }
    if let Some((name, other)) = against {
        output::print(format!("{name}: {}", outcomes(other)));
        let (gained, lost) = (tally.gains_over(other).len(), other.gains_over(tally).len());
        let verdict = if tally.differs_clearly_from(other) { "a clear change" } else { "no clear change" };
        output::print(format!("{} newly won, and {lost} no longer won: {verdict}", count(gained, "seed")));
    }
    let other = against.map(|(_, other)| other);
    let tallies: Vec<&Tally> = [tally].into_iter().chain(other).collect();
    for table in measures.tables(&tallies).iter().filter(|table| table.measure.live) {
        for (key, label) in &table.rows {
            let parts = [&table.measure.name].into_iter().chain(&label.heading).chain([&label.name]);
            let parts: Vec<&str> = parts.map(String::as_str).filter(|part| !part.is_empty()).collect();
            let mean = |tally: &Tally| match tally.measured_runs() {
                0 => "–".into(),
                _ => format!("{:.*}", decimals(tally.per_run(key)), tally.per_run(key)),
            };
            let before = other.map_or(String::new(), |other| format!("{} → ", mean(other)));
            output::print(format!("  {}: {before}{} a run", parts.join(" · "), mean(tally)));
        }
    }
}
