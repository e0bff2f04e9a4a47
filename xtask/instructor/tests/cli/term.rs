//! A small term, run from `course.toml` as a lecturer would.

use std::fs;

use pretty_assertions::assert_eq;
use xtask::source::without_markers;

use crate::fixture::{Files, Fixture, Run, SORT, kit_text, step_path};
use crate::moodle_site::Site;

const PLAN: &str = r#"
timezone = "Europe/Paris"
[every_assignment]
scale = 20
group_size = 2
late.per_day = 2

[[best]]
count = 1
of = ["lab1", "lab2"]

[[assignment]]
name = "lab1"
track = "sorting"
steps = "1-2"
deadline = { TP1 = 2020-01-10, TP2 = 2020-01-11 }

[[assignment]]
name = "lab2"
track = "minesweeper"
steps = "1-2"
deadline = 2020-01-17
with_solutions = "lab1"

[[assignment]]
name = "exam"
track = "sorting"
deadline = 2020-02-01
exam = true
late = false
weight = 3

[[assignment]]
name = "resit"
track = "sorting"
replaces = "exam"
deadline = 2020-02-01
late = false
"#;
const PEOPLE: [(&str, &str); 4] = [
    ("Ada King", "ada"),
    ("Bob Roy", "bob"),
    ("Eve Gall", "eve"),
    ("Zoé Roy", "zoe"),
];
const ROSTER: &str =
    "login;name;group\nada;Ada King;TP1\nbob;Bob Roy;TP1\neve;Eve Gall;TP1\nzoe;Zoé Roy;TP2\n";

fn course() -> Files {
    Files::one("term/course.toml", PLAN).with("term/roster.csv", ROSTER)
}

fn minesweeper(count: usize) -> Files {
    let modules = ["s01_case_abstraite", "s02_case_vide"]
        .into_iter()
        .take(count);
    modules.fold(Files::default(), |files, module| {
        let text = without_markers(&kit_text(&format!("solutions/minesweeper/src/{module}.rs")));
        files.with(&format!("exercises/minesweeper/src/{module}.rs"), text)
    })
}

/// Grades `name` from a Moodle site on which each of these students has handed work in.
fn grade(fixture: &Fixture, name: &str, sent: Vec<(&str, Files, &'static str)>) -> Run {
    let mut site = Site::new(&PEOPLE, true);
    for (login, files, time) in sent {
        site.of(login).work = Some((files, time));
    }
    fixture.put(site.download());
    fixture
        .run(&format!(
            "course grade {name} @all.zip --worksheet @grades.csv --course @term"
        ))
        .exits(0)
}

#[test]
fn a_term_adds_up_to_the_sums_that_were_made_by_hand() {
    let fixture = Fixture::with(course());
    let run = |words: &str| fixture.run(&format!("course {words} --course @term"));
    let marks = |folder: &str| {
        fixture
            .run(&format!("course marks --course @{folder}"))
            .exits(0);
        fixture.columns(
            &format!("{folder}/marks.csv"),
            &["login", "lab1", "lab2", "exam", "resit", "final"],
        )
    };
    run("status")
        .exits(0)
        .says("next cargo xtask course dist lab1 --course");

    // Ada and Bob are a pair. Eve is a day late, at a time when Zoé's group still has longer.
    let half_sorted = Files::solving(2).with(
        &step_path(1),
        Files::solving(2).text(&step_path(1)).replace(SORT, ""),
    );
    grade(
        &fixture,
        "lab1",
        vec![
            (
                "ada",
                Files::solving(2).by("Ada King ada\nBob Roy bob"),
                "2020-01-10 12:00",
            ),
            ("eve", Files::solving(1), "2020-01-11 12:00"),
            ("zoe", half_sorted, "2020-01-11 12:00"),
        ],
    );
    run("status").says("lab1 sorting 1-2 graded: 4 final, 0 held, 0 missing");
    // Zoé wins an appeal.
    fixture.put(Files::one(
        "term/lab1/results/adjustments.csv",
        "id,correction\nzoe,1.5\n",
    ));
    run("status")
        .says("do not have your latest changes")
        .says("course grade lab1 --course");
    run("grade lab1").exits(0).says("Final marks: 4. Held: 0.");

    // Bob changes pair, and Zoé hands nothing in.
    grade(
        &fixture,
        "lab2",
        vec![
            ("ada", minesweeper(1), "2020-01-17 12:00"),
            (
                "eve",
                minesweeper(2).by("Eve Gall eve\nBob Roy bob"),
                "2020-01-17 12:00",
            ),
        ],
    );
    let sat = |login, count| (login, Files::solving(count), "2020-02-01 12:00");
    grade(
        &fixture,
        "exam",
        vec![
            sat("ada", 3),
            sat("bob", 1),
            ("zoe", Files::solving(2), "2020-02-02 00:05"),
        ],
    );
    // No rule says what Zoé's five minutes cost, so her mark waits until they are excused.
    run("status")
        .says("Held: zoe.")
        .says("course review exam --course");
    assert_eq!(marks("term")[3], "zoe|17.5|missing|held||");
    fixture.put(Files::one(
        "term/exam/results/adjustments.csv",
        "id,penalty\nzoe,0\n",
    ));
    assert_eq!(
        marks("term"),
        [
            "ada|20|12|20||20",
            "bob|20|20|6||9.5",
            "eve|10|20|missing||",
            "zoe|17.5|missing|10||"
        ]
    );
    run("status").says("Missing: zoe.").says("Missing: eve.");
    let page = fixture.read("term/marks.html");
    assert!(
        page.contains("The mean so far is 9.5 / 20.")
            && page.contains("Nothing was handed in for exam.")
    );

    // Zoé was absent without a reason, and Eve was ill.
    fixture.put(Files::one(
        "term/lab2/results/adjustments.csv",
        "id,override\nzoe,absent\n",
    ));
    let edit = |old: &str, new: &str| {
        fixture.put(Files::one(
            "term/course.toml",
            fixture.read("term/course.toml").replace(old, new),
        ))
    };
    edit("weight = 3", "weight = 3\nexcused = 'Eve Gall'");
    assert_eq!(
        marks("term")[2..],
        ["eve|10|20|excused||", "zoe|17.5|absent|10||11.88"]
    );
    grade(&fixture, "resit", vec![sat("bob", 2), sat("eve", 3)]);
    let sums = [
        "ada|20|12|20||20",
        "bob|20|20|6|10|12.5",
        "eve|10|20|excused|20|20",
        "zoe|17.5|absent|10||11.88",
    ];
    assert_eq!(marks("term"), sums);

    // A change of points holds every mark until that assignment is graded again.
    edit("weight = 3", "weight = 3\npoints.merge_sort = 0");
    assert_eq!(marks("term")[0], "ada|20|12|held||");
    edit("\npoints.merge_sort = 0", "");

    fs::rename(fixture.path("term"), fixture.path("moved")).unwrap();
    fixture
        .run("course grade lab2 --course @moved")
        .exits(0)
        .says("Judged now: 0.");
    assert_eq!(marks("moved"), sums);

    // A copy of the whole folder, with next year's dates, must not pass last year's marks on.
    fixture.put(Files::one(
        "moved/course.toml",
        fixture.read("moved/course.toml").replace("2020", "2021"),
    ));
    for command in ["marks", "status", "grade lab1"] {
        fixture
            .run(&format!("course {command} --course @moved"))
            .exits(2)
            .says("copy only course.toml");
    }
}

#[test]
#[ignore = "needs mdBook"]
fn one_zip_serves_a_new_student_and_one_who_has_an_earlier_week() {
    let fixture = Fixture::with_kit();
    fixture.put(course());
    let dist = |name: &str| {
        fixture
            .in_kit(&format!("course dist {name} --course @term"))
            .exits(0);
        Files::of_zip(&fixture.path(&format!("term/{name}/handout.zip")))
    };
    fixture.put(dist("lab1").under("home/"));
    fixture.put(Files::one(&step_path(0), Files::solving(1).text(&step_path(0))).under("home/"));
    fixture
        .xtask("home", "check")
        .exits(0)
        .says("these points give 12 / 20");

    let week2 = dist("lab2");
    let solutions = Vec::from_iter(week2.0.keys().filter(|path| path.starts_with("solutions/")));
    assert_eq!(
        solutions,
        [
            "solutions/sorting/src/s01_heure_ord.rs",
            "solutions/sorting/src/s02_sort_heures.rs"
        ]
    );
    fixture
        .xtask("home", "update ../term/lab2/handout.zip")
        .exits(0);
    fixture
        .xtask("home", "list")
        .says("heure_ord 6 / 6 passed")
        .says("case_vide");
    fixture.put(week2.under("new/"));
    fixture
        .xtask("new", "list")
        .says("heure_ord 0 / 6")
        .says("case_vide");

    let exam = dist("exam");
    assert!(
        !exam
            .0
            .keys()
            .any(|path| path.contains("minesweeper") || path.starts_with("solutions/"))
    );
    assert!(
        exam.text("exercises/sorting/track.toml")
            .contains("hints = []")
    );
    assert!(!fixture.path("kit/.menagerie/handouts-v1").exists());

    // An extension takes the solutions back out, and `status` sees that the zip is no longer right.
    let plan = fixture
        .read("term/course.toml")
        .replace("2020-01-17", "2999-01-17");
    fixture.put(Files::one(
        "term/course.toml",
        plan.replace(
            "steps = \"1-2\"\ndeadline = {",
            "steps = \"1-2\"\nextensions.eve = 2999-01-01\ndeadline = {",
        ),
    ));
    fixture
        .in_kit("course status --course @term")
        .says("no longer has the steps, solutions");
    assert!(
        !dist("lab2")
            .0
            .keys()
            .any(|path| path.starts_with("solutions/"))
    );
}
