//! Whose extension a clone has. Only its folder's name says so: a student writes all the rest.

use std::collections::HashMap;

use crate::formats::time::{Time, in_words};
use crate::intake::Note;
use crate::rubric::Deadline;

/// The logins that a folder's name may stand for, from the longest.
#[derive(Debug)]
pub struct Owner {
    /// The whole name, and what follows a prefix that is known to be one.
    sure: Vec<String>,
    /// What follows any later `-`, unless it is surely another clone's.
    possible: Vec<String>,
    /// Whether the name has a known prefix. `roy` is then only the end of `ants-jean-roy`'s login.
    has_prefix: bool,
}

impl Owner {
    /// One for each of a class's folders. A prefix is what most of them share, or a track's name.
    pub fn of_each(folders: &[&str], tracks: &[&str]) -> Vec<Self> {
        let names = Vec::from_iter(folders.iter().map(|name| name.trim_end_matches(".git")));
        let mut prefixes: Vec<_> = tracks.iter().map(|track| format!("{track}-")).collect();
        prefixes.extend(shared_prefix(&names).map(String::from));
        let mut owners: Vec<_> = names.iter().map(|name| Self::of(name, &prefixes)).collect();
        for (owner, folder) in owners.iter_mut().zip(folders) {
            owner.sure.push(folder.to_string());
        }
        let taken = Vec::from_iter(owners.iter().flat_map(|owner| owner.sure.clone()));
        for owner in &mut owners {
            owner.possible.retain(|login| !taken.contains(login));
        }
        owners
    }

    fn of(name: &str, prefixes: &[String]) -> Self {
        let found = prefixes.iter().filter(|prefix| name.starts_with(*prefix));
        let end = found.map(String::len).max().unwrap_or(0);
        let (sure, possible): (Vec<_>, Vec<_>) = cuts(name).partition(|&cut| cut <= end);
        let after = |cuts: Vec<usize>| cuts.into_iter().map(|cut| name[cut..].into()).collect();
        Self {
            sure: after(sure),
            possible: after(possible),
            has_prefix: end > 0,
        }
    }

    /// The owner's deadline. A note says so when it rests on a guess, either way.
    pub fn due(&self, deadline: &Deadline, notes: &mut Vec<Note>) -> Time {
        let sure = deadline.of(&Vec::from_iter(self.sure.iter().map(String::as_str)));
        let mut guesses = (self.possible.iter()).map(|login| (login, deadline.of(&[login])));
        let guess = guesses.find(|&(_, until)| until > deadline.at);
        let Some((login, until)) = guess.filter(|_| sure == deadline.at) else {
            return sure;
        };
        let (due, verdict) = if self.has_prefix {
            (sure, "was not used")
        } else {
            (until, "was used")
        };
        notes.push(Note::look(format!(
            "The extension of {login}, to {}, {verdict}: that may be only the end of this student's login. To leave no doubt, write its student's whole folder name in [extensions].",
            in_words(until)
        )));
        due
    }
}

/// Where a login may start in `name`.
fn cuts(name: &str) -> impl Iterator<Item = usize> {
    std::iter::once(0).chain(name.match_indices('-').map(|(index, _)| index + 1))
}

/// The prefix of the most names, and the longest such, if more than half of them have it.
fn shared_prefix<'a>(names: &[&'a str]) -> Option<&'a str> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for name in names {
        for cut in cuts(name).skip(1) {
            *counts.entry(&name[..cut]).or_default() += 1;
        }
    }
    let (prefix, count) =
        (counts.into_iter()).max_by_key(|&(prefix, count)| (count, prefix.len()))?;
    (count > 1 && 2 * count > names.len()).then_some(prefix)
}

#[cfg(test)]
mod tests {
    use chrono::TimeDelta;
    use rstest::rstest;

    use super::*;

    /// The first folder is the one that is asked about.
    #[rstest]
    #[case("tp-roy tp-jean-roy", "roy", true, false)]
    #[case("tp-jean-roy tp-roy", "roy", false, false)]
    #[case("tp-jean-roy tp-roy", "jean.roy", true, false)]
    #[case("tp-jean-roy tp-jean-paul tp-roy", "roy", false, false)]
    #[case("tp-jean-roy tp-ada template", "roy", false, true)]
    #[case("tp-2-roy.git tp-2-ada.git", "Roy", true, false)]
    #[case("tp-roy.git tp-ada.git", "tp-roy.git", true, false)]
    #[case("tp-roy tp-ada", "tp-roy", true, false)]
    #[case("tp-roy tp-ada", "tp", false, false)]
    #[case("jean-roy roy ada", "roy", false, false)]
    #[case("ants-roy", "roy", true, false)]
    #[case("ants-jean-roy", "roy", false, true)]
    #[case("tp-roy", "roy", true, true)]
    #[case("td1-roy td2-ada", "roy", true, true)]
    fn an_extension_goes_to_its_own_student(
        #[case] folders: &str,
        #[case] login: &str,
        #[case] is_used: bool,
        #[case] is_doubtful: bool,
    ) {
        let at: Time = "2027-01-15T12:00:00Z".parse().unwrap();
        let deadline = Deadline {
            at,
            extensions: [(login.to_string(), at + TimeDelta::days(1))].into(),
            late: None,
        };
        let owners = Owner::of_each(&Vec::from_iter(folders.split(' ')), &["ants"]);
        let mut notes = Vec::new();
        let due = owners[0].due(&deadline, &mut notes);
        assert_eq!((due > at, !notes.is_empty()), (is_used, is_doubtful));
    }
}
