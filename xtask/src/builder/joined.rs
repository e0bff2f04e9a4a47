//! Builds a mix (one version of each step) and its tests as one crate. One run of the compiler
//! takes half the time of two.
//!
//! This short cut is taken only when no step could tell the difference. The result is discarded
//! whenever a separate library might have given a different one.

use anyhow::Result;

use super::{Builder, Program, STEP_CRATES, TEST_CRATES, Tools, sources};
use crate::course::StepNumber;
use crate::mix::{Mix, Texts, TrackFiles};
use crate::process::Cancel;
use crate::source::words;
use crate::toolchain::{Compilation, Diagnostic, code_lines};
use crate::verdict::Suite;

/// The module that holds the tests.
const MODULE: &str = "step_tests";

/// Words that make a diagnostic untrustworthy here: it comes from the tests, names something that
/// only the joined crate has, or arises in code generation, which differs for a library.
const DOUBTFUL: [&str; 9] = [
    MODULE,
    "harness",
    "rstest",
    "tests/",
    "tests\\",
    "instantiating",
    "too big",
    "E0080",
    "E0275",
];

/// Whether the kit's own code for the track is free of `cfg` and tests, and so is the same when
/// compiled with `--test`.
pub fn kit_is_isolated(files: &TrackFiles) -> bool {
    let steps = files.track.steps.iter().map(|step| files.of(step.number));
    let of_steps = steps.flat_map(|step| step.reference.iter().chain([&step.stub]));
    let others = files.own_files().map(|file| &file.pristine);
    let mut texts = files.provided.values().chain(of_steps).chain(others);
    let is_telling = |text: &str| {
        let words = ["cfg(", "cfg!", "cfg_attr", "test]"];
        words.iter().any(|word| text.contains(word))
    };
    !texts.any(|text| is_telling(text) && code_lines(text).any(is_telling))
}

impl Builder<'_> {
    /// Compiles `mix` with the tests of `steps`, and returns the test program too if that succeeds.
    /// `None` means that the caller must build a separate library instead.
    pub(super) fn joined(
        &self,
        tools: &Tools,
        mix: &Mix,
        steps: &[StepNumber],
        cancel: &Cancel,
    ) -> Result<Option<(Compilation, Option<Program>)>> {
        let track = self.files.track;
        if !tools.can_join || !self.allows_one_crate(mix) {
            return Ok(None);
        }

        let paths = track.paths();
        let folder = paths.sources().join(MODULE);
        let mut texts = sources::library(self.files, mix, &tools.signatures);
        texts.extend(moved_tests(self.files, tools, steps));
        let (name, root) = (track.name.as_str(), paths.library_root());
        let modules = format!("\nextern crate self as {name};\n#[allow(warnings)] mod {MODULE};");
        sources::add_to_library_root(self.files, &mut texts, &modules);

        let kind = if steps.len() == 1 {
            "one-step"
        } else {
            "all-steps"
        };
        let stage = self.stage(tools, kind, mix, &texts)?;
        let compilation = stage
            .rustc(name, &root)
            .args(["--test", "-Funsafe-code", "-o", super::PROGRAM])
            .args(self.shown_paths(mix))
            .args([format!("--remap-path-prefix={folder}={}", paths.tests())])
            .link(&tools.libraries, &[STEP_CRATES, TEST_CRATES].concat())
            .run(cancel)?;

        // An unmet bound comes with the types that do meet it, and those of the tests are among them.
        let is_doubtful = |found: &Diagnostic| {
            DOUBTFUL.iter().any(|word| found.text.contains(word))
                || (found.has_code(&["E0277", "E0308", "E0746"])
                    && names_a_type_of_the_tests(self.files, &found.text))
        };
        if compilation.abort.is_some() || compilation.diagnostics.iter().any(is_doubtful) {
            return Ok(None);
        }
        let program = compilation
            .succeeded()
            .then(|| self.keep_program(tools, &stage, Suite::Open, steps, &format!("{MODULE}::")));
        Ok(Some((compilation, program.transpose()?)))
    }
}

fn names_a_type_of_the_tests(files: &TrackFiles, message: &str) -> bool {
    let tests = files.tests.iter().filter(|(path, _)| path.ends_with(".rs"));
    let mut declared = tests.flat_map(|(_, text)| text.split("struct ").skip(1));
    declared.any(|rest| words(message).any(|word| words(rest).next() == Some(word)))
}

/// The tests of `steps`, moved into [`MODULE`]. Only `use crate::` lines are rewritten, so any
/// other path from `crate` fails to compile.
fn moved_tests(files: &TrackFiles, tools: &Tools, steps: &[StepNumber]) -> Texts {
    let paths = files.track.paths();
    let (from, to) = (paths.tests(), paths.sources().join(MODULE));
    let moved_line = |line: &str| match line.trim_start().strip_prefix("use crate::") {
        Some(rest) => format!("use crate::{MODULE}::{rest}\n"),
        None => format!("{line}\n"),
    };
    let texts = sources::tests(files, Suite::Open, steps);
    let texts = tools.test_files.prepare(texts).into_iter();
    texts
        .map(|(path, text)| {
            let name = path.inside(&from).filter(|_| path != paths.tests_root());
            let text = text.lines().map(moved_line).collect();
            (to.join(name.unwrap_or("mod.rs")), text)
        })
        .collect()
}
