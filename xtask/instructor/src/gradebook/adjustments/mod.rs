//! `adjustments.csv`: what the instructor adds by hand. The grader only ever adds empty rows and
//! columns to it.

mod owners;
mod row;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use xtask::disk::{Digest, write_atomically};

pub use owners::{Owner, Owners};
pub use row::{Adjustment, Override};

use super::{Entry, Gradebook, Marking, Student, listed};
use crate::formats::{Mark, Sheet, as_text, from_text, names};
use crate::rubric::{FIXED_COLUMNS, Rubric};

const FILE: &str = "adjustments.csv";
const FORMAT: &str = "1";

/// The file, as it was read.
#[derive(Debug)]
pub struct Adjustments {
    path: PathBuf,
    sheet: Sheet,
    /// Stands for its bytes.
    digest: Digest,
    /// What the instructor has entered in `review`. There is nothing until it is set.
    pub marking: Marking,
}

impl Adjustments {
    /// Reads the file of the folder `out`, and checks its cells. If there is none yet, it will
    /// have `separator`.
    pub fn load(out: &Path, rubric: &Rubric, separator: u8) -> Result<Self> {
        let path = out.join(FILE);
        let digest = digest_of(&path);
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
        let adjustments = Self {
            path,
            sheet,
            digest,
            marking: Marking::default(),
        };
        for row in &adjustments.sheet.rows {
            adjustments.parse(row, rubric)?;
        }
        Ok(adjustments)
    }

    /// Stands for the file as it was read, or as it was completed.
    pub fn digest(&self) -> &Digest {
        &self.digest
    }

    /// The same for what the folder `out` has now.
    pub fn digest_in(out: &Path) -> Digest {
        digest_of(&out.join(FILE))
    }

    /// Adds the columns that are missing, and a row for each submission. A student gets a row too
    /// if they sent nothing, or if they have a partner and the rubric has manual marks.
    pub fn complete(&mut self, book: &Gradebook) -> Result<()> {
        let Gradebook {
            rubric,
            entries,
            students,
            ..
        } = book;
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
        let owners = Owners::new(entries, students);
        let served: HashSet<_> = self
            .owners(&owners, entries)
            .into_iter()
            .flatten()
            .collect();
        let mut new = Vec::new();
        for (place, entry) in entries.iter().enumerate() {
            if !served.contains(&Owner::Submission(place)) {
                new.push((entry.submission.id.0.clone(), entry.name()));
            }
        }
        for (place, student) in students.iter().enumerate() {
            let needs_one = student
                .entry
                .is_none_or(|at| entries[at].students.len() > 1 && !rubric.manual.is_empty());
            if needs_one && !served.contains(&Owner::Student(place)) {
                new.extend(
                    owners
                        .id_of(place, student)
                        .map(|id| (id, student.name.as_str())),
                );
            }
        }
        for (id, name) in new {
            let cell = |title: &String| match names::squashed(title).as_str() {
                "id" => as_text(&id),
                "name" => as_text(name),
                "format" => FORMAT.into(),
                _ => String::new(),
            };
            self.sheet
                .rows
                .push(self.sheet.header.iter().map(cell).collect());
        }
        if size(&self.sheet) != before {
            let bytes = self.sheet.to_bytes()?;
            ensure!(
                digest_of(&self.path) == self.digest,
                "{} was saved just now, and is kept as it is. Run the command again.",
                self.path.display()
            );
            write_atomically(&self.path, &bytes)
                .context("close it if a spreadsheet has it open")?;
            self.digest = Digest::of([bytes]);
        }
        Ok(())
    }

    /// The adjustment of each owner that has one. A student who is given another submission is
    /// moved there. What cannot be used is told in the notices.
    pub(super) fn apply(&self, book: &mut Gradebook) -> Result<HashMap<Owner, Adjustment>> {
        let owners = Owners::new(&book.entries, &book.students);
        let mut all: HashMap<Owner, Adjustment> = HashMap::new();
        let mut orphans = Vec::new();
        let mut moves = Vec::new();
        for (row, owner) in self
            .sheet
            .rows
            .iter()
            .zip(self.owners(&owners, &book.entries))
        {
            let (adjustment, label) = (self.parse(row, &book.rubric)?, self.label(row));
            match owner {
                _ if adjustment == Adjustment::default() => {}
                None if label.is_empty() => orphans.push("one with no id"),
                None => orphans.push(label),
                Some(owner) => {
                    if let Some(from) = &adjustment.mark_from {
                        let found =
                            student_and_submission(owner, owners.of(from, true), &book.students);
                        moves.push(found.with_context(|| self.place_of(row))?);
                    }
                    let earlier = all.entry(owner).or_default();
                    ensure!(!earlier.contradicts(&adjustment), self.clash(label));
                    *earlier = adjustment.over(earlier);
                }
            }
        }
        for (student, entry) in moves {
            book.give(student, entry);
        }
        for (place, entry) in book.entries.iter().enumerate() {
            if let [only] = entry.students[..]
                && let Some((shared, own)) = all
                    .get(&Owner::Submission(place))
                    .zip(all.get(&Owner::Student(only)))
            {
                ensure!(
                    !shared.contradicts(own),
                    self.clash(&book.students[only].label())
                );
            }
        }
        let (rubric, notices) = (&book.rubric, &mut book.notices);
        if !orphans.is_empty() {
            notices.push(format!(
                "These rows of adjustments.csv match nobody, or several people, and are kept but not used: {}.",
                listed(&orphans)
            ));
        }
        let known = FIXED_COLUMNS
            .into_iter()
            .chain([row::MARK_FROM, row::COPY_SEEN])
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

    /// For each row, whom it is for.
    fn owners(&self, owners: &Owners, entries: &[Entry]) -> Vec<Option<Owner>> {
        let mut seen = HashSet::new();
        let owner = |row: &Vec<String>| {
            let label = self.label(row);
            let owner = owners.of(label, self.cell(row, "format").is_empty())?;
            // A pair's folder may be named after one partner's login. A second row is then theirs.
            Some(match (owner, owners.with_login(label)) {
                (Owner::Submission(at), Some(Owner::Student(place)))
                    if !seen.insert(at) && entries[at].students.contains(&place) =>
                {
                    Owner::Student(place)
                }
                _ => owner,
            })
        };
        self.sheet.rows.iter().map(owner).collect()
    }

    fn place_of(&self, row: &[String]) -> String {
        format!(
            "in {}, in the row of {}",
            self.path.display(),
            self.label(row)
        )
    }

    fn clash(&self, label: &str) -> String {
        format!(
            "{} has two different rows for {label}. Keep one.",
            self.path.display()
        )
    }

    fn parse(&self, row: &[String], rubric: &Rubric) -> Result<Adjustment> {
        self.try_parse(row, rubric)
            .with_context(|| self.place_of(row))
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
        Adjustment::parse(|title| self.cell(row, title), rubric)
    }
}

fn digest_of(path: &Path) -> Digest {
    Digest::of(fs::read(path))
}

/// The two places of a row with a `mark_from`.
fn student_and_submission(
    owner: Owner,
    from: Option<Owner>,
    students: &[Student],
) -> Result<(usize, usize)> {
    let Owner::Student(student) = owner else {
        bail!("`mark_from` is for one student. Put it in a row whose `id` is their login.");
    };
    let entry = from.and_then(|from| match from {
        Owner::Submission(entry) => Some(entry),
        Owner::Student(partner) => students[partner].entry,
    });
    let entry = entry.context(
        "`mark_from` names no submission. Give its `id`, or the login of one of its students.",
    )?;
    Ok((student, entry))
}
