//! The documentation in the book. These need mdBook, so `.ci/run` runs them, and a plain
//! `cargo test` does not. `docs/tests` has what needs a browser.

use xtask::course::Kit;
use xtask::disk::files_under;

use crate::fixture::{Fixture, Run};

const BUILT: &str = "target/menagerie/book";

/// Builds the book in the copy's own `target`, with the libraries of the real one.
fn build(kit: &Fixture) -> Run {
    let mut command = kit.command_in_kit("book --build");
    let real = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).parent();
    command.env("CARGO_BUILD_TARGET_DIR", real.unwrap());
    Run::of(command.env_remove("CARGO_TARGET_DIR"))
}

#[test]
#[ignore = "needs mdBook"]
fn the_documentation_has_the_provided_code_and_nobodys_answers() {
    let kit = Fixture::with_kit();
    kit.edit_in_kit(
        "solutions/werewolf/src/s03_role.rs",
        "// BEGIN ANSWER",
        "// BEGIN ANSWER\n// a canary",
    );
    kit.write_in_kit(
        "exercises/werewolf/src/s03_role.rs",
        "/// a canary\npub fn broken( {",
    );
    kit.write_in_kit("exercises/ants/src/helpers.rs", "// a canary");
    kit.write_in_kit("exercises/ants/src/my_ants.rs", "// a canary");
    let provided = "exercises/werewolf/src/provided/phase.rs";
    let added = "impl Phase { /** Just added. */ pub fn is_late(self) -> bool { true } }";
    kit.write_in_kit(provided, kit.read_in_kit(provided) + added);
    let chapter = "docs/src/werewolf/s03_role.md";
    kit.write_in_kit(chapter, kit.read_in_kit(chapter) + "\nCall `is_late`.\n");
    build(&kit).exits(0);

    let read = |page: &str| kit.read_in_kit(&format!("{BUILT}/{page}"));
    let link = "<a href=\"../api/werewolf/struct.Phase.html#method.is_late\">is_late</a>";
    assert!(read("werewolf/s03_role.html").contains(link));
    let points = format!(
        " minutes, {} points.</em>",
        Kit::find().unwrap().tracks[0].steps[2].worth()
    );
    assert!(read("werewolf/s03_role.html").contains(&points));
    assert!(read("api/werewolf/struct.Phase.html").contains("Just added."));
    assert!(read("api/src/werewolf/s03_role.rs.html").contains("todo!"));
    for page in files_under(&kit.path("kit").join(BUILT), "").unwrap() {
        assert!(!read(&page).contains("a canary"), "{page}");
    }
}

#[test]
#[ignore = "needs mdBook"]
fn provided_code_that_cannot_be_documented_is_named() {
    let kit = Fixture::with_kit();
    kit.write_in_kit("exercises/werewolf/src/provided/phase.rs", "pub struct {");
    build(&kit)
        .exits(2)
        .says("cannot document the provided code and the stubs of werewolf")
        .says("exercises/werewolf/src/provided/phase.rs:1");
}

#[cfg(unix)]
#[test]
#[ignore = "needs mdBook"]
fn the_served_book_is_linked_again_after_a_save() {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let kit = Fixture::with_kit();
    let mut command = kit.command_in_kit("book --no-open");
    let command = command.process_group(0).stdout(Stdio::null());
    let mut server = command.spawn().unwrap();
    let page = kit.path("kit/.menagerie/book/html/sorting/index.html");
    let soon_has = |text: &str, meanwhile: &dyn Fn()| {
        (0..60).any(|_| {
            meanwhile();
            std::thread::sleep(Duration::from_secs(3));
            std::fs::read_to_string(&page).is_ok_and(|html| html.contains(text))
        })
    };
    // mdBook misses a save that comes before it starts to watch, so it is repeated.
    let save = || {
        if std::fs::read_to_string(&page).is_ok_and(|html| !html.contains("Saved")) {
            kit.write_in_kit("docs/src/sorting/index.md", "# T\n\n`Lesson` Saved\n");
        }
    };
    let is_linked =
        soon_has("../api/sorting/index.html", &|| {}) && soon_has("Lesson</a></code> Saved", &save);
    let group = format!("-{}", server.id());
    let stop = Command::new("kill").args(["-INT", "--", &group]).status();
    assert!(stop.unwrap().success());
    server.wait().unwrap();
    assert!(is_linked);
    assert!(page.with_file_name("../api/sorting/index.html").is_file());
}
