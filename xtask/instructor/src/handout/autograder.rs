//! Gradescope's autograder: two scripts, and the instructor's kit with its rubric.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, value};
use xtask::course::{Kit, Track, layout};
use xtask::disk::{files_under, write_atomically};
use xtask::toolchain::rustc_program;

use super::copy;
use crate::rubric::StepList;

/// What goes into an autograder.
#[derive(Debug)]
pub struct Autograder<'a> {
    pub kit: &'a Kit,
    pub track: &'a Track,
    /// The steps to mark, or `None` for all.
    pub steps: Option<&'a StepList>,
    pub rubric: Option<&'a Path>,
    /// The folder of hidden tests that the rubric names.
    pub hidden_tests: Option<&'a Path>,
    /// Whether students' code may run outside the sandbox.
    pub is_unconfined: bool,
}

impl Autograder<'_> {
    /// Writes the autograder into the empty folder `stage`.
    pub fn assemble(&self, stage: &Path) -> Result<()> {
        copy_workspace(self.kit, &stage.join("kit"))?;
        let text = self
            .rubric
            .map(std::fs::read)
            .transpose()?
            .unwrap_or_default();
        let mut rubric: DocumentMut = user_text::decode(&text).parse()?;
        if let Some(folder) = self.hidden_tests {
            for path in files_under(folder, "")? {
                copy(folder, &stage.join("hidden"), &path)?;
            }
            rubric["hidden_tests"] = value("hidden");
        }
        write_atomically(&stage.join("rubric.toml"), rubric.to_string().as_bytes())?;

        // A track's name is in snake_case, so it needs no quoting.
        let mut options = format!("--track {}", self.track.name);
        if let Some(steps) = self.steps {
            options += &format!(" --steps {steps}");
        }
        if self.is_unconfined {
            options += " --unconfined";
        }
        let rustc = Command::new(rustc_program()).arg("--version").output();
        let rustc = rustc.context("cannot start rustc")?.stdout;
        let rust = toolchain_of(&String::from_utf8_lossy(&rustc))?;
        for (name, script) in [
            ("setup.sh", include_str!("setup.sh")),
            ("run_autograder", include_str!("run_autograder.sh")),
        ] {
            write_atomically(
                &stage.join(name),
                script
                    .replace("@OPTIONS@", &options)
                    .replace("@RUST@", &rust)
                    .as_bytes(),
            )?;
        }
        Ok(())
    }
}

/// The rustup toolchain for this output of `rustc --version`. Rustup knows only stable releases by
/// number, so beta and nightly go by their channel.
fn toolchain_of(version: &str) -> Result<String> {
    let number = version.split_whitespace().nth(1).unwrap_or_default();
    let channel = ["nightly", "beta"]
        .into_iter()
        .find(|name| number.contains(name));
    let is_a_release = number.split('.').all(|part| part.parse::<u32>().is_ok());
    let name = channel.or(is_a_release.then_some(number));
    name.map(String::from).with_context(|| {
        format!(
            "Gradescope cannot install your compiler, `{}`. Make the autograder with `cargo +stable xtask dist`.",
            version.trim()
        )
    })
}

/// Copies into `folder` all that cargo and the grader need of the kit, solutions included.
pub fn copy_workspace(kit: &Kit, folder: &Path) -> Result<()> {
    for part in [
        layout::WORKSPACE,
        layout::LOCK_FILE,
        layout::CARGO_CONFIG,
        layout::EXERCISES,
        layout::SOLUTIONS,
        layout::TESTS,
        layout::TOOLS,
    ] {
        for path in files_under(&kit.root, part)? {
            copy(&kit.root, folder, &path)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("rustc 1.89.0 (29483883e 2025-08-04)\n", Some("1.89.0"))]
    #[case("rustc 1.90.0-beta.3 (abc 2025-08-15)", Some("beta"))]
    #[case("rustc 1.91.0-nightly (abc 2025-08-20)", Some("nightly"))]
    #[case("rustc 1.91.0-dev", None)]
    #[case("", None)]
    fn the_toolchain_is_one_that_rustup_knows(#[case] version: &str, #[case] name: Option<&str>) {
        assert_eq!(toolchain_of(version).ok().as_deref(), name);
    }
}
