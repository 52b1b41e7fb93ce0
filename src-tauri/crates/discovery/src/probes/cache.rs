//! What a probe keeps from one call to the next.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use remit_model::lock;
use remit_process::Failure;
use tokio::sync::OnceCell;

/// Reads each thing once, however many environments ask for it at the same time.
pub(super) struct ReadOnce<K, V>(Mutex<HashMap<K, Arc<OnceCell<V>>>>);

impl<K, V> Default for ReadOnce<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> ReadOnce<K, V> {
    pub(super) async fn get(&self, key: K, read: impl Future<Output = V>) -> V {
        self.cell(key).get_or_init(|| read).await.clone()
    }

    /// The same, but a failure is not remembered.
    pub(super) async fn try_get(
        &self,
        key: K,
        read: impl Future<Output = Result<V, Failure>>,
    ) -> Result<V, Failure> {
        self.cell(key).get_or_try_init(|| read).await.cloned()
    }

    fn cell(&self, key: K) -> Arc<OnceCell<V>> {
        Arc::clone(lock(&self.0).entry(key).or_default())
    }
}
