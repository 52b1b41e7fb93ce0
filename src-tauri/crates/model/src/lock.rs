use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic elsewhere must not cost the user their draft, so a poisoned lock is still used.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
