//! Runs `cargo build` on a package of the kit, and parses its JSON messages.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{cargo, compiler_digest, rustc_program};
use crate::course::{Kit, layout};
use crate::disk::Digest;
use crate::process::stop_if_interrupted;

/// The parts of cargo's JSON messages that we use.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Message {
    package_id: String,
    /// Whether an artifact was already built.
    fresh: Option<bool>,
    /// The crate that the artifact belongs to.
    pub target: Target,
    /// An artifact's files.
    pub filenames: Vec<PathBuf>,
    /// The program, if the artifact is one.
    executable: Option<PathBuf>,
    /// The variables that a build script has set.
    pub env: Vec<(String, String)>,
}

#[derive(Debug, Default, Deserialize)]
pub struct Target {
    pub name: String,
}

/// A `cargo build` being put together.
#[derive(Debug)]
pub struct CargoBuild<'a> {
    kit: &'a Kit,
    package: &'a str,
    features: &'a str,
    command: Command,
}

impl<'a> CargoBuild<'a> {
    pub fn new(kit: &'a Kit, package: &'a str, features: &'a str) -> Self {
        let mut command = subcommand(kit, "build", package, features);
        command
            .arg("--message-format=json-render-diagnostics")
            // A test must unwind, and is linked with no LTO, whatever the user's profile says.
            .arg("--config=profile.dev.panic='unwind'")
            .arg("--config=profile.dev.lto=false");
        Self {
            kit,
            package,
            features,
            command,
        }
    }

    /// Uses these options of the compiler in place of the user's.
    pub fn with_rustflags(mut self, flags: &[String]) -> Self {
        self.command
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        self
    }

    /// Runs the build. Whenever cargo compiles a crate, `on_progress` gets `(built, total)`.
    pub fn run(mut self, on_progress: &dyn Fn(usize, usize)) -> Result<Vec<Message>> {
        let scratch = self.kit.scratch_dir();
        let mut errors = fs::create_dir_all(&scratch)
            .and_then(|()| tempfile::tempfile_in(&scratch))
            .with_context(|| format!("cannot write in {}", scratch.display()))?;
        self.command
            .stdout(Stdio::piped())
            .stderr(errors.try_clone()?);
        let mut child = self.command.spawn().context("cannot start cargo")?;
        let output = BufReader::new(child.stdout.take().context("cargo has no output")?);

        let (mut messages, mut built, mut total) = (Vec::new(), HashSet::new(), None);
        for line in output.lines().map_while(Result::ok) {
            if stop_if_interrupted().is_err() {
                let _ = child.kill();
                break;
            }
            let message: Message = serde_json::from_str(&line).unwrap_or_default();
            if !message.filenames.is_empty() && message.target.name != "build-script-build" {
                built.insert(message.package_id.clone());
            }
            if message.fresh == Some(false) {
                let total = *total.get_or_insert_with(|| self.count_crates());
                on_progress(built.len(), total.max(built.len()));
            }
            messages.push(message);
        }
        let status = child.wait()?;
        stop_if_interrupted()?;
        let mut text = Vec::new();
        errors.rewind()?;
        errors.read_to_end(&mut text)?;
        ensure!(
            status.success(),
            "cargo could not build the kit's `{}` package. The first build needs the \
             network.\n\n{}",
            self.package,
            String::from_utf8_lossy(&text)
        );
        Ok(messages)
    }

    fn count_crates(&self) -> usize {
        let mut tree = subcommand(self.kit, "tree", self.package, self.features);
        tree.args(["--edges=normal", "--prefix=none", "--no-dedupe"]);
        let listed = tree.output().map(|tree| tree.stdout).unwrap_or_default();
        let listed = String::from_utf8_lossy(&listed);
        listed.lines().collect::<HashSet<_>>().len()
    }
}

/// Builds the executable of `package`, and returns its path. `on_progress` gets the number of
/// crates built, and the total.
pub fn built_program(
    kit: &Kit,
    package: &str,
    on_progress: &dyn Fn(usize, usize),
) -> Result<PathBuf> {
    let messages = CargoBuild::new(kit, package, "").run(on_progress)?;
    let program = messages
        .into_iter()
        .rev()
        .find_map(|message| message.executable);
    program.with_context(|| format!("the kit's `{package}` package has no program"))
}

fn subcommand(kit: &Kit, name: &str, package: &str, features: &str) -> Command {
    let mut command = cargo();
    command
        .args([name, "--quiet", "--color=never", "--package", package])
        .args(["--features", features, "--manifest-path"])
        .arg(kit.root.join(layout::WORKSPACE))
        .env("RUSTC", rustc_program())
        .stdin(Stdio::null());
    command
}

/// A hash of all that decides how cargo builds in this kit: the compiler, every configuration file
/// that applies to the kit's folder, and the variables that override them.
pub fn configuration_digest(kit: &Kit) -> Digest {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = kit.root.ancestors().map(|folder| folder.join(".cargo"));
    let files = folders
        .chain(home)
        .flat_map(|folder| [folder.join("config.toml"), folder.join("config")])
        .chain([layout::WORKSPACE, layout::LOCK_FILE].map(|path| kit.root.join(path)));
    let mut parts: Vec<Vec<u8>> = files.filter_map(|file| fs::read(file).ok()).collect();

    let is_setting = |name: &str| {
        let prefixes = ["CARGO_BUILD_", "CARGO_PROFILE_", "CARGO_TARGET_"];
        name.ends_with("RUSTFLAGS") || prefixes.iter().any(|prefix| name.starts_with(prefix))
    };
    let mut variables: Vec<_> = env::vars_os().collect();
    variables.retain(|(name, _)| name.to_str().is_some_and(is_setting));
    variables.sort();
    parts.push(
        format!(
            "{variables:?} {:?} {}",
            kit.scratch_dir(),
            compiler_digest()
        )
        .into_bytes(),
    );
    Digest::of(parts)
}
