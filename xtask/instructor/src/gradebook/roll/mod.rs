//! Who is in the class, and which submission gives each of them their mark. This is the one place
//! that decides it: by the platform's number, then by login, then by name. Two people whose numbers
//! or logins differ are never merged.

mod people;
mod senders;
#[cfg(test)]
mod tests;

use std::num::NonZero;

use xtask::student::Person;

use super::worksheet::Row;
use super::{Entry, Student};
use crate::formats::names;
use crate::intake::{Note, Sender, Submission};
use people::People;
use senders::{Naming, is_named_after};

/// The students, each of them once. `entries` gain a remark wherever it is not clear whose they
/// are. `without_files` have sent only text or a link.
pub fn enrol(
    rows: &[Row],
    entries: &mut [Entry],
    without_files: &[Sender],
    group_size: Option<NonZero<usize>>,
) -> Vec<Student> {
    let submissions: Vec<_> = entries.iter().map(|entry| &entry.submission).collect();
    let authors: Vec<_> = submissions
        .iter()
        .flat_map(|submission| &submission.authors)
        .collect();
    let mut roll = Roll {
        people: People::new(rows, &authors),
        naming: Naming::of(&submissions),
        teams: submissions
            .iter()
            .map(|submission| Team::of(submission))
            .collect(),
        group_size: group_size.map_or(usize::MAX, NonZero::get),
    };
    // Those who handed work in come first, so that no other `AUTHORS` can change their mark.
    // A student with two submissions takes the one that could be judged.
    let mut order: Vec<_> = (0..entries.len()).collect();
    order.sort_by_key(|&at| {
        (
            submissions[at].sender.is_none(),
            entries[at].fault.is_some(),
        )
    });
    order.iter().for_each(|&at| roll.add_senders(at));
    order.sort_by_key(|&at| entries[at].fault.is_some());
    order.iter().for_each(|&at| roll.add_first_author(at));
    order.iter().for_each(|&at| roll.add_partners(at));
    without_files
        .iter()
        .for_each(|sender| roll.add_without_files(sender));
    let students = roll.finish();

    let remarks: Vec<_> = roll.teams.into_iter().map(|team| team.remarks).collect();
    for (entry, remarks) in entries.iter_mut().zip(remarks) {
        entry.remarks.extend(remarks.into_iter().map(Note::look));
    }
    students
}

struct Roll<'a> {
    people: People<'a>,
    naming: Naming<'a>,
    /// One for each submission.
    teams: Vec<Team<'a>>,
    group_size: usize,
}

/// The people of one submission.
struct Team<'a> {
    submission: &'a Submission,
    /// Those found so far, even if their mark comes from another submission.
    members: Vec<usize>,
    /// Whether the platform has said who is in it.
    is_a_group: bool,
    /// The lines of `AUTHORS` that are still to be matched.
    lines: Vec<&'a Person>,
    remarks: Vec<String>,
}

impl<'a> Team<'a> {
    fn of(submission: &'a Submission) -> Self {
        Self {
            submission,
            members: Vec::new(),
            is_a_group: false,
            lines: submission.authors.iter().collect(),
            remarks: Vec::new(),
        }
    }
}

impl Roll<'_> {
    fn add_senders(&mut self, at: usize) {
        let submission = self.teams[at].submission;
        let owners = match &submission.sender {
            Some(sender) => self.naming.owners(sender, &mut self.people),
            None => Vec::from_iter(self.owner_of_folder(at)),
        };
        if submission
            .sender
            .as_ref()
            .is_some_and(Sender::is_default_group)
        {
            self.remark(at, "All the students who are in no group share this submission in Moodle. Only those in its AUTHORS get its mark.".into());
        }
        if owners.len() > self.group_size {
            let (count, most) = (owners.len(), self.group_size);
            self.remark(at, format!("Its group has {count} members, and `group_size` is {most}. They all get its mark."));
        }
        self.teams[at].is_a_group = owners.len() > 1;
        let is_unread = self.teams[at].lines.len() == submission.authors.len();
        for &place in &owners {
            let name = self.people.students[place].name.clone();
            let is_theirs = self.join(at, place, &name);
            self.people.students[place].is_sender |= is_theirs;
            if !is_unread {
                continue;
            }
            match self.own_line(at, place) {
                Some(line) => {
                    let person = self.teams[at].lines.remove(line);
                    self.people.learn(place, person);
                }
                None if owners.len() == 1 && !submission.authors.is_empty() => {
                    self.remark(
                        at,
                        format!("{name} handed it in, and is not in its AUTHORS."),
                    );
                }
                None => {}
            }
        }
    }

    /// The student whom a folder is named after.
    fn owner_of_folder(&mut self, at: usize) -> Option<usize> {
        let submission = self.teams[at].submission;
        let logins = self.naming.logins(&submission.id.0);
        let only = |places: Vec<usize>| (places.len() == 1).then(|| places[0]);
        if let Some(place) = logins
            .iter()
            .find_map(|login| only(self.people.with_login(login)))
        {
            return Some(place);
        }
        let lines = || submission.authors.iter();
        let line =
            (lines().position(|person| logins.contains(&person.login.to_lowercase())))
                .or(lines().position(|person| {
                    is_named_after(&logins, &person.name) || is_named_after(&logins, &person.login)
                }));
        if let Some(line) = line {
            let person = self.teams[at].lines.remove(line);
            let place = self.student_of(at, person);
            self.people.learn(place, person);
            return Some(place);
        }
        // The roster may spell a name more fully than a folder does. Without one, `jean-roy`
        // and `jean-paul-roy` are two people.
        let named = logins.iter().find_map(|login| {
            let mut places = self.people.named(login);
            places.retain(|&place| {
                let student = &self.people.students[place];
                student.row.is_some() || names::same(&student.name, login)
            });
            only(places)
        });
        if named.is_some() {
            return named;
        }
        if submission.authors.is_empty() {
            return Some(self.people.add(Student {
                name: submission.id.0.clone(),
                accounts: logins,
                ..Student::default()
            }));
        }
        // A worksheet would have the owner of a login, if there were one.
        let stranger = self.naming.stranger(submission);
        if let Some(login) = stranger.filter(|_| self.people.rows.is_empty()) {
            self.remark(at, format!("It is named after {login}, who is not in its AUTHORS, and gets no mark from it. If that is a student, give a `--worksheet` that has them."));
        }
        None
    }

    /// Which of the lines that are left is that of a student who handed the work in.
    fn own_line(&self, at: usize, place: usize) -> Option<usize> {
        let Team {
            lines, submission, ..
        } = &self.teams[at];
        let student = &self.people.students[place];
        let is_same = |person: &Person| {
            names::same(&student.name, &person.name)
                || submission
                    .sender
                    .as_ref()
                    .is_some_and(|sender| sender.is(&person.name))
        };
        let has_their_login =
            |person: &Person| student.accounts.contains(&person.login.to_lowercase());
        let has_anothers = |person: &Person| {
            let others = self.people.with_login(&person.login);
            others
                .into_iter()
                .any(|other| other != place && self.people.could_be(other, &person.name))
        };
        let is_nobody_elses = |person: &Person| {
            !has_anothers(person)
                && self
                    .people
                    .named(&person.name)
                    .iter()
                    .all(|&other| other == place)
        };
        let find = |is_it: &dyn Fn(&Person) -> bool| lines.iter().position(|person| is_it(person));
        find(&|person| {
            has_their_login(person)
                && (self.people.find(person).places.contains(&place) || is_nobody_elses(person))
        })
        .or_else(|| find(&|person| is_same(person) && !has_anothers(person)))
        .or_else(|| {
            find(&|person| names::alike(&student.name, &person.name) && is_nobody_elses(person))
        })
    }

    /// Gives a submission that is nobody's yet to one of its authors, so that two partners who both
    /// hand their work in get one each.
    fn add_first_author(&mut self, at: usize) {
        let Team {
            members,
            lines,
            submission,
            ..
        } = &self.teams[at];
        if !members.is_empty() {
            return;
        }
        let is_free = |line: &usize| match self.people.find(lines[*line]).places[..] {
            [only] => self.people.students[only].entry.is_none(),
            _ => true,
        };
        let free = (0..lines.len()).filter(is_free);
        let first = free.min_by_key(|&line| !names::alike(submission.name(), &lines[line].name));
        if let Some(line) = first {
            let person = self.teams[at].lines.remove(line);
            self.add_author(at, person);
        }
    }

    fn add_partners(&mut self, at: usize) {
        for person in std::mem::take(&mut self.teams[at].lines) {
            self.add_author(at, person);
        }
    }

    fn add_author(&mut self, at: usize, person: &Person) {
        let place = self.student_of(at, person);
        let Team {
            members,
            is_a_group,
            ..
        } = &self.teams[at];
        let name = &person.name;
        if members.contains(&place) {
            return;
        }
        if members.len() >= self.group_size {
            let rule = match self.group_size {
                1 => "the work is individual".into(),
                most => format!("a group has at most {most} members"),
            };
            return self.remark(
                at,
                format!("Its AUTHORS also names {name}, who gets no mark from it: {rule}."),
            );
        }
        if *is_a_group {
            self.remark(
                at,
                format!("Its AUTHORS names {name}, who is not in its group."),
            );
        }
        if self.join(at, place, name) {
            self.people.learn(place, person);
        }
    }

    /// The student that a line of `AUTHORS` stands for. One who is new is added.
    fn student_of(&mut self, at: usize, person: &Person) -> usize {
        let Person { name, login } = person;
        let found = self.people.find(person);
        if found.has_anothers_login {
            self.remark(
                at,
                format!("{login} is not the login of {name}, but someone else's."),
            );
        }
        if let [only] = found.places[..] {
            return only;
        }
        let place = self.people.add(Student {
            name: name.clone(),
            login: login.clone(),
            accounts: Vec::from_iter((!found.has_anothers_login).then(|| login.to_lowercase())),
            ..Student::default()
        });
        let is_listed = |other: &usize| self.people.students[*other].row.is_some();
        let namesakes = self
            .people
            .named(name)
            .into_iter()
            .filter(is_listed)
            .count();
        let remedy = "To give one of them this mark, use `mark_from` in adjustments.csv.";
        match namesakes {
            0 if found.places.is_empty() => {}
            0 => self.remark(at, format!("Several students are named {name}, and {login} is not known to be the login of one. {remedy}")),
            1 => self.remark(at, format!("In the worksheet, {name} has another login than {login}, and so does not get this mark. To give it to them, use `mark_from` in adjustments.csv.")),
            _ => self.remark(at, format!("The worksheet has several rows for {name}, and none has the login {login}. {remedy}")),
        }
        place
    }

    /// Puts a student in a submission's team, and says whether it gives them their mark.
    fn join(&mut self, at: usize, place: usize, name: &str) -> bool {
        self.teams[at].members.push(place);
        let student = &mut self.people.students[place];
        let is_theirs = *student.entry.get_or_insert(at) == at;
        if !is_theirs {
            student.also_in.push((at, name.to_string()));
        }
        is_theirs
    }

    fn add_without_files(&mut self, sender: &Sender) {
        for place in self.naming.owners(sender, &mut self.people) {
            let student = &mut self.people.students[place];
            if student.entry.is_none() && student.notes.is_empty() {
                let text = format!("{} sent only text or a link, and no file.", student.label());
                student.notes.push(Note::look(text));
            }
        }
    }

    fn remark(&mut self, at: usize, text: String) {
        self.teams[at].remarks.push(text);
    }

    fn finish(&mut self) -> Vec<Student> {
        let mut students = std::mem::take(&mut self.people.students);
        for student in students
            .iter_mut()
            .filter(|student| student.login.is_empty())
        {
            let account = student
                .row
                .and_then(|row| self.people.rows[row].accounts.first());
            student.login = account.cloned().unwrap_or_default();
        }
        // Every submission needs a row, even one that gives nobody their mark.
        for (at, team) in self.teams.iter().enumerate() {
            if team
                .members
                .iter()
                .all(|&place| students[place].entry != Some(at))
            {
                let name = match team.members[..] {
                    [] => team.submission.name(),
                    _ => &team.submission.id.0,
                };
                students.push(Student {
                    name: name.to_string(),
                    entry: Some(at),
                    is_sender: true,
                    ..Student::default()
                });
            }
        }
        students
    }
}
