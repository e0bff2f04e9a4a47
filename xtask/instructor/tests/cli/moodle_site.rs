//! A stand-in for one Moodle assignment. It follows what Moodle 4.5 does with an upload.

use chrono::{DateTime, NaiveDateTime, Utc};
use instructor::formats::Sheet;
use xtask::course::Points;

use crate::fixture::{Files, Fixture};

const ENGLISH: [&str; 9] = [
    "Identifier",
    "Full name",
    "Email address",
    "Status",
    "Grade",
    "Maximum grade",
    "Last modified (submission)",
    "Last modified (grade)",
    "Feedback comments",
];
const FRENCH: [&str; 9] = [
    "Identifiant",
    "Nom complet",
    "Adresse de courriel",
    "Statut",
    "Note",
    "Note maximale",
    "Dernière modification (travail remis)",
    "Dernière modification (note)",
    "Feedback par commentaires",
];

#[derive(Default)]
pub struct Participant {
    pub name: &'static str,
    pub login: &'static str,
    /// Their work, and when it came.
    pub work: Option<(Files, &'static str)>,
    pub grade: Option<Points>,
    /// As HTML.
    pub comment: String,
    pub feedback: String,
    graded_at: Option<DateTime<Utc>>,
}

pub struct Site {
    /// Each one's number is their place, from 1.
    pub participants: Vec<Participant>,
    is_french: bool,
}

impl Site {
    pub fn new(people: &[(&'static str, &'static str)], is_french: bool) -> Self {
        let participant = |&(name, login)| Participant {
            name,
            login,
            ..Participant::default()
        };
        Self {
            participants: people.iter().map(participant).collect(),
            is_french,
        }
    }

    pub fn of(&mut self, login: &str) -> &mut Participant {
        self.participants
            .iter_mut()
            .find(|found| found.login == login)
            .unwrap()
    }

    /// The teacher saves a student's page in Moodle's own grader.
    pub fn type_in(&mut self, login: &str, grade: Option<&str>, paragraph: &str) {
        let participant = self.of(login);
        participant.grade = grade
            .map(|grade| grade.parse().unwrap())
            .or(participant.grade);
        participant.comment += &format!("<p>{paragraph}</p>");
        participant.graded_at = Some(Utc::now());
    }

    pub fn grades(&self) -> String {
        let grade = |participant: &Participant| {
            participant
                .grade
                .map_or("-".into(), |grade| grade.to_string())
        };
        self.participants
            .iter()
            .map(grade)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn titles(&self) -> [&str; 9] {
        if self.is_french { FRENCH } else { ENGLISH }
    }

    fn date(&self, time: NaiveDateTime) -> String {
        let months =
            "janvier février mars avril mai juin juillet août septembre octobre novembre décembre";
        let month = months
            .split(' ')
            .nth(chrono::Datelike::month0(&time) as usize)
            .unwrap();
        let format = if self.is_french {
            format!("lundi %-d {month} %Y, %R")
        } else {
            "%A, %-d %B %Y, %-I:%M %p".into()
        };
        time.format(&format).to_string()
    }

    /// `all.zip` and `grades.csv`.
    pub fn download(&self) -> Files {
        let mut all = Files::default();
        let mut rows = Vec::new();
        for (participant, number) in self.participants.iter().zip(1..) {
            let Participant {
                name,
                login,
                work,
                grade,
                comment,
                graded_at,
                ..
            } = participant;
            if let Some((files, _)) = work {
                all = all.with(
                    &format!("{name}_{number}_assignsubmission_file/tp.zip"),
                    files.zip(),
                );
            }
            let point = if self.is_french { "," } else { "." };
            let number_in = |mark: Points| format!("{:.2}", mark.value()).replace('.', point);
            let sent_at = work
                .as_ref()
                .map(|(_, time)| NaiveDateTime::parse_from_str(time, "%F %R").unwrap());
            let text = comment
                .replace("<p>", "   ")
                .replace("</p>", "")
                .replace('\n', "   ");
            rows.push(vec![
                format!("Participant {number}"),
                name.to_string(),
                format!("{login}@example.org"),
                String::new(),
                grade.map(number_in).unwrap_or_default(),
                number_in(Points::whole(20)),
                sent_at.map_or("-".into(), |time| self.date(time)),
                graded_at.map_or("-".into(), |time| self.date(time.naive_utc())),
                text.replace("&lt;", "<")
                    .replace("&gt;", ">")
                    .replace("&amp;", "&"),
            ]);
        }
        let header = Vec::from(self.titles().map(String::from));
        let sheet = Sheet {
            separator: b',',
            preamble: Vec::new(),
            header,
            rows,
        };
        Files::one("all.zip", all.zip()).with("grades.csv", sheet.to_bytes().unwrap())
    }

    pub fn upload_worksheet(&mut self, fixture: &Fixture) {
        assert!(
            !fixture.read("out/worksheet.csv").contains("\\\""),
            "PHP cannot read it"
        );
        let [.., grade, _, _, date, comment] = self.titles();
        let rows = fixture.columns("out/worksheet.csv", &[grade, date, comment]);
        let is_french = self.is_french;
        for (participant, row) in self.participants.iter_mut().zip(rows) {
            let [grade, date, comment] = row.splitn(3, '|').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let english = NaiveDateTime::parse_from_str(date, "%A, %d %B %Y, %I:%M %p")
                .ok()
                .filter(|_| !is_french);
            let date = date
                .parse()
                .ok()
                .or(english.map(|time| time.and_utc()))
                .unwrap_or_default();
            if participant
                .graded_at
                .is_none_or(|changed| changed <= date + chrono::TimeDelta::minutes(1))
            {
                participant.grade = grade.parse().ok().or(participant.grade);
                participant.comment = comment.to_string();
                participant.graded_at = Some(Utc::now());
            }
        }
    }

    pub fn upload_feedback(&mut self, fixture: &Fixture) {
        let pages = Files::of_zip(&fixture.path("out/feedback.zip"));
        for path in pages.0.keys() {
            let number: usize = path.split('_').nth(1).unwrap().parse().unwrap();
            self.participants[number - 1].feedback = pages.text(path);
            self.participants[number - 1].graded_at = Some(Utc::now());
        }
    }
}
