//! The deepest command that is allowed takes more stack than a caller may have.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use remit_model::{Error, Result};

use crate::Call;

const STACK_BYTES: usize = 128 * 1024 * 1024;

thread_local! {
    /// This thread has a large stack, and no command is being read on it.
    static HAS_ROOM: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn on_a_large_stack(
    read: impl FnOnce() -> Result<Vec<Call>> + Send,
) -> Result<Vec<Call>> {
    let failed = || Error::bad_input("The command could not be read.");
    if HAS_ROOM.replace(false) {
        let calls = catch_unwind(AssertUnwindSafe(read));
        HAS_ROOM.set(true);
        return calls.map_err(|_| failed())?;
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, read).map_err(|_| failed())?.join().map_err(|_| failed())?
    })
}

/// Runs `reading` on a thread of its own, while `other` runs on this one. The commands that it
/// reads share that thread's stack, where each would otherwise get a thread.
pub fn read_beside<A: Send, B>(
    reading: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            HAS_ROOM.set(true);
            reading()
        });
        let (thread, other) = (thread.expect("a thread can be started"), other());
        (thread.join().unwrap_or_else(|panic| resume_unwind(panic)), other)
    })
}
