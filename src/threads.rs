//! Threads that run the same code as the main one.

use std::thread::{self, Builder};

/// As much as the main thread has, so that deep recursion fails the same way on every thread.
const STACK_BYTES: usize = 8 << 20;

pub fn builder() -> Builder {
    Builder::new().stack_size(STACK_BYTES)
}

/// Does both at once or, with no thread to be had, in turn. The second stays on this thread.
pub fn both<A: Send, B>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
    let mut waiting = Some(first);
    let (early, second) = thread::scope(|scope| {
        let helper = builder().spawn_scoped(scope, || waiting.take().map(|first| first()));
        let second = second();
        let joined = helper.ok().map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        (joined.flatten(), second)
    });
    (early.or_else(|| waiting.map(|first| first())).expect("it has run, or was waiting"), second)
}
