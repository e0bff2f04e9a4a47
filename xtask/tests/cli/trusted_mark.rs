//! `check` and `submit` mark what the instructor will receive, and say what they leave out.

use std::fs::File;
use std::process::Command;

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::fixture::{Run, TestKit};

const ROOT: &str = "exercises/werewolf/src/lib.rs";
const PHASE: &str = "exercises/werewolf/src/provided/phase.rs";

#[derive(Debug, Clone, Copy)]
enum Origin {
    Handout,
    Clone,
    Download,
}

fn solved(copy: Origin) -> TestKit {
    let kit = TestKit::solved();
    match copy {
        Origin::Handout => kit.remove_references(),
        Origin::Download => {}
        Origin::Clone => {
            let commit = "-c user.name=A -c user.email=a@example.org commit -qm Start";
            for arguments in ["init -q", "add exercises solutions", commit] {
                let mut git = Command::new("git");
                Run::of(git.args(arguments.split(' ')).current_dir(kit.path(""))).exits(0);
            }
        }
    }
    kit
}

#[rstest]
fn a_module_of_ones_own_earns_nothing_and_is_explained(
    #[values(Origin::Handout, Origin::Clone, Origin::Download)] copy: Origin,
) {
    let kit = solved(copy);
    kit.write("exercises/werewolf/src/utils.rs", "pub fn noop() {}");
    kit.write(ROOT, kit.read(ROOT) + "pub mod utils;\n");
    kit.append("full_day", "fn mine() { crate::utils::noop() }");
    let run = kit.run("check werewolf").exits(1).says("Mark: 17.5 / 20");
    run.says("cannot find `utils` because")
        .says("exercises/werewolf/src/helpers.rs");
}

#[rstest]
fn an_edit_of_the_provided_code_earns_nothing(
    #[values(Origin::Handout, Origin::Clone)] copy: Origin,
) {
    let kit = solved(copy);
    kit.write(
        PHASE,
        kit.read(PHASE) + "impl Phase { pub fn mine(self) {} }",
    );
    kit.append("full_day", "fn other() { crate::Phase(0).mine() }");
    let run = kit.run("check werewolf").exits(1).says("Mark: 17.5 / 20");
    run.says("cannot find `mine` because")
        .says("your change is ignored");
}

#[test]
fn in_a_handout_edited_tests_and_points_change_no_mark() {
    let kit = solved(Origin::Handout);
    kit.edit("startup", "démarrage du jeu ----\")", "début\")");
    let before = kit.verdicts("werewolf").0;
    kit.write("tests/werewolf/s01_startup.rs", "");
    kit.edit_file(
        "exercises/werewolf/track.toml",
        "points = 3 }",
        "points = 30 }",
    );
    assert_eq!(kit.verdicts("werewolf").0, before);
}

#[test]
fn a_crate_that_is_not_allowed_is_named_as_the_reason() {
    let kit = TestKit::solved();
    kit.append("startup", "use itertools::Itertools;");
    kit.run("check startup")
        .exits(1)
        .says("If `itertools` is a crate, it is not allowed");
    kit.edit(
        "startup",
        "use itertools::Itertools;",
        "fn f() { regex::Regex::new(); }",
    );
    kit.run("check startup")
        .exits(1)
        .says("If `regex` is a crate");
}

#[test]
fn submit_packs_all_the_students_files_and_names_the_rest() {
    let kit = TestKit::fresh();
    kit.remove_references_but(&["fire_ant"]);
    kit.write("AUTHORS", "Ada Lovelace, alovelace");
    let work = kit.read(&kit.step("fire_ant").solution());
    let left = [
        "exercises/ants/src/s05_fire_ant-LAPTOP.rs",
        "exercises/ants - Copie/src/s05_fire_ant.rs",
        "s05_fire_ant.rs.txt",
    ];
    for path in left {
        kit.write(path, &work);
    }
    let same = "exercises/ants - Copie/src/s01_food_costs.rs";
    kit.write(same, kit.read(&kit.step("food_costs").exercise()));
    let own = [
        "exercises/ants/src/helpers.rs",
        "exercises/ants/src/my_ants.rs",
    ];
    for path in own {
        kit.write(path, kit.read(path) + "pub fn mine() {}");
    }
    kit.run("submit")
        .exits(2)
        .says("The tracks are: basics, werewolf,");
    kit.write("exercises/ants/pictures/wall.svg", "");
    let run = kit.run("submit ants").exits(0).never_says(same);
    let run = run.says("exercises/ants/pictures is never packed");
    let (_, after) = run.stdout.split_once("not in the archive").unwrap();
    assert!(left.iter().all(|path| after.contains(path)), "{after}");
    let archive =
        zip::ZipArchive::new(File::open(kit.path("ants-submission.zip")).unwrap()).unwrap();
    assert!(
        own.iter()
            .all(|path| archive.index_for_name(path).is_some())
    );
}

#[test]
fn a_stray_folder_among_the_exercises_is_no_track_and_no_package() {
    let kit = TestKit::fresh();
    let before = kit.run("list").exits(0).stdout;
    kit.write("exercises/.vscode/settings.json", "{}");
    kit.write(
        "exercises/essai/Cargo.toml",
        "[package]\nname = \"essai\"\n",
    );
    for file in ["Cargo.toml", "track.toml", "src/lib.rs"] {
        let text = kit.read(&format!("exercises/ants/{file}"));
        kit.write(&format!("exercises/ants - Copie/{file}"), &text);
        kit.write(&format!("exercises/ants_old/{file}"), &text);
    }
    assert_eq!(kit.run("list").exits(0).stdout, before);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]);
    Run::of(cargo.current_dir(kit.path("")))
        .exits(0)
        .never_says("Copie");
}

#[test]
fn a_solution_that_is_handed_out_stands_in_and_can_be_shown() {
    let kit = TestKit::fresh();
    kit.solve(&["turns"]);
    kit.remove_references_but(&["engine_loop", "role"]);
    kit.run("check turns").exits(0);
    kit.run("solution role --reveal")
        .exits(0)
        .says("The solution");
    kit.run("solution turns")
        .exits(2)
        .says("without its solution");
}
