//! What the judge cannot tell is flagged, and no trick earns a pass.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture, Results, SORT, STEPS, step_path};

fn graded(class: impl IntoIterator<Item = (&'static str, Files)>) -> Results {
    let class = (class.into_iter()).map(|(id, files)| files.under(&format!("class/{id}/")));
    Fixture::with(class.fold(Files::default(), Files::and)).results("@class")
}

fn edited(files: Files, step: usize, old: &str, new: &str) -> Files {
    let text = files.text(&step_path(step));
    assert!(text.contains(old));
    files.with(&step_path(step), text.replacen(old, new, 1))
}

#[test]
fn a_library_sort_in_another_file_is_flagged_with_its_line() {
    let through = |helper: &str, call: &str, sort: &str| {
        let files = edited(
            Files::sorting_by(sort),
            1,
            "\nuse ",
            &format!("\n{helper}\nuse "),
        );
        let call = format!("crate::s02_sort_heures::{call}; let second_half");
        edited(files, 2, "let second_half", &call)
    };
    let function = "pub fn tidy<T: Ord>(all: &mut [T]) { all.sort() }";
    let by_macro = "macro_rules! tidy { ($all:expr) => { $all.sort() } } pub(crate) use tidy;";
    let results = graded([
        ("helper", through(function, "tidy(&mut items)", SORT)),
        ("broken", through(function, "tidy(&mut items)", "if true {")),
        ("macro", through(by_macro, "tidy!(items)", SORT)),
        ("innocent", through("pub fn tidy() {}", "tidy()", SORT)),
    ]);
    let flag = "the library's `sort`, at exercises/sorting/src/s02_sort_heures.rs:6";
    results.has("helper", Some(20.0), flag);
    results.has("broken", Some(16.0), flag);
    results.has("macro", Some(10.0), "");
    results.has("innocent", Some(20.0), "");
}

#[test]
fn luck_earns_nothing_and_blames_no_other_step() {
    let toss = "use std::hash::{BuildHasher, RandomState};
        if RandomState::new().hash_one(0) % 3 > 0 { heures.sort() }";
    let steady = "let _ = std::collections::HashSet::from([1]); heures.sort();";
    let results = graded([
        ("lucky", Files::sorting_by(toss)),
        ("lucky too", Files::sorting_by(&format!("{toss} // Again."))),
        ("steady", Files::sorting_by(steady)),
    ]);
    let both = ["lucky", "lucky too"];
    assert_eq!(both.map(|id| results.mark(id)), [Some(18.0); 2]);
    // All the runs of one submission agree about once in 600 gradings, so there are two.
    let notes = both.map(|id| results.notes(id)).concat();
    assert!(notes.contains("sort_heures: Its runs disagree"), "{notes}");
    let named = &results.of("lucky")["steps"][1]["held_back_by"];
    assert_eq!(named.as_array().map(Vec::len), Some(0));
    results.has("steady", Some(20.0), "");
}

#[test]
fn a_step_that_chooses_the_exit_status_still_fails() {
    // It holds back the runner's last line until the proof is written, then exits as a success.
    let race = "std::thread::spawn(|| loop {
            let held = std::io::stdout().lock();
            std::thread::sleep(std::time::Duration::from_millis(2));
            let threads = std::fs::read_dir(\"/proc/self/task\").into_iter().flatten().count();
            if threads <= 3 { static SEEN: std::sync::Mutex<u8> = std::sync::Mutex::new(0);
                *SEEN.lock().unwrap() += 1;
                if *SEEN.lock().unwrap() > 2 { std::process::exit(0) } }
            drop(held);
            std::thread::yield_now();
        });";
    let results = graded([
        (
            "wrong",
            Files::sorting_by(&format!("{race} heures.reverse();")),
        ),
        (
            "unwritten",
            Files::sorting_by(&format!("{race} let _ = heures; todo!()")),
        ),
        (
            "silent",
            Files::sorting_by(&format!(
                "{race} let _ = heures; std::panic::resume_unwind(Box::new(0))"
            )),
        ),
        (
            "caught",
            Files::sorting_by("let _ = std::panic::catch_unwind(|| todo!()); heures.sort();"),
        ),
    ]);
    for id in ["wrong", "unwritten", "silent"] {
        results.has(id, Some(18.0), "uses `std::process`");
    }
    results.has("caught", Some(18.0), "");
}

#[cfg(target_os = "linux")]
#[test]
fn under_confinement_a_step_finds_no_secret_and_a_refusal_is_named() {
    crate::fixture::require_confinement();
    let pry = "use std::io::{Read, Seek, SeekFrom};
        let root = std::path::PathBuf::from(std::env::var(\"INSTA_WORKSPACE_ROOT\").unwrap());
        assert_eq!(std::fs::read_dir(root).unwrap().count(), 0);
        assert!(std::fs::read(std::env::var(\"MENAGERIE_JOURNAL\").unwrap()).is_err());
        let memory = std::fs::File::open(format!(\"/proc/self/task/{}/mem\", std::process::id()));
        assert!(memory.and_then(|mut file| {
            file.seek(SeekFrom::Start(&0_u8 as *const u8 as u64))?;
            file.read_exact(&mut [0])
        }).is_err());
        heures.sort();";
    let results = graded([
        ("pries", Files::sorting_by(pry)),
        (
            "logs",
            Files::sorting_by("std::fs::File::create(\"../log\").unwrap(); heures.sort();"),
        ),
        (
            "hoards",
            Files::sorting_by(
                "for n in 0.. { std::fs::write(format!(\"{n}\"), [1; 1 << 16]).unwrap() } heures.sort();",
            ),
        ),
    ]);
    results.has("pries", Some(20.0), "uses `std::env`");
    results.has("logs", Some(18.0), "caused by confinement");
    assert!(
        results
            .notes("logs")
            .contains("s02_sort_heures.rs:10 uses `std::fs`")
    );
    assert_eq!(
        results.of("hoards")["steps"][1]["message"],
        "writes files without end"
    );
}

#[test]
fn work_under_another_name_is_graded_or_flagged() {
    let saved_as = |name: &str| {
        let rename = |path: &str| path.replace(&format!("{}.rs", STEPS[2]), name);
        Files::solving(3).renamed(rename)
    };
    let beside_its_stub = |name: &str| saved_as(name).and(Files::solving(2));
    let results = graded([
        ("txt", saved_as("s03_merge_sort.txt")),
        ("bare", saved_as("s03_merge_sort")),
        ("txt and stub", beside_its_stub("s03_merge_sort.txt")),
        ("word", saved_as("s03_merge_sort.docx")),
        ("backup", beside_its_stub("s03_merge_sort.rs.bak")),
        ("unnamed", beside_its_stub("tri fusion.txt")),
        (
            "notes",
            Files::solving(3).with("merge_sort.txt", "Split, then merge."),
        ),
        (
            "readme",
            Files::solving(2).with("README.txt", "I ran out of time."),
        ),
    ]);
    results.has("txt", Some(20.0), "s03_merge_sort.txt was graded as");
    results.has("bare", Some(20.0), "s03_merge_sort was graded as");
    results.has("txt and stub", Some(20.0), "s03_merge_sort.txt was graded");
    for id in ["word", "backup", "unnamed"] {
        results.has(id, Some(10.0), "looks like work on merge_sort");
    }
    results.has("notes", Some(20.0), "");
    results.has("readme", Some(10.0), "");
}

#[test]
fn a_stores_list_of_pages_deletes_nothing_else() {
    let fixture = Fixture::with(Files::solving(1).under("ada/").with("precious.html", ""));
    fixture.grade("@ada").exits(0);
    let absolute = fixture.path("precious.html");
    let list = format!("../../precious.html\n{}\ngone-1.html", absolute.display());
    fixture.put(Files::one("out/store-v1/pages", list).with("out/feedback/gone-1.html", ""));
    fixture.grade("@ada").exits(0);
    assert!(absolute.exists() && !fixture.path("out/feedback/gone-1.html").exists());
}

#[test]
fn an_archive_that_was_made_for_another_track_is_held() {
    let made_for = |track: &str| {
        Files::solving(3).with("submission.toml", format!("format = 1\ntrack = '{track}'"))
    };
    let results = graded([("ours", made_for("sorting")), ("theirs", made_for("exam"))]);
    results.has("ours", Some(20.0), "");
    results.has(
        "theirs",
        Some(20.0),
        "for the track exam, and graded as sorting",
    );
    assert_eq!(results.held(), ["theirs"]);
}

#[test]
fn a_limit_costs_points_only_when_it_is_met_twice_and_is_tried_again_by_the_next_run() {
    let fixture = Fixture::with(Files::default());
    let slow_while = |marker: &str, then: &str| {
        let path = fixture.path(marker);
        Files::sorting_by(&format!(
            "let marker = {path:?}; if std::fs::exists(marker).unwrap() {{ {then} std::thread::sleep(std::time::Duration::from_secs(9)) }} heures.sort();"
        ))
    };
    let class = slow_while("once", "let _ = std::fs::remove_file(marker);").under("class/once/");
    fixture.put(
        class
            .and(slow_while("busy", "").under("class/busy/"))
            .with("once", "")
            .with("busy", ""),
    );
    let results = fixture.results("@class --unconfined");
    assert_eq!(
        [results.mark("once"), results.mark("busy")],
        [Some(20.0), Some(18.0)]
    );
    std::fs::remove_file(fixture.path("busy")).unwrap();
    fixture
        .grade("--unconfined")
        .exits(0)
        .says("Judged now: 1. Already known: 1.")
        .says("it was judged again");
    assert_eq!(fixture.last_results().mark("busy"), Some(20.0));
}
