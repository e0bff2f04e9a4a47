//! `list`, `solution`, `advice`, `reset`, `submit`, and `watch` without a terminal.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Read};
use std::process::{Child, ChildStdout, Stdio};

use pretty_assertions::assert_eq;

use crate::fixture::TestKit;

#[test]
fn the_list_has_every_step_and_follows_the_files() {
    let kit = TestKit::fresh();
    kit.run("list")
        .exits(0)
        .says("bodyguard_ant 0 / 1.5 not started");
    kit.solve(&["heure_ord", "sort_heures"]);
    kit.run("list sorting").exits(0).says("Mark: 10 / 20");
    kit.edit("sort_heures", "heures.sort();", "heures.reverse();");
    insta::assert_snapshot!(kit.run("list sorting").exits(0).stdout);
}

#[test]
fn the_solution_is_shown_after_a_pass_or_on_demand() {
    let kit = TestKit::fresh();
    kit.run("solution sort_heures")
        .exits(1)
        .says("--reveal")
        .never_says("sort_by_key");
    kit.run("solution sort_heures --reveal")
        .exits(0)
        .says("sort_by_key")
        .never_says("ANSWER");
    kit.run("solution sorting")
        .exits(2)
        .says("is a whole track");
    kit.edit(
        "sort_heures",
        "todo!(\"sort the times\")",
        "heures.sort_unstable()",
    );
    kit.edit(
        "sort_heures",
        "todo!(\"sort the lessons by their start\")",
        "lessons.sort_by_key(|l| l.start)",
    );
    kit.run("solution sort_heures")
        .exits(0)
        .says("| heures.sort();")
        .says("heures.sort_unstable()");
}

#[test]
fn clippys_advice_is_offered_and_costs_nothing() {
    let kit = TestKit::fresh();
    kit.solve(&["heure_ord"]);
    kit.edit(
        "heure_ord",
        "Some(self.cmp(other))",
        "return Some(self.cmp(other));",
    );
    let check = kit.run("check heure_ord").exits(0).never_says("unneeded");
    if xtask::toolchain::clippy().is_some() {
        check.says("cargo xtask advice sorting/heure_ord");
        kit.run("advice heure_ord")
            .exits(0)
            .says("unneeded `return`");
        kit.run("advice merge_sort")
            .exits(1)
            .says("started and compiles");
    } else {
        kit.run("advice heure_ord")
            .exits(2)
            .says("rustup component add clippy");
    }
}

#[test]
fn reset_and_undo_never_lose_a_version() {
    let kit = TestKit::fresh().with_own_cache();
    let path = kit.step("role").exercise();
    let stub = kit.read(&path);
    let after = |command: &str| {
        kit.run(command).exits(0);
        fs::read(kit.path(&path)).unwrap()
    };
    kit.run("reset role --undo")
        .exits(2)
        .says("nothing to undo");

    let first = b"// first, in Latin-1: \xE9\r\n".to_vec();
    kit.write(&path, &first);
    assert_eq!(
        [after("reset role"), after("reset role")],
        [stub.as_bytes(); 2]
    );
    assert_eq!(after("reset role --undo"), first);

    after("reset role");
    kit.write(&path, "// second");
    after("reset role");
    kit.write(&path, "// third");
    let undone = [(); 4].map(|()| after("reset role --undo"));
    assert_eq!(
        undone,
        [&b"// second"[..], &first, b"// third", b"// second"]
    );
    assert!(
        !kit.path("target").exists(),
        "backups must outlive `cargo clean`"
    );
}

#[test]
fn reset_brings_back_a_deleted_file_without_git_or_references() {
    let kit = TestKit::fresh();
    kit.remove_references();
    let path = kit.step("role").exercise();
    let stub = kit.read(&path);
    fs::remove_file(kit.path(&path)).unwrap();
    kit.run("check")
        .exits(1)
        .says(&format!("cargo xtask reset {path}"));
    kit.run(&format!("reset {path}")).exits(0);
    assert_eq!(kit.read(&path), stub);
}

#[test]
fn submit_checks_the_authors_and_packs_the_steps() {
    let kit = TestKit::fresh();
    kit.solve(&["sort_heures", "merge_sort"]);
    kit.remove_references();
    kit.run("submit sorting")
        .exits(2)
        .says("there is no AUTHORS file");
    kit.write("Authors.txt", "Ada Lovelace, alove\r\nAlan Turing\r\n");
    kit.run("submit sorting").exits(2).says("AUTHORS, line 2");
    assert!(!kit.path("sorting-submission.zip").exists());

    kit.write(
        "Authors.txt",
        "\u{FEFF}Ada Lovelace, alove\r\nÉloi Durand (edurand)\r\n",
    );
    kit.write("Rapport.PDF", "%PDF");
    kit.run("submit sorting")
        .exits(0)
        .says("Mark: 10 / 20")
        .says("4 points are blocked")
        .says("Éloi Durand (login edurand)");
    let mut zip =
        zip::ZipArchive::new(File::open(kit.path("sorting-submission.zip")).unwrap()).unwrap();
    let steps = ["heure_ord", "sort_heures", "merge_sort", "catch_bugs"]
        .map(|step| kit.step(step).exercise());
    assert_eq!(zip.len(), 3 + steps.len());
    let others = [
        (
            "submission.toml",
            "format = 1\ntrack = \"sorting\"\n".to_string(),
        ),
        ("report.pdf", "%PDF".to_string()),
    ];
    for (name, expected) in steps
        .iter()
        .map(|path| (&**path, kit.read(path)))
        .chain(others)
    {
        let mut packed = String::new();
        zip.by_name(name)
            .unwrap()
            .read_to_string(&mut packed)
            .unwrap();
        assert_eq!(packed, expected);
    }
    assert!(zip.by_name("AUTHORS").is_ok());
}

struct Watch(Child, Lines<BufReader<ChildStdout>>);

impl Watch {
    /// The lines up to the first one that has `text`.
    fn until(&mut self, text: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(text) {
            seen += &(self.1.next().unwrap().unwrap() + "\n");
        }
        seen
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn watch_sees_a_rename_and_drops_a_check_for_a_newer_save() {
    let kit = TestKit::fresh();
    let mut child = kit.command("watch").stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut watch = Watch(child, lines);
    watch.until("Waiting for");

    // This version says when its test has begun, and would then take seconds to time out.
    let step = kit.step("heure_ord");
    let (right, begun) = (kit.read(&step.solution()), kit.path("begun"));
    let stuck =
        format!("std::fs::write({begun:?}, \"\").unwrap(); loop {{ std::thread::park(); }}");
    kit.write(
        &step.exercise(),
        right.replacen("// BEGIN ANSWER", &stuck, 1),
    );
    while !begun.exists() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kit.write("saved.tmp", right);
    fs::rename(kit.path("saved.tmp"), kit.path(&step.exercise())).unwrap();

    let seen = watch.until("Mark: 6 / 20");
    assert!(
        seen.contains("passed") && !seen.contains("without end") && !seen.contains('\x1b'),
        "{seen}"
    );
}

#[test]
fn watch_warns_once_of_an_edited_file() {
    let kit = TestKit::fresh();
    let path = "exercises/werewolf/src/lib.rs";
    kit.write(&format!(".pristine/{path}"), kit.read(path));
    kit.write(path, kit.read(path) + "// oops\n");
    let mut command = kit.command("watch werewolf");
    command
        .stdout(Stdio::piped())
        .stderr(File::create(kit.path("warnings")).unwrap());
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    Watch(child, lines).until("Waiting for");

    assert_eq!(kit.read("warnings").matches("has been changed").count(), 1);
}
