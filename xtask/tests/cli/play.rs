//! The game runs on the student's code.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::sandbox::{PLAYGROUND, Sandbox};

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

#[rstest]
#[case(
    "minesweeper --width 3 --height 3 --mines 9",
    "leave no safe cell among 9: lay at most 8"
)]
#[case("minesweeper --width 0", "a side goes from 1 to 1000 cells, not 0")]
#[case("minesweeper", "this game needs a terminal")]
#[case("field --grass-probability 2", "a probability is a number from 0 to 1")]
#[case("field --height 1001", "1001 is not in 1..=1000")]
#[case("field --with dragon", "no species is named `dragon`")]
#[case("werewolf --players 6", "6 is not in 7..=18")]
fn an_impossible_game_is_refused(#[case] arguments: &str, #[case] why: &str) {
    Sandbox::fresh()
        .run(&format!("play {arguments}"))
        .exits(2)
        .says(why);
}

#[test]
fn the_csv_is_the_same_for_a_seed_whatever_the_steps_print() {
    let kit = Sandbox::fresh();
    let csv =
        "play field --steps 3 --csv --seed 9 --preset classic --width 9 --sheep 12 --wolves 4";
    let reference = kit.run(&format!("{csv} --solutions")).exits(0).stdout;
    let rows: Vec<&str> = reference.lines().collect();
    assert_eq!((rows[0], rows.len()), ("step,grass,sheep,wolves", 5));
    assert!(
        rows[1].starts_with("0,") && rows[1].ends_with(",12,4"),
        "{reference}"
    );

    kit.solve(&["grass_eaten"]);
    kit.edit(
        "grass_eaten",
        "self.active = false;",
        "println!(\"munch\"); self.active = false;",
    );
    assert_eq!(kit.run(csv).exits(0).says("munch").stdout, reference);
}

#[test]
fn without_references_the_field_grows_with_the_students_work() {
    let kit = Sandbox::fresh();
    kit.solve(&[
        "grass_creation",
        "grass_evolve",
        "grass_eaten",
        "animal_life",
        "wolf",
    ]);
    kit.remove_references();
    let csv = kit.run("play field --steps 0 --csv").exits(0).stdout;
    assert!(csv.ends_with(",0,0\n"), "{csv}");
    kit.run("play minesweeper")
        .exits(2)
        .says("not written yet: case_abstraite, case_vide");
}

#[test]
fn the_students_own_species_joins_the_game_and_never_costs_a_point() {
    let kit = Sandbox::fresh();
    kit.solve(&["grass_eaten"]);
    let dragon = "use crate::*; struct Dragon; impl Species for Dragon {
        fn look(&self) -> Look { Look { name: \"dragon\", letter: 'D', colour: Colour::Red } }
        fn level(&self) -> Level { Level(2) }
        fn parameters(&self, all: &Parameters) -> AnimalParameters {
            AnimalParameters { head_count: 1, ..all.wolf } } }
        pub fn species() -> Vec<&'static dyn Species> { vec![&Dragon] }";
    kit.write(PLAYGROUND, dragon);
    let csv = "play field --width 1 --height 1 --wolves 0 --steps 1 --csv --with dragon";
    let eaten = kit.run(csv).exits(0).stdout;
    assert!(eaten.ends_with(",0,0\n"), "{eaten}");

    kit.write(PLAYGROUND, dragon.replace("\"dragon", "\"sheep"));
    kit.run(csv).exits(2).says("two species are named `sheep`");

    kit.write(PLAYGROUND, dragon.replace("all.wolf", "all.dragon"));
    kit.run(csv)
        .exits(1)
        .says("my_species.rs does not compile")
        .says("no field `dragon`");
    kit.run("check").exits(0).says("Mark: 1 / 20");
}
