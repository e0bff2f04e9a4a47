//! The CI files that make GitHub or GitLab run `check` on each push.
//!
//! The files name no track and no step. A push is therefore green unless a started step is wrong,
//! and no update has to change them.

use super::{Contents, Platforms};

/// A service that runs commands on each push.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Service {
    Github,
    Gitlab,
}

impl Service {
    /// The path and the text of the service's CI file.
    pub fn file(self) -> (&'static str, &'static str) {
        match self {
            Self::Github => (".github/workflows/check.yml", include_str!("github.yml")),
            Self::Gitlab => (".gitlab-ci.yml", include_str!("gitlab.yml")),
        }
    }

    /// The services whose CI file is in a hand-out.
    pub fn all_in(contents: &Contents) -> impl Iterator<Item = Self> {
        let has_it = |service: &Self| contents.digests.contains_key(service.file().0);
        [Self::Github, Self::Gitlab].into_iter().filter(has_it)
    }

    /// The platform of the CI machines, which may differ from the students'.
    pub fn platforms() -> Platforms {
        Platforms::Only(["x86_64-unknown-linux-gnu".to_string()].into())
    }
}
