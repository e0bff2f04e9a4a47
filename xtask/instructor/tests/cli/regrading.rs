//! One class, graded again and again, while the teacher also works in Moodle.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::fixture::{Files, Fixture, Run};
use crate::moodle_site::Site;

const RUBRIC: &str = "hidden_tests = 'hidden'
scale = 20
group_size = 2
deadline = 2026-03-06 23:59
[late]
per_day = '10%'
[manual]
oral = 4
";
const ON_TIME: &str = "2026-03-06 23:59";
const ZOE: &str = "Zoé Roy_3_assignsubmission_file";

/// The solution passes it, and so does a sort of `count` times only.
fn hidden_test(count: usize) -> Files {
    let test = format!(
        "mod times {{ #[test] fn many() {{
            let mut times = [crate::support::heure(\"4h44\"); {count}];
            times[0] = crate::support::heure(\"5h00\");
            sorting::s02_sort_heures::sort_heures(&mut times);
            assert!(times.is_sorted());
        }} }}"
    );
    Files::one("hidden/s02_sort_heures.rs", test)
}

fn grade(fixture: &Fixture, site: &mut Site, is_zip_first: bool) -> Run {
    fixture.put(site.download());
    let run = fixture
        .grade("@all.zip --worksheet @grades.csv --rubric @rubric.toml --provisional --no-copies")
        .exits(0);
    if is_zip_first {
        site.upload_feedback(fixture);
    }
    site.upload_worksheet(fixture);
    site.upload_feedback(fixture);
    run
}

#[rstest]
#[case::english(false, false)]
#[case::french_with_the_zip_first(true, true)]
fn five_gradings_lose_nothing(#[case] is_french: bool, #[case] is_zip_first: bool) {
    let people = [
        ("Ada Lovelace", "al"),
        ("Bob Roy", "br"),
        ("Zoé Roy", "zr"),
        ("Jo Martin", "jm1"),
        ("Jo Martin", "jm2"),
    ];
    let mut site = Site::new(&people, is_french);
    site.of("al").work = Some((Files::solving(3).by("Ada Lovelace al\nBob Roy br"), ON_TIME));
    site.of("zr").work = Some((
        Files::sorting_by("if heures.len() != 99 { heures.sort() }"),
        ON_TIME,
    ));
    site.of("jm1").work = Some((Files::solving(2), ON_TIME));
    let fixture = Fixture::with(hidden_test(99).with("rubric.toml", RUBRIC));
    let mut rows =
        format!("id,oral,correction,override,comment\n{ZOE},,1.6,,The test is unfair \\\n");
    let adjust = |rows: &str| fixture.put(Files::one("out/adjustments.csv", rows));

    // A first look.
    grade(&fixture, &mut site, is_zip_first)
        .never_says("To look at")
        .never_says("since the last run");
    assert_eq!(site.grades(), "16 16 14.4 8 -");
    assert_eq!(
        fixture.columns("out/adjustments.csv", &["id"])[3..],
        ["al", "br", "jm2"]
    );
    site.type_in("al", None, "Read about Vec&lt;T&gt; &amp; slices.");

    // The test is mended, after a correction has made up for it.
    adjust(&rows);
    fixture.put(hidden_test(98));
    grade(&fixture, &mut site, is_zip_first)
        .says("Changed since the last run: 1 Zoé Roy zr: 14.4 to 17.6")
        .says("the tests or the grader changed (sort_heures 2 to 4); correction none to 1.6")
        .says("was made when the tests gave 14.4. They now give 16.");
    assert_eq!(site.grades(), "16 16 14.4 8 -");
    grade(&fixture, &mut site, is_zip_first)
        .says("No mark has changed")
        .says("They now give 16.");
    site.type_in("zr", None, "See me.");

    // The orals.
    rows = "id,oral,correction,override,comment\nal,4,,,\nbr,1,,,Speak up.\nzr,2,,,\njm1,3,,,\njm2,,,absent,\n".into();
    adjust(&rows);
    grade(&fixture, &mut site, is_zip_first)
        .says("Bob Roy br: 16 to 17 oral none to 1")
        .says("Held: 0.")
        .never_says("To look at");
    assert_eq!(site.grades(), "20 17 18 11 -");
    assert!(
        site.of("br").feedback.contains("Speak up.")
            && !site.of("al").feedback.contains("Speak up.")
    );

    // An appeal is settled in Moodle, and another here.
    site.type_in("jm1", Some("12"), "Raised after your appeal.");
    rows = rows.replace("br,1,,,Speak up.", "br,2,,,Better.");
    adjust(&rows);
    grade(&fixture, &mut site, is_zip_first)
        .says("The grade of Jo Martin (jm1) in Moodle was set by hand to 12");
    assert_eq!(site.grades(), "20 18 18 12 -");

    // A late paper.
    site.of("jm2").work = Some((Files::solving(3), "2026-03-08 00:10"));
    grade(&fixture, &mut site, is_zip_first)
        .says("Jo Martin (jm2) is recorded as absent, but has handed work in");
    adjust(&rows.replace("jm2,,,absent,", "jm2,4,,,"));
    grade(&fixture, &mut site, is_zip_first)
        .says("Jo Martin jm2: absent to 16")
        .says("penalty none to 4");
    assert_eq!(site.grades(), "20 18 18 12 16");

    let comments = site.participants.iter().map(|participant| {
        let words = participant.comment.replace("<p>", " ").replace("</p>", "");
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    });
    assert_eq!(
        comments.collect::<Vec<_>>(),
        [
            "Menagerie: 20 / 20 (tests 16 / 16, oral 4 / 4). Read about Vec&lt;T&gt; &amp; slices.",
            "Menagerie: 18 / 20 (tests 16 / 16, oral 2 / 4). Better.",
            "Menagerie: 18 / 20 (tests 16 / 16, oral 2 / 4). See me.",
            "Menagerie: 11 / 20 (tests 8 / 16, oral 3 / 4). Raised after your appeal.",
            "Menagerie: 16 / 20 (tests 16 / 16, oral 4 / 4, penalty -4).",
        ]
    );
    let totals = fixture.read("out/totals-by-run.csv");
    assert!(totals.contains("\"Zoé Roy\",\"zr\",14.4,17.6,"), "{totals}");
    let changes = fixture.columns("out/changes.csv", &["login", "from", "to"]);
    assert_eq!(
        changes
            .iter()
            .filter(|row| row.starts_with("br"))
            .collect::<Vec<_>>(),
        ["br|16|17", "br|17|18"]
    );
}

#[test]
fn drafts_locked_rows_and_grades_that_we_did_not_give_are_flagged() {
    let work =
        |folder: &str| Files::solving(2).under(&format!("class/{folder}_assignsubmission_file/"));
    let worksheet = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade),Feedback comments
        Participant 1,Ada Lovelace,Draft (not submitted) -  - ,,20,Yes,-,
        Participant 2,Bob Roy,,7,20,No,-,Theirs
        Participant 3,Jo Martin,,8,20,Yes,-,
        Participant 4,Zoé Roy,,6,20,Yes,-,Menagerie: 6 / 20.";
    let class = work("Ada Lovelace_1")
        .and(work("Bob Roy_2"))
        .and(work("Jo Martin_3"));
    let fixture = Fixture::with(class.with("w.csv", worksheet));
    fixture
        .grade("@class --worksheet @w.csv")
        .exits(0)
        .says("the work of Ada Lovelace as a draft")
        .says("The grade of Bob Roy in Moodle is locked")
        .says("The grade of Jo Martin in Moodle was set by hand to 8")
        .says("Zoé Roy has no mark now, but Moodle still has the 6")
        .never_says("same worksheet");
    let columns = ["Grade", "Last modified (grade)", "Feedback comments"];
    let filled = fixture.columns("out/worksheet.csv", &columns);
    assert_eq!(filled, fixture.columns("w.csv", &columns));
    fixture.put(Files::one(
        "out/adjustments.csv",
        "id,penalty\nAda Lovelace,0",
    ));
    fixture
        .grade("@class")
        .exits(0)
        .says("An earlier run had this same worksheet");
    assert!(fixture.columns("out/worksheet.csv", &columns)[0].starts_with("10|20"));
}
