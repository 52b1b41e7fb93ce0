use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in one command must not fail every later one: the user may have edits to save.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
