//! Whose code each step runs, as `cargo xtask play` tells it.

/// Who wrote a step. The order goes from the least to the most the student's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Author {
    /// Nobody yet: calling it would reach a `todo!()`.
    Unwritten,
    /// The kit.
    Reference,
    /// The student.
    Student,
}

/// The author of each step. One that is not listed is the reference's.
#[derive(Debug, Clone, Default)]
pub struct Credits(Vec<(String, Author)>);

impl Credits {
    /// The credits of this run.
    pub fn from_environment() -> Self {
        Self::parse(&std::env::var("MENAGERIE_STEPS").unwrap_or_default())
    }

    /// Reads `step=yours step=reference step=unwritten`.
    pub fn parse(text: &str) -> Self {
        let entry = |pair: &str| {
            let (step, label) = pair.split_once('=')?;
            let mut authors = [Author::Unwritten, Author::Reference, Author::Student].into_iter();
            Some((
                step.to_string(),
                authors.find(|author| author.label() == label)?,
            ))
        };
        Self(text.split(' ').filter_map(entry).collect())
    }

    /// Who wrote `steps` as a whole: the student only if they wrote every one.
    pub fn author(&self, steps: &[&str]) -> Author {
        let of = |step: &&str| {
            let listed = self.0.iter().find(|(name, _)| name == step);
            listed.map_or(Author::Reference, |(_, author)| *author)
        };
        steps.iter().map(of).min().unwrap_or(Author::Reference)
    }

    /// Says which of `steps` are unwritten, if any is.
    pub fn require(&self, steps: &[&str]) -> Result<(), String> {
        let mut missing = steps.to_vec();
        missing.retain(|step| self.author(&[step]) == Author::Unwritten);
        match missing.is_empty() {
            true => Ok(()),
            false => Err(format!(
                "this game needs steps that are not written yet: {}",
                missing.join(", ")
            )),
        }
    }

    /// The steps by `author`.
    pub fn steps_by(&self, author: Author) -> Vec<&str> {
        let theirs = self.0.iter().filter(|(_, by)| *by == author);
        theirs.map(|(step, _)| step.as_str()).collect()
    }
}

impl Author {
    /// The word that the player reads.
    pub fn label(self) -> &'static str {
        match self {
            Self::Unwritten => "unwritten",
            Self::Reference => "reference",
            Self::Student => "yours",
        }
    }
}
