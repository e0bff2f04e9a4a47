//! The report's template, and the example rubrics.

use xtask::source::without_markers;

use crate::fixture::{Files, Fixture, kit, kit_text};

const TEMPLATE: &str = "docs/src/ants/report_template.md";

/// The solutions of every step of `track`, as loose files.
fn solved(track: &str) -> Files {
    let all = Files::of_folder(&kit().join(format!("solutions/{track}/src")));
    let mut steps = all.rewritten(|text| without_markers(text).into());
    steps.0.retain(|path, _| path.starts_with('s'));
    steps
}

#[test]
fn the_example_for_an_exam_is_individual_and_has_no_bonus() {
    let alone = solved("werewolf").by("Ada Lovelace, al");
    let pair = solved("werewolf").by("Alan Turing, at\nEmmy Noether, en");
    let fixture = Fixture::with(alone.under("class/ada/").and(pair.under("class/pair/")));
    fixture
        .run("grade @class --track werewolf --steps 1-9 --rubric xtask/instructor/sample/exam.toml --out @out")
        .exits(0);
    let results = fixture.last_results();
    results.has("ada", Some(20.0), "");
    assert_eq!(results.of("ada")["bonus"], 0);
    assert!(results.notes("pair").contains("individual"), "{results:?}");
}

#[test]
fn the_example_for_a_project_adds_manual_marks_and_takes_no_template_for_a_report() {
    let template = kit_text(TEMPLATE);
    let pair = solved("ants").by("Ada Lovelace, al\nAlan Turing, at").with(
        "report.md",
        template.clone() + "| The Rust book | closures |",
    );
    let idle = solved("ants")
        .by("Emmy Noether, en")
        .with("report.md", template.replace('\n', "\r\n"))
        .with(TEMPLATE, &template)
        .with("docs/src/ants/writing.md", "The chapter.");
    let with_pdf = idle
        .clone()
        .by("Sophie Germain, sg")
        .with("ants.pdf", "%PDF");
    let marks = "id,documentation,report,oral\npair,2,2.5,\nal,,,3\nat,,,1\n";
    let class = (pair.under("pair/"))
        .and(idle.under("idle/"))
        .and(with_pdf.under("pdf/"));
    let fixture = Fixture::with(class.under("class/").with("out/adjustments.csv", marks));
    fixture
        .run("grade @class --track ants --rubric xtask/instructor/sample/project.toml --out @out")
        .exits(0);

    let mut rows = fixture.columns("out/grades.csv", &["login", "mark", "bonus"]);
    rows.sort();
    assert_eq!(rows, ["al|19.5|2", "at|17.5|2", "en|12|2", "sg|12|2"]);
    let results = fixture.last_results();
    let report = |id| Some(fixture.read(&format!("out/{}", results.of(id)["report"].as_str()?)));
    assert!(report("pair").unwrap().ends_with("closures |"));
    assert_eq!([report("idle"), report("pdf")], [None, Some("%PDF".into())]);
    results.has("idle", Some(12.0), "It has no report");
}

#[test]
#[ignore = "needs mdBook"]
fn a_handout_has_the_template_and_an_update_keeps_what_is_written_in_it() {
    let fixture = Fixture::with_kit();
    let (template, overview) = (
        TEMPLATE.replace("ants", "sorting"),
        "docs/src/sorting/index.md",
    );
    let page = kit_text(overview) + "\n<!-- only: hints -->\nA spoiler.\n<!-- end -->\n";
    fixture.put(
        Files::one(&template, "# Parts")
            .with(overview, page)
            .under("kit/"),
    );
    fixture.dist("sorting --no-hints --out @first.zip").exits(0);
    let first = Files::of_zip(&fixture.path("first.zip"));
    assert_eq!(first.text("report.md"), "# Parts");
    assert_eq!(first.holding("A spoiler"), [""; 0]);

    fixture.put(Files::one(&template, "# New parts").under("kit/"));
    fixture
        .dist("sorting --update --hints --out @update.zip")
        .exits(0);
    let written = first.clone().with("report.md", "Ours.");
    for (home, files, after) in [("idle", first, "# New parts"), ("busy", written, "Ours.")] {
        fixture.put(files.under(&format!("{home}/")));
        fixture.unpack_update("update.zip", home);
        assert_eq!(fixture.read(&format!("{home}/report.md")), after);
        assert!(
            fixture
                .read(&format!("{home}/{overview}"))
                .contains("A spoiler")
        );
    }
}
