//! Which submissions come from one team, as when two partners both hand their work in.

use std::collections::{BTreeSet, HashMap};

use super::worksheet::Row;
use super::{Entry, Gradebook, Student};
use crate::intake::is_default_group;

/// The logins in a submission's `AUTHORS`.
pub fn logins(entry: &Entry) -> BTreeSet<String> {
    let authors = entry.submission.authors.iter();
    authors.map(|person| person.login.to_lowercase()).collect()
}

/// For each of `count` submissions, the first of those that `links` join it to.
pub fn joined(count: usize, links: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut neighbours = vec![Vec::new(); count];
    for (a, b) in links {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut firsts = Vec::from_iter(0..count);
    for first in 0..count {
        let mut waiting = std::mem::take(&mut neighbours[first]);
        while let Some(next) = waiting.pop() {
            firsts[next] = first;
            waiting.append(&mut neighbours[next]);
        }
    }
    firsts
}

impl Gradebook {
    /// Fills in `teams`. Under blind marking, `hidden` has each submission's [`logins`].
    pub(super) fn find_teams(&mut self, rows: &[Row], hidden: &[BTreeSet<String>]) {
        let most = self.rubric.group_size.map_or(usize::MAX, |size| size.get());
        let named: BTreeSet<(usize, usize)> = (self.students.iter())
            .flat_map(|student| {
                student
                    .also_in
                    .iter()
                    .filter_map(|(at, _)| Some((*at, student.entry?)))
            })
            .collect();
        // Naming a student does not make them a partner if their own `AUTHORS` says otherwise.
        let is_agreed = |&(at, theirs): &(usize, usize)| {
            named.contains(&(theirs, at))
                || self.entries[theirs].submission.authors.is_empty()
                || self.is_a_spare(at)
        };
        let mut links = Vec::from_iter(named.iter().copied().filter(is_agreed));

        let mut by_group: HashMap<&str, Vec<usize>> = HashMap::new();
        for student in &self.students {
            let group = student.row.map_or("", |row| &rows[row].group);
            if !group.is_empty() && !is_default_group(group) {
                by_group.entry(group).or_default().extend(student.entry);
            }
        }
        let mut by_authors: HashMap<_, Vec<usize>> = HashMap::new();
        for (at, logins) in hidden.iter().enumerate() {
            by_authors.entry(logins).or_default().push(at);
        }
        by_authors.retain(|logins, all| all.len() <= logins.len().min(most));
        for all in by_group.values().chain(by_authors.values()) {
            links.extend(all.windows(2).map(|pair| (pair[0], pair[1])));
        }
        self.teams = joined(self.entries.len(), links);
    }

    /// Whether a submission gives no known student their mark, as a second upload does.
    fn is_a_spare(&self, at: usize) -> bool {
        let is_known = |student: &Student| {
            student.row.is_some() || student.number.is_some() || !student.accounts.is_empty()
        };
        !self.students_of(&self.entries[at]).any(is_known)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_links_is_one_team() {
        assert_eq!(joined(6, [(4, 3), (1, 4), (5, 2)]), [0, 1, 2, 1, 1, 2]);
    }
}
