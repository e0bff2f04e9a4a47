//! Copies: who is flagged, who is not, and who is told. Few answers are distinct, so that little
//! is compiled.

use pretty_assertions::assert_eq;
use xtask::source::without_markers;

use crate::fixture::{Files, Fixture, Results, kit, step_path};

const PAIR: &str = "Ada Lovelace alovelace\nBob Roy broy";
const SOLUTIONS: &str = "It has the same code as the solutions in merge_sort.";

/// The `sorting` track, written from its stubs alone.
fn independent(author: &str) -> Files {
    Files::of_folder(
        &kit()
            .join("xtask/instructor/tests/independent/sorting")
            .join(author),
    )
}

fn class(submissions: impl IntoIterator<Item = (impl AsRef<str>, Files)>) -> Fixture {
    let add = |class: Files, (name, files): (_, Files)| {
        class.and(files.under(&format!("class/{}/", AsRef::as_ref(&name))))
    };
    Fixture::with(submissions.into_iter().fold(Files::default(), add))
}

fn flagged(results: &Results) -> Vec<&str> {
    let mut ids = results.ids();
    ids.retain(|id| results.copies(id).contains("the same code"));
    ids
}

#[test]
fn ten_copies_of_the_solutions_are_flagged_and_only_the_instructor_is_told() {
    let renamed = Files::solving(3).rewritten(|text| text.replace("merged", "all").into());
    let pasted = (0..9).map(|number| (format!("copy{number}"), Files::solving(3)));
    let others = [
        ("copy9", renamed),
        ("idle1", Files::solving(0)),
        ("idle2", Files::solving(0)),
        ("plain", independent("plain")),
        // Short steps have one natural answer.
        ("short1", Files::solving(2)),
        ("short2", Files::solving(2)),
    ];
    let fixture = class(pasted.chain(others.map(|(name, files)| (name.into(), files))));
    let for_students = || {
        let pages = Files::of_folder(&fixture.path("out/feedback")).0;
        (
            pages,
            fixture.columns("out/grades.csv", &["total", "comment"]),
            fixture.read("out/junit.xml"),
        )
    };
    assert_eq!(flagged(&fixture.results("@class --no-copies")), [""; 0]);
    let before = for_students();

    fixture
        .grade("@class --copies")
        .exits(0)
        .says("or as another one: 10.")
        .says("No mark has changed");
    let results = fixture.last_results();
    assert_eq!(flagged(&results), results.ids()[..10]);
    results.is_copy("copy9", Some(20.0), SOLUTIONS);
    assert_eq!(results.of("copy9")["needs_a_look"], true);
    assert!(for_students() == before);

    fixture.put(Files::one(
        "out/adjustments.csv",
        "id,copy_seen\ncopy9,Asked on Monday",
    ));
    let results = fixture.results("@class");
    results.is_copy("copy9", Some(20.0), SOLUTIONS);
    let needs_a_look = ["copy8", "copy9"].map(|id| &results.of(id)["needs_a_look"]);
    assert_eq!(needs_a_look, [true, false]);
    assert!(for_students() == before);

    fixture.put(Files::one("rubric.toml", "solutions_given = \"3\""));
    assert_eq!(
        flagged(&fixture.results("@class --rubric @rubric.toml")),
        [""; 0]
    );
    assert!(
        fixture
            .read("out/index.html")
            .contains("were handed out: merge_sort.")
    );
}

#[test]
fn the_first_releases_solutions_are_known_too() {
    let earlier = Files::of_zip(&kit().join("xtask/instructor/src/copies/release-1-solutions.zip"));
    let text = without_markers(&earlier.text("solutions/sorting/src/s03_merge_sort.rs"));
    let fixture = class([("ada", Files::solving(2).with(&step_path(2), text))]);
    let results = fixture.results("@class --layout class");
    results.is_copy("ada", Some(20.0), SOLUTIONS);
    let pages = Files::of_folder(&fixture.path("out/submissions"));
    assert_eq!(pages.holding("The solution of the first release").len(), 1);
}

#[test]
fn partners_are_not_flagged_unless_the_work_is_individual() {
    let pair = || independent("plain").by(PAIR);
    let fixture = class([("alovelace", pair()), ("broy", pair())]);
    assert_eq!(flagged(&fixture.results("@class")), [""; 0]);

    fixture.put(Files::one("exam.toml", "group_size = 1"));
    let results = fixture.results("@class --rubric @exam.toml");
    results.is_copy(
        "broy",
        Some(20.0),
        "the same code as alovelace in merge_sort",
    );

    // Ada has not agreed to be Eve's partner.
    let eve = independent("plain").by("Eve Low elow\nAda Lovelace alovelace");
    fixture.put(eve.under("class/elow/"));
    assert_eq!(
        flagged(&fixture.results("@class")),
        ["alovelace", "broy", "elow"]
    );
}

#[test]
fn each_member_of_a_moodle_group_may_have_its_work() {
    let names = ["A-Ada Roy_1", "A-Bob Roy_2", "Eve Low_3", "Joe Low_4"];
    let folders = names.map(|name| format!("{name}_assignsubmission_file"));
    let work = ["plain", "plain", "middling", "middling"].map(independent);
    let fixture = class(folders.iter().zip(work));
    let worksheet = "Identifier,Full name,Group,Grade,Maximum Grade
        Participant 1,Ada Roy,A,,20
        Participant 2,Bob Roy,A,,20
        Participant 3,Eve Low,Default group,,20
        Participant 4,Joe Low,Default group,,20";
    fixture.put(Files::one("w.csv", worksheet));
    let results = fixture.results("@class --worksheet @w.csv");
    assert_eq!(flagged(&results), folders[2..]);
    let index = fixture.read("out/index.html");
    assert_eq!(index.matches("<tbody class=\"team\">").count(), 1);
}

#[test]
fn blind_shards_are_compared_once_they_are_merged() {
    let folder = |number| format!("Participant_{number}_assignsubmission_file");
    let pair = || independent("plain").by(PAIR);
    // Hiding this login changes the code that is shown.
    let copy = independent("middling").by("Eve Low result");
    let work = [pair(), pair(), independent("middling"), copy];
    let fixture = class((1..).map(folder).zip(work));
    for shard in 1..=2 {
        let arguments = format!("grade @class --track sorting --shard {shard}/2 --out @s{shard}");
        fixture.run(&arguments).exits(0).never_says("same code");
    }
    fixture.run("merge @s1 @s2 --out @out").exits(0);
    let results = fixture.last_results();
    assert_eq!(flagged(&results), [folder(3), folder(4)]);
    assert!(results.copies(&folder(3)).contains("as Participant_4 in"));
    let pages = Files::of_folder(&fixture.path("out/submissions"));
    assert_eq!(
        [pages.holding("Lovelace"), pages.holding("Eve")].concat(),
        [""; 0]
    );
}

#[test]
fn an_earlier_class_is_compared_and_a_repeater_may_keep_their_own_work() {
    let by = |author: &str, who: &str| independent(author).by(who);
    let fixture = class([
        ("ada", by("plain", "Ada King ada")),
        ("eve", by("tidy", "Eve Roy eve")),
        ("zoe", by("middling", "Zoé Roy zoe")),
    ]);
    fixture.put(
        by("plain", "Ada King ada")
            .under("old/ada/")
            .and(by("tidy", "Bob Roy bob").under("old/bob/")),
    );
    fixture
        .run("grade @old --track sorting --out @2026/lab/results")
        .exits(0);
    assert_eq!(flagged(&fixture.results("@class")), [""; 0]);

    fixture.put(Files::one("rubric.toml", "earlier_work = ['2026']"));
    let results = fixture.results("--rubric @rubric.toml");
    assert_eq!(
        (results.ids(), flagged(&results)),
        (vec!["ada", "eve", "zoe"], vec!["eve"])
    );
    results.is_copy("eve", Some(20.0), "as bob (2026/lab/results) in merge_sort");
    let out = Files::of_folder(&fixture.path("out"));
    assert_eq!(out.holding("In the work of an earlier class").len(), 1);
    assert!(
        Files::of_folder(&fixture.path("out/feedback"))
            .holding("bob")
            .is_empty()
    );

    fixture.put(Files::one("rubric.toml", "earlier_work = ['old']"));
    fixture.grade("").exits(2).says("holds no graded class");
}
