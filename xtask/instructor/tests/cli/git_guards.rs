//! Nothing in a clone runs or leads elsewhere, and a bad clone costs only its own mark.

use std::fs;

use crate::clones::Repo;
use crate::fixture::{Files, Fixture, Run, step_path};

const CLASS: &str = "@class --rubric @due.toml";

/// Removes the object that git knows as `name`, and gives its path.
fn lose(repo: &Repo, name: &str) -> std::path::PathBuf {
    let id = repo.git(&format!("rev-parse {name}"));
    let path = repo.path(&format!(".git/objects/{}/{}", &id[..2], &id[2..]));
    fs::remove_file(&path).unwrap();
    path
}

#[cfg(unix)]
#[test]
fn no_setting_runs_a_program_and_the_clone_is_not_changed() {
    use std::os::unix::fs::PermissionsExt;

    let fixture = Fixture::with_deadline();
    let (program, trace) = (fixture.path("program"), fixture.path("it-ran"));
    let script = format!("#!/bin/sh\ntouch \"{}\"\n", trace.display());
    let executable = |path| {
        fs::write(&path, &script).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    };
    executable(program);
    let settings = "[core]\nfsmonitor = RUN\npager = RUN\nalternateRefsCommand = RUN\n\
        [filter \"f\"]\nclean = RUN\nsmudge = RUN\n[diff \"f\"]\ntextconv = RUN\n\
        [gpg]\nprogram = RUN\n[log]\nshowSignature = true\n[alias]\nrev-list = !RUN\n\
        [remote \"origin\"]\nurl = .\npromisor = true\nuploadpack = RUN\n"
        .replace("RUN", "../../program");
    fixture.put(Files::one("settings", &settings));
    let attributes = "* filter=f diff=f export-ignore\n";
    let [whole, partial] = ["class/whole", "class/partial"].map(|folder| {
        let repo = fixture.repo(folder, "");
        repo.commit(Files::solving(2).with(".gitattributes", attributes), 10);
        repo
    });
    let lost = lose(&partial, &format!("HEAD:{}", step_path(0)));
    for repo in [&whole, &partial] {
        fs::create_dir_all(repo.path(".git/hooks")).unwrap();
        for hook in [
            "post-checkout",
            "post-index-change",
            "reference-transaction",
        ] {
            executable(repo.path(".git/hooks").join(hook));
        }
        repo.git("config include.path ../../../settings");
    }

    let before = Files::of_folder(&fixture.path("class")).0;
    fixture.results("@class").has("whole", Some(10.0), "");
    let mut grade = fixture.command(&format!("grade --track sorting --out @out {CLASS}"));
    // As in a hook of the instructor's own.
    Run::of(grade.env("GIT_COMMON_DIR", partial.path(".git"))).exits(0);
    let results = fixture.last_results();
    results.has("whole", Some(10.0), "");
    results.has("partial", None, "was cloned with `--filter`");
    assert!(!trace.exists() && !lost.exists());
    assert!(before == Files::of_folder(&fixture.path("class")).0);

    // Plain git does run it.
    whole.git("status");
    assert!(trace.exists());
}

#[test]
fn replacements_and_grafts_do_not_rewrite_the_history() {
    let fixture = Fixture::with_deadline();
    let replaced = fixture.steady_repo("class/replaced");
    replaced.git("replace HEAD~^{tree} HEAD^{tree}");
    replaced.git("pack-refs --all");
    let grafted = fixture.steady_repo("class/grafted");
    let graft = grafted.git("rev-parse HEAD HEAD~2").replace('\n', " ");
    grafted.put(Files::one(".git/info/grafts", graft + "\n"));
    let results = fixture.results(CLASS);
    results.has("replaced", Some(10.0), "1 later commit");
    results.has("grafted", Some(10.0), "1 later commit");
}

#[test]
fn a_clone_cannot_borrow_another_students_work() {
    let fixture = Fixture::with_deadline();
    let ada = fixture.steady_repo("ada");
    ada.clone_as("shared", "--shared");
    fixture.put(Files::one("class/file/.git", "gitdir: ../../ada/.git\n"));
    let tables = Files::one(".git/reftable/tables.list", "../../../../ada/table.ref\n");
    fixture.repo("class/tables", "").put(tables);

    let inner = fixture.repo("class/inner", "");
    inner.commit(Files::solving(1), 10);
    let link = inner.git_on(1, "hash-object -w --stdin", "../../ada");
    let module = ada.git("rev-parse HEAD");
    inner.git(&format!(
        "update-index --add --cacheinfo 120000,{link},link --cacheinfo 160000,{module},module"
    ));
    inner.git_on(11, "commit --message=Borrow", "");

    let results = fixture.results(CLASS);
    results.has("shared", None, "needs files from another place");
    results.has("tables", None, "needs files from another place");
    results.has("file", None, "its `.git` points to another place");
    results.has("inner", Some(6.0), "link cannot be read: it is a link");
    results.has("inner", Some(6.0), "Submodules are not opened: module.");
}

#[cfg(unix)]
#[test]
fn no_link_in_a_git_directory_is_followed() {
    let fixture = Fixture::with_deadline();
    let ada = fixture.steady_repo("ada");
    let parts = ["", "/objects", "/objects/pack", "/refs", "/HEAD", "/config"];
    for (number, part) in parts.iter().enumerate() {
        ada.clone_as(&format!("student{number}"), "");
        let path = fixture.path(&format!("class/student{number}/.git{part}"));
        fs::rename(&path, fixture.path(&format!("moved{number}"))).unwrap();
        std::os::unix::fs::symlink(fixture.path(&format!("moved{number}")), path).unwrap();
    }
    let results = fixture.results(CLASS);
    results.has("student0", None, "points to another place");
    for number in 1..parts.len() {
        results.has(&format!("student{number}"), None, "is a link or a device");
    }
}

#[test]
fn a_damaged_clone_is_ungraded_with_the_reason() {
    let fixture = Fixture::with_deadline();
    let repo = |name: &str| fixture.steady_repo(&format!("class/{name}"));
    repo("head").put(Files::one(".git/HEAD", "?"));
    lose(&repo("tip"), "HEAD");
    lose(&repo("parent"), "HEAD~");
    lose(&repo("tree"), "HEAD~:exercises");
    let cut = repo("cut");
    let file = format!("HEAD~:{}", step_path(0));
    let id = cut.git(&format!("rev-parse {file}"));
    let bytes = fs::read(cut.path(&format!(".git/objects/{}/{}", &id[..2], &id[2..]))).unwrap();
    fs::write(lose(&cut, &file), &bytes[..bytes.len() / 2]).unwrap();
    let results = fixture.results(CLASS);
    for id in ["head", "tip", "parent", "tree", "cut"] {
        results.has(id, None, "is damaged");
    }
}

#[test]
fn a_tiny_clone_that_unpacks_without_end_is_refused() {
    let fixture = Fixture::with_deadline();
    // Each level has ten copies of the one below.
    let multiply = |name: &str, text: &str, levels: usize, stem: &str| {
        let repo = fixture.repo(&format!("class/{name}"), "");
        let blob = repo.git_on(1, "hash-object -w --stdin", text);
        let (mut kind, mut id) = ("100644 blob", blob);
        for _ in 0..levels {
            let lines = (0..10).map(|number| format!("{kind} {id}\t{stem}{number}\n"));
            (kind, id) = (
                "040000 tree",
                repo.git_on(1, "mktree", &String::from_iter(lines)),
            );
        }
        let commit = repo.git(&format!("commit-tree -m Big {id}"));
        repo.git(&format!("update-ref HEAD {commit}"));
    };
    multiply("files", "", 12, &"long".repeat(50));
    multiply("bytes", &"0".repeat(1 << 20), 4, "");
    let results = fixture.results(CLASS);
    results.has("files", None, "lists too many files");
    results.has("bytes", None, "more than 8 GB");
}
