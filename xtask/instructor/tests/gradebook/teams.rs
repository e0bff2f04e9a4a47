//! Generated classes, in which it is known who worked with whom.

use instructor::formats::names;
use instructor::gradebook::{Gradebook, Roster, Student};
use instructor::intake::Submission;
use instructor::rubric::{Deadline, Moment};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rstest::rstest;
use xtask::student::Person;

use crate::lab::{Graded, Lab, sent, work};

const CLASSES: u64 = 12;
/// So few that most classes have namesakes.
const GIVEN: [&str; 4] = ["Marie", "Zoé", "Jean-Luc", "Sacha"];
const SURNAMES: [&str; 4] = ["Martin", "N'Diaye", "Le Gall", "Roy"];
/// As the worksheet has them, and as the download does.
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

use Download::*;

/// One student, whose login is `u` and their number.
struct Member {
    name: String,
    number: usize,
    group: String,
    /// The submission that they really worked on.
    truth: Option<String>,
}

struct Class {
    members: Vec<Member>,
    submissions: Vec<Submission>,
    rng: Xoshiro256PlusPlus,
}

impl Class {
    /// Teams of up to `most` students, who fill their `AUTHORS` in with care, and some absentees.
    fn new(seed: u64, size: usize, download: Download, most: usize) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut numbers = Vec::from_iter(1..=size);
        numbers.shuffle(&mut rng);
        let member = |number| {
            let name = [GIVEN, SURNAMES]
                .map(|names| *names.choose(&mut rng).unwrap())
                .join(" ");
            Member {
                name,
                number,
                group: String::new(),
                truth: None,
            }
        };
        let members = numbers.into_iter().map(member).collect();
        let mut class = Self {
            members,
            submissions: Vec::new(),
            rng,
        };
        let mut next = 0;
        while next < size {
            let team = next..size.min(next + class.rng.random_range(1..=most));
            next = team.end;
            if class.submissions.len() < 2 || class.rng.random_bool(0.8) {
                class.hand_in(team.collect(), download);
            }
        }
        class
    }

    fn hand_in(&mut self, mut team: Vec<usize>, download: Download) {
        let (at, Member { name, number, .. }) = (self.submissions.len(), &self.members[team[0]]);
        let (group, in_a_download) = GROUPS[at % GROUPS.len()];
        let mut submission = match download {
            Moodle => sent(&format!("{}_{number}", name.replace('\'', "")), 1, ""),
            // A group's number is also some participant's.
            MoodleGroups => sent(&format!("{in_a_download}{at}_{}", at + 1), 1, ""),
            Canvas => work(
                &format!(
                    "{}_{number}_9{number}0_tp.zip",
                    names::spellings(name).pop().unwrap()
                ),
                1,
                "",
            ),
            Clones => work(&format!("ants-u{number}"), 1, ""),
        };
        for &member in &team {
            self.members[member].truth = Some(submission.id.0.clone());
            self.members[member].group = if download == MoodleGroups {
                format!("{group}{at}")
            } else {
                String::new()
            };
        }
        team.shuffle(&mut self.rng);
        if (team.len() == 1 || download == MoodleGroups) && self.rng.random_bool(0.3) {
            team.clear();
        }
        submission.authors = team.into_iter().map(|member| self.line(member)).collect();
        self.submissions.push(submission);
    }

    fn line(&mut self, member: usize) -> Person {
        let Member { name, number, .. } = &self.members[member];
        let (given, surname) = name.split_once(' ').unwrap();
        let name = match self.rng.random_range(0..3) {
            0 => format!("{} {given}", surname.to_uppercase()),
            1 => name.replace('é', "e"),
            _ => name.clone(),
        };
        Person {
            name,
            login: format!("u{number}"),
        }
    }

    fn grade(&self, group_size: usize, has_worksheet: bool) -> Graded {
        let row =
            |Member {
                 name,
                 number,
                 group,
                 ..
             }: &Member| format!("Participant {number},{name},u{number},{group},,20\n");
        let rows: String = self.members.iter().map(row).collect();
        let mut lab = Lab::new(self.submissions.clone());
        if has_worksheet {
            lab.worksheet(&format!(
                "Identifier,Full name,Username,Group,Grade,Maximum Grade\n{rows}"
            ));
        }
        lab.rubric(&format!("group_size = {group_size}")).grade()
    }

    /// Each member's one student, beside the submission that they really worked on.
    fn found<'a>(
        &'a self,
        book: &'a Gradebook,
    ) -> impl Iterator<Item = (&'a Student, Option<&'a str>)> {
        self.members.iter().map(|member| {
            let mut found = book
                .students
                .iter()
                .filter(|student| student.login == format!("u{}", member.number));
            let student = found.next().unwrap();
            assert!(found.next().is_none());
            (student, member.truth.as_deref())
        })
    }
}

fn submission_of<'a>(book: &'a Gradebook, student: &Student) -> Option<&'a str> {
    book.entry_of(student)
        .map(|entry| entry.submission.id.0.as_str())
}

#[rstest]
fn an_ordinary_class_of_60_gets_its_own_marks_with_none_held_and_no_flag(
    #[values(Moodle, MoodleGroups, Canvas, Clones)] download: Download,
) {
    for seed in 0..CLASSES {
        let class = Class::new(seed, 60, download, 3);
        let graded = class.grade(3, true);
        assert_eq!(
            (graded.flags(), graded.book.students.len()),
            (Vec::new(), 60),
            "seed {seed}"
        );
        for (student, truth) in class.found(&graded.book) {
            assert!(
                submission_of(&graded.book, student) == truth && student.is_uploaded,
                "seed {seed}"
            );
        }
    }
}

#[rstest]
fn a_wrong_login_uploads_nobody_anothers_mark_and_costs_nobody_theirs_unflagged(
    #[values(Moodle, MoodleGroups, Canvas, Clones)] download: Download,
) {
    for seed in 0..3 * CLASSES {
        let mut class = Class::new(seed, 20, download, 3);
        let Class {
            submissions,
            members,
            rng,
        } = &mut class;
        for person in submissions
            .iter_mut()
            .flat_map(|submission| &mut submission.authors)
        {
            // A namesake's name with their own login is simply that namesake.
            let others = members
                .iter()
                .filter(|other| !names::same(&other.name, &person.name));
            match (rng.random_range(0..8), others.choose(rng)) {
                (0, Some(other)) => person.login = format!("u{}", other.number),
                (1, _) => person.login.push('x'),
                _ => {}
            }
        }
        let book = class.grade(3, true).book;
        for (student, truth) in class
            .found(&book)
            .filter(|&(student, truth)| submission_of(&book, student) != truth)
        {
            let theirs = book
                .entries
                .iter()
                .find(|entry| Some(entry.submission.id.0.as_str()) == truth);
            let is_seen = if student.entry.is_some() {
                book.is_held(student)
            } else {
                !theirs.unwrap().flags.is_empty()
            };
            assert!(is_seen, "seed {seed}: {student:?}");
        }
    }
}

#[rstest]
fn in_an_exam_a_friends_name_passes_no_mark_on(
    #[values(Moodle, Canvas, Clones)] download: Download,
) {
    for seed in 0..CLASSES {
        let mut class = Class::new(seed, 12, download, 1);
        let friend = class.rng.random_range(1..12);
        let line = class.line(friend);
        class.submissions[0].authors.insert(0, line);
        let graded = class.grade(1, true);
        assert!(
            class
                .found(&graded.book)
                .all(|(student, truth)| submission_of(&graded.book, student) == truth),
            "seed {seed}"
        );
        assert!(
            graded
                .flags()
                .iter()
                .any(|flag| flag.reason.contains("the work is individual")),
            "seed {seed}"
        );
    }
}

#[rstest]
fn without_a_worksheet_each_login_is_one_student(
    #[values(Moodle, MoodleGroups, Canvas, Clones)] download: Download,
) {
    for seed in 0..CLASSES {
        let mut class = Class::new(seed, 20, download, 3);
        // Without either, a sender cannot be told from a partner of the same name.
        class
            .submissions
            .retain(|submission| !submission.authors.is_empty());
        let lines = class.submissions.iter().flat_map(|sent| {
            sent.authors
                .iter()
                .map(|line| (line.login.as_str(), Some(sent.id.0.as_str())))
        });
        let graded = class.grade(3, false);
        let students = graded
            .book
            .students
            .iter()
            .map(|student| (student.login.as_str(), submission_of(&graded.book, student)));
        let [mut found, mut expected] = [Vec::from_iter(students), lines.collect()];
        found.sort();
        expected.sort();
        assert_eq!(
            (found, graded.flags()),
            (expected, Vec::new()),
            "seed {seed}"
        );
    }
}

#[rstest]
#[case::logins_that_are_no_addresses("Ada King aking\nROY Bob broy", "bob.roy 6", "")]
#[case::one_login_that_is_not(
    "Ada King ada.king\nBob Roy broy",
    "bob.roy 6 held",
    "but the login broy"
)]
#[case::a_stranger("Ada King aking\nRob Boy rboy", "bob.roy -", "The nearest is Bob Roy")]
fn a_partner_is_found_by_name_unless_their_login_says_otherwise(
    #[case] authors: &str,
    #[case] bob: &str,
    #[case] words: &str,
) {
    let mut lab = Lab::new([sent("Ada King_1", 1, authors)]);
    lab.rubric("group_size = 2")
        .enrol(&[("Ada King", "ada.king"), ("Bob Roy", "bob.roy")]);
    lab.grade().has(&["ada.king 6", bob], words);
}

#[rstest]
#[case("tp-roy tp-jean-roy", "roy", true)]
#[case("tp-jean-roy tp-roy", "roy", false)]
#[case("tp-jean-roy tp-roy", "jean-roy", true)]
#[case("tp-jean-roy tp-roy", "jean.roy", false)]
#[case("tp-jean-roy tp-jean-paul tp-roy tp-ada", "roy", false)]
#[case("tp-2-roy.git tp-2-ada.git", "Roy", true)]
#[case("tp-roy.git tp-ada.git", "tp-roy.git", true)]
#[case("tp-roy tp-ada", "tp", false)]
#[case("jean-roy roy ada", "roy", false)]
#[case("sorting-roy", "roy", true)]
#[case("sorting-jean-roy", "roy", false)]
#[case("td1-roy td2-ada", "roy", false)]
fn the_first_clone_has_an_extension_only_under_its_own_name(
    #[case] folders: &str,
    #[case] login: &str,
    #[case] is_used: bool,
) {
    let at = Moment::Zoned("2027-01-15T12:00:00Z".parse().unwrap());
    let until = Moment::Zoned("2027-01-16T12:00:00Z".parse().unwrap());
    let deadline = Deadline {
        at,
        timezone: None,
        extensions: [(login.to_string(), until)].into(),
        late: None,
    };
    let (roster, folders) = (Roster::default(), Vec::from_iter(folders.split(' ')));
    let due = roster.due_of_clone(
        folders[0],
        &roster.handles(&folders, "sorting")[0],
        &deadline,
    );
    assert_eq!(due == deadline.due(until), is_used);
}
