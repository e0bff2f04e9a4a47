//! An exam of three steps in three editions, written as the guide says, from `new` to the worksheet.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture};
use crate::moodle_site::Site;

const VALUES: &str = "solutions/exam/editions.toml";
const LABEL: &str = r#"//! Step 2.

/// The label of a loaf, with its price.
pub fn loaf() -> String {
    // BEGIN ANSWER
    format!("loaf: {}", 95 + 5)
    // STUB todo!("name it")
    // END ANSWER
}
"#;
/// The snapshot has 100, which is no value of the editions.
const LABEL_TESTS: &str = r#"mod price {
    #[test]
    fn it_has_the_name_and_the_price() {
        let rule = harness::Rule::of("loaf", "A label names the loaf.");
        harness::snapshot!(rule, "SNAPSHOT", exam::s02_label::loaf());
    }
}
"#;
const PLAN: &str = r#"
[[assignment]]
name = "exam"
track = "exam"
exam = true
hints = true
hidden_tests = "hidden"
editions = { c = ["TP2"] }
"#;
const PEOPLE: [(&str, &str); 5] = [
    ("Ada King", "ada"),
    ("Bob Roy", "bob"),
    ("Cyd Gall", "cyd"),
    ("Dan Roy", "dan"),
    ("Eve Fox", "eve"),
];

fn exam() -> Fixture {
    let fixture = Fixture::with_kit();
    fixture
        .in_kit("new track exam --editions 3")
        .exits(0)
        .says(VALUES);
    fixture.in_kit("new step exam/label").exits(0);
    fixture.in_kit("new step exam/third").exits(0);
    fixture.write_in_kit("solutions/exam/src/s02_label.rs", LABEL);
    fixture.write_in_kit(
        "tests/exam/s02_label.rs",
        LABEL_TESTS.replace("SNAPSHOT", "open"),
    );
    fixture.write_in_kit(
        "tests/exam/snapshots/open.snap",
        "---\nsource: s\n---\nloaf: 100\n",
    );
    fixture.edit_in_kit(VALUES, "125],", "125],\n['loaf', 'bun', 'roll'],");
    fixture.write_in_kit(
        "solutions/exam/oral.toml",
        "[[question]]\nstep = 'first'\nask = 'Why 95 <b>?'\ngood_answer = 'A loaf.'",
    );
    fixture
}

/// The steps of `handout`, answered for a thing of this `name` and `price`.
fn answers(handout: &Files, name: &str, price: u32) -> Files {
    let mut steps = handout.clone();
    steps
        .0
        .retain(|path, _| path.starts_with("exercises/exam/src/s0"));
    steps.rewritten(|stub| {
        let text = stub.replace("todo!(\"compute the price\")", &format!("{price} * count"));
        text.replace(
            "todo!(\"name it\")",
            &format!("\"{name}: {}\".into()", price + 5),
        )
        .into()
    })
}

#[test]
#[ignore = "needs mdBook"]
fn a_mixed_class_is_graded_in_one_run() {
    let fixture = exam();
    fixture
        .in_kit("verify exam")
        .exits(0)
        .says("in each of 3 editions")
        .says("earn at most 0 of 3")
        .says("docs/src/exam/s01_first.md:7");
    fixture
        .dist("exam --out @x.zip")
        .exits(2)
        .says("has the editions a, b, c");
    fixture
        .dist("exam --edition d --out @x.zip")
        .exits(2)
        .says("no edition `d`");

    let hidden = Files::one("s02_label.rs", LABEL_TESTS.replace("SNAPSHOT", "secret"))
        .with("snapshots/secret.snap", "---\ns: s\n---\nloaf: 100\n");
    let roster = "login,name,group\nada,Ada King,TP1\nbob,Bob Roy,TP1\ncyd,Cyd Gall,TP2\ndan,Dan Roy,TP2\neve,Eve Fox,TP2\n";
    fixture.put(
        hidden
            .under("hidden/")
            .with("course.toml", PLAN)
            .with("roster.csv", roster)
            .under("term/"),
    );
    fixture
        .in_kit("course dist exam --course @term")
        .exits(0)
        .says("handout-c.zip");
    assert_eq!(
        fixture.columns("term/exam/editions.csv", &["login", "edition"]),
        ["ada|a", "bob|b", "cyd|c", "dan|c", "eve|c"]
    );
    let [a, b, c] = ["a", "b", "c"]
        .map(|name| Files::of_zip(&fixture.path(&format!("term/exam/handout-{name}.zip"))));
    assert!(
        b.text("book/exam/s01_first.html")
            .contains("A bun costs 110.")
    );
    assert!(
        b.text("exercises/exam/track.toml")
            .contains("Every bun costs")
    );
    assert!(
        b.text("tests/exam/snapshots/open.snap")
            .ends_with("bun: 115\n")
    );
    for secret in ["costs 95", "costs 125", "A loaf.", "fn loaf"] {
        let mut found = b.holding(secret);
        found.retain(|path| path.contains("exam"));
        assert_eq!(found, [""; 0], "{secret}");
    }
    assert!(b.0.keys().all(|path| !path.starts_with("solutions")));
    fixture.put(b.clone().and(answers(&b, "bun", 110)).under("home/"));
    fixture.xtask("home", "check exam").exits(0).says("3 / 3");
    fixture
        .dist("exam --since @term/exam/handout-b.zip --edition a --out @x.zip")
        .exits(2)
        .says("is of edition b");

    let unlabelled =
        |files: Files| files.rewritten(|text| text.replace("//! edition", "//").into());
    let third = "exercises/exam/src/s03_third.rs";
    let mut site = Site::new(&PEOPLE, false);
    for (login, work) in [
        ("ada", answers(&a, "loaf", 95)),
        ("bob", unlabelled(answers(&b, "bun", 110))),
        ("cyd", answers(&c, "bun", 110)),
        ("dan", answers(&b, "bun", 110)),
        (
            "eve",
            answers(&c, "roll", 125).with(third, answers(&a, "loaf", 95).text(third)),
        ),
    ] {
        site.of(login).work = Some((work, "2020-01-10 12:00"));
    }
    fixture.put(site.download());
    let grade = "course grade exam @all.zip --worksheet @grades.csv --course @term";
    fixture
        .in_kit(grade)
        .exits(0)
        .says("was given edition c")
        .says("from the editions a and c");
    assert_eq!(
        fixture.columns(
            "term/exam/results/grades.csv",
            &["login", "edition", "total"]
        ),
        ["ada|a|3", "bob|b|3", "cyd|c|0", "dan|b|3", "eve|c|2"]
    );
    assert_eq!(
        fixture.columns("term/exam/results/worksheet.csv", &["Grade"]),
        ["20", "20", "0", "", ""]
    );
    let means = ["3", "3", "1"].map(|mean| format!("<td class=\"number\"><b>{mean}</b></td>"));
    assert!(
        fixture
            .read("term/exam/results/index.html")
            .contains(&means.concat())
    );
    assert!(
        fixture
            .read("term/exam/results/orals.html")
            .contains("Why 125 &lt;b&gt;?")
    );

    // With no list of editions, work that names none is left ungraded, and is not guessed.
    fixture
        .in_kit("grade @all.zip --track exam --out @out")
        .exits(0)
        .says("No step file names its edition");
    assert_eq!(fixture.last_results().held(), ["Eve Fox"]);
}

#[test]
fn editions_that_have_the_same_answers_are_not_sound() {
    let fixture = Fixture::with_kit();
    fixture.in_kit("new track exam --editions 2").exits(0);
    fixture.edit_in_kit(VALUES, "[95, 110],", "['loaf', 'bun'], ['cake', 'tart'],");
    fixture
        .in_kit("verify exam")
        .exits(1)
        .says("the answers of edition a earn full marks in edition b")
        .says("`cake`, which no file of the track has");
}
