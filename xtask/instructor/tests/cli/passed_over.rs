//! Work in a folder that is not graded because of its name.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture, SORT, step_path};

/// The second step, with an answer that is not the reference's.
fn work() -> Files {
    let text = Files::solving(2).text(&step_path(1));
    Files::one(
        "s02_sort_heures.rs",
        text.replace(SORT, "heures.sort_unstable();"),
    )
}

#[test]
fn work_in_such_a_folder_gets_a_note_and_no_mark() {
    let folders = [
        "target",
        "Target/a",
        ".git",
        "solutions/sorting/src",
        "tests/sorting",
        "xtask",
    ];
    let mut class = Files::one("only.zip", work().under("target/").zip());
    for (index, folder) in folders.iter().enumerate() {
        let sent = Files::solving(1).and(work().under(&format!("{folder}/")));
        class = class
            .with(&format!("zip {index}.zip"), sent.zip())
            .with(&format!("tar {index}.tgz"), sent.tar_gz())
            .and(sent.under(&format!("folder {index}/")));
    }
    let results = Fixture::with(class.under("class/")).results("@class");
    for (index, folder) in folders.iter().enumerate() {
        let note = format!("never graded: {folder}/s02_sort_heures.rs. To grade one, move it");
        for form in ["zip", "tar", "folder"] {
            results.has(&format!("{form} {index}"), Some(6.0), &note);
        }
    }
    results.has("only", None, "never graded: target/s02_sort_heures.rs");
}

#[test]
fn stubs_and_copies_of_what_was_graded_get_none() {
    let sent = Files::solving(2)
        .and(Files::solving(2).under("target/copy/"))
        .and(Files::solving(0).under("target/stubs/"))
        .with("vendor/sorts/merge_sort.rs", "pub fn other() {}");
    let hidden = Files::solving(2).under(".tp/");
    let results =
        Fixture::with(sent.under("class/ada/").and(hidden.under("class/alan/"))).results("@class");
    results.has("ada", Some(10.0), "");
    results.has("alan", Some(10.0), "");
}

#[test]
fn a_download_keeps_such_folders_and_a_class_names_them() {
    let class = Files::solving(1)
        .and(work().under("target/"))
        .under("Ada_1_assignsubmission_file/")
        .and(work().under(".alan/"))
        .and(work().under("target/"))
        .and(Files::solving(0).under(".stubs/"))
        .with(".git/HEAD", "ref");
    let fixture = Fixture::with(Files::one("class.zip", class.zip()).and(class.under("class/")));
    for path in ["@class", "@class.zip"] {
        fixture
            .grade(path)
            .exits(0)
            .says("left out: .alan, target.");
        let results = fixture.last_results();
        assert_eq!(results.ids(), ["Ada_1_assignsubmission_file"]);
        results.has(results.ids()[0], Some(6.0), "never graded: target/");
    }
}
