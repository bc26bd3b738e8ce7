//! Runs scripts without counting their steps, which takes a sixth of a simulation's time.
//!
//! Invariant: the clock never decides a result. A call that fails here, or takes long enough that it might have overrun
//! its budget, gives no answer, and the caller plays it again with every step counted. `tests/engine/simulations.rs`
//! notices a breach.

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use mlua::{FromLuaMulti, IntoLuaMulti};

use super::budget::{Budget, Counter};
use super::vm::{Execution, Vm};

/// More than any processor manages.
const STEPS_PER_NANOSECOND: u128 = 4;
/// An endless loop goes uncounted for this long at most.
const PATIENCE: Duration = Duration::from_millis(100);
const BETWEEN_READINGS: Duration = Duration::from_millis(1);
const LONGEST_STRIDE: u64 = 16;
const MOST_WASTED: u32 = 6;

pub struct Haste<'a> {
    vm: &'a Vm,
    counter: &'a Counter<'a>,
    /// When the thread's CPU time was last read, which is too dear to do after every call.
    last_reading: Cell<(Instant, ThreadTime)>,
    stride: Cell<u64>,
}

impl Haste<'_> {
    /// `None` if haste is not worth trying: scripts are interpreted, or it has often been wasted.
    pub fn over<T>(vm: &Vm, work: impl FnOnce(&Haste) -> T) -> Option<T> {
        if vm.execution != Execution::Native || vm.wasted_haste.get() >= MOST_WASTED {
            return None;
        }
        let counter = &vm.counter().ok()?;
        let result = thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            let watch = move || {
                while done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    counter.count_steps(true);
                }
            };
            thread::Builder::new().spawn_scoped(scope, watch).ok()?;
            counter.count_allocations(false);
            Some(work(&Haste {
                vm,
                counter,
                last_reading: Cell::new((Instant::now(), ThreadTime::now())),
                stride: Cell::new(1),
            }))
        });
        counter.count_steps(true);
        counter.count_allocations(true);
        result
    }

    pub fn count_as_useful(&self) {
        self.vm.wasted_haste.update(|wasted| wasted.saturating_sub(1));
    }

    pub fn count_as_wasted(&self) {
        self.vm.wasted_haste.update(|wasted| wasted + 2);
    }

    pub fn memory_used(&self) -> usize {
        self.vm.memory_used()
    }

    /// How many commands are worth putting in one call: more while calls stay far from a doubt.
    pub fn stride(&self) -> u64 {
        self.stride.get()
    }

    pub fn call<R: FromLuaMulti>(&self, entry: &str, arguments: impl IntoLuaMulti) -> Option<R> {
        self.time(|| self.vm.call(entry, arguments).ok())
    }

    /// `None` if the scripts that `work` runs took long enough to have overrun one budget.
    pub fn time<R>(&self, work: impl FnOnce() -> Option<R>) -> Option<R> {
        self.vm.warm_up().ok()?;
        self.counter.count_steps(false);
        self.since_reading();
        let result = work()?;
        let most_steps = self.vm.steps_used() as u128 + self.since_reading().as_nanos() * STEPS_PER_NANOSECOND;
        let is_brief = most_steps < Budget::CALL.0 as u128 / 4;
        self.stride.update(|stride| if is_brief { LONGEST_STRIDE.min(stride + 1) } else { stride.div_ceil(2) });
        (most_steps <= Budget::CALL.0 as u128).then_some(result)
    }

    /// No less than the CPU time since it was last read. It is read again if that was a while ago.
    fn since_reading(&self) -> Duration {
        let (read_at, reading) = self.last_reading.get();
        let elapsed = read_at.elapsed();
        if elapsed <= BETWEEN_READINGS {
            return elapsed;
        }
        let now = (Instant::now(), ThreadTime::now());
        self.last_reading.set(now);
        now.1.duration_since(reading)
    }
}
