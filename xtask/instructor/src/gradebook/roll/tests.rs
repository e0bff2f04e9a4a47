//! Generated classes, in which it is known who worked with whom.

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rstest::rstest;

use super::*;
use crate::intake::{Platform, SubmissionId};

const CLASSES: u64 = 100;
/// So few that most classes have namesakes.
const GIVEN: [&str; 4] = ["Marie", "Zoé", "Jean-Luc", "Sacha"];
const SURNAMES: [&str; 4] = ["Martin", "N'Diaye", "Le Gall", "Roy"];
const GROUPS: [(&str, &str); 3] = [
    ("Les Loups", "Les Loups"),
    ("Martin & Roy", "Martin amp; Roy"),
    ("L'équipe 3/", "Léquipe 3"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Download {
    Moodle,
    MoodleGroups,
    Canvas,
    Clones,
}

struct Class {
    rows: Vec<Row>,
    entries: Vec<Entry>,
    /// For each row, the submission that the student really worked on.
    truth: Vec<Option<usize>>,
    rng: Xoshiro256PlusPlus,
}

impl Class {
    /// Teams of up to `most` students, who fill their `AUTHORS` in with care, and some absentees.
    fn new(seed: u64, download: Download, most: usize) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut numbers: Vec<u64> = (1..=rng.random_range(6..24)).collect();
        numbers.shuffle(&mut rng);
        let row = |&number: &u64| {
            let name = [GIVEN, SURNAMES]
                .map(|names| *names.choose(&mut rng).unwrap())
                .join(" ");
            let accounts = vec![format!("u{number}")];
            Row {
                label: name.clone(),
                name,
                number: Some(number),
                accounts,
                ..Row::default()
            }
        };
        let rows: Vec<_> = numbers.iter().map(row).collect();
        let mut class = Self {
            truth: vec![None; rows.len()],
            rows,
            entries: Vec::new(),
            rng,
        };
        let mut next = 0;
        while next < class.rows.len() {
            let team = next..class
                .rows
                .len()
                .min(next + class.rng.random_range(1..=most));
            next = team.end;
            if class.entries.len() < 2 || class.rng.random_bool(0.8) {
                class.hand_in(team.collect(), download);
            }
        }
        class
    }

    fn hand_in(&mut self, mut team: Vec<usize>, download: Download) {
        let at = self.entries.len();
        let Row {
            name,
            number,
            accounts,
            ..
        } = &self.rows[team[0]];
        let (group, in_a_download) = GROUPS[at % GROUPS.len()];
        let (prefix, is_late) = (String::new(), false);
        let (name, number, platform) = match download {
            Download::Moodle => (
                name.replace('\'', ""),
                *number,
                Some(Platform::Moodle { prefix }),
            ),
            // A group's number is also some participant's.
            Download::MoodleGroups => (
                format!("{in_a_download}{at}"),
                Some(at as u64 + 1),
                Some(Platform::Moodle { prefix }),
            ),
            Download::Canvas => (
                names::spellings(name).pop().unwrap(),
                *number,
                Some(Platform::Canvas { is_late, prefix }),
            ),
            Download::Clones => (format!("ants-{}", accounts[0]), None, None),
        };
        for &member in &team {
            self.truth[member] = Some(at);
            if download == Download::MoodleGroups {
                self.rows[member].group = format!("{group}{at}");
            }
        }
        team.shuffle(&mut self.rng);
        if (team.len() == 1 || download == Download::MoodleGroups) && self.rng.random_bool(0.3) {
            team.clear();
        }
        let submission = serde_json::json!({
            "id": SubmissionId(number.map_or(name.clone(), |number| format!("{name}_{number}"))),
            "sender": platform.map(|platform| Sender { name, number, platform }),
            "authors": Vec::from_iter(team.into_iter().map(|member| self.line(member))),
            "notes": [],
            "code": { "Ok": [] },
        });
        self.entries.push(Entry {
            submission: serde_json::from_value(submission).unwrap(),
            report: None,
            steps: Vec::new(),
            fault: None,
            students: Vec::new(),
            marks: None,
            comment: String::new(),
            lateness: None,
            remarks: Vec::new(),
            credits: Vec::new(),
            digests: Vec::new(),
            former_ids: Default::default(),
        });
    }

    fn line(&mut self, row: usize) -> Person {
        let Row { name, accounts, .. } = &self.rows[row];
        let (given, surname) = name.split_once(' ').unwrap();
        let name = match self.rng.random_range(0..3) {
            0 => format!("{} {given}", surname.to_uppercase()),
            1 => name.replace('é', "e"),
            _ => name.clone(),
        };
        Person {
            name,
            login: accounts[0].clone(),
        }
    }

    /// For each row, the submission that gives its mark. Each must have exactly one student.
    fn enrol(&mut self, group_size: Option<usize>) -> (Vec<Option<usize>>, Vec<Student>) {
        let students = enrol(
            &self.rows,
            &mut self.entries,
            &[],
            group_size.and_then(NonZero::new),
        );
        let of_row = |row| {
            let found: Vec<_> = students
                .iter()
                .filter(|student| student.row == Some(row))
                .collect();
            assert_eq!(found.len(), 1);
            found[0].entry
        };
        ((0..self.rows.len()).map(of_row).collect(), students)
    }

    fn remarks(&self) -> Vec<&str> {
        let remarks = self.entries.iter().flat_map(|entry| &entry.remarks);
        remarks.map(|note| note.text.as_str()).collect()
    }
}

#[rstest]
fn a_careful_class_gets_its_own_marks_and_no_flag(
    #[values(
        Download::Moodle,
        Download::MoodleGroups,
        Download::Canvas,
        Download::Clones
    )]
    download: Download,
) {
    for seed in 0..CLASSES {
        let mut class = Class::new(seed, download, 3);
        let (found, students) = class.enrol(Some(3));
        assert_eq!(class.remarks(), [""; 0], "seed {seed}");
        assert_eq!(
            (&found, students.len()),
            (&class.truth, class.rows.len()),
            "seed {seed}"
        );
    }
}

#[rstest]
fn a_wrong_login_gives_nobody_anothers_mark_and_costs_nobody_theirs_unflagged(
    #[values(
        Download::Moodle,
        Download::MoodleGroups,
        Download::Canvas,
        Download::Clones
    )]
    download: Download,
) {
    for seed in 0..CLASSES {
        let mut class = Class::new(seed, download, 3);
        let Class {
            entries, rows, rng, ..
        } = &mut class;
        for person in entries
            .iter_mut()
            .flat_map(|entry| &mut entry.submission.authors)
        {
            // A namesake's name with their own login is simply that namesake.
            let others = rows
                .iter()
                .filter(|row| !names::same(&row.name, &person.name));
            match (rng.random_range(0..8), others.choose(rng)) {
                (0, Some(other)) => person.login.clone_from(&other.accounts[0]),
                (1, _) => person.login.push('x'),
                _ => {}
            }
        }
        let (found, _) = class.enrol(None);
        for (found, truth) in found
            .into_iter()
            .zip(&class.truth)
            .filter(|(found, truth)| found != *truth)
        {
            let doubtful = found.or(*truth).unwrap();
            assert!(!class.entries[doubtful].remarks.is_empty(), "seed {seed}");
        }
    }
}

#[rstest]
fn in_an_exam_a_friends_name_passes_no_mark_on(
    #[values(Download::Moodle, Download::Canvas, Download::Clones)] download: Download,
) {
    for seed in 0..CLASSES {
        let mut class = Class::new(seed, download, 1);
        let friend = class.rng.random_range(1..class.rows.len());
        let line = class.line(friend);
        class.entries[0].submission.authors.insert(0, line);
        let (found, _) = class.enrol(Some(1));
        assert_eq!(found, class.truth, "seed {seed}");
        assert!(
            class
                .remarks()
                .iter()
                .any(|text| text.contains("the work is individual")),
            "seed {seed}"
        );
    }
}

#[rstest]
fn without_a_worksheet_each_login_is_one_student(
    #[values(
        Download::Moodle,
        Download::MoodleGroups,
        Download::Canvas,
        Download::Clones
    )]
    download: Download,
) {
    for seed in 0..CLASSES {
        let mut class = Class::new(seed, download, 3);
        // Without either, a sender cannot be told from a partner of the same name.
        class
            .entries
            .retain(|entry| !entry.submission.authors.is_empty());
        let students = enrol(&[], &mut class.entries, &[], None);
        let mut expected = Vec::new();
        for (at, entry) in class.entries.iter().enumerate() {
            expected.extend(
                entry
                    .submission
                    .authors
                    .iter()
                    .map(|person| (person.login.clone(), Some(at))),
            );
        }
        let mut found = Vec::from_iter(
            students
                .into_iter()
                .map(|student| (student.login, student.entry)),
        );
        expected.sort();
        found.sort();
        assert_eq!(
            (found, class.remarks()),
            (expected, Vec::new()),
            "seed {seed}"
        );
    }
}

#[rstest]
#[case("ants-u99", true)]
#[case("ants-groupe4", false)]
#[case("ants-les-loups", false)]
fn without_a_worksheet_a_clones_owner_is_not_dropped_unflagged(
    #[case] folder: &str,
    #[case] is_flagged: bool,
) {
    for seed in 0..CLASSES {
        let mut class = Class::new(seed, Download::Clones, 2);
        let entries = &mut class.entries;
        entries.retain(|entry| !entry.submission.authors.is_empty());
        if entries.len() > 2 {
            entries[0].submission.id = SubmissionId(folder.into());
            enrol(&[], entries, &[], None);
            let remarks = class.remarks();
            assert_eq!(remarks.len(), usize::from(is_flagged), "seed {seed}");
            assert!(remarks.iter().all(|text| text.contains("after u99")));
        }
    }
}
