//! A class on the track `sorting`, graded as `grade` does it, by a judge that only reads the code.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use instructor::formats::Sheet;
use instructor::gradebook::decisions::{EntryTime, LogEntry, Recipient};
use instructor::gradebook::{Flag, Gradebook, Slot};
use instructor::grading::{Judged, Run};
use instructor::intake::{Input, Submission, lms};
use instructor::results::{self, Choices, Folder};
use instructor::rubric::Rubric;
use serde_json::json;
use tempfile::TempDir;
use xtask::course::{Kit, Step, Target};
use xtask::disk::Digest;
use xtask::source::Answer;
use xtask::student::parse_authors;
use xtask::verdict::{Cause, Outcome, Statement, Status, StepVerdict, TestResult};

pub use crate::graded::Graded;

pub static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::find().unwrap());

/// The first question of the second step, which is worth 2. The three steps are worth 6, 4 and 10.
pub const QUESTION: &str = "sorting/sort_heures/times";
/// A step that has this loses its first question.
pub const WRONG: &str = "wrong();";
/// Moodle's columns.
pub const HEADER: &str = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments";

/// What `grade` is given.
pub struct Lab {
    folder: TempDir,
    /// The submissions in the download.
    pub class: Vec<Submission>,
    /// The options of the next run only. The first run has the track, and every file that was written.
    pub next: Choices,
    /// The sentence of every rule.
    pub rule: &'static str,
    /// When the download was written, in seconds.
    pub downloaded: u64,
}

/// A submission whose first `solved` steps pass. `name` is a folder's, or one of Moodle's or Canvas's.
pub fn work(name: &str, solved: usize, authors: &str) -> Submission {
    let upload = lms::moodle(name, true).or_else(|| lms::canvas(name));
    let code =
        Vec::from_iter((0..4).map(|step| (step < solved).then(|| format!("fn f{step}() {{}}"))));
    serde_json::from_value(json!({
        "id": upload.as_ref().map_or(name, |upload| &upload.id),
        "sender": upload.as_ref().map(|upload| &upload.sender),
        "authors": parse_authors(authors).unwrap_or_default(),
        "notes": [],
        "code": { "Ok": code },
    }))
    .unwrap()
}

/// The same, from Moodle. `sender` is like `Ada King_1`.
pub fn sent(sender: &str, solved: usize, authors: &str) -> Submission {
    work(&format!("{sender}_assignsubmission_file"), solved, authors)
}

/// `submission`, with `text` as its second step.
pub fn with_step(mut submission: Submission, text: &str) -> Submission {
    submission.code.as_mut().unwrap()[1] = Some(text.into());
    submission
}

/// A row under [`HEADER`], with no grade yet. `time` is like `15 January 2027, 5:00 PM`.
pub fn row(number: usize, name: &str, login: &str, status: &str, time: &str) -> String {
    format!("Participant {number},{name},{login}@example.org,\"{status}\",,20.00,\"{time}\",-,")
}

impl Lab {
    pub fn new(class: impl IntoIterator<Item = Submission>) -> Self {
        let next = Choices {
            track: Some("sorting".into()),
            no_copies: Some(true),
            ..Choices::default()
        };
        let lab = Self {
            folder: TempDir::new().unwrap(),
            class: Vec::from_iter(class),
            next,
            rule: "A rule.",
            downloaded: 0,
        };
        fs::create_dir(lab.path("out")).unwrap();
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        user_text::decode(&fs::read(self.path(name)).unwrap())
    }

    pub fn rubric(&mut self, text: &str) -> &mut Self {
        self.next.rubric = Some(self.write("rubric.toml", text));
        self
    }

    pub fn worksheet(&mut self, text: &str) -> &mut Self {
        self.next.worksheet = Some(self.write("w.csv", text));
        self
    }

    /// Moodle's worksheet, with these rows.
    pub fn rows(&mut self, rows: &[String]) -> &mut Self {
        self.worksheet(&format!("{HEADER}\n{}\n", rows.join("\n")))
    }

    /// A worksheet that has only these names and logins, numbered from 1.
    pub fn enrol(&mut self, people: &[(&str, &str)]) -> &mut Self {
        let rows = people
            .iter()
            .zip(1..)
            .map(|((name, login), number)| row(number, name, login, "", ""));
        self.rows(&Vec::from_iter(rows))
    }

    pub fn type_in(&mut self, adjustments: &str) -> &mut Self {
        self.write("out/adjustments.csv", adjustments);
        self
    }

    /// Changes the cells of `adjustments.csv`, as a spreadsheet does.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Sheet)) -> &mut Self {
        let mut sheet = Sheet::read(&self.path("out/adjustments.csv"), &["id"]).unwrap();
        edit(&mut sheet);
        self.write("out/adjustments.csv", sheet.to_bytes().unwrap());
        self
    }

    /// Fills in one cell of the row that the grader wrote for `id`.
    pub fn fill(&mut self, id: &str, title: &str, text: &str) -> &mut Self {
        self.edit(|sheet| {
            let column = sheet.column(&[title]).unwrap();
            sheet.rows.iter_mut().find(|row| row[0] == id).unwrap()[column] = text.into();
        })
    }

    /// Saves an entry, as `review` does. `review` then marks only a part of the class again, which
    /// must give what marking all of it does.
    pub fn save(&self, entry: LogEntry) -> EntryTime {
        let out = self.path("out");
        let open = || results::reopen(&KIT, &out).unwrap().0;
        let mut book = open();
        book.records.marking.add(vec![entry]).unwrap();
        book.mark_again().unwrap();
        let marks =
            |book: &Gradebook| format!("{:#?}", (&book.entries, &book.students, &book.given));
        pretty_assertions::assert_eq!(marks(&book), marks(&open()));
        book.records.marking.entries().last().unwrap().time
    }

    /// Marks `slot` of `book`, for its submission or its student.
    pub fn give(&self, book: &Gradebook, slot: Slot, points: &str) -> EntryTime {
        self.save(Self::entry(book, slot, points))
    }

    /// The entry that [`Self::give`] saves.
    pub fn entry(book: &Gradebook, slot: Slot, points: &str) -> LogEntry {
        let (evidence, subject) = (
            book.evidence(slot),
            Some(slot.subject(&book.rubric).to_string()),
        );
        let (id, question, manual) = match slot {
            Slot::Answer { entry, .. } => (&book.entries[entry].id, subject, None),
            Slot::Manual { student, .. } => (&book.students[student].id, None, subject),
        };
        let to = Recipient {
            id: Some(id.clone()),
            work: evidence.work,
            verdict: evidence.verdict,
            adjustment: evidence.adjustment,
            ..Recipient::default()
        };
        let (points, out_of) = (
            Some(points.parse().unwrap()),
            Some(slot.worth(&book.rubric)),
        );
        LogEntry {
            question,
            manual,
            points,
            out_of,
            to: vec![to],
            ..LogEntry::default()
        }
    }

    pub fn settle(&self, flag: &Flag) {
        self.save(LogEntry {
            settles: Some(flag.code.clone()),
            ..LogEntry::default()
        });
    }

    /// Grades the whole download.
    #[track_caller]
    pub fn grade(&mut self) -> Graded {
        self.try_grade("class", self.class.clone()).unwrap()
    }

    /// Why the run stops.
    #[track_caller]
    pub fn stops(&mut self) -> String {
        format!(
            "{:#}",
            self.try_grade("class", self.class.clone()).unwrap_err()
        )
    }

    /// Grades what was `read` from the path `input`.
    pub fn try_grade(&mut self, input: &str, mut read: Vec<Submission>) -> Result<Graded> {
        let (out, choices) = (self.path("out"), std::mem::take(&mut self.next));
        let mut folder = Folder::open(&KIT, &out, &choices)?;
        let track = Target::resolve(&KIT.tracks, &folder.assignment.track)?.track();
        let file = folder.assignment.read_rubric()?.0;
        let (rubric, _) = Rubric::of_file(track, file.as_ref(), folder.assignment.steps.as_ref())?;
        let (earlier, _) = folder.earlier_class(track)?;
        let store = folder.begin(&rubric)?;
        for submission in &mut read {
            let modified = Some(SystemTime::UNIX_EPOCH + Duration::from_secs(self.downloaded));
            submission.input = Some(Input {
                path: self.path(input),
                is_folder: !input.ends_with(".zip"),
                modified,
            });
            submission.version = submission.code_digest();
        }
        let class = folder.join(read, earlier)?;
        let run = Run {
            track: track.name.clone(),
            fingerprint: serde_json::from_value(
                json!({ "kit": Digest::of([self.rule]), "compiler": "c", "confined": true }),
            )?,
            class: None,
            shard: None,
            left_out: Vec::new(),
            submissions: class
                .into_iter()
                .map(|submission| self.judge(submission, &rubric))
                .collect(),
            rubric,
        };
        let book = folder.publish(run, &store, false)?.0;
        Ok(Graded {
            book,
            as_before: folder.as_before,
        })
    }

    fn judge(&self, mut submission: Submission, rubric: &Rubric) -> Judged {
        let track = Target::resolve(&KIT.tracks, "sorting").unwrap().track();
        let code = submission
            .code
            .clone()
            .unwrap()
            .into_iter()
            .zip(&track.steps);
        let (marked, unmarked): (Vec<_>, Vec<_>) = code.partition(|(_, step)| rubric.has(step));
        let steps = marked
            .iter()
            .map(|(text, step)| self.verdict(step, text.as_deref()));
        let steps = steps.collect();
        submission.code = Ok(marked.into_iter().map(|(text, _)| text).collect());
        Judged::new(
            submission,
            Ok(steps),
            unmarked.into_iter().map(|(text, _)| text).collect(),
        )
    }

    fn verdict(&self, step: &Step, text: Option<&str>) -> StepVerdict {
        let mut verdict = StepVerdict::untested(step, &step.exercise(), &Answer::Untouched);
        let Some(text) = text else { return verdict };
        // What the code prints is the text of its strings, as a student's own would be.
        let printed: String = text.split('"').skip(1).step_by(2).collect();
        let name = if text.contains("other") { "other" } else { "t" };
        for question in &mut verdict.questions {
            question.tests.push(TestResult {
                outcome: Outcome::Passed,
                printed: printed.clone(),
                ..TestResult::skipped(&format!("s::{}::{name}", question.name))
            });
        }
        verdict.status = Status::Passed;
        if text.contains(WRONG) {
            verdict.status = Status::Failed;
            let test = &mut verdict.questions[0].tests[0];
            let (expected, actual) = ("joue l'étape".into(), printed);
            test.outcome = Outcome::Failed(Cause::Mismatch { expected, actual }.into());
            test.rule = Some(Statement {
                function: "f".into(),
                text: self.rule.into(),
                given: None,
            });
        }
        verdict
    }

    /// Some columns of a CSV file, with `|` between the cells of a row.
    pub fn columns(&self, name: &str, titles: &[&str]) -> Vec<String> {
        let sheet = Sheet::read(&self.path(name), titles).unwrap();
        let cells = |row: &Vec<String>| {
            Vec::from_iter(titles.iter().map(|title| sheet.cell(row, &[title]))).join("|")
        };
        sheet.rows.iter().map(cells).collect()
    }

    /// The grades of Moodle's filled worksheet.
    pub fn uploaded(&self) -> Vec<String> {
        self.columns("out/worksheet.csv", &["Grade"])
    }

    /// The files of `feedback.zip`, each after its name.
    pub fn feedback(&self) -> Vec<(String, Vec<u8>)> {
        fs::read(self.path("out/feedback.zip")).map_or(Vec::new(), unzipped)
    }
}

pub fn unzipped(bytes: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let count = zip.len();
    let file = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        std::io::copy(&mut file, &mut bytes).unwrap();
        (file.name().to_string(), bytes)
    };
    (0..count).map(file).collect()
}
