//! Small hand-outs of a made-up course, and a student's folder that takes them in.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use handout_update::{FileList, LIST, STAMP, USE_VENDOR, Update};
use tempfile::TempDir;
use xtask::disk::files_under;
use zip::write::SimpleFileOptions;

use crate::run::Run;

pub type Files = BTreeMap<String, Vec<u8>>;

pub const HELPERS: &str = "exercises/game/src/helpers.rs";
pub const CONFIG: &str = ".cargo/config.toml";

pub fn step(number: usize) -> String {
    format!("exercises/game/src/s{number:02}_step{number}.rs")
}

/// The hand-out of one week. Each week has one more step, new stubs and a new tool.
#[derive(Debug, Clone, Copy)]
pub struct Week {
    pub number: usize,
    pub steps: usize,
    pub track: &'static str,
    pub is_vendored: bool,
}

pub fn week(number: usize) -> Week {
    Week {
        number,
        steps: number + 1,
        track: "game",
        is_vendored: false,
    }
}

impl Week {
    /// The files that students edit.
    pub fn own_files(self) -> Vec<String> {
        let others = [HELPERS.to_string(), "report.md".to_string()];
        (1..=self.steps).map(step).chain(others).collect()
    }

    pub fn whole(self) -> Files {
        self.with_crates_from(0)
    }

    /// An update for those who have the crates of the week before.
    pub fn update(self) -> Files {
        let whole = self.with_crates_from(self.number);
        let update = Update::read(|path| Ok(whole.get(path).cloned()));
        update.unwrap().packed().into_iter().collect()
    }

    fn with_crates_from(self, first_crate: usize) -> Files {
        let Self { number, track, .. } = self;
        let mut manifest = "format = 1\ntitle = 'T'\norder = 1\nhelpers = 'helpers'\n".to_string();
        let mut root = "pub mod helpers;\n".to_string();
        let mut texts = BTreeMap::new();
        for index in 1..=self.steps {
            manifest += &format!(
                "[[steps]]\nname = 'step{index}'\ntitle = 'S'\n\
                 questions = [{{ name = 'q', title = 'Q', points = 1 }}]\n"
            );
            root += &format!("pub mod s{index:02}_step{index};\n");
            let stub = format!("//! Week {number}.\npub fn f() {{ todo!() }}\n");
            texts.insert(step(index), stub);
        }
        let lock = (0..=number).map(|index| format!("checksum = \"sum{index}\"\n"));
        let named = [
            (HELPERS, format!("//! Helpers of week {number}.\n")),
            ("report.md", "# Report\n".into()),
            ("exercises/game/track.toml", manifest),
            ("exercises/game/src/lib.rs", root),
            ("tests/game/steps.rs", format!("// Week {number}.\n")),
            ("Cargo.toml", format!("[workspace]\n# Week {number}.\n")),
            ("Cargo.lock", lock.collect()),
            (STAMP, format!("{}\n", 1000 + number)),
        ];
        texts.extend(named.map(|(path, text)| (path.to_string(), text)));
        for (path, text) in texts.clone() {
            texts.insert(format!(".pristine/{path}"), text);
        }
        let config = "[alias]\n".to_string() + if self.is_vendored { USE_VENDOR } else { "" };
        texts.insert(CONFIG.into(), config);
        texts.insert("README.md".into(), format!("# Fortnight {}\n", number / 2));
        texts.insert("xtask/update/src/resume.rs".into(), String::new());
        for index in 0..40 {
            let path = format!("xtask/src/module{}.rs", index + number);
            texts.insert(path, format!("// Week {number}.\n"));
        }
        for index in (first_crate..=number).filter(|_| self.is_vendored) {
            let path = format!("vendor/crate{index}/.cargo-checksum.json");
            texts.insert(path, format!("{{\"package\":\"sum{index}\"}}"));
        }
        let (mut list, mut files) = (FileList::default(), Files::new());
        for (path, text) in texts {
            let is_own = self.own_files().contains(&path);
            let path = path.replace("/game/", &format!("/{track}/"));
            list.add(&path, text.as_bytes(), is_own);
            files.insert(path, text.into());
        }
        files.insert(LIST.into(), list.to_string().into());
        files
    }
}

/// A student's machine, with the hand-out in `home`.
pub struct Laptop(TempDir);

impl Laptop {
    pub fn with(handout: &Files) -> Self {
        let laptop = Self(TempDir::with_prefix("cours d'été ").unwrap());
        laptop.unpack(handout, "home");
        laptop
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Merges `files` into `folder`, as `unzip` and Windows do.
    pub fn unpack(&self, files: &Files, folder: &str) {
        for (path, bytes) in files {
            write(&self.path(folder).join(path), bytes);
        }
    }

    /// Drags `files` into the hand-out as the Finder does: no hidden one, and each folder whole.
    pub fn drag(&self, files: &Files) {
        let mut visible = files.clone();
        visible.retain(|path, _| !path.starts_with('.'));
        for (top, _) in visible.keys().filter_map(|path| path.split_once('/')) {
            let folder = self.path("home").join(top);
            if folder.exists() {
                fs::remove_dir_all(folder).unwrap();
            }
        }
        self.unpack(&visible, "home");
    }

    /// Saves `files` as `new.zip`, beside the hand-out, with `prefix` before each path.
    pub fn download(&self, files: &Files, prefix: &str) {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            let name = format!("{prefix}{path}");
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        write(&self.path("new.zip"), &zip.finish().unwrap().into_inner());
    }

    pub fn write(&self, path: &str, text: &str) {
        write(&self.path("home").join(path), text.as_bytes());
    }

    /// The text of a file of the hand-out, which is empty if it is missing.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path("home").join(path)).unwrap_or_default()
    }

    /// The files of the hand-out, apart from what the tool keeps for itself.
    pub fn files(&self) -> Files {
        let mut files = self.files_in("");
        files.retain(|path, _| !path.starts_with(".menagerie/") && !path.starts_with("target/"));
        files
    }

    pub fn files_in(&self, folder: &str) -> Files {
        let home = self.path("home");
        let read = |path: String| (path.clone(), fs::read(home.join(path)).unwrap());
        let paths = files_under(&home, folder).unwrap_or_default();
        paths.into_iter().map(read).collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.args(arguments.split_whitespace());
        command.current_dir(self.path("home")).env("NO_COLOR", "1");
        command.env_remove("CARGO_TARGET_DIR");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

fn write(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}
