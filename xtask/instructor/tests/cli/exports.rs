//! The exports' forms, and students' text in them.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture, STEPS};

#[test]
fn a_students_text_stays_text_everywhere() {
    let noisy = Files::sorting_by(
        r#"println!("<script>\x1b[2J\0]]>\u{FFFF}{heures:?}"); // </pre><script>"#,
    );
    let name = "=1+1<script>\x1b[2J_7_assignsubmission_file/";
    let download = noisy
        .by("@SUM Ada al\n@Bob Roy br")
        .with("rapport.html", "")
        .with("build.rs", "")
        .under(name);
    let fixture = Fixture::with(Files::one("all.zip", download.zip()));
    fixture
        .grade("@all.zip")
        .exits(0)
        .says("\\u{1b}[2J")
        .never_says("\x1b");

    let mut shown = Files::of_folder(&fixture.path("out"));
    shown.0.retain(|path, _| {
        [".html", ".xml", ".csv"]
            .iter()
            .any(|kind| path.ends_with(kind))
    });
    assert_eq!(
        [shown.holding("\x1b"), shown.holding("\0")].concat(),
        [""; 0]
    );
    assert_eq!(
        fixture.columns("out/adjustments.csv", &["name"]),
        ["'=1+1<script>\\u{1b}[2J"]
    );
    assert_eq!(
        fixture.columns("out/grades.csv", &["name"]),
        ["'@Bob Roy", "'@SUM Ada"]
    );
    shown.0.retain(|path, _| !path.ends_with(".csv"));
    // The class's page has one script of its own.
    let index = shown.text("index.html");
    shown = shown.with(
        "index.html",
        index.replacen("<script type=\"module\">// Sorts", "", 1),
    );
    for raw in ["<script", "]]>", "\u{FFFF}"] {
        assert_eq!(shown.holding(raw), [""; 0], "{raw:?}");
    }
    assert_eq!(shown.holding("&lt;script&gt;").len(), 4);
}

#[test]
fn junit_has_a_case_for_each_question_and_an_error_for_the_ungraded() {
    let class = Files::sorting_by("let _: Vec<u8> = heures;")
        .under("ada/")
        .with("alan.rar", "Rar!");
    let fixture = Fixture::with(class.under("class/"));
    fixture.grade("@class").exits(0);
    let xml = fixture.read("out/junit.xml");
    assert!(xml.contains("expected `Vec&lt;u8&gt;`"), "{xml}");
    // The compiler's words change from one release to the next.
    let tags = xml
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with('<'));
    insta::assert_snapshot!(tags.collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_class_is_laid_out_for_jplag_and_dolos() {
    let pair = || Files::solving(2).by("Ada Lovelace al\nAlan Turing at");
    let fixture = Fixture::with(pair().under("class/ada/").and(pair().under("class/alan/")));
    fixture.grade("@class").exits(0);
    assert_eq!(
        Files::of_folder(&fixture.path("out")).holding("split_off"),
        [""; 0]
    );

    fixture.grade("@class --similarity").exits(0);
    let files = Files::of_folder(&fixture.path("out/similarity"));
    let ada = instructor::intake::SubmissionId("ada".into()).slug();
    let folders = [
        "base",
        &format!("submissions/{ada}"),
        "submissions/reference",
    ];
    let jplag = folders.map(|folder| STEPS.map(|step| format!("jplag/{folder}/{step}.rs")));
    let dolos = [
        &format!("submissions/{ada}"),
        "submissions/reference",
        "template",
    ]
    .map(|name| format!("dolos/{name}.rs"));
    // Ada sent no file for the bonus step.
    let bonus = [folders[0], folders[2]].map(|folder| format!("jplag/{folder}/s04_catch_bugs.rs"));
    let mut expected = [&dolos, jplag.as_flattened(), &bonus].concat();
    expected.sort();
    assert_eq!(files.0.keys().cloned().collect::<Vec<_>>(), expected);
    assert_eq!(files.holding("split_off"), [&dolos[1], &jplag[2][2]]);
    assert_eq!(files.holding("heures.sort()").len(), 4);
}
