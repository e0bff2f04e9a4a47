//! A hand-out's files for GitHub and GitLab.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture, SORT, step_path};

const GITHUB: &str = ".github/workflows/check.yml";
const GITLAB: &str = ".gitlab-ci.yml";

#[test]
#[ignore = "needs mdBook, and builds a kit from scratch"]
fn a_push_is_green_unless_a_started_step_is_wrong() {
    let fixture = Fixture::with_kit();
    // The services' machines are not the students'.
    let options = "--steps 1-2 --platform windows --ci github --ci gitlab";
    (fixture.dist(&format!("sorting {options} --out @home")))
        .exits(0)
        .says("x86_64-unknown-linux-gnu");
    let home = fixture.repo("home", "");
    home.git("config core.autocrlf true");
    home.git("add .");
    home.git("commit --message=Start");
    home.clone_as("runner", "--config=core.autocrlf=false");
    let [pushed, cloned] = ["home/vendor", "class/runner/vendor"];
    assert!(Files::of_folder(&fixture.path(pushed)).0 == Files::of_folder(&fixture.path(cloned)).0);

    let [github, gitlab] = [GITHUB, GITLAB].map(|path| {
        let text = fixture.read(&format!("class/runner/{path}"));
        text.split_once(" cargo ").unwrap().1.to_string()
    });
    assert_eq!(github, gitlab);
    // The hand-out has crates for Linux, and none for macOS.
    if cfg!(target_os = "macos") {
        fixture
            .dist("sorting --steps 1-2 --platform macos --out @class/runner")
            .exits(0);
    }
    let push = |step: usize, text: String| {
        fixture.put(Files::one(&step_path(step), text).under("class/runner/"));
        fixture.cargo("class/runner", &github)
    };
    fixture.cargo("class/runner", &github).exits(0);
    let solved = Files::solving(2);
    push(0, solved.text(&step_path(0)))
        .exits(0)
        .says("Mark: 6 / 10");
    push(
        1,
        solved
            .text(&step_path(1))
            .replace(SORT, "heures.reverse();"),
    )
    .exits(1);
}

#[test]
#[ignore = "needs mdBook"]
fn an_update_adds_a_service_and_later_ones_keep_it() {
    let fixture = Fixture::with_kit();
    let files_of = |options: &str| {
        (fixture.dist(&format!("sorting {options} --out @new.zip"))).exits(0);
        let files = Files::of_zip(&fixture.path("new.zip"));
        [GITHUB, GITLAB].map(|path| {
            files
                .0
                .contains_key(&format!("{}/{path}", handout_update::FOLDER))
                || files.0.contains_key(path)
        })
    };
    assert_eq!(files_of("--steps 1"), [false, false]);
    assert_eq!(files_of("--update --ci gitlab"), [false, true]);
    std::fs::rename(fixture.path("new.zip"), fixture.path("old.zip")).unwrap();
    assert_eq!(files_of("--steps 1-2 --since @old.zip"), [false, true]);
    assert_eq!(files_of("--update"), [false, true]);
}
