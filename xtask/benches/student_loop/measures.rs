//! What is timed.

use std::path::Path;
use std::time::{Duration, Instant};

use xtask::course::Kit;

use crate::courses::{Edit, Menagerie, Rustlings, STEP, run, typed};
use crate::pty::Session;

const ROUNDS: usize = 11;
const EDITS: [Edit; 3] = [Edit::Passes, Edit::WrongValue, Edit::TypeError];
/// Many students keep a test of their own in the file.
const OWN_TEST: &str = "\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn mine() {}\n}\n";

pub fn take_all() {
    let source = Kit::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let [kit, handout] = ["kit", "hand-out"].map(|name| Menagerie::at(here.join(name), &source));
    let mut dist = typed(&source.root, "cargo", "xtask dist ants --out");
    dist.arg(&handout.root);
    run(dist, 0);

    let first_verdict = |ours: &Menagerie| {
        ours.solve(1);
        run(ours.xtask("check"), 0);
    };
    let from_clone = timed(|| {
        let mut clone = typed(here, "git", "clone --quiet");
        clone.arg(&source.root).arg(&kit.root);
        run(clone, 0);
        first_verdict(&kit);
    });
    let install = timed(|| Rustlings::install(here));
    let from_handout = timed(|| first_verdict(&handout));
    let theirs = Rustlings::init(here);

    for (ours, first_verdict) in [(&kit, from_clone), (&handout, from_handout)] {
        println!("\n{}", ours.root.file_name().unwrap().display());
        show(
            "nothing built, to the first verdict",
            first_verdict,
            install,
        );
        ours.solve(10);
        checks(ours, &theirs);
        watch(ours, &theirs);
        unchanged(ours, &theirs);
    }
}

fn checks(ours: &Menagerie, theirs: &Rustlings) {
    let round = |edit: Edit, tail: &str| {
        ours.save(edit, tail);
        theirs.save(edit);
        let commands = [
            ours.xtask(&format!("check {STEP}")),
            theirs.command("run if1"),
        ];
        commands.map(|command| timed(|| run(command, edit.exit_code())))
    };
    for edit in EDITS {
        compare(&format!("check, {edit:?}"), || round(edit, ""));
    }
    for edit in EDITS {
        let name = format!("check, {edit:?}, with a test of the student's");
        compare(&name, || round(edit, OWN_TEST));
    }
    compare(
        "check, the first WrongValue, each earlier step checked in its turn",
        || {
            ours.forget();
            ours.solve_in_turn(10);
            round(Edit::WrongValue, "")
        },
    );
    compare(
        "check, the first WrongValue, no earlier step ever checked",
        || {
            ours.forget();
            round(Edit::Passes, "");
            round(Edit::WrongValue, "")
        },
    );
}

fn watch(ours: &Menagerie, theirs: &Rustlings) {
    let mut our_watch = Session::start(ours.xtask("watch"));
    our_watch.sees("q quit");
    let mut their_watch = Session::start(theirs.command(""));
    their_watch.sees("uit");
    for edit in EDITS {
        compare(&format!("watch, {edit:?}"), || {
            let our_time = timed(|| {
                ours.save(edit, "");
                // The heading of the final verdict. A first result does not have it.
                our_watch.sees("(ants)");
            });
            our_watch.sees(match edit {
                Edit::Passes => "passed",
                Edit::WrongValue => "wrong result",
                Edit::TypeError => "does not compile",
            });
            our_watch.sees("q quit");
            let their_time = timed(|| {
                theirs.save(edit);
                their_watch.sees(match edit {
                    Edit::Passes => "Exercise done",
                    Edit::WrongValue => "FAILED",
                    Edit::TypeError => "mismatched types",
                });
            });
            their_watch.sees("uit");
            [our_time, their_time]
        });
    }
    our_watch.types("q").ends_tidily_with(0);
}

/// Commands that need no compiler, against a run of Rustlings that passes.
fn unchanged(ours: &Menagerie, theirs: &Rustlings) {
    ours.solve(10);
    let their_edit = || {
        theirs.save(Edit::Passes);
        timed(|| run(theirs.command("run if1"), 0))
    };
    compare("check, nothing changed", || {
        [timed(|| run(ours.xtask("check"), 0)), their_edit()]
    });
    compare("play, nothing changed, to its first frame", || {
        let start = Instant::now();
        let mut game = Session::start(ours.xtask("play ants"));
        game.sees("q quit");
        let first_frame = start.elapsed();
        game.types("q").ends_tidily_with(0);
        [first_frame, their_edit()]
    });
}

fn timed(action: impl FnOnce()) -> Duration {
    let start = Instant::now();
    action();
    start.elapsed()
}

/// Shows the medians. The two sides take turns, after a round that is not counted.
fn compare(name: &str, mut round: impl FnMut() -> [Duration; 2]) {
    round();
    let rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
    let [ours, theirs] = [0, 1].map(|side| {
        let mut times: Vec<Duration> = rounds.iter().map(|round| round[side]).collect();
        times.sort();
        times[ROUNDS / 2]
    });
    show(name, ours, theirs);
}

fn show(name: &str, ours: Duration, theirs: Duration) {
    let ratio = ours.div_duration_f64(theirs);
    println!("  {name}: {ours:.2?} against {theirs:.2?}, ratio {ratio:.2}");
}
