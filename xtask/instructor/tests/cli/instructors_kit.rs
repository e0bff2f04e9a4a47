//! A copy of the kit that a test can edit, and in which `dist` remembers only that test's hand-outs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use instructor::verify::{digest, note_verified};
use xtask::course::Kit;
use xtask::disk::files_under;

use crate::fixture::{Files, Fixture, Run, kit, kit_text};
use crate::kit_copy::copy_of_the_kit;

fn real_target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

impl Fixture {
    /// A fixture with the copy in `kit`.
    pub fn with_kit() -> Self {
        let fixture = Self::with(Files::default());
        copy_of_the_kit(&fixture.path("kit"));
        fixture
    }

    /// A command in the copy, with the real kit's mdBook, and the libraries that it has built.
    pub fn command_in_kit(&self, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        self.use_the_real_kits_builds(&mut command, "kit");
        command
    }

    pub fn in_kit(&self, arguments: &str) -> Run {
        Run::of(&mut self.command_in_kit(arguments))
    }

    /// Runs the real kit's grader in `folder`, which saves building the hand-out's own.
    pub fn xtask(&self, folder: &str, arguments: &str) -> Run {
        static GRADER: LazyLock<PathBuf> = LazyLock::new(|| {
            let mut cargo = Command::new(env!("CARGO"));
            Run::of(cargo.args(["xtask", "--version"]).current_dir(kit())).exits(0);
            let name = format!("xtask{}", std::env::consts::EXE_SUFFIX);
            Path::new(env!("CARGO_BIN_EXE_instructor")).with_file_name(name)
        });
        let mut command = Command::new(&*GRADER);
        self.use_the_real_kits_builds(command.args(arguments.split_whitespace()), folder);
        Run::of(&mut command)
    }

    pub fn use_the_real_kits_builds(&self, command: &mut Command, folder: &str) {
        let tools = kit().join(".menagerie/tools/bin");
        let path = std::env::var_os("PATH").unwrap();
        let path = std::env::join_paths(std::env::split_paths(&path).chain([tools])).unwrap();
        command.current_dir(self.path(folder)).env("PATH", path);
        command
            .env("CARGO_TARGET_DIR", real_target())
            .env("NO_COLOR", "1");
    }

    /// Replaces the first `old` in a file of the copy.
    pub fn edit_in_kit(&self, path: &str, old: &str, new: &str) {
        let text = self.read_in_kit(path);
        assert!(text.contains(old), "{path} has no {old:?}");
        self.write_in_kit(path, text.replacen(old, new, 1));
    }

    pub fn read_in_kit(&self, path: &str) -> String {
        self.read(&format!("kit/{path}"))
    }

    pub fn write_in_kit(&self, path: &str, text: impl AsRef<[u8]>) {
        self.put(Files::one(path, text).under("kit/"));
    }

    pub fn dist(&self, arguments: &str) -> Run {
        self.in_kit(&format!("dist {arguments}"))
    }

    /// Notes that the copy's tracks are sound, after an edit that is not worth verifying.
    pub fn trust_the_tracks(&self) {
        let kit = Kit::open(&self.path("kit")).unwrap();
        for track in &kit.tracks {
            note_verified(&kit, track, &digest(&kit, track).unwrap()).unwrap();
        }
    }

    /// Unpacks `zip` over the folder `home`, and gives what the student's next command says of it.
    pub fn unpack_update(&self, zip: &str, home: &str) -> String {
        self.put(Files::of_zip(&self.path(zip)).under(&format!("{home}/")));
        handout_update::finish(&self.path(home))
            .unwrap()
            .to_string()
    }

    /// Gives the kit in `folder` the other people's crates that the real kit has built, which saves a
    /// minute. Its own crates are still built. Other tests build a hand-out and an autograder whole.
    pub fn reuse_built_crates(&self, folder: &str) {
        let lock: toml::Table = kit_text("Cargo.lock").parse().unwrap();
        let packages = lock["package"].as_array().unwrap().iter();
        let foreign = packages.filter(|package| package.get("checksum").is_some());
        let names = Vec::from_iter(
            foreign.map(|package| package["name"].as_str().unwrap().replace('-', "_")),
        );
        let is_foreign = |file: &str| {
            let stem = file
                .rsplit_once('-')
                .map_or(file, |(stem, _)| stem)
                .replace('-', "_");
            names
                .iter()
                .any(|name| stem == *name || stem.strip_prefix("lib") == Some(name))
        };
        // A fingerprint is written after its library, so copying it first never trusts half a file.
        for part in ["debug/.fingerprint", "debug/build", "debug/deps"] {
            let (from, to) = (
                real_target().join(part),
                self.path(folder).join("target").join(part),
            );
            for path in files_under(&from, "").unwrap_or_default() {
                if is_foreign(path.split('/').next().unwrap()) {
                    // Another test may be building there. Cargo rebuilds whatever is missing.
                    let _ = copy_with_its_time(&from.join(&path), &to.join(&path));
                }
            }
        }
    }

    /// Runs cargo in `folder` as a student does.
    pub fn cargo(&self, folder: &str, arguments: &str) -> Run {
        Run::of(&mut self.cargo_command(folder, arguments))
    }

    pub fn cargo_command(&self, folder: &str, arguments: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments.split_whitespace())
            .current_dir(self.path(folder));
        cargo.env_remove("CARGO_TARGET_DIR").env("NO_COLOR", "1");
        cargo
    }
}

/// Cargo goes by modification times.
fn copy_with_its_time(from: &Path, to: &Path) -> io::Result<()> {
    let time = fs::metadata(from)?.modified()?;
    fs::create_dir_all(to.with_file_name(""))?;
    fs::copy(from, to)?;
    File::options().append(true).open(to)?.set_modified(time)
}
