//! The documentation in the book. These need mdBook, so `.ci/run` runs them, and a plain
//! `cargo test` does not. `docs/tests` has what needs a browser.

use xtask::disk::files_under;

use crate::fixture::TestKit;

const BUILT: &str = "target/menagerie/book";

#[test]
#[ignore = "needs mdBook"]
fn the_documentation_has_the_provided_code_and_nobodys_answers() {
    let kit = TestKit::solved().with_own_cache();
    kit.edit_file(
        &kit.step("role").solution(),
        "// BEGIN ANSWER",
        "// BEGIN ANSWER\n// a canary",
    );
    kit.append("role", "/// a canary\npub fn broken( {");
    kit.write("exercises/ants/src/helpers.rs", "// a canary");
    kit.write("exercises/ants/src/my_ants.rs", "// a canary");
    let provided = "exercises/werewolf/src/provided/phase.rs";
    let added = "impl Phase { /** Just added. */ pub fn is_late(self) -> bool { true } }";
    kit.write(provided, kit.read(provided) + added);
    let chapter = kit.step("role").chapter();
    kit.write(&chapter, kit.read(&chapter) + "\nCall `is_late`.\n");
    kit.run("book --build").exits(0);

    let read = |page: &str| kit.read(&format!("{BUILT}/{page}"));
    let link = "<a href=\"../api/werewolf/struct.Phase.html#method.is_late\">is_late</a>";
    assert!(read("werewolf/s03_role.html").contains(link));
    let points = format!(" minutes, {} points.</em>", kit.step("role").worth());
    assert!(read("werewolf/s03_role.html").contains(&points));
    assert!(read("api/werewolf/struct.Phase.html").contains("Just added."));
    assert!(read("api/src/werewolf/s03_role.rs.html").contains("todo!"));
    for page in files_under(&kit.path(BUILT), "").unwrap() {
        assert!(!read(&page).contains("a canary"), "{page}");
    }
}

#[test]
#[ignore = "needs mdBook"]
fn provided_code_that_cannot_be_documented_is_named() {
    let kit = TestKit::fresh().with_own_cache();
    kit.write("exercises/werewolf/src/provided/phase.rs", "pub struct {");
    kit.run("book --build")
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

    let kit = TestKit::fresh().with_own_cache();
    let mut command = kit.command("book --no-open");
    let command = command.process_group(0).stdout(Stdio::null());
    let mut server = command.spawn().unwrap();
    let page = kit.path(".menagerie/book/html/sorting/index.html");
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
            kit.write("docs/src/sorting/index.md", "# T\n\n`Lesson` Saved\n");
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
