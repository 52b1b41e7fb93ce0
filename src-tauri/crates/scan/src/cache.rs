//! Working something out once for each key, from any thread.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use remit_model::lock;

pub(super) struct Cache<T: ?Sized>(Mutex<HashMap<String, Option<Arc<T>>>>);

impl<T: ?Sized> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: ?Sized> Cache<T> {
    pub(crate) fn get(&self, key: &str, make: impl FnOnce() -> Option<Arc<T>>) -> Option<Arc<T>> {
        if let Some(known) = lock(&self.0).get(key) {
            return known.clone();
        }
        let made = make();
        lock(&self.0).insert(key.to_owned(), made.clone());
        made
    }
}
