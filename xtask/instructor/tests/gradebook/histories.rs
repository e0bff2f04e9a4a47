//! Seeded histories of a class, beside a simple model of its marks. Students arrive, leave, are
//! renamed, change pair and hand in again. A spreadsheet saves the files, and options are forgotten.

use instructor::formats::Sheet;
use instructor::gradebook::Slot;
use instructor::intake::Submission;
use instructor::results::reopen;
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rstest::rstest;

use crate::lab::{Graded, KIT, Lab, WRONG, sent, with_step, work};

/// For each kind of download. `MENAGERIE_HISTORIES` asks for more.
const HISTORIES: u64 = 12;
const RUNS: usize = 10;
/// Two steps give 10, and the oral 10 more.
const RUBRIC: &str = "scale = 20\ngroup_size = 2\n[manual]\noral = 10";
/// So few that there are namesakes.
const NAMES: [&str; 5] = [
    "Jean Roy",
    "Zoé Roy",
    "Jean Martin",
    "Łucja Nowak",
    "Marie Le Gall",
];
/// Names that look alike without their punctuation, or that a spreadsheet rewrites.
const FOLDERS: [(&str, &str); 8] = [
    ("td1-12", "td1-12"),
    ("td11-2", "td11-2"),
    ("0042", "42"),
    ("42", "42"),
    ("1E5", "1.00E+05"),
    ("3-4", "03-Apr"),
    ("mar-3", "03-Mar"),
    ("tp", "tp"),
];

/// What was decided for a student or a submission.
#[derive(Debug, Default, Clone, Copy)]
struct Decided {
    penalty: Option<u32>,
    /// The comment is this number in brackets. No two are alike.
    comment: Option<u32>,
}

#[derive(Debug)]
struct Student {
    name: &'static str,
    has_left: bool,
    own: Decided,
    oral: Option<u32>,
    /// The grade and the comment in Moodle.
    in_moodle: (String, String),
}

#[derive(Debug)]
struct Work {
    sender: usize,
    partner: Option<usize>,
    folder: String,
    is_right: bool,
    /// How many times it was handed in.
    version: u32,
    shared: Decided,
    /// What the question that it loses was given by hand.
    credit: Option<u32>,
}

struct Model {
    students: Vec<Student>,
    works: Vec<Work>,
    is_from_moodle: bool,
    /// The last number that was used for a comment or a folder.
    counter: u32,
    lab: Lab,
    rng: Xoshiro256PlusPlus,
}

fn login(student: usize) -> String {
    format!("u{student}")
}

impl Model {
    fn work_of(&self, student: usize) -> Option<&Work> {
        self.works
            .iter()
            .find(|work| work.sender == student || work.partner == Some(student))
    }

    /// The total and the comment that a student must have.
    fn expected(&self, student: usize) -> (Option<u32>, String) {
        let (Student { own, oral, .. }, work) = (&self.students[student], self.work_of(student));
        let shared = work.map(|work| work.shared).unwrap_or_default();
        let tests = work.map(|work| {
            if work.is_right {
                10
            } else {
                8 + work.credit.unwrap_or(0)
            }
        });
        let sum = tests
            .or(oral.map(|_| 0))
            .map(|tests| tests + oral.unwrap_or(0));
        let comment = own
            .comment
            .or(shared.comment)
            .map(|number| format!("[{number}]"));
        (
            sum.map(|sum| sum.saturating_sub(own.penalty.or(shared.penalty).unwrap_or(0))),
            comment.unwrap_or_default(),
        )
    }

    fn submission(&self, of: &Work) -> Submission {
        let line =
            |student: usize| format!("{}, {}\n", self.students[student].name, login(student));
        let authors: String = [of.sender]
            .into_iter()
            .chain(of.partner)
            .map(line)
            .collect();
        let submission = match self.is_from_moodle {
            true => sent(
                &format!("{}_{}", self.students[of.sender].name, of.sender),
                1,
                &authors,
            ),
            false => work(&of.folder, 1, &authors),
        };
        with_step(
            submission,
            &format!("{} // {}", if of.is_right { "" } else { WRONG }, of.version),
        )
    }

    fn present(&self) -> Vec<usize> {
        (0..self.students.len())
            .filter(|&student| !self.students[student].has_left)
            .collect()
    }

    fn arrive(&mut self) {
        let name = NAMES.choose(&mut self.rng).unwrap();
        self.students.push(Student {
            name,
            has_left: false,
            own: Decided::default(),
            oral: None,
            in_moodle: Default::default(),
        });
    }

    fn new_folder(&mut self) -> String {
        self.counter += 1;
        FOLDERS
            .get(self.counter as usize - 1)
            .map_or(format!("{}-4", self.counter), |(name, _)| name.to_string())
    }

    /// Someone hands in, or hands in again. Returns the place of that work.
    fn hand_in(&mut self) -> usize {
        let (student, is_right) = (
            *self.present().choose(&mut self.rng).unwrap(),
            self.rng.random_bool(0.3),
        );
        let known = self
            .works
            .iter()
            .position(|work| work.sender == student || work.partner == Some(student));
        let at = known.unwrap_or_else(|| {
            let folder = self.new_folder();
            self.works.push(Work {
                sender: student,
                partner: None,
                folder,
                is_right,
                version: 0,
                shared: Decided::default(),
                credit: None,
            });
            self.works.len() - 1
        });
        (self.works[at].is_right, self.works[at].version) = (is_right, self.works[at].version + 1);
        at
    }

    /// Something other than a hand-in happens. Returns the students of a submission that leaves with decisions on it.
    fn change(&mut self) -> Vec<usize> {
        let student = *self.present().choose(&mut self.rng).unwrap();
        let own = self.works.iter().position(|work| work.sender == student);
        match (self.rng.random_range(0..6), own) {
            (0, _) => self.arrive(),
            (1, _) => self.students[student].name = NAMES.choose(&mut self.rng).unwrap(),
            (2, Some(at)) => self.works[at].folder = self.new_folder(),
            (3, _) if self.works.len() > 1 => {
                self.students[student].has_left = true;
                self.works.iter_mut().for_each(|work| {
                    work.partner = work.partner.filter(|&partner| partner != student)
                });
                let gone = own.map(|at| self.works.remove(at));
                let decided = gone.filter(|work| {
                    work.credit
                        .or(work.shared.penalty)
                        .or(work.shared.comment)
                        .is_some()
                });
                return decided
                    .into_iter()
                    .flat_map(|work| [Some(work.sender), work.partner])
                    .flatten()
                    .collect();
            }
            (_, None) => {
                // They swap with the partner of another team, or join a student who was alone.
                let (from, to) = (
                    self.works
                        .iter()
                        .position(|work| work.partner == Some(student)),
                    self.rng.random_range(0..self.works.len()),
                );
                let other = self.works[to].partner.replace(student);
                from.filter(|&from| from != to)
                    .into_iter()
                    .for_each(|from| self.works[from].partner = other);
            }
            _ => {}
        }
        Vec::new()
    }

    /// The instructor enters something, with the `last` results in view.
    fn decide(&mut self, last: &Graded) {
        let (student, at) = (
            *self.present().choose(&mut self.rng).unwrap(),
            self.rng.random_range(0..self.works.len()),
        );
        let (points, name) = (
            self.rng.random_range(1..=2),
            self.submission(&self.works[at]).id.0,
        );
        let (comment, choice) = (
            self.rng.random_range(0..1_000_000),
            self.rng.random_range(0..7),
        );
        let entry = last
            .book
            .entries
            .iter()
            .position(|entry| entry.submission.id.0 == name)
            .unwrap();
        let ids = [
            &last.book.students[place_of(last, student)].id.0,
            &last.book.entries[entry].id.0,
        ];
        let (student_row, work_row) = ((login(student), ids[0]), (name, ids[1]));
        let ((name, id), title, text) = match choice {
            0 => (
                student_row,
                "penalty",
                self.students[student]
                    .own
                    .penalty
                    .insert(points)
                    .to_string(),
            ),
            1 => (
                work_row,
                "penalty",
                self.works[at].shared.penalty.insert(points).to_string(),
            ),
            2 => (
                student_row,
                "comment",
                format!("[{}]", self.students[student].own.comment.insert(comment)),
            ),
            3 => (
                work_row,
                "comment",
                format!("[{}]", self.works[at].shared.comment.insert(comment)),
            ),
            4 if self.students[student].oral.is_none() => (
                student_row,
                "oral",
                self.students[student].oral.insert(points).to_string(),
            ),
            5 if !self.works[at].is_right => {
                self.works[at].credit = Some(points);
                let Slot::Answer { step, question, .. } = last.answer() else {
                    unreachable!()
                };
                self.lab.give(
                    &last.book,
                    Slot::Answer {
                        entry,
                        step,
                        question,
                    },
                    &points.to_string(),
                );
                return;
            }
            _ => {
                self.students[student].oral = Some(points + 5);
                // `review` shows adjustments.csv as it is now.
                let now = Graded {
                    book: reopen(&KIT, &self.lab.path("out")).unwrap().0,
                    as_before: Vec::new(),
                };
                self.lab.give(
                    &now.book,
                    now.manual(&login(student)),
                    &(points + 5).to_string(),
                );
                return;
            }
        };
        // In the row that the grader has for them, or else in a new one that has only their login.
        self.lab.edit(|sheet| {
            let [key, column] = ["roster_id", title].map(|title| sheet.column(&[title]).unwrap());
            let known = sheet
                .rows
                .iter()
                .position(|row| row[key] == *id || (row[key].is_empty() && row[0] == name));
            let row = known.unwrap_or_else(|| {
                sheet.rows.push(
                    [name]
                        .into_iter()
                        .chain(vec![String::new(); sheet.header.len() - 1])
                        .collect(),
                );
                sheet.rows.len() - 1
            });
            sheet.rows[row][column] = text;
        });
    }

    fn save_in_a_spreadsheet(&mut self) {
        self.lab.edit(|sheet| {
            sheet.separator = b';';
            sheet.rows.shuffle(&mut self.rng);
            for id in sheet.rows.iter_mut().map(|row| &mut row[0]) {
                let rewritten = FOLDERS
                    .iter()
                    .find(|(name, _)| name == id)
                    .map(|(_, rewritten)| *rewritten);
                *id = rewritten
                    .unwrap_or(id)
                    .replace('Ł', "?")
                    .replace("-4", "-Apr");
            }
        });
    }

    /// Downloads the worksheet and grades: only the work `one`, or else the whole class.
    fn grade(&mut self, one: Option<usize>) -> Graded {
        let row = |student: usize| {
            let Student {
                name,
                in_moodle: (grade, comment),
                ..
            } = &self.students[student];
            let own = self
                .works
                .iter()
                .find(|work| work.sender == student && self.is_from_moodle);
            let time = own.map_or("-".into(), |work| {
                format!("{} January 2027, 5:00 PM", work.version)
            });
            format!(
                "Participant {student},{name},{}@example.org,,{grade},20.00,\"{time}\",-,\"{comment}\"",
                login(student)
            )
        };
        let rows = Vec::from_iter(self.present().into_iter().map(row));
        let works = self
            .works
            .iter()
            .enumerate()
            .filter(|&(at, _)| one.is_none_or(|one| one == at));
        let read = Vec::from_iter(works.map(|(_, work)| self.submission(work)));
        self.lab
            .rows(&rows)
            .try_grade(if one.is_some() { "one.zip" } else { "class" }, read)
            .unwrap()
    }

    /// Checks a run against the model, and uploads its worksheet.
    fn check_and_upload(&mut self, graded: &Graded, is_provisional: bool) {
        let sheet = Sheet::read(&self.lab.path("out/worksheet.csv"), &["Identifier"]).unwrap();
        for (student, row) in self.present().into_iter().zip(&sheet.rows) {
            let (found, (total, comment)) = (
                &graded.book.students[place_of(graded, student)],
                self.expected(student),
            );
            let total = total.map(|total| total.to_string());
            assert_eq!(
                (found.total().map(|total| total.to_string()), &found.comment),
                (total.clone(), &comment),
                "{} in {:?}\n{:?}",
                login(student),
                self.work_of(student),
                graded.flags()
            );
            let [grade, date, words] = ["Grade", "Last modified (grade)", "Feedback comments"]
                .map(|title| sheet.cell(row, &[title]));
            if date == "-" {
                assert!(
                    total.is_none() || graded.book.is_held(found),
                    "{} is neither uploaded nor held",
                    login(student)
                );
                continue;
            }
            assert!(self.students[student].oral.is_some() || is_provisional);
            assert_eq!(Some(grade), total.as_deref());
            assert!(
                words.contains(&comment)
                    && words.matches('[').count() == comment.matches('[').count(),
                "{words}"
            );
            self.students[student].in_moodle = (grade.into(), words.into());
        }
        // Nobody else is listed, but those who have left with something entered for them.
        let others = graded
            .book
            .students
            .iter()
            .filter(|student| student.row.is_none());
        assert!(
            others
                .clone()
                .all(|student| student.login.starts_with('u') && student.entry.is_none()),
            "{:?}",
            Vec::from_iter(others)
        );
    }
}

fn place_of(graded: &Graded, student: usize) -> usize {
    graded
        .book
        .students
        .iter()
        .position(|found| found.login == login(student))
        .unwrap()
}

#[rstest]
fn no_decision_reaches_another_student_or_stops_counting_unseen(
    #[values(true, false)] is_from_moodle: bool,
    #[values(0, 1)] half: u64,
) {
    let count =
        std::env::var("MENAGERIE_HISTORIES").map_or(HISTORIES, |count| count.parse().unwrap());
    for seed in (half..count).step_by(2) {
        println!("seed {seed}");
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut model = Model {
            students: Vec::new(),
            works: Vec::new(),
            is_from_moodle,
            counter: 0,
            lab: Lab::new([]),
            rng,
        };
        (0..8).for_each(|_| model.arrive());
        for _ in 0..5 {
            model.hand_in();
        }
        // No later run is told the track, the steps or the rubric.
        model.lab.rubric(RUBRIC).next.steps = Some("1-2".parse().unwrap());
        let (mut last, mut was_whole) = (model.grade(None), true);
        for _ in 0..RUNS {
            (0..3).for_each(|_| model.decide(&last));
            if model.rng.random_bool(0.5) {
                model.save_in_a_spreadsheet();
            }
            model.lab.downloaded += 1;
            let (one, bereft) = match model.rng.random_range(0..4) {
                0 => (Some(model.hand_in()), Vec::new()),
                _ if was_whole => (None, model.change()),
                _ => (None, Vec::new()),
            };
            let is_provisional = model.rng.random_bool(0.5);
            model.lab.next.permissions.provisional = is_provisional;
            (last, was_whole) = (model.grade(one), one.is_none());
            model.check_and_upload(&last, is_provisional);
            assert!(bereft.into_iter().all(|student| {
                last.book
                    .is_held(&last.book.students[place_of(&last, student)])
            }));
        }

        // Every flag can be settled, and every mark is then uploaded.
        for flag in last
            .book
            .students
            .iter()
            .flat_map(|student| last.book.holds_on(student))
        {
            model.lab.settle(flag);
        }
        let last = model.grade(None);
        assert!(
            !last
                .book
                .students
                .iter()
                .any(|student| last.book.is_held(student))
        );
        model.check_and_upload(&last, true);
    }
}
