//! Moodle's grading worksheet, and which submission each of its rows belongs to.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::{Entry, listed};
use crate::formats::{Mark, Sheet, names};
use crate::intake::{Note, Platform, Sender};

const IDENTIFIER: &[&str] = &["Identifier", "Identifiant"];
const NAME: &[&str] = &["Full name", "Nom complet"];
const GROUP: &[&str] = &["Group", "Groupe"];
const STATUS: &[&str] = &["Status", "Statut"];
const GRADE: &[&str] = &["Grade", "Note"];
const MAXIMUM: &[&str] = &["Maximum Grade", "Note maximale"];
const COMMENT: &[&str] = &["Feedback comments", "Feedback par commentaires"];
const ACCOUNTS: [&[&str]; 3] = [
    &["Email address", "Adresse de courriel"],
    &["Username", "Nom d'utilisateur"],
    &["ID number", "Numéro d'identification"],
];

/// The instructor's own worksheet.
#[derive(Debug)]
pub struct Worksheet {
    /// All its cells, as they came.
    pub sheet: Sheet,
    /// The column of grades.
    pub grade: usize,
    /// The column of comments, if the assignment has them.
    pub comment: Option<usize>,
    /// One for each of the sheet's rows.
    pub rows: Vec<Row>,
}

/// One participant.
#[derive(Debug)]
pub struct Row {
    /// What their grade is out of.
    pub maximum: Mark,
    /// The place of their submission in the gradebook.
    pub entry: Option<usize>,
    label: String,
    number: Option<u64>,
    name: String,
    group: String,
    status: String,
    accounts: Vec<String>,
}

impl Worksheet {
    /// Reads a worksheet in English or in French.
    pub fn load(path: &Path) -> Result<Self> {
        let sheet = Sheet::read(path, IDENTIFIER)?;
        Self::of(sheet).with_context(|| format!("cannot use the worksheet {}", path.display()))
    }

    fn of(sheet: Sheet) -> Result<Self> {
        let required = |titles: &[&str]| {
            sheet.column(titles).with_context(|| {
                format!(
                    "it has no column `{}` or `{}`. Download it from an assignment that is graded in points, with Moodle in English or in French.",
                    titles[0], titles[1]
                )
            })
        };
        let (grade, maximum) = (required(GRADE)?, required(MAXIMUM)?);
        let mut rows = Vec::new();
        for cells in &sheet.rows {
            let cell = |titles| sheet.column(titles).map_or("", |index| cells[index].trim());
            let label = if cell(NAME).is_empty() {
                cell(IDENTIFIER)
            } else {
                cell(NAME)
            };
            let digits = cell(IDENTIFIER).trim_start_matches(|c: char| !c.is_ascii_digit());
            let maximum: Mark = cells[maximum]
                .parse()
                .map_err(|error| anyhow!("in the row of {label}, the maximum grade {error}"))?;
            ensure!(
                maximum > Mark::ZERO,
                "in the row of {label}, the maximum grade is {maximum}"
            );
            let accounts = ACCOUNTS
                .into_iter()
                .map(cell)
                .flat_map(|account| [account, account.split('@').next().unwrap_or(account)]);
            rows.push(Row {
                maximum,
                entry: None,
                label: label.to_string(),
                number: digits.parse().ok(),
                name: cell(NAME).to_string(),
                group: names::squashed(cell(GROUP)),
                status: cell(STATUS).to_string(),
                accounts: accounts
                    .filter(|account| !account.is_empty())
                    .map(str::to_lowercase)
                    .collect(),
            });
        }
        Ok(Self {
            grade,
            comment: sheet.column(COMMENT),
            rows,
            sheet,
        })
    }

    /// Gives each row its submission, and returns notices on what is unmatched on both sides.
    ///
    /// What Moodle says comes first, so that no `AUTHORS` can change the mark of a student who
    /// handed their own work in.
    pub(super) fn match_rows(&mut self, entries: &mut [Entry]) -> Vec<String> {
        let index = Index::of(&self.rows);
        for (place, entry) in entries.iter_mut().enumerate() {
            let senders = entry.submission.sender.iter();
            for at in senders
                .flat_map(|sender| index.rows_of(sender, &self.rows))
                .collect::<Vec<_>>()
            {
                let row = &mut self.rows[at];
                row.entry.get_or_insert(place);
                entry.lateness = entry.lateness.take().or(lateness(&row.status));
            }
        }
        let mut claims: HashMap<usize, Vec<usize>> = HashMap::new();
        for (place, entry) in entries.iter_mut().enumerate() {
            let authors = entry.submission.authors.iter();
            let mut people =
                Vec::from_iter(authors.map(|person| (person.name.as_str(), person.login.as_str())));
            if people.is_empty() && self.rows.iter().all(|row| row.entry != Some(place)) {
                people.push((entry.submission.name(), entry.submission.name()));
            }
            for (name, login) in people {
                let found = index.people(name, login);
                let is_settled = |&at: &usize| self.rows[at].entry == Some(place);
                match found[..] {
                    [at] => claims.entry(at).or_default().push(place),
                    _ if found.iter().any(is_settled) => {}
                    [] if self.rows.iter().any(|row| {
                        row.entry == Some(place)
                            && (row.name.is_empty() || names::alike(name, &row.name))
                    }) => {}
                    [] => entry
                        .remarks
                        .push(Note::look(format!("The worksheet has no row for {name}."))),
                    _ => entry.remarks.push(Note::look(format!(
                        "The worksheet has several rows for {name}, so none was filled in."
                    ))),
                }
            }
        }
        for (at, row) in self
            .rows
            .iter_mut()
            .enumerate()
            .filter(|(_, row)| row.entry.is_none())
        {
            let places = claims.remove(&at).unwrap_or_default();
            row.entry = places
                .into_iter()
                .min_by_key(|&place| entries[place].marks.is_none());
        }
        self.notices(entries)
    }

    fn notices(&self, entries: &mut [Entry]) -> Vec<String> {
        let mut notices = Vec::new();
        let empty = self.rows.iter().filter(|row| row.entry.is_none());
        let empty = Vec::from_iter(empty.map(|row| &row.label));
        if !empty.is_empty() {
            notices.push(format!(
                "Unmatched in the worksheet, with no submission: {}.",
                listed(&empty)
            ));
        }
        let mut homeless = Vec::new();
        for (place, entry) in entries.iter_mut().enumerate() {
            if self.rows.iter().all(|row| row.entry != Some(place)) {
                entry
                    .remarks
                    .push(Note::look("No row of the worksheet takes its mark."));
                homeless.push(entry.submission.id.0.as_str());
            }
        }
        if !homeless.is_empty() {
            notices.push(format!(
                "Unmatched submissions, with no row in the worksheet: {}.",
                listed(&homeless)
            ));
        }
        if self.sheet.separator != b',' {
            notices.push("The worksheet's separator is not a comma, and has been kept. Choose it in Moodle's upload form.".into());
        }
        notices
    }
}

/// The rows by what they can be looked up with.
#[derive(Default)]
struct Index {
    groups: HashMap<String, Vec<usize>>,
    names: HashMap<String, Vec<usize>>,
    accounts: HashMap<String, Vec<usize>>,
}

impl Index {
    fn of(rows: &[Row]) -> Self {
        let mut index = Self::default();
        for (at, row) in rows.iter().enumerate() {
            let add = |map: &mut HashMap<String, Vec<usize>>, key: &String| {
                let places = map.entry(key.clone()).or_default();
                if !key.is_empty() && !places.contains(&at) {
                    places.push(at);
                }
            };
            add(&mut index.groups, &row.group);
            names::spellings(&row.name)
                .iter()
                .for_each(|name| add(&mut index.names, name));
            row.accounts
                .iter()
                .for_each(|account| add(&mut index.accounts, account));
        }
        index
    }

    /// The rows that Moodle's own name for a submission stands for.
    fn rows_of(&self, sender: &Sender, rows: &[Row]) -> Vec<usize> {
        if !matches!(sender.platform, Platform::Moodle { .. }) {
            return Vec::new();
        }
        if let Some(members) = self
            .groups
            .get(&names::squashed(&sender.name))
            .filter(|rows| !rows.is_empty())
        {
            return members.clone();
        }
        let Some(number) = sender.number else {
            let namesakes = self.people(&sender.name, "");
            return if namesakes.len() == 1 {
                namesakes
            } else {
                Vec::new()
            };
        };
        // A group's number may equal some participant's, so the name must agree too.

        let agrees = |row: &Row| {
            sender.is_blind()
                || sender.is(&row.name)
                || (sender.is_a_person()
                    && (row.name.is_empty() || names::alike(&sender.name, &row.name)))
        };
        Vec::from_iter(
            rows.iter()
                .position(|row| row.number == Some(number) && agrees(row)),
        )
    }

    /// The rows that have this login, or else this name.
    fn people(&self, name: &str, login: &str) -> Vec<usize> {
        let by_login = self.accounts.get(&login.to_lowercase());
        let found = by_login.or(self.names.get(&names::squashed(name)));
        found.cloned().unwrap_or_default()
    }
}

/// The part of a status such as `Submitted for grading - 2 hours late` that says so.
fn lateness(status: &str) -> Option<String> {
    let says_late = |part: &&str| {
        names::words(part)
            .iter()
            .any(|word| word == "late" || word == "retard")
    };
    status
        .split(" - ")
        .find(says_late)
        .map(|part| part.trim_matches([' ', '-']).to_string())
}
