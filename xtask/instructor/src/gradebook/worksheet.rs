//! Moodle's grading worksheet.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::formats::{Mark, Sheet};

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
    /// What the instructor would call them.
    pub(super) label: String,
    /// Moodle's number for them.
    pub(super) number: Option<u64>,
    /// Their name, unless the marking is blind.
    pub(super) name: String,
    /// Their group, if they have one.
    pub(super) group: String,
    /// Whether and when they handed work in.
    pub(super) status: String,
    /// All that an `AUTHORS` may give as their login, in lower case.
    pub(super) accounts: Vec<String>,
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
                group: cell(GROUP).to_string(),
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
}
