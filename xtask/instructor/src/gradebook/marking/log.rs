//! One entry of `marking.toml`, and its text.

use anyhow::{Context, Result, ensure};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use xtask::course::parse_versioned;

use super::LineChange;
use crate::formats::Mark;
use crate::intake::SubmissionId;

const FORMAT: u32 = 1;

/// When an action was saved. No two actions share it.
pub type EntryTime = DateTime<Utc>;

/// Points and a remark for some students, or an undo. With neither points nor a remark, it removes
/// what they had.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LogEntry {
    /// The entries of one action share it.
    pub time: EntryTime,
    /// The action that it takes back.
    pub undoes: Option<EntryTime>,
    /// The question, as in `ants/wall_ant/armor`.
    pub question: Option<String>,
    /// Or else the name of a manual mark.
    pub manual: Option<String>,
    /// All that it earns, in place of what the tests give.
    pub points: Option<Mark>,
    /// What it was worth then.
    pub out_of: Option<Mark>,
    /// For the students to read.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub remark: String,
    /// Whom it is for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub to: Vec<Recipient>,
    /// The instructor's changes to the step, with which the question passes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edit: Vec<LineChange>,
}

/// A submission or a student, with what the instructor had in view.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipient {
    /// The submission.
    pub submission: Option<SubmissionId>,
    /// For a manual mark, the student. Without it, they are the one who sent the submission.
    pub student: Option<String>,
    /// What still finds a blind submission once the platform shows its name.
    pub alias: Option<String>,
    /// Whether they were marked apart from their group, whose marks then pass them by.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alone: bool,
    /// Stands for the step's code, or for the report.
    pub work: Option<String>,
    /// Stands for the way in which the question failed.
    pub verdict: Option<String>,
    /// What `adjustments.csv` had: the correction, or the same manual mark.
    pub adjustment: Option<Mark>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Log {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    entry: Vec<LogEntry>,
}

/// The entries of a file, the oldest first.
pub fn parse(text: &str) -> Result<Vec<LogEntry>> {
    let mut entries = parse_versioned::<Log>(text, FORMAT)?.entry;
    for (entry, number) in entries.iter().zip(1..) {
        let place = || format!("in entry {number}, which has the time {:?}", entry.time);
        entry.check().with_context(place)?;
    }
    entries.sort_by_key(|entry| entry.time);
    Ok(entries)
}

impl LogEntry {
    /// The name of its question or its manual mark.
    pub fn subject(&self) -> Option<&str> {
        self.question.as_deref().or(self.manual.as_deref())
    }

    /// Whether it removes a mark.
    pub fn is_blank(&self) -> bool {
        self.points.is_none() && self.remark.is_empty()
    }

    fn check(&self) -> Result<()> {
        ensure!(self.time != EntryTime::default(), "`time` is missing");
        let kinds = [
            self.question.is_some(),
            self.manual.is_some(),
            self.undoes.is_some(),
        ];
        ensure!(
            kinds.into_iter().filter(|&is_it| is_it).count() == 1,
            "it needs just one of `question`, `manual` and `undoes`"
        );
        ensure!(
            self.undoes.is_some() || !self.to.is_empty(),
            "`to` names nobody"
        );
        if let Some(points) = self.points {
            let most = self.out_of.context("`points` needs `out_of`")?;
            ensure!(
                (Mark::ZERO..=most).contains(&points),
                "`points` goes from 0 to {most}, and cannot be {points}"
            );
        }
        Ok(())
    }

    /// What is added to the file for it, with a line for each recipient and each change.
    pub(super) fn to_toml(&self) -> Result<String> {
        self.check()?;
        let mut document = toml_edit::ser::to_document(self)?;
        let lists = document
            .iter_mut()
            .filter_map(|(_, item)| item.as_array_mut());
        for list in lists {
            for value in list.iter_mut() {
                value.decor_mut().set_prefix("\n    ");
            }
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        Ok(format!("\n[[entry]]\n{document}"))
    }
}
