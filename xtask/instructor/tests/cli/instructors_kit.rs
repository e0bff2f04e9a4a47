//! A copy of the kit that a test can edit, and in which `dist` remembers only that test's hand-outs.

use std::process::Command;

use xtask::commands::verify::{digest, note_verified};
use xtask::course::Kit;

use crate::fixture::{Files, Fixture, Run, kit, kit_text};

impl Fixture {
    /// A fixture with the copy in `kit`.
    pub fn with_kit() -> Self {
        let fixture = Self::with(Files::default());
        for part in [".cargo", "docs", "exercises", "solutions", "tests", "xtask"] {
            fixture.put(Files::of_folder(&kit().join(part)).under(&format!("kit/{part}/")));
        }
        for path in ["Cargo.toml", "Cargo.lock", "README.md", ".gitignore"] {
            fixture.put(Files::one(path, kit_text(path)).under("kit/"));
        }
        fixture
    }

    /// The command `dist` in the copy, with the real kit's mdBook.
    pub fn dist_command(&self, arguments: &str) -> Command {
        let tools = kit().join(".menagerie/tools/bin");
        let path = std::env::var_os("PATH").unwrap();
        let path = std::env::join_paths(std::env::split_paths(&path).chain([tools])).unwrap();
        let mut command = self.command(&format!("dist {arguments}"));
        command.current_dir(self.path("kit")).env("PATH", path);
        command
    }

    pub fn dist(&self, arguments: &str) -> Run {
        Run::of(&mut self.dist_command(arguments))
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

    /// Runs cargo in `folder` as a student does.
    pub fn cargo(&self, folder: &str, arguments: &str) -> Run {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments.split_whitespace())
            .current_dir(self.path(folder));
        Run::of(cargo.env_remove("CARGO_TARGET_DIR").env("NO_COLOR", "1"))
    }
}
