//! Finds the students and the submissions of one run in another.

use std::collections::HashMap;

use super::record::{Record, Sum};
use crate::formats::names;
use crate::gradebook::Entry;

/// What a sum and an earlier one must share, and what must then hold of them, to be one student's.
type Way = (fn(&Sum) -> Option<String>, fn(&Sum, &Sum) -> bool);

/// The surest is first.
const WAYS: [Way; 9] = [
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
    // The platform has shown or corrected their name.
    (
        |sum| sum.upload.clone().filter(|_| sum.is_owner),
        |a, b| a.submission != b.submission,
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
        places
    }

    /// Tells each of `entries` the other ids under which this run knows it.
    pub fn lend_ids(&self, entries: &mut [Entry]) {
        let (mut by_id, mut by_upload) = (HashMap::new(), HashMap::new());
        for sum in &self.students {
            by_id.extend(sum.submission.as_ref().map(|id| (id, sum)));
            by_upload.extend(sum.upload.as_ref().map(|upload| (upload, sum)));
        }
        for entry in entries {
            let id = &entry.submission.id.0;
            if let Some(sum) = by_id.get(id).or_else(|| by_upload.get(&entry.upload()?)) {
                let ids = sum.former_ids.iter().chain(&sum.submission);
                let others = ids.filter(|&other| other != id).cloned();
                entry.former_ids.extend(others);
            }
        }
    }
}
