//! Tests of how copies are weighed, on made-up classes that need no compiler.

use std::ops::Range;

use rstest::rstest;
use xtask::course::{Kit, Target};
use xtask::verdict::Status;

use super::compare::{ENOUGH, ENOUGH_IN_MOST};
use super::*;
use crate::handout::{PastHandout, copy_workspace};
use crate::rubric::Rubric;

/// An answer of this size. Answers with different `variant`s do not match.
fn answer(size: usize, variant: usize) -> String {
    let words = (1..size + form::FREE_WORDS).map(|word| format!("a{word}; "));
    format!("fn f() {{ {variant}; {} }}", String::from_iter(words))
}

fn compared(track: &str, class: &[Vec<String>], status: Status) -> Copies {
    let kit = Kit::find().unwrap();
    let track = kit.tracks.iter().find(|found| found.name.as_str() == track);
    let mut rubric = Rubric::load(track.unwrap(), None).unwrap().0;
    rubric.solutions_given = Some(Vec::new());
    rubric.steps.truncate(class[0].len());
    let sources = Sources::load(&kit, &rubric).unwrap().unwrap();
    let work = class
        .iter()
        .map(|steps| Work(steps.iter().map(|text| Some((&**text, status))).collect()));
    let answers = Answers::read(sources, &Vec::from_iter(work), Vec::new(), None).unwrap();
    answers.compare(
        &Vec::from_iter(0..class.len()),
        &vec![Vec::new(); class.len()],
    )
}

fn flagged(copies: &Copies) -> Vec<usize> {
    let all = 0..copies.flags.len();
    all.filter(|&at| !copies.flags[at].is_empty()).collect()
}

/// Of 40 students, the first `sharing` have the same answer to one step. All differ on a second.
#[rstest]
#[case::short(ENOUGH_IN_MOST - 1, 2, 0..0)]
#[case::rare(ENOUGH_IN_MOST, 2, 0..2)]
#[case::common(ENOUGH_IN_MOST + 10, 30, 0..0)]
#[case::too_long_to_be_natural(ENOUGH_IN_MOST + 30, 30, 0..30)]
fn an_answer_weighs_by_its_size_and_its_rarity(
    #[case] size: usize,
    #[case] sharing: usize,
    #[case] expected: Range<usize>,
) {
    let student = |at| {
        vec![
            answer(size, if at < sharing { 0 } else { at }),
            answer(0, at),
        ]
    };
    let copies = compared(
        "sorting",
        &Vec::from_iter((0..40).map(student)),
        Status::Passed,
    );
    assert_eq!(flagged(&copies), Vec::from_iter(expected));
}

#[rstest]
fn one_step_among_others_must_be_long(#[values(ENOUGH - 1, ENOUGH)] size: usize) {
    let class = [1, 2].map(|at| vec![answer(size, 0), answer(20, at)]);
    let copies = compared("sorting", &class, Status::Passed);
    assert_eq!(flagged(&copies).is_empty(), size < ENOUGH);
}

#[test]
fn only_an_unusual_wrong_answer_is_listed() {
    let variants = [0, 0, 0, 0, 1, 2, 1];
    let class = variants.map(|variant| vec![answer(5, variant)]);
    let copies = compared("sorting", &class, Status::Failed);
    let submissions = vec![4, 6];
    assert_eq!(
        copies.mistakes,
        [SharedMistake {
            step: 0,
            submissions
        }]
    );
    assert_eq!(flagged(&copies), [0; 0]);
    assert_eq!(compared("sorting", &class, Status::Passed).mistakes, []);
}

#[rstest]
fn the_required_steps_are_enough_to_flag_a_pasted_track(
    #[values("ants", "field", "minesweeper", "sorting", "werewolf")] name: &str,
) {
    let kit = Kit::find().unwrap();
    let track = kit.tracks.iter().find(|track| track.name.as_str() == name);
    let required = track.unwrap().steps.iter().take_while(|step| !step.bonus);
    let work = Vec::from_iter(required.map(|step| kit.read(&step.solution()).unwrap()));
    let copies = compared(name, &[work], Status::Passed);
    assert_eq!(flagged(&copies), [0]);
}

/// The author `tidy` has one step of `minesweeper` exactly as the first release's solution has it.
#[rstest]
fn answers_written_from_the_stubs_raise_no_flag(
    #[values("ants", "minesweeper", "sorting")] track: &str,
) {
    let kit = Kit::find().unwrap();
    let class = ["plain", "middling", "tidy"].map(|author| {
        let folder = format!("xtask/instructor/tests/independent/{track}/{author}");
        let mut files = xtask::disk::files_under(&kit.root, &folder).unwrap();
        files.sort();
        Vec::from_iter(files.iter().map(|file| kit.read(file).unwrap()))
    });
    assert_eq!(flagged(&compared(track, &class, Status::Passed)), [0; 0]);
}

#[test]
fn only_the_rubric_says_that_a_solution_was_given_out() {
    let folder = tempfile::TempDir::new().unwrap();
    copy_workspace(&Kit::find().unwrap(), folder.path()).unwrap();
    let kit = Kit::open(folder.path()).unwrap();
    let track = Target::resolve(&kit.tracks, "sorting").unwrap().track();
    let digests = serde_json::json!({ track.steps[1].solution().to_string(): "0" });
    let contents = serde_json::json!({ "format": 1, "tracks": {}, "digests": digests });
    let made = PastHandout {
        name: "week-2.zip".into(),
        contents: serde_json::from_value(contents).unwrap(),
        is_update: true,
    };
    made.remember(&kit, || Ok(())).unwrap();
    let mut rubric = Rubric::load(track, None).unwrap().0;
    let given = |rubric: &Rubric| {
        let steps = Sources::load(&kit, rubric).unwrap().unwrap().0;
        Vec::from_iter(steps.iter().take(3).map(|step| step.is_given))
    };
    // That hand-out may have come after the deadline, or have been another class's.
    assert_eq!(given(&rubric), [false; 3]);
    rubric.solutions_given = Some(vec![track.steps[1].id.clone()]);
    assert_eq!(given(&rubric), [false, true, false]);
}

#[test]
fn no_nesting_is_too_deep() {
    let nested = |part: &str, count| vec![format!("fn f() {{ {} 1 }}", part.repeat(count))];
    let class = [
        nested("|a, b| ", 790),
        nested("|a, | || || || || ", 330),
        nested("a = {} = ", 990),
        nested("if a {} else ", 990),
        nested("{} + ", 100_000),
        vec!["(".repeat(100_000) + &")".repeat(100_000)],
    ];
    assert_eq!(
        flagged(&compared("sorting", &class, Status::Failed)),
        [0; 0]
    );
}
