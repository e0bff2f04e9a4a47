//! What students really send.

use std::io::Write;

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::fixture::{Files, Fixture, kit_text, step_path};

/// Worth 10, so that a reference which is graded by mistake would show.
fn work() -> Files {
    Files::solving(2)
}

fn whole_kit() -> Files {
    let shared = [
        "Cargo.toml",
        ".cargo/config.toml",
        "exercises/sorting/Cargo.toml",
        "exercises/sorting/track.toml",
        "exercises/sorting/src/lib.rs",
        "solutions/sorting/src/s03_merge_sort.rs",
        "tests/sorting/s03_merge_sort.rs",
        "xtask/Cargo.toml",
    ];
    let staged = Files::solving(3).under("target/menagerie/warm/stage/");
    let files = shared
        .iter()
        .fold(work(), |files, path| files.with(path, kit_text(path)));
    files
        .and(staged)
        .and(Files::solving(0).under(".pristine/"))
        .with(".git/HEAD", "ref")
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn every_form_gets_the_mark_of_a_clean_submission_and_no_note() {
    let apple = work()
        .loose()
        .rewritten(|_| b"\0\x05\x16\x07".into())
        .under("._");
    let class = [
        work().under("clean/"),
        whole_kit().under("kit/menagerie/"),
        Files::one("zipped kit.zip", whole_kit().zip()),
        Files::one("tarred kit.tar.gz", whole_kit().under("./").tar_gz()),
        work().loose().under("loose/"),
        Files::one("wrapped.zip", work().under("tp/tp/").zip()),
        Files::one(
            "nested.zip",
            Files::one("a/tp.tgz", Files::one("b.zip", work().zip()).tar_gz()).zip(),
        ),
        Files::one(
            "mac.zip",
            work()
                .and(apple.clone())
                .and(apple.under("__MACOSX/"))
                .zip(),
        ),
        Files::one(
            "windows.zip",
            work().renamed(|path| path.replace('/', "\\")).zip(),
        ),
        Files::one("zip named.rar", work().zip()),
        Files::one("tar named.zip", work().tar_gz()),
        Files::one("no extension", work().zip()),
        work().renamed(str::to_uppercase).under("capitals/"),
        work()
            .rewritten(|text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into())
            .under("crlf/"),
        work().rewritten(utf16).under("utf16/"),
        work()
            .rewritten(|text| [text.as_bytes(), b"// \xE9t\xE9\n"].concat())
            .under("latin1/"),
        work().and(work().under("backup/")).under("same twice/"),
    ];
    let count = class.len();
    let fixture = Fixture::with(
        class
            .into_iter()
            .fold(Files::default(), Files::and)
            .under("class/"),
    );
    let before = Files::of_folder(&fixture.path("class"));
    let results = fixture.results("@class");
    assert_eq!(results.ids().len(), count);
    for id in &results.ids() {
        results.has(id, Some(10.0), "");
    }
    assert!(
        Files::of_folder(&fixture.path("class")).0 == before.0,
        "an input has changed"
    );
}

#[test]
fn what_is_unclear_gets_a_note_that_names_the_cause() {
    let werewolf = "solutions/werewolf/src/s01_startup.rs";
    let werewolf = Files::one("s01_startup.rs", kit_text(werewolf));
    let edited = whole_kit()
        .with("tests/sorting/s03_merge_sort.rs", "")
        .with("exercises/sorting/src/lib.rs", "compile_error!(\"\");")
        .with("exercises/sorting/build.rs", "fn main() {}")
        .with(".cargo/config.toml", "[env]")
        .with("Cargo.toml", "[workspace]");
    let mut cut = work().zip();
    cut.truncate(cut.len() / 2);
    let class = [
        Files::solving(3)
            .and(Files::sorting_by("").under("old/"))
            .under("two copies/"),
        Files::solving(0)
            .and(work().loose())
            .under("work beside stubs/"),
        work()
            .renamed(|path| path.replace(".rs", " (1).rs.txt"))
            .under("renamed/"),
        Files::one("one file/s01_heure_ord.rs", work().text(&step_path(0))),
        werewolf.clone().under("wrong track/"),
        werewolf
            .and(Files::solving(0))
            .under("wrong track in a kit/"),
        edited.under("edited/"),
        work().by("Ada Lovelace\nAlan Turing at").under("no login/"),
        work()
            .loose()
            .renamed(|name| {
                name.replace("s01", "dupont_s01")
                    .replace("s02", "s2")
                    .replace("s03_merge_sort", "tri")
            })
            .under("misnamed/"),
        Files::solving(0)
            .with("work.rar", "Rar!")
            .under("rar beside stubs/"),
        Files::one("rar.rar", "Rar!\x1a\x07\x01\0")
            .with("cut.zip", cut)
            .with("empty.zip", ""),
        Files::one("no code/notes.txt", "").with("list.txt", ""),
    ];
    let fixture = Fixture::with(
        class
            .into_iter()
            .fold(Files::default(), Files::and)
            .under("class/"),
    );
    fixture.grade("@class").exits(0).says("left out: list.txt");
    let results = fixture.last_results();
    results.has("two copies", Some(20.0), "copies of s02_sort_heures.rs. exercises/sorting/src/s02_sort_heures.rs was graded, and not old/");
    results.has(
        "work beside stubs",
        Some(10.0),
        "2 different copies of s01_heure_ord.rs. s01_heure_ord.rs was graded",
    );
    results.has(
        "renamed",
        Some(10.0),
        "(1).rs.txt was graded as s01_heure_ord.rs",
    );
    results.has(
        "one file",
        Some(6.0),
        "No file was sent for sort_heures, merge_sort",
    );
    results.has("wrong track", None, "work on werewolf");
    results.has("wrong track in a kit", Some(0.0), "work on werewolf");
    results.has(
        "edited",
        Some(10.0),
        "ignored: .cargo/config.toml, Cargo.toml, exercises/sorting/build.rs, exercises/sorting/src/lib.rs, tests/sorting/s03_merge_sort.rs.",
    );
    results.has(
        "no login",
        Some(10.0),
        "cannot tell the name from the login",
    );
    assert_eq!(results.of("no login")["authors"][0]["login"], "at");
    results.has(
        "misnamed",
        Some(10.0),
        "named after no step, and were not graded: tri.rs",
    );
    results.has("rar beside stubs", None, "it is a .rar archive");
    results.has("rar", None, "it is a .rar archive");
    results.has("cut", None, "damaged or cut short");
    results.has("empty", None, "empty or damaged");
    results.has("no code", None, "none of the step files of sorting");
    assert_eq!(
        fixture.columns("out/grades.csv", &["name"]).len(),
        results.ids().len()
    );
}

#[test]
fn a_path_is_one_submission_or_a_class() {
    let zipped_class = ["a/", "b/", "c/"].map(|name| work().under(name));
    let fixture = Fixture::with(
        (work().under("ada/tp/"))
            .with(
                "alan.zip",
                work().under("v1/").and(work().under("v2/")).zip(),
            )
            .with("one/grace.zip", work().zip())
            .with(
                "class.zip",
                zipped_class
                    .into_iter()
                    .fold(Files::default(), Files::and)
                    .zip(),
            )
            .and(
                work()
                    .by("Binôme 4\nAda Lovelace alove et Alan Turing (aturing)")
                    .under("again/ada/"),
            ),
    );
    assert_eq!(fixture.results("@ada").ids(), ["ada"]);
    assert_eq!(fixture.fresh_results("@one").ids(), ["grace"]);
    assert_eq!(fixture.fresh_results("@class.zip").ids(), ["a", "b", "c"]);
    let results = fixture.fresh_results("@alan.zip @ada @again/ada @ada");
    let first = format!(
        "ada ({}/ada)",
        fixture.path("").file_name().unwrap().display()
    );
    assert_eq!(results.ids(), ["ada (again/ada)", &first, "alan"]);
    assert_eq!(
        results.of("ada (again/ada)")["authors"],
        json!([{"name": "Ada Lovelace", "login": "alove"}, {"name": "Alan Turing", "login": "aturing"}])
    );
    assert_eq!(
        Files::of_folder(&fixture.path("out/feedback")).0.len(),
        3,
        "older pages are gone"
    );
    fixture.grade("@nowhere").exits(2).says("cannot find");
}

#[test]
fn a_stray_file_or_an_odd_name_neither_merges_nor_splits_students() {
    let students = |names: &[&str]| {
        names.iter().fold(Files::default(), |all, name| {
            all.and(work().under(&format!("{name}/")))
        })
    };
    let download = students(&["A_1_assignsubmission_file", "B_2_assignsubmission_file"]).zip();
    let in_parts = Files::solving(3)
        .loose()
        .renamed(|name| format!("step{}/{name}", &name[2..3]));
    let stamped = ["tp_3_2201_a.zip", "tp_3_2202_b.zip"].map(|name| Files::one(name, work().zip()));
    let fixture = Fixture::with(
        (students(&["a", "b", "Field"])
            .with("notes.rs", "")
            .with("AUTHORS", "")
            .under("stray/"))
        .and(students(&["TD1/a", "TD1/b", "TD2/c", "TD2/d"]).under("sections/"))
        .and(
            Files::one("moodle.zip", download)
                .with("late.zip", work().zip())
                .under("beside/"),
        )
        .and(
            work()
                .under("parts/code/")
                .with("parts/report/report.pdf", ""),
        )
        .and(
            stamped
                .into_iter()
                .fold(Files::default(), Files::and)
                .under("stamped/"),
        )
        .with("two.zip", students(&["a", "b"]).zip())
        .with("steps.zip", in_parts.zip()),
    );
    for (arguments, ids) in [
        ("@stray", "Field a b"),
        ("@sections", "a b c d"),
        (
            "@beside",
            "A_1_assignsubmission_file B_2_assignsubmission_file late",
        ),
        ("@parts", "parts"),
        ("@stamped", "tp_3_2201_a tp_3_2202_b"),
        ("@two.zip", "a b"),
        ("@two.zip --layout one", "two"),
        ("@steps.zip", "steps"),
        ("@parts --layout class", "code report"),
    ] {
        assert_eq!(
            fixture.fresh_results(arguments).ids().join(" "),
            ids,
            "{arguments}"
        );
    }
}

#[test]
fn an_archive_is_kept_within_its_limits_and_its_folder() {
    let nested = (0..6).fold(work(), |inner, _| Files::one("in.zip", inner.zip()));
    let huge = work().with(&step_path(0), vec![b' '; 2 << 20]);
    let mut linked = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let fixture = Fixture::with(work().under("outside/"));
    let target = fixture.path("outside").join(step_path(0));
    linked
        .add_symlink(
            step_path(0),
            target.to_string_lossy(),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    fixture.put(
        Files::one("nested.zip", &nested.0["in.zip"])
            .with("huge step.zip", huge.zip())
            .with("deep.zip", work().under(&"a/".repeat(70)).zip())
            .with("climbs.zip", work().with("../../planted.txt", "x").zip())
            .with("link.zip", linked.finish().unwrap().into_inner())
            .with(
                "claims too much.tar",
                tar_claiming(tar::EntryType::Regular, 9 << 30, 0),
            )
            .with(
                "long name.tar",
                tar_claiming(tar::EntryType::GNULongName, 1 << 30, 1 << 20),
            )
            .with(
                "many.tar",
                tar_claiming(tar::EntryType::Directory, 0, 0).repeat(200_001),
            )
            .under("class/"),
    );
    #[cfg(unix)]
    {
        std::fs::create_dir(fixture.path("class/link on disk")).unwrap();
        std::os::unix::fs::symlink(
            fixture.path("outside"),
            fixture.path("class/link on disk/tp"),
        )
        .unwrap();
    }
    let results = fixture.results("@class");
    results.has("nested", None, "inside 5 other archives");
    results.has("huge step", Some(4.0), "");
    assert!(
        results.of("huge step")["steps"][0]["message"]
            .to_string()
            .contains("1 MB at most")
    );
    results.has("deep", None, "more than 64 deep");
    results.has("climbs", Some(10.0), "../../planted.txt leads outside");
    results.has("link", None, "it is a link");
    results.has("claims too much", None, "more than 8 GB");
    results.has("long name", None, "a header is too long");
    results.has("many", None, "more than 200000 files");
    if cfg!(unix) {
        results.has("link on disk", None, "it is a link");
    }
    let everything = Files::of_folder(&fixture.path(""));
    assert!(everything.0.keys().all(|path| !path.contains("planted")));
}

/// One entry whose header claims `size` bytes, and that has `given`.
fn tar_claiming(kind: tar::EntryType, size: u64, given: usize) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.set_path("a").unwrap();
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    let mut bytes = header.as_bytes().to_vec();
    bytes.write_all(&vec![b'a'; given]).unwrap();
    bytes
}
