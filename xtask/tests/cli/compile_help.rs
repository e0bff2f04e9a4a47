//! What a student is told under a compile error, and by `hint` and `advice`.

use rstest::rstest;

use crate::fixture::TestKit;

/// The stub of `step`, in which the drafts take the place of the `todo!`s.
fn with_drafts(kit: &TestKit, step: &str) {
    let path = kit.step(step).exercise();
    let stub = kit.read(&path);
    let lines = stub.lines().filter(|line| !line.contains("todo!"));
    kit.write(
        &path,
        Vec::from_iter(lines).join("\n").replace("    // ", "    "),
    );
}

#[rstest]
#[case("moves", ["E0382", "E0507"], "This value was moved")]
#[case("borrows", ["E0594", "E0502"], "can only read")]
fn the_drafts_give_the_errors_that_they_teach(
    #[case] step: &str,
    #[case] codes: [&str; 2],
    #[case] help: &str,
) {
    let kit = TestKit::fresh();
    with_drafts(&kit, step);
    let run = kit.run(&format!("check {step}")).exits(1);
    let run = run.says(codes[0]).says(codes[1]).says(help);
    run.says("docs/src/start/primer.md#");
    kit.run(&format!("hint {step}")).says("compile").says(help);
}

#[test]
fn a_wrong_signature_is_named_before_the_error_that_it_causes() {
    let kit = TestKit::fresh();
    kit.solve(&["borrows"]);
    kit.edit("borrows", "quay: &mut [Animal]", "quay: &[Animal]");
    let report = kit.run("check borrows").exits(1).stdout;
    let at = |text| report.find(text).unwrap_or_else(|| panic!("{report}"));
    assert!(at("fn feed(quay: &mut [Animal], kilos: u32)") < at("error[E0596]"));
}

#[test]
fn a_hint_on_an_earned_question_is_skipped() {
    let kit = TestKit::fresh();
    kit.solve(&["fare"]);
    kit.edit("fare", "total += fare", "total = fare");
    let run = kit.run("hint fare").says("1 of 1");
    run.says("let mut total").never_says("below 0");
}

#[test]
fn a_printed_line_is_told_why_it_does_not_count() {
    let kit = TestKit::solved();
    kit.edit("startup", "out.say(", "println!(\"{}\", ");
    kit.run("check startup").says("the tests do not read it");
}

#[test]
fn advice_sees_a_design_that_the_tests_cannot() {
    let kit = TestKit::fresh();
    kit.solve(&["ferry", "powers"]);
    kit.run("advice powers").never_says("on the design");
    kit.append(
        "powers",
        "pub fn is_old(name: &str) -> bool { name == \"elder\" }",
    );
    kit.run("advice powers").says("more than one place");
    kit.run("check powers").exits(0).says("it adds no points");
    kit.edit(
        "ferry",
        "    deck: Vec<Animal>",
        "    pub deck: Vec<Animal>",
    );
    kit.run("advice ferry").says("`Ferry` has a public field");
}
