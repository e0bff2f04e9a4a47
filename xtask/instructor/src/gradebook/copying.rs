//! Flags submissions that have the same code, for the instructor's eyes only. Partners who both
//! hand in their work are one team, and are not compared with each other.

use std::collections::{BTreeSet, HashMap};

use super::{Entry, Flag, Gradebook, Topic, listed};
use crate::copies::{Answers, Author, Copies, EarlierWork, Match, Source};

impl Gradebook {
    /// Fills in [`Self::teams`], from `AUTHORS` files and the platform's groups.
    pub(super) fn find_teams(&mut self) {
        let is_alone = |at: usize| self.entries[at].submission.authors.is_empty();
        let students = self.students.iter();
        let named = students.flat_map(|student| {
            student
                .others
                .iter()
                .filter_map(|&at| Some((at, student.entry?)))
        });
        let named = BTreeSet::from_iter(named);
        // Naming a student does not make them a partner if their own `AUTHORS` says otherwise.
        let is_agreed = |&(at, theirs): &(usize, usize)| {
            named.contains(&(theirs, at))
                || is_alone(theirs)
                || self.entries[at].students.is_empty()
        };
        let mut links = Vec::from_iter(named.iter().copied().filter(is_agreed));
        let mut by_group: HashMap<&str, Vec<usize>> = HashMap::new();
        for student in &self.students {
            if let Some(row) = self.row_of(student).filter(|row| !row.group.is_empty()) {
                by_group
                    .entry(&row.group)
                    .or_default()
                    .extend(student.entry);
            }
        }
        // A blind class has no named students, but equal `AUTHORS` still show a team.
        let mut by_authors: HashMap<_, Vec<usize>> = HashMap::new();
        for (at, entry) in self.entries.iter().enumerate().filter(|_| self.is_blind) {
            let logins = entry
                .submission
                .authors
                .iter()
                .map(|line| line.login.to_lowercase());
            by_authors
                .entry(BTreeSet::from_iter(logins))
                .or_default()
                .push(at);
        }
        let most = self.rubric.group_size.map_or(usize::MAX, |size| size.get());
        by_authors.retain(|logins, all| all.len() <= logins.len().min(most));
        for all in by_group.values().chain(by_authors.values()) {
            links.extend(all.windows(2).map(|pair| (pair[0], pair[1])));
        }
        self.teams = components(self.entries.len(), links);
    }

    /// For each entry, the students of its team.
    pub fn authors(&self) -> Vec<Vec<Author>> {
        let mut of_teams = vec![Vec::new(); self.entries.len()];
        for (
            Entry {
                students, senders, ..
            },
            &team,
        ) in self.entries.iter().zip(&self.teams)
        {
            of_teams[team].extend(students.iter().chain(senders).map(|&index| Author {
                name: self.students[index].name.clone(),
                login: self.students[index].login.clone(),
            }));
        }
        self.teams
            .iter()
            .map(|&team| of_teams[team].clone())
            .collect()
    }

    /// Compares the submissions, and flags each copy. These flags hold no mark.
    pub(super) fn flag_copies(&mut self, answers: Answers) {
        let own_earlier = self.authors().into_iter().map(|authors| {
            let is_theirs = |work: &EarlierWork| {
                work.authors
                    .iter()
                    .any(|old| authors.iter().any(|now| now.is(old)))
            };
            Vec::from_iter((0..answers.earlier.len()).filter(|&at| is_theirs(&answers.earlier[at])))
        });
        let own_earlier = Vec::from_iter(own_earlier);
        let copies = answers.compare(&self.teams, &own_earlier);
        for (at, matches) in copies.flags.iter().enumerate() {
            let flags = Vec::from_iter(
                matches
                    .iter()
                    .map(|found| self.flag_for(at, found, &copies)),
            );
            self.entries[at].lasting_flags.extend(flags);
        }
        let flagged = copies.flags.iter().filter(|matches| !matches.is_empty());
        if let count @ 1.. = flagged.count() {
            self.notices.push(format!(
                "Submissions with the same code as the solutions, or as another one: {count}. No \
                 mark was changed. Their pages show the code side by side. If you gave solutions \
                 out, list them as `solutions_given` in the rubric."
            ));
        }
        self.copies = Some(copies);
    }

    /// The groups of entries (as indices) that copy flags link together, the largest first.
    pub fn copying_groups(&self) -> Vec<Vec<usize>> {
        let flags = self.copies.iter().flat_map(|copies| &copies.flags);
        let links = flags.enumerate().flat_map(|(at, matches)| {
            matches.iter().filter_map(move |found| match found.source {
                Source::Submission(other) => Some((at, other)),
                Source::Solutions | Source::Earlier(_) => None,
            })
        });
        let mut groups = vec![Vec::new(); self.entries.len()];
        for (at, first) in components(self.entries.len(), links)
            .into_iter()
            .enumerate()
        {
            groups[first].push(at);
        }
        groups.retain(|group| group.len() > 1);
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }

    fn flag_for(&self, at: usize, found: &Match, copies: &Copies) -> Flag {
        let (source, name) = match found.source {
            Source::Solutions => (None, "the solutions"),
            Source::Submission(other) => {
                (Some(&self.entries[other].id.0), self.entries[other].name())
            }
            Source::Earlier(work) => {
                let label = &copies.earlier[work].label;
                (
                    Some(label),
                    if self.is_blind {
                        "an earlier class's work"
                    } else {
                        label
                    },
                )
            }
        };
        let (entry, steps) = (
            &self.entries[at],
            found.steps.iter().map(|shared| shared.step),
        );
        let code = Vec::from_iter(steps.clone().map(|step| &entry.digests[step]));
        let steps = listed(steps.map(|step| &self.rubric.steps[step].id.name));
        Flag::look(
            Topic::Copy,
            &entry.id,
            (source, code),
            format!("It has the same code as {name} in {steps}."),
        )
    }
}

/// Connected components: for each index below `count`, the lowest index that `links` join it to.
fn components(count: usize, links: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_links_is_one_team() {
        assert_eq!(components(6, [(4, 3), (1, 4), (5, 2)]), [0, 1, 2, 1, 1, 2]);
    }
}
