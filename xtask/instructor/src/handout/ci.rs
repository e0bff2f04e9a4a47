//! The files that make GitHub or GitLab run `check` on each push.
//!
//! They name no track and no step. A push is then green unless a started step is wrong, and no
//! update has to change them.

use super::{Contents, Platforms};

/// A service that runs commands on each push.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Service {
    Github,
    Gitlab,
}

impl Service {
    /// Where it looks for its file, and the text of ours.
    pub fn file(self) -> (&'static str, &'static str) {
        match self {
            Self::Github => (".github/workflows/check.yml", include_str!("github.yml")),
            Self::Gitlab => (".gitlab-ci.yml", include_str!("gitlab.yml")),
        }
    }

    /// Those whose file is in a hand-out.
    pub fn all_in(contents: &Contents) -> impl Iterator<Item = Self> {
        let has_it = |service: &Self| contents.digests.contains_key(service.file().0);
        [Self::Github, Self::Gitlab].into_iter().filter(has_it)
    }

    /// What their machines are, whatever the students' are.
    pub fn platforms() -> Platforms {
        Platforms::Only(["x86_64-unknown-linux-gnu".to_string()].into())
    }
}
