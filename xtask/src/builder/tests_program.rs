//! Builds the step tests as a separate crate, linked with the library of a mix (one version of each
//! step).

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::{Builder, Builds, PROGRAM, Program, STEP_CRATES, Stage, TEST_CRATES, Tools, sources};
use crate::course::StepNumber;
use crate::mix::Mix;
use crate::process::Cancel;
use crate::toolchain::Compilation;
use crate::verdict::Suite;

impl Builder<'_> {
    /// Compiles the tests of `steps` against `mix`, and notes the program in `builds`.
    pub(super) fn tests(
        &self,
        tools: &Tools,
        builds: &mut Builds,
        mix: &Mix,
        suite: Suite,
        steps: &[StepNumber],
        cancel: &Cancel,
    ) -> Result<Result<Arc<Program>, Compilation>> {
        let library = match self.library_file(tools, builds, mix, cancel)? {
            Ok(file) => file,
            Err(compilation) => return Ok(Err(compilation)),
        };
        // Stage the library's sources too, so that an error can quote the item that it is about.
        let mut texts = sources::library(self.files, mix, &tools.signatures);
        let tests = sources::tests(self.files, suite, steps);
        texts.extend(tools.test_files.prepare(tests));
        let kind = match (suite, steps) {
            (Suite::Open, [_]) => "tests-of-one",
            (Suite::Open, _) => "tests-of-all",
            (Suite::Hidden, _) => "hidden",
        };
        let stage = self.stage(tools, kind, mix, &texts)?;
        let track = self.files.track;
        let compilation = stage
            .rustc("steps", &track.paths().tests_root())
            .args(["--test", "--cap-lints=allow", "-o", PROGRAM])
            .link_file(track.name.as_str(), &library)
            .link(&tools.libraries, &[STEP_CRATES, TEST_CRATES].concat())
            .run(cancel)?;
        if !compilation.succeeded() {
            return Ok(Err(compilation));
        }
        let program = Arc::new(self.keep_program(tools, &stage, suite, steps, "")?);
        builds.programs.push(Arc::clone(&program));
        Ok(Ok(program))
    }

    /// Takes the program that has just been built out of `stage`.
    pub(super) fn keep_program(
        &self,
        tools: &Tools,
        stage: &Stage,
        suite: Suite,
        steps: &[StepNumber],
        prefix: &str,
    ) -> Result<Program> {
        let path = stage.take_output(PROGRAM, tools.scratch.path())?;
        Ok(Program {
            scratch: path.with_file_name(""),
            path,
            insta_root: tools.insta_root(suite),
            snapshots: sources::snapshots(self.files, suite),
            suite,
            prefix: prefix.to_string(),
            names: OnceLock::new(),
            steps: steps.to_vec(),
        })
    }
}
