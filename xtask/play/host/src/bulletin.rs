//! The bulletin: everything that a page shows, as one JSON object that pages long-poll for changes.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

/// The id of a browser tab.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tab(pub String);

#[derive(Default)]
pub struct Bulletin {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    version: u64,
    /// The tab that made the last change, if any. That tab has the result already, in its response.
    author: Option<Tab>,
    /// Each field, already in JSON.
    fields: BTreeMap<&'static str, String>,
}

impl Bulletin {
    /// Sets some fields at once, and wakes the pages if that changes anything.
    pub fn post(
        &self,
        author: Option<&Tab>,
        fields: impl IntoIterator<Item = (&'static str, String)>,
    ) {
        let mut state = self.state();
        let mut is_new = false;
        for (name, json) in fields {
            is_new |= state.fields.get(name) != Some(&json);
            state.fields.insert(name, json);
        }
        if is_new {
            state.version += 1;
            state.author = author.cloned();
            self.changed.notify_all();
        }
    }

    pub fn now(&self) -> String {
        self.state().json()
    }

    /// Waits for a change after `version` that `tab` did not make, and returns the JSON. Gives up
    /// after `patience`, because there is no signal when a tab is closed.
    pub fn after(&self, version: u64, tab: &Tab, patience: Duration) -> String {
        let is_known =
            |state: &mut State| state.version <= version || state.author.as_ref() == Some(tab);
        let waited = (self.changed).wait_timeout_while(self.state(), patience, is_known);
        waited.expect("no panic holds this lock").0.json()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no panic holds this lock")
    }
}

impl State {
    fn json(&self) -> String {
        let mut json = format!("{{\"version\":{}", self.version);
        for (name, value) in &self.fields {
            json.extend([",\"", name, "\":", value]);
        }
        json + "}"
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn a_tab_is_woken_by_a_change_that_is_not_its_own() {
        let bulletin = Bulletin::default();
        let (ours, theirs) = (Tab("a".into()), Tab("b".into()));
        bulletin.post(Some(&ours), [("view", "1".into())]);
        thread::scope(|scope| {
            let waiting = scope.spawn(|| bulletin.after(0, &ours, Duration::from_secs(60)));
            bulletin.post(None, [("view", "1".into())]);
            bulletin.post(Some(&theirs), [("view", "2".into())]);
            assert_eq!(waiting.join().unwrap(), r#"{"version":2,"view":2}"#);
        });
    }
}
