//! Runs the commands of the instructors' pages, as a reader would copy them.
//!
//! A page's `sh` blocks run in order, in one copy of the kit. A block that needs another machine or
//! a service is marked `sh,ignore`.

use std::process::Command;

use rstest::rstest;
use xtask::disk::files_under;
use xtask::source::without_markers;

use crate::fixture::{Files, Fixture, Run, kit, kit_text};
use crate::moodle_site::Site;

/// Makes `cargo xtask` start the program under test. `review` serves until it is interrupted.
const PRELUDE: &str = r#"
cargo() {
    shift
    case "$1 $2" in
    "review "* | "course review") timeout --preserve-status --signal INT 3 "$INSTRUCTOR" "$@" ;;
    *) "$INSTRUCTOR" "$@" ;;
    esac
}
"#;

/// The files that the pages take for granted: a download with its worksheet, clones, and rubrics.
fn readers_files() -> Files {
    let steps = [
        "ants/src/s01_food_costs",
        "sorting/src/s01_heure_ord",
        "werewolf/src/s01_startup",
    ];
    let work = steps.iter().fold(Files::default(), |files, step| {
        let text = without_markers(&kit_text(&format!("solutions/{step}.rs")));
        files.with(&format!("exercises/{step}.rs"), text)
    });
    let mut site = Site::new(&[("Ada King", "ada"), ("Bob Roy", "bob")], false);
    for login in ["ada", "bob"] {
        site.of(login).work = Some((work.clone(), "2020-01-10 12:00"));
    }
    let download = site.download();
    let canvas =
        "Student,ID,SIS Login ID,Section,Ants (7)\nPoints Possible,,,,20\n\"King, Ada\",1,ada,A,\n";
    Files::one("download.zip", &download.0["all.zip"])
        .with("Grades.csv", &download.0["grades.csv"])
        .with(
            "submissions.zip",
            Files::one("kingada_1_9_ants.zip", work.zip()).zip(),
        )
        .with("Canvas.csv", canvas)
        .with("rubric.toml", "scale = 20")
        .with("exam.toml", kit_text("xtask/instructor/sample/exam.toml"))
        .with(
            "project.toml",
            kit_text("xtask/instructor/sample/project.toml"),
        )
        .and(work.clone().under("clones/ants-ada/"))
        .and(work.under("clones/ants-bob/"))
}

/// Two halves, so that two cores share the pages.
#[rstest]
#[ignore = "needs mdBook"]
fn every_command_of_the_instructors_pages_works(#[values(0, 1)] half: usize) {
    let mut pages = files_under(&kit(), "docs/src/instructors").unwrap();
    pages.retain(|page| page.ends_with(".md") && kit_text(page).contains("```sh\n"));
    assert!(pages.len() > 4);
    for page in pages.iter().skip(half).step_by(2) {
        let text = kit_text(page);
        let blocks = text.split("```sh\n").skip(1);
        let script = String::from_iter(blocks.filter_map(|rest| rest.split("```").next()));
        let fixture = Fixture::with_kit();
        fixture.put(readers_files().under("kit/"));
        let mut shell = Command::new("sh");
        shell.args(["-ec", &format!("{PRELUDE}echo {page}\n{script}")]);
        fixture.use_the_real_kits_builds(&mut shell, "kit");
        Run::of(shell.env("INSTRUCTOR", env!("CARGO_BIN_EXE_instructor"))).exits(0);
    }
}
