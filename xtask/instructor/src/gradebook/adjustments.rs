//! `adjustments.csv`: what the instructor adds by hand. The grader only ever adds empty rows and
//! columns to it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use xtask::disk::write_atomically;
use xtask::student::Person;

use super::listed;
use crate::formats::{Mark, Sheet, as_text, from_text, names};
use crate::intake::Submission;
use crate::rubric::{FIXED_COLUMNS, Rubric};

const FORMAT: &str = "1";

/// The file, as it was read.
#[derive(Debug)]
pub struct Adjustments {
    path: PathBuf,
    sheet: Sheet,
}

/// One submission's row.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Adjustment {
    pub manual: BTreeMap<String, Mark>,
    pub penalty: Option<Penalty>,
    pub correction: Mark,
    pub r#override: Option<Mark>,
    pub comment: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Penalty {
    Points(Mark),
    Percent(Mark),
}

impl Adjustments {
    /// Reads the file of the folder `out`, and checks its cells. If there is none yet, it will
    /// have `separator`.
    pub fn load(out: &Path, rubric: &Rubric, separator: u8) -> Result<Self> {
        let path = out.join("adjustments.csv");
        let sheet = if path.exists() {
            Sheet::read(&path, &["id"])?
        } else {
            Sheet {
                separator,
                preamble: Vec::new(),
                header: vec!["id".into()],
                rows: Vec::new(),
            }
        };
        let adjustments = Self { path, sheet };
        for row in &adjustments.sheet.rows {
            adjustments.parse(row, rubric)?;
        }
        Ok(adjustments)
    }

    /// Adds a row for each submission that has none, and the columns that are missing.
    pub fn complete(&mut self, submissions: &[&Submission], rubric: &Rubric) -> Result<()> {
        let size = |sheet: &Sheet| (sheet.header.len(), sheet.rows.len());
        let before = size(&self.sheet);
        let (first, last) = FIXED_COLUMNS.split_at(2);
        for title in first
            .iter()
            .copied()
            .chain(rubric.manual.keys().map(String::as_str))
            .chain(last.iter().copied())
        {
            if self.sheet.column(&[title]).is_none() {
                let end = self.sheet.header.len();
                self.sheet.header.push(title.to_string());
                for row in &mut self.sheet.rows {
                    row.insert(end, String::new());
                }
            }
        }
        let owners = self.owners(submissions);
        for (_, submission) in submissions
            .iter()
            .enumerate()
            .filter(|(index, _)| !owners.contains(&Some(*index)))
        {
            let cell = |title: &String| match names::squashed(title).as_str() {
                "id" => as_text(&submission.id.0),
                "name" => as_text(submission.name()),
                "format" => FORMAT.into(),
                _ => String::new(),
            };
            self.sheet
                .rows
                .push(self.sheet.header.iter().map(cell).collect());
        }
        if size(&self.sheet) != before {
            write_atomically(&self.path, &self.sheet.to_bytes()?)
                .context("close it if a spreadsheet has it open")?;
        }
        Ok(())
    }

    /// The adjustment of each submission. What cannot be used is told in `notices`.
    pub(super) fn of_each(
        &self,
        submissions: &[&Submission],
        rubric: &Rubric,
        notices: &mut Vec<String>,
    ) -> Result<Vec<Adjustment>> {
        let mut all = vec![Adjustment::default(); submissions.len()];
        let mut orphans = Vec::new();
        for (row, owner) in self.sheet.rows.iter().zip(self.owners(submissions)) {
            let adjustment = self.parse(row, rubric)?;
            match owner {
                _ if adjustment == Adjustment::default() => {}
                None if self.label(row).is_empty() => orphans.push("one with no id"),
                None => orphans.push(self.label(row)),
                Some(index) if names_one_partner(self.label(row), submissions[index]) => bail!(
                    "{} has a row for {}, who shares a submission. A row counts for all its authors: use that of {}.",
                    self.path.display(),
                    self.label(row),
                    submissions[index].id
                ),
                Some(index) if [&Adjustment::default(), &adjustment].contains(&&all[index]) => {
                    all[index] = adjustment
                }
                Some(index) => bail!(
                    "{} has two different rows for {}. Keep one.",
                    self.path.display(),
                    submissions[index].id
                ),
            }
        }
        if !orphans.is_empty() {
            notices.push(format!(
                "These rows of adjustments.csv match no submission or several, and are kept but not used: {}.",
                listed(&orphans)
            ));
        }
        let known = FIXED_COLUMNS
            .into_iter()
            .chain(rubric.manual.keys().map(String::as_str));
        let known: Vec<_> = known
            .filter_map(|title| self.sheet.column(&[title]))
            .collect();
        for (index, title) in self.sheet.header.iter().enumerate() {
            if !known.contains(&index)
                && self
                    .sheet
                    .rows
                    .iter()
                    .any(|row| !row[index].trim().is_empty())
            {
                notices.push(format!(
                    "The column `{title}` of adjustments.csv is not used. For it to count, list it under [manual] in a `--rubric`."
                ));
            }
        }
        Ok(all)
    }

    fn cell<'r>(&self, row: &'r [String], title: &str) -> &'r str {
        self.sheet
            .column(&[title])
            .map_or("", |index| from_text(&row[index]))
    }

    fn label<'r>(&self, row: &'r [String]) -> &'r str {
        Some(self.cell(row, "id"))
            .filter(|id| !id.is_empty())
            .unwrap_or(self.cell(row, "name"))
    }

    /// For each row, its submission. A spreadsheet may have dropped an id's leading zeros, or
    /// spoilt its accents. A person may have typed a name or a login, in a row with no `format`.
    fn owners(&self, submissions: &[&Submission]) -> Vec<Option<usize>> {
        let loose = |text: &str| names::squashed(text).trim_start_matches('0').to_string();
        let ascii = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        let mut index: [HashMap<String, BTreeSet<usize>>; 4] = Default::default();
        for (place, submission) in submissions.iter().enumerate() {
            let id = &submission.id.0;
            let people = submission
                .authors
                .iter()
                .flat_map(|person| [&*person.name, &person.login]);
            let people: Vec<_> = people.chain([submission.name()]).map(loose).collect();
            let keys = [
                vec![from_text(&as_text(id)).to_string()],
                vec![loose(id)],
                vec![ascii(id)],
                people,
            ];
            for (index, keys) in index.iter_mut().zip(keys) {
                for key in keys {
                    index.entry(key).or_default().insert(place);
                }
            }
        }
        let owner = |row: &Vec<String>| {
            let label = self.label(row);
            let typed = if self.cell(row, "format").is_empty() {
                loose(label)
            } else {
                String::new()
            };
            let keys = index
                .iter()
                .zip([label.to_string(), loose(label), ascii(label), typed]);
            let mut found = keys
                .filter(|(_, key)| !key.is_empty())
                .filter_map(|(index, key)| index.get(&key));
            found.find(|places| places.len() == 1)?.first().copied()
        };
        self.sheet.rows.iter().map(owner).collect()
    }

    fn parse(&self, row: &[String], rubric: &Rubric) -> Result<Adjustment> {
        self.try_parse(row, rubric).with_context(|| {
            format!(
                "in {}, in the row of {}",
                self.path.display(),
                self.label(row)
            )
        })
    }

    fn try_parse(&self, row: &[String], rubric: &Rubric) -> Result<Adjustment> {
        let format = self.cell(row, "format");
        ensure!(
            format.is_empty() || format.parse::<Mark>() == FORMAT.parse(),
            "`format` is {format}, and this kit reads format {FORMAT}. If a decimal comma has split a cell in two, put it in quotes."
        );
        ensure!(
            row[self.sheet.header.len()..]
                .iter()
                .all(|cell| cell.trim().is_empty()),
            "there are more cells than columns. Put quotes around a cell that has a comma."
        );
        let number = |title: &str, text: &str, least: Mark, most: Mark| {
            if text.is_empty() {
                return Ok(None);
            }
            let mark: Mark = text
                .parse()
                .map_err(|error| anyhow!("under `{title}`, {error}"))?;
            ensure!(
                (least..=most).contains(&mark),
                "`{title}` goes from {least} to {most}, and cannot be {mark}"
            );
            Ok(Some(mark))
        };
        let plain = |title: &str, least, most| number(title, self.cell(row, title), least, most);
        let mut manual = BTreeMap::new();
        for (name, &worth) in &rubric.manual {
            manual.extend(plain(name, Mark::ZERO, worth)?.map(|mark| (name.clone(), mark)));
        }
        let penalty = match self.cell(row, "penalty").strip_suffix('%') {
            Some(percent) => {
                number("penalty", percent, Mark::ZERO, Mark::whole(100))?.map(Penalty::Percent)
            }
            None => plain("penalty", Mark::ZERO, rubric.scale)?.map(Penalty::Points),
        };
        Ok(Adjustment {
            manual,
            penalty,
            correction: plain("correction", Mark::ZERO - rubric.scale, rubric.scale)?
                .unwrap_or_default(),
            r#override: plain("override", Mark::ZERO, rubric.scale + rubric.bonus_cap)?,
            comment: self.cell(row, "comment").to_string(),
        })
    }
}

fn names_one_partner(label: &str, submission: &Submission) -> bool {
    let is_them =
        |person: &Person| names::same(label, &person.name) || names::same(label, &person.login);
    submission.authors.len() > 1
        && !names::same(label, &submission.id.0)
        && submission.authors.iter().any(is_them)
}
