//! The game runs on the student's code.

use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::json;

use crate::fixture::TestKit;

const PLAYGROUND: &str = "exercises/field/src/my_species.rs";

#[test]
fn the_reference_prints_the_exams_transcript_and_nothing_else() {
    let kit = TestKit::fresh();
    kit.write(&kit.step("startup").exercise(), "not Rust {");
    let run = kit.run("play werewolf --exam --solutions").exits(0);
    let snapshot = kit.read("tests/werewolf/snapshots/full_day_exam.snap");
    assert_eq!(run.stdout, snapshot.split_once("\n---\n").unwrap().1);
}

#[test]
fn finished_steps_are_the_students_even_when_wrong() {
    let kit = TestKit::fresh();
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
        .says("yours startup solution engine_loop (yours has a `todo!()`), role (yours does not");
}

#[test]
fn a_panic_names_the_step_and_the_line() {
    let kit = TestKit::fresh();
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
    let kit = TestKit::fresh();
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
#[case("sorting --web", "sorting has no game for the browser")]
#[case("minesweeper --port 8000", "Add `--web`")]
#[case("minesweeper --seed 1 --web --port=x", "takes a number up to 65535")]
#[case("field --grass-probability 2", "a probability is a number from 0 to 1")]
#[case("field --height 1001", "1001 is not in 1..=1000")]
#[case("field --with dragon", "no species is named `dragon`")]
#[case("werewolf --players 6", "6 is not in 7..=18")]
fn an_impossible_game_is_refused(#[case] arguments: &str, #[case] why: &str) {
    TestKit::fresh()
        .run(&format!("play {arguments}"))
        .exits(2)
        .says(why);
}

#[test]
fn the_csv_is_the_same_for_a_seed_whatever_the_steps_print() {
    let kit = TestKit::fresh();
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
    let kit = TestKit::fresh();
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
    let kit = TestKit::fresh();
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

#[test]
fn a_script_from_notepad_is_replayed_and_its_refusals_are_reported() {
    let kit = TestKit::fresh();
    let script = "\u{FEFF}# plan\r\n\r\n1\tDeploy\tWallAnt 0 1\r\n0 deploy thrower 0 0\r\n\
                  0 deploy thrower 0 0\r\n0 deploy ThrowerAnt 0 2\r\n90 remove 0 0\r\n";
    kit.write("plan.txt", script);
    let run = kit
        .run("play ants --script plan.txt --food 9 --json")
        .exits(0)
        .says("line 5, turn 0: no thrower at tunnel 0, place 0: the place is occupied")
        .says("line 3, turn 1: no wall at tunnel 0, place 1: too little food")
        .says("line 7 was not played");
    let expected = json!({"outcome": "won", "turn": 7, "food": 1, "bees_left": 0});
    assert_eq!(run.verdicts().0, expected);

    kit.write("plan.txt", "0 deploy wall 0 0\n1 deploy tank 0 1\n");
    kit.run("play ants --script plan.txt --json")
        .exits(2)
        .says("line 2: there is no ant named `tank`");
    kit.run("play ants --script none.txt --json")
        .exits(2)
        .says("cannot read none.txt");
}

#[test]
fn a_game_that_nobody_can_win_is_unfinished_after_turn_199() {
    let kit = TestKit::fresh();
    let guards = (0..200).map(|turn| format!("{turn} remove 0 7\n{turn} deploy wall 0 7\n"));
    kit.write("plan.txt", guards.collect::<String>());
    let run = kit
        .run("play ants --script plan.txt --food 800 --json --solutions")
        .exits(0);
    let expected = json!({"outcome": "unfinished", "turn": 199, "food": 0, "bees_left": 2});
    assert_eq!(run.verdicts().0, expected);
}

#[test]
fn the_students_own_ant_joins_the_game() {
    let kit = TestKit::fresh();
    let bank = "use crate::*; #[derive(Default)] struct Bank; impl AntKind for Bank {
        fn profile(&self) -> Profile { Profile::new(\"bank\", '$', Food(2), 99) }
        fn action(&mut self, context: &mut Context) { context.throw(0..=9); context.me.damage = 9; } }
        pub fn ants() -> Vec<AntMaker> { vec![maker::<Bank>] }";
    kit.write("exercises/ants/src/my_ants.rs", bank);
    kit.write("plan.txt", "0 deploy BankAnt 0 0");
    let run = kit.run("play ants --script plan.txt --json").exits(0);
    assert_eq!(
        run.verdicts().0,
        json!({"outcome": "won", "turn": 3, "food": 0, "bees_left": 0})
    );
}
