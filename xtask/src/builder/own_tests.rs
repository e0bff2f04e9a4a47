//! Builds the student's own `#[test]` functions into a test program.

use anyhow::Result;

use super::{Builder, LIBRARY_LOAD, PROGRAM, Program, STEP_CRATES, sources};
use crate::mix::{Mix, Texts};
use crate::toolchain::Compilation;
use crate::verdict::Suite;

impl Builder<'_> {
    /// Builds `mix` as `cargo test` would. `whole` has the files to use as written, tests included.
    /// The inner `Err` holds the compiler's errors.
    pub fn own_tests(&self, mix: &Mix, whole: &Texts) -> Result<Result<Program, Compilation>> {
        let (tools, track) = (self.tools()?, self.files.track);
        let mut texts = sources::library(self.files, mix, &tools.signatures);
        texts.extend(whole.clone());
        sources::add_to_library_root(self.files, &mut texts, sources::PROBE);
        let stage = self.stage(&tools, "own-tests", mix, &texts)?;
        let compilation = stage
            .rustc(track.name.as_str(), &track.paths().library_root())
            .args(["--test", "--cap-lints=allow", "-o", PROGRAM])
            .link(&tools.libraries, &[STEP_CRATES, &["harness"]].concat())
            .within(LIBRARY_LOAD)
            .run(&self.options.cancel)?;
        if !compilation.succeeded() {
            return Ok(Err(compilation));
        }
        Ok(Ok(self.keep_program(
            &tools,
            &stage,
            Suite::Open,
            &[],
            "",
        )?))
    }
}
