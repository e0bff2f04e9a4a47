//! Which commit of a clone is graded.

use instructor::intake::Commit;
use pretty_assertions::assert_eq;

use crate::clones::{RUBRIC, date};
use crate::fixture::{Files, Fixture, Run, step_path};

const CLASS: &str = "@class --rubric @due.toml";
const ONE_LATER: &str = "1 later commit was not graded: the deadline was 2027-01-15 12:00 +00:00.";

#[test]
fn every_kind_of_clone_is_graded_at_its_last_commit_on_time() {
    let fixture = Fixture::with_deadline();
    let origin = fixture.steady_repo("origin");
    let kinds = [
        ("TD1/ada.git", "--bare"),
        ("TD1/bob.git", "--mirror"),
        ("bare.git", "--bare"),
        ("packed", "--no-local"),
        ("plain", ""),
        ("shallow", "--no-local --depth=2"),
        ("unchecked", "--no-checkout"),
        ("wrapped/tp", ""),
    ];
    for (name, options) in kinds {
        origin.clone_as(name, options);
    }
    let results = fixture.results(CLASS);
    assert_eq!(results.ids().len(), kinds.len());
    for id in results.ids() {
        results.has(id, Some(10.0), ONE_LATER);
    }
    let commit = Commit {
        id: origin.git("rev-parse HEAD~"),
        date: date(15).parse().unwrap(),
    };
    assert_eq!(
        fixture.commits(Some("due.toml")),
        vec![Some(commit); kinds.len()]
    );

    for name in ["bare.git", "plain"] {
        let results = fixture.fresh_results(&format!("@class/{name} --rubric @due.toml"));
        assert_eq!(
            (results.ids(), results.mark(name)),
            (vec![name], Some(10.0))
        );
    }
}

#[rstest::rstest]
#[case::sha256("--object-format=sha256")]
#[ignore = "needs git 2.45"]
#[case::reftable("--ref-format=reftable")]
fn the_newer_formats_are_read(#[case] options: &str) {
    let fixture = Fixture::with_deadline();
    let repo = fixture.repo("class/ada", options);
    repo.commit(Files::solving(1), 10);
    repo.commit(Files::solving(3), 20);
    // A class of one, with something else beside it.
    fixture.put(Files::one("class/list.txt", "ada"));
    fixture.results(CLASS).has("ada", Some(6.0), ONE_LATER);
}

#[test]
fn an_extension_comes_from_the_folders_name_alone() {
    let rubric = format!("{RUBRIC}[extensions]\nroy = 2027-01-25\n");
    let fixture = Fixture::with(Files::one("due.toml", rubric));
    fixture.steady_repo("class/tp-roy");
    fixture.steady_repo("class/tp-jean-roy");
    let eve = fixture.repo("class/tp-eve", "");
    eve.commit(Files::solving(1).by("Léa Roy, roy").under("roy/"), 10);
    eve.commit(Files::solving(3).under("roy/"), 20);
    let results = fixture.results(CLASS);
    assert_eq!(results.mark("tp-roy"), Some(20.0));
    results.has("tp-jean-roy", Some(10.0), ONE_LATER);
    results.has("tp-eve", Some(6.0), ONE_LATER);
    let alone = fixture.results("@class/tp-eve");
    assert_eq!(
        alone
            .all()
            .iter()
            .filter(|found| found["mark"] == 20)
            .count(),
        1
    );
    // Her `AUTHORS` makes her the student who has the extension, and her clone was not read for it.
    assert!(
        alone
            .notes("tp-eve")
            .contains("that for which their clone was read is 2027-01-15")
    );
}

#[test]
fn work_on_another_branch_holds_the_mark_and_names_the_branch() {
    let fixture = Fixture::with_deadline();
    let origin = fixture.repo("origin", "");
    origin.commit(Files::solving(1), 10);
    origin.clone_as("fetched", "");
    origin.git("checkout -b notes");
    origin.commit(Files::one("notes.txt", "No step changes here."), 11);
    origin.git("checkout -b too-late");
    origin.commit(Files::solving(2), 20);
    origin.git("checkout main");
    origin.clone_as("innocent", "");
    origin.git("checkout -b feature");
    origin.commit(Files::solving(3), 14);
    origin.git("checkout main");
    origin.clone_as("branch", "");
    origin.git("merge feature");
    origin.git("-C ../class/fetched fetch origin main");

    let results = fixture.results(CLASS);
    results.has(
        "branch",
        Some(6.0),
        "The branch origin/feature has work on sort_heures, merge_sort that is on time",
    );
    results.has("fetched", Some(6.0), "The branch origin/main has work");
    results.has("innocent", Some(6.0), "");
    assert_eq!(results.held(), ["branch", "fetched"]);
}

#[test]
fn a_commit_near_a_deadline_of_no_zone_is_held_and_a_later_extension_is_followed() {
    let fixture = Fixture::with(Files::one("due.toml", "deadline = 2027-01-15 18:00"));
    fixture.steady_repo("class/near");
    fixture.repo("class/far", "").commit(Files::solving(1), 10);
    let results = fixture.results(CLASS);
    assert!(results.notes("near").contains("on time in some time zones"));
    assert_eq!(results.held(), ["near"]);

    let rubric = "timezone = 'Europe/Paris'\ndeadline = 2027-01-15 12:30\n";
    fixture.put(Files::one("due.toml", rubric));
    let results = fixture.results("");
    assert_eq!((results.mark("near"), results.held()), (Some(6.0), vec![]));
    fixture.put(Files::one(
        "due.toml",
        format!("{rubric}[extensions]\nnear = 2027-01-21"),
    ));
    assert_eq!(fixture.results("@class/far").held(), ["near"]);
    let results = fixture.results("@class");
    assert_eq!((results.mark("near"), results.held()), (Some(20.0), vec![]));
}

#[cfg(unix)]
#[test]
fn a_clone_on_which_git_stalls_is_ungraded_and_the_others_go_on() {
    use std::os::unix::fs::PermissionsExt;

    let fixture = Fixture::with_deadline();
    for name in ["class/fine", "class/stalls"] {
        fixture.repo(name, "").commit(Files::solving(1), 10);
    }
    let path = std::env::var("PATH").unwrap();
    let git = format!(
        "#!/bin/sh\ncase \"$GIT_OBJECT_DIRECTORY\" in */stalls/*) exec sleep 600;; esac\nPATH='{path}' exec git \"$@\"\n"
    );
    fixture.put(Files::one("bin/git", git));
    std::fs::set_permissions(fixture.path("bin/git"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut grade = fixture.command(&format!("grade {CLASS} --track sorting --out @out"));
    Run::of(grade.env("PATH", format!("{}:{path}", fixture.path("bin").display()))).exits(0);
    let results = fixture.last_results();
    results.has("fine", Some(6.0), "");
    results.has("stalls", None, "took git more than 30 seconds");
}

#[test]
fn merges_and_odd_dates_follow_the_branch_and_are_told() {
    let fixture = Fixture::with_deadline();
    let merged = fixture.repo("class/merged", "");
    merged.commit(Files::solving(1), 10);
    merged.git("checkout -b side");
    merged.commit(Files::solving(3), 14);
    merged.git("checkout main");
    merged.git_on(20, "merge --no-ff --no-edit side", "");

    let amended = fixture.repo("class/amended", "");
    amended.commit(Files::solving(1), 10);
    amended.commit(Files::solving(3), 14);
    amended.git_on(20, "commit --amend --no-edit", "");

    let backdated = fixture.steady_repo("class/backdated");
    let late = backdated.git("rev-parse HEAD");
    backdated.commit(Files::default(), 12);

    let dirty = fixture.repo("class/dirty", "");
    dirty.commit(Files::solving(1), 10);
    dirty.put(Files::solving(3));

    let results = fixture.results(CLASS);
    let early = "Written before it, but merged, rebased or amended after it: 1.";
    results.has("merged", Some(6.0), "2 later commits were not graded");
    results.has("merged", Some(6.0), early);
    results.has("amended", Some(6.0), early);
    let odd = format!("dated 2027-01-20 13:00 +01:00, in commit {late:.10}.");
    results.has("backdated", Some(20.0), &odd);
    results.has("dirty", Some(6.0), "The files on disk differ");
}

#[test]
fn a_clone_with_no_commit_to_grade_says_why_and_what_to_do() {
    let fixture = Fixture::with_deadline();
    fixture.repo("class/empty", "").put(Files::solving(3));
    fixture.repo("class/late", "").commit(Files::solving(3), 16);
    let origin = fixture.steady_repo("origin");
    origin.clone_as("shallow", "--no-local --depth=1");
    let results = fixture.results(CLASS);
    results.has("empty", None, "branch has no commit");
    results.has("late", None, "add the folder's name to [extensions]");
    results.has("shallow", None, "Clone it again without `--depth`");
}

#[test]
fn with_no_deadline_the_files_are_graded_and_only_their_own_commit_is_recorded() {
    let fixture = Fixture::with(Files::default());
    let origin = fixture.steady_repo("origin");
    origin.clone_as("a-bare.git", "--bare");
    origin.clone_as("b-crlf", "--config=core.autocrlf=true");
    for name in ["c-edited", "d-damaged"] {
        origin.clone_as(name, "");
    }
    fixture.put(Files::one("class/b-crlf/todo.txt", "Sleep."));
    fixture.put(Files::solving(1).under("class/c-edited/"));
    fixture.put(Files::one("class/d-damaged/.git/HEAD", "?"));
    let results = fixture.results("@class");
    for (id, mark) in results.ids().into_iter().zip([20.0, 20.0, 6.0, 20.0]) {
        results.has(id, Some(mark), "");
    }
    let head = Some(Commit {
        id: origin.git("rev-parse HEAD"),
        date: date(20).parse().unwrap(),
    });
    assert_eq!(fixture.commits(None), [head.clone(), head, None, None]);
}

#[test]
fn an_upload_is_graded_by_its_files_whatever_repository_it_holds() {
    let fixture = Fixture::with_deadline();
    let files = Files::of_folder(&fixture.steady_repo("origin").path(""));
    fixture.put(Files::one("class/ada.zip", files.zip()));
    fixture.put(Files::one("canvas/ada_1_11_tp.zip", files.zip()));
    fixture.put(Files::one("canvas/bob_2_12_tp.zip", files.zip()));
    fixture.put(files.clone().under("canvas/eve_3_13_tp/"));
    fixture.put(files.under("moodle/Ada L_1_assignsubmission_file/"));
    for path in ["class", "canvas", "moodle"] {
        let results = fixture.results(&format!("@{path} --rubric @due.toml"));
        for id in results.ids() {
            assert_eq!(results.mark(id), Some(20.0), "{id}");
        }
    }
}

#[test]
fn a_commit_is_read_as_any_other_submission_is() {
    let fixture = Fixture::with_deadline();
    let zipped = Files::one("tp.zip", Files::solving(3).zip());
    let junk = Files::solving(1).under("target/");
    fixture.repo("class/zip", "").commit(zipped.and(junk), 10);
    let huge = Files::solving(3).text(&step_path(2)) + &"// Long.\n".repeat(200_000);
    let huge = Files::solving(3).with(&step_path(2), huge);
    fixture.repo("class/huge", "").commit(huge, 10);
    let results = fixture.results(CLASS);
    results.has("zip", Some(20.0), "");
    assert_eq!(results.mark("huge"), Some(10.0));
}

#[test]
fn shards_agree_on_the_commits_however_they_were_cloned() {
    let fixture = Fixture::with_deadline();
    let origin = fixture.steady_repo("origin");
    let shard = |number: u32, options: &str| {
        origin.clone_as("ada.git", &format!("--bare {options}"));
        origin.clone_as("bob", options);
        let grade = format!("grade {CLASS} --track sorting --shard {number}/2 --out @{number}");
        fixture.run(&grade).exits(0);
        std::fs::remove_dir_all(fixture.path("class")).unwrap();
    };
    shard(1, "");
    shard(2, "--no-local");
    fixture.run("merge @1 @2 --out @out").exits(0);
    fixture.last_results().has("bob", Some(10.0), ONE_LATER);

    // The same files, now on time.
    origin.git_on(15, "commit --amend --no-edit", "");
    shard(2, "");
    (fixture.run("merge @1 @2 --out @out").exits(2)).says("different submissions");
}
