//! The game runs on the student's code.

use pretty_assertions::assert_eq;

use crate::sandbox::Sandbox;

#[test]
fn the_reference_prints_the_exams_transcript_and_nothing_else() {
    let kit = Sandbox::fresh();
    kit.write(&kit.step("startup").exercise(), "not Rust {");
    let run = kit.run("play werewolf --exam --solutions").exits(0);
    let snapshot = kit.read("tests/werewolf/snapshots/full_day_exam.snap");
    assert_eq!(run.stdout, snapshot.split_once("\n---\n").unwrap().1);
}

#[test]
fn finished_steps_are_the_students_even_when_wrong() {
    let kit = Sandbox::fresh();
    kit.solve(&["startup", "role"]);
    kit.edit("startup", "say(\"---- démarrage", "say(\"---- mon départ");
    kit.edit("role", "self.act(", "self.oops(");
    kit.edit(
        "engine_loop",
        "todo!(\"return the four sentences\")",
        "[\"\"; 4]",
    );
    kit.run("play werewolf --exam")
        .exits(0)
        .says("---- mon départ du jeu ---- Étape 0 : Le village s'endort")
        .says("yours startup reference engine_loop (yours has a `todo!()`), role (yours does not");
}

#[test]
fn a_panic_names_the_step_and_the_line() {
    let kit = Sandbox::fresh();
    kit.solve(&["role"]);
    kit.edit(
        "role",
        "// BEGIN ANSWER",
        "assert!(phase.0 < 1, \"too late\");",
    );
    let place = kit.place_of("role", "too late");
    kit.run("play werewolf --exam")
        .exits(1)
        .says("Tyrion joue l'étape 0")
        .says(&format!("werewolf/role panicked at {place} too late"));
}

#[test]
fn without_references_what_is_unwritten_is_named() {
    let kit = Sandbox::fresh();
    kit.remove_references();
    kit.run("play werewolf --exam")
        .exits(1)
        .says("werewolf/full_day is not written yet");
}
