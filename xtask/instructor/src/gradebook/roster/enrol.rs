//! Adds the students of a worksheet or of a class list to the roster.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{Id, Key, Person, Roster, include, only};
use crate::formats::{Sheet, from_text, names};

/// The columns of a class list. The second title of each is that of GitHub Classroom's roster.
const LOGIN: &[&str] = &["login", "identifier", "username", "identifiant"];
const HANDLE: &[&str] = &[
    "handle",
    "github_username",
    "gitlab_username",
    "github",
    "gitlab",
    "git",
];
const NAME: &[&str] = &[
    "name",
    "full name",
    "nom complet",
    "last name",
    "nom de famille",
    "nom",
];
/// Moodle's list of participants has the two halves of a name in two columns.
const FIRST_NAME: &[&str] = &["first name", "prénom"];
const EMAIL: &[&str] = &["email", "email address", "courriel", "adresse de courriel"];
const GROUPS: &[&str] = &["group", "groups", "groupe", "groupes"];

/// One student, as a worksheet or a class list gives them.
#[derive(Debug, Clone, Default)]
pub struct Enrolment {
    /// Empty under blind marking.
    pub name: String,
    /// The platform's number for the student.
    pub number: Option<u64>,
    /// Everything that may be the student's login, in lower case, the likeliest first.
    pub accounts: Vec<String>,
    /// The username on a git service.
    pub handle: String,
    /// The lab groups that a class list gives.
    pub groups: Vec<String>,
}

impl Enrolment {
    /// The possible logins in `cells`, in lower case. An email address also counts without its
    /// domain.
    pub fn accounts<'r>(cells: impl IntoIterator<Item = &'r str>) -> Vec<String> {
        let both = |account: &'r str| [account.split('@').next().unwrap_or(account), account];
        let all = cells.into_iter().flat_map(both);
        all.filter(|account| !account.is_empty())
            .map(str::to_lowercase)
            .collect()
    }

    /// The students of the class list in the CSV file `path`.
    pub fn read_list(path: &Path) -> Result<Vec<Self>> {
        let sheet = Sheet::read(path, &[LOGIN, NAME].concat())?;
        let mut handles = HashSet::new();
        let student = |row: &Vec<String>| {
            let cell = |titles| from_text(sheet.cell(row, titles));
            // Classroom's identifier is whatever the teacher chose, which may be a name.
            let (name, login) = match cell(LOGIN) {
                name if name.contains(' ') => (name, ""),
                login => (cell(NAME), login),
            };
            let handle = cell(HANDLE).trim_start_matches('@').to_lowercase();
            let accounts = Self::accounts([login, cell(EMAIL)]);
            let place = path.display();
            ensure!(
                !name.is_empty() || !accounts.is_empty(),
                "{place} has a row with no login and no name: {}",
                row.join(", ")
            );
            ensure!(
                handle.is_empty() || handles.insert(handle.clone()),
                "{place} has the handle `{handle}` twice. Keep one."
            );
            Ok(Self {
                name: match cell(FIRST_NAME) {
                    first if first.is_empty() || name.starts_with(&format!("{first} ")) => {
                        name.to_string()
                    }
                    first => format!("{first} {name}").trim().to_string(),
                },
                groups: Vec::from_iter(
                    cell(GROUPS)
                        .split(',')
                        .map(str::trim)
                        .filter(|group| !group.is_empty())
                        .map(String::from),
                ),
                number: None,
                accounts,
                handle,
            })
        };
        sheet.rows.iter().map(student).collect()
    }
}

impl Roster {
    /// Enrols the students of a worksheet, and records which student each row is for.
    pub fn enrol_worksheet(&mut self, rows: &[&Enrolment]) {
        self.rows = self.enrol(rows);
    }

    /// Matches `list` against the roster, trying the surest rule first. Adds the new students,
    /// updates the others, and returns their ids in the order of `list`.
    pub fn enrol(&mut self, list: &[&Enrolment]) -> Vec<Id> {
        let mut found: Vec<Option<Id>> = vec![None; list.len()];
        let mut taken = HashSet::new();
        for candidates in [
            Self::by_number_and_account,
            Self::by_account,
            Self::by_number,
            Self::by_name,
        ] {
            let open = list.iter().zip(&found);
            let proposals = Vec::from_iter(open.map(|(new, found)| {
                let candidates = found.is_none().then(|| candidates(self, new))?;
                only(candidates.into_iter().filter(|&id| !taken.contains(id)))
            }));
            // If two rows fit one student, neither is matched by this rule.
            let mut seen = HashSet::new();
            let contested =
                HashSet::<_>::from_iter(proposals.iter().flatten().filter(|&id| !seen.insert(id)));
            for (found, id) in found.iter_mut().zip(&proposals) {
                if let Some(id) = id.filter(|id| !contested.contains(id)) {
                    taken.insert(id.clone());
                    *found = Some(id.clone());
                }
            }
        }
        list.iter()
            .zip(found)
            .map(|(new, id)| self.record(new, id))
            .collect()
    }

    fn by_number_and_account(&self, new: &Enrolment) -> Vec<&Id> {
        let shares_one = |id: &&Id| {
            self.students[id]
                .accounts()
                .any(|account| new.accounts.contains(account))
        };
        self.numbered(new.number).filter(shares_one).collect()
    }

    /// Moodle numbers the class anew for each assignment, so an account is surer than a number.
    fn by_account(&self, new: &Enrolment) -> Vec<&Id> {
        let is_address = |account: &&String| account.contains('@');
        let has_another_address = |id: &Id| {
            let mut known = self.students[id].accounts().filter(is_address).peekable();
            new.accounts.iter().any(|account| is_address(&account))
                && known.peek().is_some()
                && !known.any(|address| new.accounts.contains(address))
        };
        let holders = |key| {
            new.accounts
                .iter()
                .flat_map(move |account| self.with(key, account))
        };
        let signers = holders(Key::Sign)
            .filter(|id| self.has_no_other_number(id, new) && self.could_be(id, &new.name));
        holders(Key::Account)
            .filter(|id| !has_another_address(id))
            .chain(signers)
            .collect()
    }

    /// A number can pass to a newcomer. So if the accounts differ, one word of the name is not enough.
    fn by_number(&self, new: &Enrolment) -> Vec<&Id> {
        let is_a_newcomer = |known: &Person| {
            let has_other_accounts =
                known.enrolled && !known.login.is_empty() && !new.accounts.is_empty();
            has_other_accounts && !names::same(&known.name, &new.name)
        };
        self.numbered(new.number)
            .filter(|id| self.could_be(id, &new.name) && !is_a_newcomer(&self.students[*id]))
            .collect()
    }

    fn by_name(&self, new: &Enrolment) -> Vec<&Id> {
        // A list that has no numbers tells namesakes apart by their logins.
        let has_no_other_login = |id: &Id| {
            let known = &self.students[id];
            known.login.is_empty()
                || new.accounts.is_empty()
                || known.number.is_some() != new.number.is_some()
        };
        let named = self.named(&new.name).into_iter();
        named
            .filter(|id| self.has_no_other_number(id, new) && has_no_other_login(id))
            .collect()
    }

    fn has_no_other_number(&self, id: &Id, new: &Enrolment) -> bool {
        self.students[id]
            .number
            .zip(new.number)
            .is_none_or(|(known, new)| known == new)
    }

    pub(super) fn numbered(&self, number: Option<u64>) -> impl Iterator<Item = &Id> {
        self.with(
            Key::Number,
            &number.map(|number| number.to_string()).unwrap_or_default(),
        )
    }

    /// Whether the student `id` could go by `name`. A name that is hidden rules nothing out.
    pub(super) fn could_be(&self, id: &Id, name: &str) -> bool {
        let known = &self.students[id].name;
        known.is_empty() || name.is_empty() || known == name || names::alike(known, name)
    }

    /// Updates the student `id` from `new`, or adds a student if `id` is `None`.
    fn record(&mut self, new: &Enrolment, id: Option<Id>) -> Id {
        let (name, login) = (&new.name, new.accounts.first().cloned().unwrap_or_default());
        let id = id.unwrap_or_else(|| {
            self.add_student(Person {
                name: name.clone(),
                login: login.clone(),
                number: new.number,
                ..Person::default()
            })
        });
        // A number and a handle belong to one student at a time.
        let holders = self
            .numbered(new.number)
            .chain(self.with(Key::Account, &new.handle));
        for other in Vec::from_iter(holders.filter(|&other| *other != id).cloned()) {
            self.edit_student(&other, |person| {
                person.number = person.number.filter(|&number| Some(number) != new.number);
                person.also.retain(|account| *account != new.handle);
            });
        }
        self.edit_student(&id, |person| {
            // The platform's spelling is the one that the registry uses, so a list never replaces
            // it.
            let is_first = new.number.is_some() || !person.enrolled;
            if !name.is_empty() && (is_first || person.name.is_empty()) {
                let earlier = std::mem::replace(&mut person.name, name.clone());
                include(&mut person.formerly, &earlier);
                person.formerly.retain(|other| other != name);
            }
            let earlier = person.login.clone();
            if !login.is_empty() && (is_first || earlier.is_empty()) {
                person.login = login;
            }
            for account in new.accounts.iter().chain([&new.handle, &earlier]) {
                include(&mut person.also, account);
            }
            person.also.retain(|account| *account != person.login);
            person.number = new.number.or(person.number);
            if !new.groups.is_empty() {
                person.groups.clone_from(&new.groups);
            }
            person.enrolled = true;
        });
        id
    }
}
