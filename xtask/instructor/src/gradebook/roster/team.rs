//! Which students a submission comes from: who sent it, and whom its `AUTHORS` names.

use anyhow::{Context, Result};
use xtask::student::Person as Author;

use super::{Id, Key, Person, Roster, include, only};
use crate::formats::names;
use crate::gradebook::Worksheet;
use crate::intake::{Platform, Sender, Submission};

/// The people of one submission.
#[derive(Debug, Default)]
pub struct Team {
    /// Who handed the work in: one student, or the members of a group on the platform.
    pub senders: Vec<Id>,
    /// Whether there is a single sender, who is not named in `AUTHORS`.
    pub is_unsigned: bool,
    /// The other students in `AUTHORS`, each with the login written there if it is not known to be
    /// theirs.
    pub partners: Vec<(Id, Option<String>)>,
    /// The lines of `AUTHORS` that fit no student or several, each with the closest student.
    pub strangers: Vec<(String, Option<Id>)>,
}

/// The student that a line of `AUTHORS` was matched to.
#[derive(Debug, PartialEq, Eq)]
enum Match<'a> {
    Sure(&'a Id),
    /// The name fits only this student, but the login does not.
    Likely(&'a Id),
    Unknown,
}

impl Roster {
    /// Records who sent each submission of the `class`, and the logins that its `AUTHORS` gives.
    /// Without a class list, it also adds the students. A blind class's `AUTHORS` are not read.
    pub fn meet(&mut self, class: &[&Submission], worksheet: Option<&Worksheet>, is_blind: bool) {
        let ids = Vec::from_iter(
            class
                .iter()
                .map(|sent| self.submission_named(&sent.id.0).cloned()),
        );
        let class = || {
            class
                .iter()
                .zip(&ids)
                .filter_map(|(&sent, id)| Some((sent, id.as_ref()?)))
        };
        // Senders come first, so that no other student's `AUTHORS` can speak for them.
        for (submission, id) in class().filter(|(sent, _)| sent.sender.is_some()) {
            // A sender who was added before there was a class list may turn out to be a group.
            let is_provisional = |name: &String| {
                self.has_list
                    && self
                        .students
                        .get(&Id(name.clone()))
                        .is_some_and(|person| !person.enrolled)
            };
            if self.submissions[id]
                .sent_by
                .as_ref()
                .is_none_or(is_provisional)
            {
                let sender = self.sender_of(submission, worksheet);
                self.edit_submission(id, |work| work.sent_by = sender.map(|id| id.0));
            }
            let sender = self.submissions[id]
                .sent_by
                .as_ref()
                .and_then(|name| self.find_student_exactly(name));
            if let Some(sender) = sender.filter(|_| !is_blind)
                && let Some(line) = self.own_line(&sender, submission)
            {
                self.sign(&sender, line);
            }
        }
        for (submission, _) in class().filter(|_| !is_blind) {
            for line in &submission.authors {
                match self.author(line, &submission.authors) {
                    Match::Sure(id) => self.sign(&id.clone(), line),
                    Match::Unknown if !self.has_list => {
                        self.add_student(Person {
                            name: line.name.clone(),
                            signs: vec![line.login.clone()],
                            ..Person::default()
                        });
                    }
                    _ => {}
                }
            }
        }
        // A folder with no `AUTHORS` may be named like a student, in any spelling.
        for (submission, id) in class().filter(|(sent, _)| sent.authors.is_empty()) {
            let work = &self.submissions[id];
            if let Some(handle) = work.handle.as_ref().filter(|_| work.sent_by.is_none())
                && self.owner_of_folder(&submission.id.0, handle).is_none()
            {
                let named = self.with(Key::Spelling, &names::squashed(handle));
                let owner = only(self.with(Key::Sign, handle)).or(only(named));
                let owner = owner.filter(|id| self.counts(id)).map(|id| id.0.clone());
                self.edit_submission(id, |work| work.sent_by = owner);
            }
        }
    }

    /// The senders and partners of `submission`, whose roster id is `id`.
    pub fn team(
        &self,
        id: &Id,
        submission: &Submission,
        worksheet: Option<&Worksheet>,
        is_blind: bool,
    ) -> Result<Team> {
        let work = &self.submissions[id];
        let lines = if is_blind {
            &[][..]
        } else {
            &submission.authors
        };
        let senders = match (&work.sent_by, &submission.sender) {
            (Some(name), _) => vec![
                self.find_student(name)
                    .with_context(|| format!("in roster.toml, the `sent_by` of {}", work.name))?,
            ],
            (None, Some(sender)) if !sender.is_blind() || sender.number.is_some() => {
                let rows = worksheet
                    .map(|worksheet| worksheet.group(&sender.name))
                    .unwrap_or_default();
                rows.into_iter().map(|row| self.rows[row].clone()).collect()
            }
            (None, _) => Vec::from_iter(
                self.author_of_folder(work.handle.as_ref(), &work.name, lines)
                    .cloned(),
            ),
        };
        let mut team = Team {
            senders,
            ..Team::default()
        };
        let own = only(&team.senders).and_then(|sender| self.own_line(sender, submission));
        team.is_unsigned = team.senders.len() == 1 && own.is_none() && !lines.is_empty();
        for line in lines.iter().filter(|&line| Some(line) != own) {
            let (id, login) = match self.author(line, lines) {
                Match::Sure(id) => (id, None),
                Match::Likely(id) => (id, Some(line.login.clone())),
                Match::Unknown => {
                    let nearest = self.nearest(&line.name).filter(|&(distance, id)| {
                        2 * distance < line.name.len() && self.students.contains_key(id)
                    });
                    team.strangers.push((
                        format!("{} ({})", line.name, line.login),
                        nearest.map(|(_, id)| id.clone()),
                    ));
                    continue;
                }
            };
            if !team.senders.contains(id) && team.partners.iter().all(|(other, _)| other != id) {
                team.partners.push((id.clone(), login));
            }
        }
        Ok(team)
    }

    /// The student who sent `submission`, going by the platform's name and number. An unknown
    /// student is added. A group gives `None`.
    pub(super) fn sender_of(
        &mut self,
        submission: &Submission,
        worksheet: Option<&Worksheet>,
    ) -> Option<Id> {
        let sender = submission.sender.as_ref()?;
        let numbered = |agrees: &dyn Fn(&Id) -> bool| {
            self.numbered(sender.number).find(|id| agrees(id)).cloned()
        };
        let name = |id: &Id| &self.students[id].name;
        let is_group = worksheet.is_some_and(|worksheet| !worksheet.group(&sender.name).is_empty());
        // Moodle's number may be a group's and equal some participant's, so the name must agree.
        let is_personal = matches!(sender.platform, Platform::Canvas { .. }) || sender.is_blind();
        if let Some(id) = numbered(&|id| {
            is_personal || *name(id) == sender.name || names::same(name(id), &sender.name)
        }) {
            return Some(id);
        }
        let own = submission.authors.iter().find(|line| sender.is(&line.name));
        let is_a_person = sender.is_a_person() || own.is_some();
        let is_alike =
            |id: &Id| sender.is(name(id)) || (is_a_person && self.could_be(id, &sender.name));
        let id = match (numbered(&is_alike), sender.number) {
            _ if is_group => return None,
            (Some(id), _) => id,
            (None, None) if sender.is_blind() => return None,
            (None, None) => only(self.named(&sender.name))
                .cloned()
                .or_else(|| self.add_sender(sender, submission))?,
            (None, Some(_)) => self.add_sender(sender, submission)?,
        };
        // The download may be the first to show a name that was hidden.
        self.edit_student(&id, |person| {
            if person.name.is_empty() && !person.enrolled && !sender.is_blind() {
                person
                    .name
                    .clone_from(own.map_or(&sender.name, |line| &line.name));
            }
        });
        Some(id)
    }

    /// Adds a sender who is in no worksheet, unless their name may be a group's.
    fn add_sender(&mut self, sender: &Sender, submission: &Submission) -> Option<Id> {
        let (lines, number) = (&submission.authors, sender.number);
        if sender.is_blind() {
            return Some(self.add_student(Person {
                number,
                ..Person::default()
            }));
        }
        let own = lines.iter().find(|line| sender.is(&line.name));
        let is_alike = lines.len() < 2
            || lines
                .iter()
                .any(|line| names::alike(&line.name, &sender.name));
        if own.is_none() && !(sender.is_a_person() && is_alike) {
            return None;
        }
        // A partner's `AUTHORS`, or a class list, may have added this student already.
        if let Some(Match::Sure(id)) = own.map(|line| self.author(line, lines))
            && self.students[id].number.is_none()
        {
            let id = id.clone();
            self.edit_student(&id, |person| person.number = number);
            return Some(id);
        }
        let name = own.map_or(&sender.name, |line| &line.name).clone();
        Some(self.add_student(Person {
            name,
            number,
            ..Person::default()
        }))
    }

    /// The sender of work that did not come through a platform: the student whom the folder is
    /// named after, or else its only author.
    fn author_of_folder(
        &self,
        handle: Option<&String>,
        folder: &str,
        lines: &[Author],
    ) -> Option<&Id> {
        let handle = handle.map_or("", String::as_str);
        let words = names::words(handle);
        let has_the_login = |line: &&Author| {
            [folder, handle]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(&line.login))
        };
        let has_a_word = |line: &&Author| {
            names::alike(handle, &line.name) || words.contains(&names::squashed(&line.login))
        };
        self.owner_of_folder(folder, handle).or_else(|| {
            let line = (lines.iter().find(has_the_login))
                .or(only(lines.iter().filter(has_a_word)))
                .or(only(lines))?;
            match self.author(line, lines) {
                Match::Sure(id) => Some(id),
                _ => None,
            }
        })
    }

    /// The line of a submission's `AUTHORS` in which its sender names themselves.
    fn own_line<'s>(&self, sender: &Id, submission: &'s Submission) -> Option<&'s Author> {
        let (name, lines) = (&self.students[sender].name, &submission.authors);
        let matches = Vec::from_iter(lines.iter().map(|line| (line, self.author(line, lines))));
        let unknown = || {
            matches
                .iter()
                .filter(|(_, found)| *found == Match::Unknown)
                .map(|&(line, _)| line)
        };
        let known = |wanted| {
            matches
                .iter()
                .find(|(_, found)| *found == wanted)
                .map(|&(line, _)| line)
        };
        known(Match::Sure(sender))
            .or_else(|| known(Match::Likely(sender)))
            .or_else(|| {
                unknown()
                    .find(|line| names::same(name, &line.name) || names::nested(name, &line.name))
            })
            .or_else(|| unknown().find(|line| names::alike(name, &line.name)))
            // A sender who is in no list may have an enrolled namesake, whom their own line does
            // not name.
            .or_else(|| {
                lines
                    .iter()
                    .find(|line| !self.students[sender].enrolled && names::same(name, &line.name))
            })
    }

    /// Matches `line`, one of the `lines` of an `AUTHORS` file, to a student.
    fn author(&self, line: &Author, lines: &[Author]) -> Match<'_> {
        let mut named = self.named(&line.name);
        named.retain(|id| self.counts(id));
        let holders =
            |key| Vec::from_iter(self.with(key, &line.login).filter(|id| self.counts(id)));
        // A surname in common is not enough, if the whole name is someone else's.
        let fits =
            |id: &&Id| named.contains(id) || (named.is_empty() && self.could_be(id, &line.name));
        let mut by_login = [Key::Account, Key::Sign].into_iter();
        if let Some(id) = by_login.find_map(|key| only(holders(key).into_iter().filter(fits))) {
            return Match::Sure(id);
        }
        let Some(id) = only(named) else {
            return Match::Unknown;
        };
        // A school's logins may be unlike its email addresses. So an unknown login is suspect only
        // if another line has a known one.
        let is_an_account = |line: &Author| self.with(Key::Account, &line.login).next().is_some();
        let person = &self.students[id];
        match self.has_list {
            false if !person.signs.is_empty() => Match::Unknown,
            true if is_an_account(line)
                || (!person.login.is_empty() && lines.iter().any(is_an_account)) =>
            {
                Match::Likely(id)
            }
            _ => Match::Sure(id),
        }
    }

    /// Whether an `AUTHORS` line or a folder's name may match this student. Once there is a class
    /// list, only enrolled students match.
    fn counts(&self, id: &Id) -> bool {
        self.students[id].enrolled || !self.has_list
    }

    /// Records that `line` names the student `id`. Its login is not recorded if it is already some
    /// student's account.
    fn sign(&mut self, id: &Id, line: &Author) {
        let is_an_account = self.with(Key::Account, &line.login).next().is_some();
        self.edit_student(id, |person| {
            if !person.enrolled && (person.name.is_empty() || person.signs.is_empty()) {
                person.name.clone_from(&line.name);
            }
            include(
                &mut person.signs,
                if is_an_account { "" } else { &line.login },
            );
        });
    }
}
