//! Whose a submission is, by the name that the platform or its folder gives it.

use std::collections::HashMap;

use xtask::student::Person;

use super::people::People;
use crate::formats::names;
use crate::gradebook::Student;
use crate::intake::{Platform, Sender, Submission, is_collective};

/// What the names of a class's submissions have in common.
pub struct Naming<'a> {
    /// Whether the platform's names are those of groups.
    is_by_groups: bool,
    /// What most folders' names start with, as `ants-` in `ants-alovelace`.
    prefixes: Vec<&'a str>,
    /// Whether what follows that is a student's login, and not a group's name.
    is_by_logins: bool,
}

impl<'a> Naming<'a> {
    pub fn of(submissions: &[&'a Submission]) -> Self {
        // One name that is not in its `AUTHORS` may be a student who sent a friend's work.
        let (mut people, mut groups) = (0, 0);
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut folders = 0;
        for submission in submissions {
            let id = submission.id.0.as_str();
            match &submission.sender {
                Some(sender)
                    if submission
                        .authors
                        .iter()
                        .any(|person| sender.is(&person.name)) =>
                {
                    people += 1
                }
                Some(sender) if !sender.is_a_person() || !submission.authors.is_empty() => {
                    groups += 1
                }
                Some(_) => {}
                None => {
                    folders += 1;
                    for (at, _) in id.match_indices(['-', '_']) {
                        *counts.entry(&id[..=at]).or_default() += 1;
                    }
                }
            }
        }
        let shared = counts.into_iter().filter(|&(_, count)| 2 * count > folders);
        let mut prefixes: Vec<_> = shared.map(|(prefix, _)| prefix).collect();
        prefixes.sort_by_key(|prefix| prefix.len());
        let mut naming = Self {
            is_by_groups: groups > 1 && groups > 2 * people,
            prefixes,
            is_by_logins: false,
        };
        let is_a_signed_folder = |it: &&&Submission| it.sender.is_none() && !it.authors.is_empty();
        let (theirs, others): (Vec<&Submission>, Vec<_>) = (submissions.iter())
            .filter(is_a_signed_folder)
            .partition(|submission| naming.has_an_authors_login(submission));
        naming.is_by_logins = theirs.len() > 1 && theirs.len() >= others.len();
        naming
    }

    fn has_an_authors_login(&self, submission: &Submission) -> bool {
        let logins = self.logins(&submission.id.0);
        let is_it = |person: &Person| {
            is_named_after(&logins, &person.login) || is_named_after(&logins, &person.name)
        };
        submission.authors.iter().any(is_it)
    }

    /// The login that a folder is named after, if that is nothing like any of its authors.
    pub fn stranger(&self, submission: &Submission) -> Option<String> {
        let logins = self.logins(&submission.id.0);
        let login = logins.last().filter(|_| logins.len() > 1)?;
        let (words, squashed) = (names::words(login), names::squashed(login));
        let mut known = (submission.authors.iter())
            .flat_map(|person| [&person.name, &person.login])
            .flat_map(|text| names::words(text));
        let is_theirs = known.any(|word| word.len() > 2 && squashed.contains(&word));
        (self.is_by_logins && words.len() == 1 && !is_theirs && !is_collective(&squashed))
            .then(|| login.clone())
    }

    /// The logins that a folder's name may stand for, the longest first.
    pub fn logins(&self, folder: &str) -> Vec<String> {
        let ends = self
            .prefixes
            .iter()
            .filter_map(|prefix| folder.strip_prefix(prefix));
        [folder]
            .into_iter()
            .chain(ends)
            .map(str::to_lowercase)
            .collect()
    }

    /// The students whom the platform's name stands for. One who is new is added.
    pub fn owners(&self, sender: &Sender, people: &mut People) -> Vec<usize> {
        let numbered = sender
            .number
            .map_or(Vec::new(), |number| people.with_number(number));
        let agreeing = |agrees: &dyn Fn(usize) -> bool| {
            Vec::from_iter(numbered.iter().copied().find(|&place| agrees(place)))
        };
        let is_canvas = matches!(sender.platform, Platform::Canvas { .. });
        let is_a_person = sender.is_a_person() && !self.is_by_groups;
        // Moodle's number may be a group's and equal some participant's, so the name must agree.
        let attempts = [
            agreeing(&|place| {
                is_canvas
                    || sender.is_blind()
                    || names::same(&sender.name, &people.students[place].name)
            }),
            if sender.is_default_group() {
                Vec::new()
            } else {
                people.in_group(&sender.name)
            },
            agreeing(&|place| {
                sender.is(&people.students[place].name)
                    || (is_a_person && people.could_be(place, &sender.name))
            }),
        ];
        if let Some(found) = attempts.into_iter().find(|found| !found.is_empty()) {
            return found;
        }
        if sender.number.is_none()
            && !sender.is_blind()
            && let [only] = people.named(&sender.name)[..]
        {
            return vec![only];
        }
        let is_a_participant = sender.is_blind() && sender.number.is_some();
        if !is_a_person && !is_a_participant {
            return Vec::new();
        }
        vec![people.add(Student {
            name: sender.label(),
            number: sender.number,
            ..Student::default()
        })]
    }
}

/// Whether `name` is what a folder with these possible `logins` is named after.
pub fn is_named_after(logins: &[String], name: &str) -> bool {
    logins.iter().any(|login| names::same(login, name))
}
