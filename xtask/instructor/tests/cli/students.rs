//! Each student's own mark: partners, exams, absentees, lateness and blind marking.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture};

const PAIR: &str = "Ada Lovelace alovelace\nBob Roy broy";

fn moodle(folder: &str, files: Files) -> Files {
    files.under(&format!("class/{folder}_assignsubmission_file/"))
}

#[test]
fn a_partners_row_is_theirs_alone_in_every_export() {
    let class = Files::solving(3)
        .by(PAIR)
        .under("class/alovelace/")
        .and(Files::solving(1).under("class/other/"));
    let fixture = Fixture::with(class.with("rubric.toml", "[manual]\noral = 10"));
    fixture.grade("@class --rubric @rubric.toml").exits(0);
    // The folder has Ada's login, so her own row needs another id.
    assert_eq!(
        fixture.columns("out/adjustments.csv", &["id"]),
        ["alovelace", "other", "Ada Lovelace (alovelace)", "broy"]
    );
    let rows = "id,oral,penalty,comment\nalovelace,5,1,Both\nbroy,2,,Bob only\nAda Lovelace (alovelace),,0,\n";
    fixture.put(Files::one("out/adjustments.csv", rows));
    let results = fixture.results("@class --rubric @rubric.toml");
    assert_eq!(
        fixture.columns("out/grades.csv", &["login", "total", "comment"]),
        ["alovelace|15|Both", "broy|11|Bob only", "|3|"]
    );
    assert_eq!(results.mark("alovelace"), Some(14.0));
    let bob = &results.0["students"][1];
    assert_eq!(
        (&bob["submission"], &bob["total"]),
        (&"alovelace".into(), &11.into())
    );
    let pages = Files::of_folder(&fixture.path("out"));
    let for_students: Vec<_> = pages
        .holding("Bob only")
        .into_iter()
        .filter(|path| path.starts_with("feedback/"))
        .collect();
    assert_eq!(for_students, [bob["feedback"].as_str().unwrap()]);
    assert!(
        fixture
            .read("out/junit.xml")
            .contains("alovelace: mark of Bob Roy (broy)")
    );
    assert!(fixture.read("out/index.html").contains(">11<"));

    fixture.put(Files::one(
        "out/adjustments.csv",
        "id,oral\nbroy,2\nBob Roy,3",
    ));
    fixture
        .grade("@class --rubric @rubric.toml")
        .exits(2)
        .says("two different rows for Bob Roy");
}

#[test]
fn in_an_exam_the_absent_get_no_mark_until_they_are_given_one() {
    let worksheet = "Identifier,Full name,Email address,Grade,Maximum Grade
        Participant 1,Ada Lovelace,alovelace@example.org,,20
        Participant 2,Bob Roy,broy@example.org,,20
        Participant 3,Jo Martin,jm@example.org,,20";
    let fixture = Fixture::with(
        moodle(
            "Ada Lovelace_1",
            Files::solving(3).by("Bob Roy broy\nAda Lovelace alovelace"),
        )
        .with(
            "class/Jo Martin_3_assignsubmission_onlinetext/onlinetext.html",
            "Sorry",
        )
        .with("w.csv", worksheet)
        .with("exam.toml", "group_size = 1"),
    );
    let grade = || {
        fixture
            .grade("@class --worksheet @w.csv --rubric @exam.toml")
            .exits(0)
    };
    let rows = || fixture.columns("out/grades.csv", &["login", "status", "total"]);
    grade()
        .says("names Bob Roy (broy), who gets no mark from it")
        .says("Jo Martin (jm) sent only text");
    assert_eq!(
        rows(),
        ["alovelace|graded|20", "broy|missing|", "jm|missing|"]
    );

    fixture.put(Files::one(
        "out/adjustments.csv",
        "id,override\nbroy,Absent\nParticipant 3,4",
    ));
    grade().never_says("with no submission");
    assert_eq!(
        rows(),
        ["alovelace|graded|20", "broy|absent|", "jm|graded|4"]
    );
    assert_eq!(
        fixture.columns("out/worksheet.csv", &["Grade"]),
        ["20", "", "4"]
    );
}

#[test]
fn lateness_follows_the_rubric_and_each_students_extension() {
    let rubric = "deadline = 2026-03-06 18:00\n[late]\nper_day = 2\ngrace_minutes = 10\ncap = 5\n\
        [extensions]\n'jo.martin' = 2026-03-09";
    let people = [
        ("Ada Lovelace", "Graded", "6 March 2026, 6:00 PM"),
        ("Bob Roy", "10 mins late", "6 March 2026, 6:10 PM"),
        ("Eva Gall", "11 mins late", "6 March 2026, 6:11 PM"),
        ("Ivo Roy", "9 days 15 hours late", "16 March 2026, 9:00 AM"),
        ("Jo Martin", "3 days late", "9 March 2026, 9:00 PM"),
        (
            "Max Noël",
            "Extension granted until: Sunday, 8 March 2026, 6:00 PM",
            "9 March 2026, 5:00 PM",
        ),
        ("Zoé Roy", "23 hours late", "7 March 2026, 5:00 PM"),
    ];
    let mut files =
        Files::one("rubric.toml", rubric).with("out/adjustments.csv", "id,penalty\nZoé Roy,0");
    let mut worksheet =
        "Identifier,Full name,Username,Status,Grade,Maximum Grade,Last modified (submission)\n"
            .to_string();
    for ((name, status, time), number) in people.into_iter().zip(1..) {
        let login = name.to_lowercase().replace(' ', ".");
        worksheet += &format!(
            "Participant {number},{name},{login},\"Submitted - {status}\",,20,\"Day, {time}\"\n"
        );
        files = files.and(moodle(&format!("{name}_{number}"), Files::solving(3)));
    }
    let fixture = Fixture::with(files.with("w.csv", worksheet));
    fixture
        .grade("@class --worksheet @w.csv --rubric @rubric.toml --no-copies")
        .exits(0)
        .says("Held: 0.")
        .never_says("To look at");
    assert_eq!(
        fixture.columns("out/grades.csv", &["total", "late"]),
        [
            "20|",
            "20|10 minutes late",
            "18|11 minutes late",
            "15|9 days 15 hours late",
            "20|",
            "18|23 hours late",
            "20|23 hours late"
        ]
    );
}

#[test]
fn a_blind_run_reveals_no_name_but_to_its_student() {
    let signed = Files::sorting_by("println!(\"Ada LOVELACE\"); // By Bob Roy, broy@example.org")
        .by(PAIR)
        .with("lovelace/build.rs", "");
    let worksheet = "Identifier,Grade,Maximum Grade\nParticipant 7,,20\nParticipant 8,,20";
    let fixture = Fixture::with(moodle("Participant_7", signed).with("w.csv", worksheet));
    for arguments in ["@class --similarity", "@class --worksheet @w.csv"] {
        fixture
            .grade(arguments)
            .exits(0)
            .says("a partner who cannot be matched")
            .never_says("ovelace");
        let mut exports = Files::of_folder(&fixture.path("out"));
        let own = Files::of_zip(&fixture.path("out/feedback.zip"));
        assert_eq!(
            (own.holding("By Bob Roy").len(), own.holding("‹")),
            (1, vec![])
        );
        exports.0.retain(|path, _| !path.starts_with("feedback"));
        // The grader's own copies of what was sent and printed. `review` judges edits of the first.
        exports.0.retain(|path, _| {
            path != "store-v1/class.json" && !path.starts_with("store-v1/verdicts")
        });
        for name in ["Ada ", "ovelace", "LOVELACE", "Roy", "broy"] {
            assert_eq!(exports.holding(name), [""; 0], "{name}");
        }
    }
    fixture.put(Files::one(
        "out/adjustments.csv",
        "id,mark_from\nParticipant 8,Participant 7",
    ));
    fixture
        .grade("@class")
        .exits(0)
        .never_says("cannot be matched");
    assert_eq!(
        fixture.columns("out/worksheet.csv", &["Grade"]),
        ["18", "18"]
    );
}

#[test]
fn without_authors_a_blind_run_still_hides_the_names_in_comments_and_in_paths() {
    let signed =
        |name: &str| Files::solving(1).rewritten(|text| format!("// {name}\n{text}").into());
    let renamed = signed("Alan Turing").renamed(|path| path.replace("s01_", "alan_turing_s01_"));
    let damaged = signed("Emmy").with("Emmy Noether.zip", "PK\x03\x04");
    let fixture = Fixture::with(
        moodle(
            "Participant_1",
            signed("Grace Hopper").under("Hopper_Grace/"),
        )
        .and(moodle("Participant_2", renamed))
        .and(moodle(
            "Participant_3",
            signed("Léa Martin").by("Léa Martin"),
        ))
        .and(moodle("Participant_4", damaged)),
    );
    fixture.grade("@class").exits(0).never_says("Noether");
    let mut exports = Files::of_folder(&fixture.path("out"));
    exports
        .0
        .retain(|path, _| !path.starts_with("store-v1") && !path.starts_with("feedback"));
    for name in [
        "Hopper", "Grace", "turing", "Turing", "Léa", "Martin", "Noether",
    ] {
        assert_eq!(exports.holding(name), [""; 0], "{name}");
    }
    let note = "alan_turing_s01_heure_ord.rs was graded as s01_heure_ord";
    assert_eq!(
        Files::of_folder(&fixture.path("out/feedback"))
            .holding(note)
            .len(),
        1
    );
}

#[test]
fn the_feedback_shows_each_conversion_and_no_step_that_is_worth_nothing() {
    let rubric =
        "bonus_cap = 2\n[manual]\nrapport = 5\n[points]\nhungry_ant = 0\nfire_ant = 0\nwater = 0";
    let solved = Files::of_folder(&crate::fixture::kit().join("solutions/ants/src"));
    let mut solved = solved.rewritten(|text| xtask::source::without_markers(text).into());
    solved.0.retain(|path, _| path.starts_with('s'));
    let fixture = Fixture::with(solved.under("ada/").with("rubric.toml", rubric));
    let grade = || {
        fixture
            .run("grade @ada --track ants --rubric @rubric.toml --no-copies --out @out")
            .exits(0)
    };
    grade().says("It has no report, and the rubric marks `rapport`");
    assert_eq!(
        fixture.columns("out/grades.csv", &["mark", "bonus"]),
        ["15|2"]
    );
    for (penalty, marks) in [("100%", "0|0"), ("25%", "15|1.5")] {
        fixture.put(Files::one(
            "out/adjustments.csv",
            format!("id,rapport,penalty\nada,5,{penalty}"),
        ));
        grade().never_says("To look at");
        assert_eq!(
            fixture.columns("out/grades.csv", &["mark", "bonus"]),
            [marks]
        );
    }
    let page = fixture.read(&format!(
        "out/{}",
        fixture.last_results().of("ada")["feedback"]
            .as_str()
            .unwrap()
    ));
    let lines = page
        .split("<li>")
        .skip(1)
        .filter_map(|item| item.split("</li>").next());
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
    for page in [
        page,
        fixture.read("out/index.html"),
        fixture.read("out/junit.xml"),
    ] {
        assert!(page.contains("wall_ant") && !page.contains("hungry_ant"));
    }
}

#[test]
fn a_folder_whose_name_holds_anothers_is_another_student() {
    let class = Files::solving(3)
        .under("class/jean-roy/")
        .and(Files::solving(1).under("class/jean-paul-roy/"));
    let fixture = Fixture::with(class);
    fixture.grade("@class").exits(0).never_says("also named");
    assert_eq!(
        fixture.columns("out/grades.csv", &["name", "total"]),
        ["jean-paul-roy|6", "jean-roy|20"]
    );
}

#[test]
fn a_row_of_totals_in_a_worksheet_is_no_student() {
    let rows = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Bob Roy,,20\nTotal,,,";
    let fixture = Fixture::with(moodle("Bob Roy_1", Files::solving(1)).with("w.csv", rows));
    fixture.grade("@class --worksheet @w.csv").exits(0);
    assert_eq!(fixture.columns("out/grades.csv", &["name"]), ["Bob Roy"]);
    assert_eq!(
        fixture.columns("out/worksheet.csv", &["Identifier", "Grade"]),
        ["Participant 1|6", "Total|"]
    );
}
