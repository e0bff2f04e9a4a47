//! Finds the students and the submissions of one run in another.

use std::collections::HashMap;
use std::hash::Hash;

use super::record::{Record, Sum};
use crate::formats::names;
use crate::gradebook::Entry;
use crate::intake::SubmissionId;

/// What a sum and an earlier one must share, and what must then hold of them, to be one student's.
type Way = (fn(&Sum) -> Option<String>, fn(&Sum, &Sum) -> bool);

/// The surest is first.
const WAYS: [Way; 8] = [
    (
        |sum| Some(format!("{} {}", sum.number?, names::squashed(&sum.name))),
        may_be_one,
    ),
    (
        |sum| Some(sum.login.to_lowercase()).filter(|login| !login.is_empty()),
        may_be_one,
    ),
    (
        |sum| Some(format!("{} {}", sum.number?, sum.submission.as_ref()?)),
        may_be_one,
    ),
    (
        |sum| Some(format!("{} {:?}", sum.name, sum.submission)),
        may_be_one,
    ),
    // A worksheet or a new `AUTHORS` has corrected their login.
    (
        |sum| sum.submission.clone(),
        |a, b| names::same(&a.name, &b.name) || names::nested(&a.name, &b.name),
    ),
    (|sum| Some(names::squashed(&sum.name)), may_be_one),
    // Moodle keeps its numbers when it shows the names.
    (
        |sum| Some(sum.number?.to_string()),
        |_, earlier| earlier.is_nameless,
    ),
    // A folder has gained an `AUTHORS`, or a row in a worksheet.
    (
        |sum| sum.submission.clone().filter(|_| sum.is_owner),
        |a, b| a.is_nameless || b.is_nameless,
    ),
];

/// Each week's assignment numbers the class anew, and a worksheet may give a login that no
/// `AUTHORS` had. So only a difference in all that is known tells two people apart.
fn may_be_one(a: &Sum, b: &Sum) -> bool {
    let numbers = a.number.zip(b.number).map(|(a, b)| a == b);
    let has_logins = !a.login.is_empty() && !b.login.is_empty();
    let logins = has_logins.then(|| a.login.eq_ignore_ascii_case(&b.login));
    numbers.or(logins).is_none() || numbers == Some(true) || logins == Some(true)
}

impl Record {
    /// For each of `students`, their place in this run. No place is given twice.
    pub fn places_of(&self, students: &[Sum]) -> Vec<Option<usize>> {
        let mut places = vec![None; students.len()];
        let mut is_taken = vec![false; self.students.len()];
        for (key, fits) in WAYS {
            let mut free: HashMap<_, Vec<_>> = HashMap::new();
            for place in (0..is_taken.len()).filter(|&place| !is_taken[place]) {
                let same = free.entry(key(&self.students[place])).or_default();
                same.push(place);
            }
            free.remove(&None);
            let open = students.iter().zip(&mut places);
            for (sum, found) in open.filter(|(_, found)| found.is_none()) {
                let mut same = free.get(&key(sum)).into_iter().flatten().copied();
                *found = same.find(|&place| !is_taken[place] && fits(sum, &self.students[place]));
                if let Some(place) = *found {
                    is_taken[place] = true;
                }
            }
        }
        if self.is_blind {
            // Canvas keeps nothing but the work when it shows the names.
            let code = |sum: &Sum| sum.code.clone().filter(|_| sum.is_owner);
            let ours = unique(self.students.iter().map(code));
            for (code, at) in unique(students.iter().map(code)) {
                let place = ours.get(&code).copied();
                places[at] = places[at].or(place.filter(|&place| !is_taken[place]));
            }
        }
        places
    }

    /// Gives each of `entries` the id of the only submission that has its code in this blind run.
    pub fn lend_ids(&self, entries: &mut [Entry]) {
        let mut sent = Vec::from_iter(self.students.iter().map(|sum| (&sum.submission, &sum.code)));
        sent.sort();
        sent.dedup();
        let ours = unique(sent.iter().map(|&(_, code)| code.clone()));
        for (code, at) in unique(entries.iter().map(Entry::code_digest)) {
            let id = ours.get(&code).and_then(|&place| sent[place].0.clone());
            entries[at].blind_id = id.map(SubmissionId);
        }
    }
}

/// Each key that comes only once, with its place.
fn unique<K: Hash + Eq>(keys: impl Iterator<Item = Option<K>>) -> HashMap<K, usize> {
    let mut places = HashMap::new();
    for (place, key) in keys.enumerate() {
        let slot = places.entry(key).and_modify(|slot| *slot = None);
        slot.or_insert(Some(place));
    }
    let pairs = places.into_iter();
    pairs.filter_map(|(key, place)| key.zip(place)).collect()
}
