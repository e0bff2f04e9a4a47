//! A map with a lock for each key, so that threads which want the same result compute it only once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Each value starts as `V::default()` and has its own lock.
#[derive(Debug)]
pub struct Keyed<K, V>(Mutex<HashMap<K, Arc<Mutex<V>>>>);

impl<K, V> Default for Keyed<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V: Default> Keyed<K, V> {
    /// Runs `work` on the value for `key`. Other threads that want the same key wait for it.
    pub fn with<R>(&self, key: &K, work: impl FnOnce(&mut V) -> R) -> R {
        let value = Arc::clone(lock(&self.0).entry(key.clone()).or_default());
        work(&mut lock(&value))
    }
}

/// Locks `mutex`, even after another thread has panicked: that panic is what gets reported.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
