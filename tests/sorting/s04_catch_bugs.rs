use harness::{Rule, snapshot};
use rstest::rstest;
use sorting::Lesson;
use sorting::s04_catch_bugs::{test_clashes, test_search};

use crate::suspects::{
    Clashes, RIGHT_CLASHES, RIGHT_SEARCHES, Search, WRONG_CLASHES, WRONG_SEARCHES,
};
use crate::trial::{CAUGHT, Trial};

// Every version is behind the same closure, so only its answers tell it from the others.
const SEARCH: Trial<Search> = Trial {
    tests: "test_search",
    function: "search",
    advice: "Check the index that you expect.",
    right: RIGHT_SEARCHES,
    run: |search, calls| {
        test_search(|numbers: &[u32], wanted| {
            let answer = search(numbers, wanted);
            if !numbers.is_sorted() {
                calls.forbid(format!("search(&{numbers:?}, {wanted})"));
            }
            let is_wrong = answer != RIGHT_SEARCHES[0](numbers, wanted);
            let call = format!("search(&{numbers:?}, {wanted}) gave {answer:?}");
            calls.note(call, is_wrong);
            answer
        });
    },
};

const CLASHES: Trial<Clashes> = Trial {
    tests: "test_clashes",
    function: "clashes",
    advice: "It may give the times in any order.",
    right: RIGHT_CLASHES,
    run: |clashes, calls| {
        test_clashes(|lessons: &[Lesson]| {
            let (answer, right) = (clashes(lessons), RIGHT_CLASHES[0](lessons));
            let is_wrong =
                answer.len() != right.len() || right.iter().any(|time| !answer.contains(time));
            let lessons: Vec<String> = lessons.iter().map(Lesson::to_string).collect();
            let call = format!("clashes([{}]) gave {answer:?}", lessons.join(", "));
            calls.note(call, is_wrong);
            answer
        });
    },
};

/// More runs than any other test makes, so that counting them tells nothing about a version.
fn accepts_again_and_again<F: Copy>(trial: &Trial<F>) {
    for _ in 0..5 {
        trial.accept_the_right_ones();
    }
}

fn catches<F: Copy>(trial: &Trial<F>, (when, wrong): (&str, F)) {
    // Tests that always panic catch nothing.
    trial.accept_the_right_ones();
    let rule = trial.rule_of_a_mistake(when);
    rule.text(trial.verdict_on(wrong), CAUGHT);
}

fn catches_in_a_row<F: Copy>(trial: &Trial<F>, mistakes: &[(&str, F)]) {
    trial.accept_the_right_ones();
    let rule = Rule::of(
        trial.tests,
        "Your tests must panic on each wrong version, whichever versions they were given before.",
    );
    let lines: Vec<String> = mistakes
        .iter()
        .map(|&(when, wrong)| format!("Wrong when {when}: {}", trial.verdict_on(wrong)))
        .collect();
    snapshot!(rule, format!("caught_{}", trial.function), lines.join("\n"));
}

mod search {
    use super::*;

    #[test]
    fn a_right_version_passes() {
        accepts_again_and_again(&SEARCH);
    }

    #[rstest]
    fn a_wrong_version_fails(#[values(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)] mistake: usize) {
        catches(&SEARCH, WRONG_SEARCHES[mistake]);
    }

    #[test]
    fn every_wrong_version_fails_in_a_row() {
        catches_in_a_row(&SEARCH, &WRONG_SEARCHES);
    }
}

mod clashes {
    use super::*;

    #[test]
    fn a_right_version_passes() {
        accepts_again_and_again(&CLASHES);
    }

    #[rstest]
    fn a_wrong_version_fails(#[values(0, 1, 2, 3, 4, 5, 6, 7, 8)] mistake: usize) {
        catches(&CLASHES, WRONG_CLASHES[mistake]);
    }

    #[test]
    fn every_wrong_version_fails_in_a_row() {
        catches_in_a_row(&CLASHES, &WRONG_CLASHES);
    }
}
