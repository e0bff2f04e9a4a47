//! The credits: whose code runs for each step. `cargo xtask play` passes them in the environment.

use user_text::tr;

use crate::protocol::{Author, LeftOut, PARTIAL_VARIABLE, STEPS_VARIABLE, StepCredit};

/// The author of each step.
#[derive(Debug, Clone, Default)]
pub struct Credits {
    steps: Vec<StepCredit>,
    others: Others,
}

/// How to treat a step that the credits do not list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Others {
    #[default]
    Solved,
    NotHandedOut,
    /// The list is the whole track, so the name is a mistake in the game.
    Mistaken,
}

impl Credits {
    /// The credits of this run. Under plain `cargo run`, every step is the reference's.
    pub fn from_environment() -> Self {
        let Ok(json) = std::env::var(STEPS_VARIABLE) else {
            return Self::default();
        };
        Self {
            steps: serde_json::from_str(&json).expect("`cargo xtask play` wrote the credits"),
            others: match std::env::var_os(PARTIAL_VARIABLE) {
                Some(_) => Others::NotHandedOut,
                None => Others::Mistaken,
            },
        }
    }

    /// For a front end's tests: reads `step=yours step=reference step=unwritten`.
    pub fn parse(text: &str) -> Self {
        let entry = |pair: &str| {
            let (name, keyword) = pair.split_once('=').expect("a step, `=` and an author");
            let author = match keyword {
                "yours" => Author::Student,
                "reference" | "solution" => Author::Reference,
                "unwritten" => Author::Unwritten,
                _ => panic!("an author is yours, reference or unwritten"),
            };
            StepCredit {
                name: name.to_string(),
                id: name.to_string(),
                file: String::new(),
                needs: Vec::new(),
                author,
                left_out: None,
            }
        };
        Self {
            steps: text.split_whitespace().map(entry).collect(),
            others: Others::Solved,
        }
    }

    /// Who wrote `steps` as a whole: the student only if they wrote every one.
    ///
    /// # Panics
    ///
    /// If the track has no step of one of these names.
    #[track_caller]
    pub fn author(&self, steps: &[&str]) -> Author {
        let of = |name: &&str| match self.step(name) {
            Some(step) => step.author,
            None if self.others == Others::NotHandedOut => Author::Unwritten,
            None => Author::Reference,
        };
        steps.iter().map(of).min().unwrap_or(Author::Reference)
    }

    /// Whether `step` can run: it is written, and so are the steps that it needs.
    #[track_caller]
    pub fn is_ready(&self, step: &str) -> bool {
        let needs = self.step(step).into_iter().flat_map(|step| &step.needs);
        let mut all = needs.map(String::as_str).chain([step]);
        all.all(|name| self.author(&[name]) != Author::Unwritten)
    }

    /// Whether the student's copy of the kit has `step`.
    pub fn is_handed_out(&self, step: &str) -> bool {
        self.others != Others::NotHandedOut || self.step(step).is_some()
    }

    /// The id of the step that is in `file`.
    pub(crate) fn step_in(&self, file: &str) -> Option<&str> {
        let found = self.steps.iter().find(|step| step.file == file);
        found.map(|step| step.id.as_str())
    }

    #[track_caller]
    fn step(&self, name: &str) -> Option<&StepCredit> {
        let found = self.steps.iter().find(|step| step.name == name);
        assert!(
            found.is_some() || self.others != Others::Mistaken,
            "the game asks for a step `{name}`, which track.toml does not have"
        );
        found
    }

    /// Fails with a message for the player if any of `steps` is unwritten.
    pub fn require(&self, steps: &[&str]) -> Result<(), String> {
        let mut missing = steps.to_vec();
        missing.retain(|step| self.author(&[step]) == Author::Unwritten);
        if missing.is_empty() {
            Ok(())
        } else if !missing.iter().all(|step| self.is_handed_out(step)) {
            Err(tr!("this game needs steps that are not handed out yet"))
        } else {
            let is_broken =
                |step: &StepCredit| matches!(step.left_out, Some(LeftOut::DoesNotCompile));
            let mut steps = missing.iter().filter_map(|step| self.step(step));
            let names = missing.join(", ");
            Err(match steps.any(is_broken) {
                true => tr!(
                    "this game needs steps that are not written yet, or do not compile: {steps}",
                    steps = names
                ),
                false => tr!(
                    "this game needs steps that are not written yet: {steps}",
                    steps = names
                ),
            })
        }
    }

    /// The names of the steps that run `author`'s code.
    pub fn steps_by(&self, author: Author) -> Vec<&str> {
        let theirs = self.steps.iter().filter(|step| step.author == author);
        theirs.map(|step| step.name.as_str()).collect()
    }
}

impl Author {
    /// The word that the player sees for this author.
    pub fn label(self) -> String {
        match self {
            Self::Unwritten => tr!("unwritten"),
            Self::Reference => tr!("solution"),
            Self::Student => tr!("yours"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(text: &str) -> Credits {
        Credits {
            others: Others::Mistaken,
            ..Credits::parse(text)
        }
    }

    #[test]
    fn a_step_is_ready_when_those_that_it_needs_are_written() {
        let mut credits = whole("water=unwritten wall=yours scuba=yours");
        credits.steps[2].needs = vec!["water".into()];
        let ready = ["water", "wall", "scuba"].map(|step| credits.is_ready(step));
        assert_eq!(ready, [false, true, false]);
    }

    #[test]
    fn a_step_that_is_not_handed_out_is_left_out_of_the_game() {
        let credits = Credits {
            others: Others::NotHandedOut,
            ..Credits::parse("wall=yours")
        };
        assert!(credits.is_ready("wall") && !credits.is_ready("water"));
        let refusal = credits.require(&["wall", "water"]).unwrap_err();
        assert!(refusal.ends_with("not handed out yet"), "{refusal}");
    }

    #[test]
    #[should_panic(expected = "`wal`, which track.toml does not have")]
    fn an_unknown_name_does_not_count_as_written() {
        whole("wall=unwritten").is_ready("wal");
    }
}
