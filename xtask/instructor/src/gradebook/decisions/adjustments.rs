//! `adjustments.csv`: the decisions that the instructor types in a spreadsheet. The grader adds
//! rows and columns, and fills in `roster_id`. It never changes a cell that a person has filled in.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use xtask::course::Points;
use xtask::disk::{Digest, write_atomically};

use super::{Decision, Subject, Value};
use crate::formats::{Locale, Sheet, as_text, from_text, names};
use crate::gradebook::flag::is_a_code;
use crate::gradebook::roster::{Id, Roster};
use crate::rubric::{FIXED_COLUMNS, OPTIONAL_COLUMNS, Penalty, Rubric};

const FORMAT: &str = "1";

/// The contents of `adjustments.csv`.
#[derive(Debug)]
pub struct Adjustments {
    path: PathBuf,
    sheet: Sheet,
    /// A hash of the file's bytes, to detect an edit during the run.
    pub digest: Digest,
}

impl Adjustments {
    /// The file's name in a folder of results.
    pub const FILE: &str = "adjustments.csv";

    /// Reads the file in the folder `out`. If there is none yet, `locale` sets the new file's
    /// separator.
    pub fn load(out: &Path, locale: Locale) -> Result<Self> {
        let (path, digest) = (out.join(Self::FILE), Self::digest_in(out));
        for entry in fs::read_dir(out).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let is_a_table = [".csv", ".xlsx", ".xls", ".ods", ".numbers"]
                .iter()
                .any(|kind| name.ends_with(kind));
            ensure!(
                !(name.starts_with("adjustments") && is_a_table) || name == Self::FILE,
                "{} lies beside {}, and only the second is read. If your marks are in the first, \
                 save it as CSV under that name. Then move it out of the folder.",
                entry.path().display(),
                Self::FILE
            );
        }
        let sheet = match path.exists() {
            true => Sheet::read(&path, &["id"])?,
            false => locale.sheet(vec!["id".into()], Vec::new()),
        };
        Ok(Self {
            path,
            sheet,
            digest,
        })
    }

    /// A hash of the file that is currently in the folder `out`.
    pub fn digest_in(out: &Path) -> Digest {
        Digest::of(fs::read(out.join(Self::FILE)))
    }

    /// Fails on a cell that cannot count under `rubric`, whoever its row is for.
    pub fn check(&self, rubric: &Rubric) -> Result<()> {
        let known = FIXED_COLUMNS
            .into_iter()
            .chain(OPTIONAL_COLUMNS)
            .chain(rubric.manual.keys().map(String::as_str));
        let known = Vec::from_iter(known.filter_map(|title| self.sheet.column(&[title])));
        for (index, title) in self.sheet.header.iter().enumerate() {
            let filled = self
                .sheet
                .rows
                .iter()
                .find(|row| !row[index].trim().is_empty());
            if let Some(row) = filled.filter(|_| !known.contains(&index) && !title.starts_with('#'))
            {
                let titles = rubric.manual.keys().map(String::as_str).chain([
                    "penalty",
                    "correction",
                    "override",
                    "comment",
                ]);
                bail!(
                    "{}: the column `{title}` would not count. Those that do are: {}. Correct \
                     its title, list it under [manual] in the rubric, or start its title with \
                     `#` to keep it as a note.",
                    self.location_of(row),
                    Vec::from_iter(titles).join(", ")
                );
            }
        }
        self.sheet.rows.iter().try_for_each(|row| {
            self.cells(row, rubric)
                .with_context(|| self.location_of(row))
                .map(drop)
        })
    }

    /// Every decision in the file. Fails if one names nobody in the roster, or contradicts another.
    pub fn decisions(&self, rubric: &Rubric, roster: &Roster) -> Result<Vec<Decision>> {
        self.check(rubric)?;
        let (mut decisions, mut seen) = (Vec::new(), HashMap::new());
        for row in &self.sheet.rows {
            let mut add = |(subject, mut value): (Subject, Value)| {
                let owner = match subject {
                    Subject::MarkFrom => self.student_of(row, roster)?,
                    _ => self.owner_of(row, roster)?,
                };
                if let Value::From(name) = &value {
                    value = Value::From(roster.find(&name.0).context("under `mark_from`")?);
                }
                let remark = self.cell(
                    row,
                    if subject == Subject::CopySeen {
                        "copy_seen"
                    } else {
                        "comment"
                    },
                );
                let cell = (
                    value.clone(),
                    (subject == Subject::Comment).then_some(remark),
                );
                let earlier = seen.insert((owner.clone(), subject.clone()), cell.clone());
                ensure!(
                    earlier.is_none_or(|earlier| earlier == cell),
                    "there are two different rows for {}, under `{subject}`. Keep one.",
                    roster.label(&owner)
                );
                decisions.push(Decision::typed(owner, subject, value, remark));
                Ok(())
            };
            self.cells(row, rubric)?
                .into_iter()
                .try_for_each(&mut add)
                .with_context(|| self.location_of(row))?;
        }
        Ok(decisions)
    }

    /// Adds the missing columns, fills in each `roster_id`, and adds a row for each `(id, name)` in
    /// `wanted` that has none. Saves the file if anything changed.
    pub fn complete(
        &mut self,
        rubric: &Rubric,
        roster: &Roster,
        wanted: &[(&Id, &str)],
    ) -> Result<()> {
        let before = (self.sheet.header.clone(), self.sheet.rows.clone());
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
                self.sheet
                    .rows
                    .iter_mut()
                    .for_each(|row| row.insert(end, String::new()));
            }
        }
        let owners = Vec::from_iter(
            self.sheet
                .rows
                .iter()
                .map(|row| self.owner_of(row, roster).ok()),
        );
        let column = self
            .sheet
            .column(&["roster_id"])
            .context("a column was lost")?;
        for (row, owner) in self.sheet.rows.iter_mut().zip(&owners) {
            if let Some(owner) = owner {
                row[column].clone_from(&owner.0);
            }
        }
        let mut served = HashSet::<_>::from_iter(owners.iter().flatten());
        for &(id, name) in wanted.iter().filter(|(id, _)| served.insert(id)) {
            let cell = |title: &String| match names::squashed(title).as_str() {
                "id" => as_text(&roster.readable_name(id)),
                "name" => as_text(name),
                "format" => FORMAT.into(),
                "rosterid" => id.0.clone(),
                _ => String::new(),
            };
            self.sheet
                .rows
                .push(self.sheet.header.iter().map(cell).collect());
        }
        if (&self.sheet.header, &self.sheet.rows) != (&before.0, &before.1) {
            let bytes = self.sheet.to_bytes()?;
            ensure!(
                Digest::of(fs::read(&self.path)) == self.digest,
                "{} was saved just now, and is kept as it is. Run the command again.",
                self.path.display()
            );
            write_atomically(&self.path, &bytes)
                .context("close it if a spreadsheet has it open")?;
            self.digest = Digest::of([bytes]);
        }
        Ok(())
    }

    /// The student or submission that `row` is for. `roster_id` decides, even if a spreadsheet has
    /// mangled the `id`. Fails if a person has written an `id` that contradicts it.
    fn owner_of(&self, row: &[String], roster: &Roster) -> Result<Id> {
        let (label, fixed) = (self.label(row), Id(self.cell(row, "roster_id").into()));
        if !roster.is_called(&fixed, &fixed.0) {
            ensure!(!label.is_empty(), "it has no `id`. Write whom it is for.");
            return roster.find(label);
        }
        if label.is_empty() || roster.is_called(&fixed, label) {
            return Ok(fixed);
        }
        let (other, written) = (roster.find(label), roster.readable_name(&fixed));
        let is_rewritten = roster
            .names_of(&fixed)
            .into_iter()
            .any(|name| may_be_rewritten(name))
            && (other.is_err() || !label.starts_with(char::is_alphabetic));
        if is_rewritten {
            return Ok(fixed);
        }
        bail!(
            "its `id` is {}, but its `roster_id` is {}. Write the `id` as `{written}`, or empty \
             the `roster_id`.",
            roster.label(&other?),
            roster.label(&fixed)
        )
    }

    /// The student of a row that has a `mark_from`.
    fn student_of(&self, row: &[String], roster: &Roster) -> Result<Id> {
        let owner = self.owner_of(row, roster)?;
        match roster.students().contains_key(&owner) {
            true => Ok(owner),
            false => roster
                .find_student(self.label(row))
                .context("`mark_from` is for one student"),
        }
    }

    /// Parses the filled cells of `row`. A `mark_from` still holds the typed name, not yet an id.
    fn cells(&self, row: &[String], rubric: &Rubric) -> Result<Vec<(Subject, Value)>> {
        let format = self.cell(row, "format");
        ensure!(
            format.is_empty() || format.parse::<Points>() == FORMAT.parse(),
            "`format` is {format}, and this kit reads format {FORMAT}. If a decimal comma has \
             split a cell in two, put it in quotes."
        );
        ensure!(
            row[self.sheet.header.len()..]
                .iter()
                .all(|cell| cell.trim().is_empty()),
            "there are more cells than columns. Put quotes around a cell that has a comma."
        );
        use Subject::*;
        let manual = rubric.manual.keys().cloned().map(Manual);
        let mut cells = Vec::new();
        for subject in manual.chain([Penalty, Correction, Override, Comment, MarkFrom, CopySeen]) {
            let text = self.cell(row, &subject.to_string());
            if !text.is_empty() {
                let value = value_of(&subject, text, rubric)?;
                cells.push((subject, value));
            }
        }
        for code in self
            .cell(row, "settled")
            .split([' ', ',', ';'])
            .filter(|code| !code.is_empty())
        {
            ensure!(
                is_a_code(code),
                "under `settled`, `{code}` is not the code of a flag, such as `late-3f9a01`. The \
                 report gives each flag's."
            );
            cells.push((Settled(code.to_lowercase()), Value::None));
        }
        Ok(cells)
    }

    fn cell<'r>(&self, row: &'r [String], title: &str) -> &'r str {
        from_text(self.sheet.cell(row, &[title]))
    }

    fn label<'r>(&self, row: &'r [String]) -> &'r str {
        Some(self.cell(row, "id"))
            .filter(|id| !id.is_empty())
            .unwrap_or(self.cell(row, "name"))
    }

    fn location_of(&self, row: &[String]) -> String {
        format!(
            "in {}, in the row of {}",
            self.path.display(),
            self.label(row)
        )
    }
}

fn value_of(subject: &Subject, text: &str, rubric: &Rubric) -> Result<Value> {
    let number = |text: &str, least: Points, most: Points| {
        let mark: Points = text
            .parse()
            .map_err(|error| anyhow!("under `{subject}`, {error}"))?;
        ensure!(
            (least..=most).contains(&mark),
            "`{subject}` goes from {least} to {most}, and cannot be {mark}"
        );
        Ok(mark)
    };
    let up_to = |most| number(text, Points::ZERO, most);
    Ok(match (subject, text.strip_suffix('%')) {
        (Subject::Manual(name), _) => Value::Points(up_to(rubric.manual[name])?),
        (Subject::Penalty, Some(share)) => Value::Penalty(Penalty::Percent(number(
            share,
            Points::ZERO,
            Points::whole(100),
        )?)),
        (Subject::Penalty, None) => Value::Penalty(Penalty::Points(up_to(rubric.scale)?)),
        (Subject::Correction, _) => {
            Value::Points(number(text, Points::ZERO - rubric.scale, rubric.scale)?)
        }
        (Subject::Override, _)
            if ["absent", "absente", "abs"].contains(&&*names::squashed(text)) =>
        {
            Value::Absent
        }
        (Subject::Override, _) => {
            // The cap may have been meant in the steps' points, which allows more on a large scale.
            let in_points = rubric.mark_for(rubric.bonus_cap);
            Value::Points(up_to(rubric.scale + rubric.bonus_cap.max(in_points))?)
        }
        (Subject::MarkFrom, _) => Value::From(Id(text.to_string())),
        _ => Value::None,
    })
}

/// Whether a spreadsheet may save `id` as other text. It turns `0042`, `1E5` and `mar-3` into
/// numbers and dates, and loses the letters that its encoding lacks.
fn may_be_rewritten(id: &str) -> bool {
    !id.is_ascii()
        || as_text(id) != id
        || !id.starts_with(char::is_alphabetic)
        || (id.len() <= 10 && id.ends_with(|c: char| c.is_ascii_digit()))
        || ["true", "false", "vrai", "faux"].contains(&&*id.to_lowercase())
}
