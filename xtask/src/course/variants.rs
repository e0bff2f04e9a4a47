//! Variants: answers to a step other than the reference (the model answer). They are kept in
//! `solutions/TRACK/variants/MODULE/`, to check that the step's tests accept and reject rightly.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{Kit, KitPath, Step, parse_versioned};

const FORMAT: u32 = 1;

/// A mistake that a student could make, as a few edits of the reference.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrongAnswer {
    /// A description of the student's misunderstanding.
    pub mistake: String,
    /// Part of the rule that the report must show for this mistake.
    pub says: String,
    edits: Vec<Edit>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    old: String,
    new: String,
}

/// A correct answer by another method than the reference's.
#[derive(Debug)]
pub struct RightAnswer {
    pub path: KitPath,
    /// The text of the whole step file.
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Variants {
    /// From `wrong.toml`.
    pub wrong: Vec<WrongAnswer>,
    /// One for each `.rs` file, in the order of their names.
    pub right: Vec<RightAnswer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongFile {
    #[serde(rename = "format")]
    _format: u32,
    wrong: Vec<WrongAnswer>,
}

impl Variants {
    /// Reads the variants of `step`. A missing folder means that there are none.
    pub fn load(kit: &Kit, step: &Step) -> Result<Self> {
        let mut variants = Self::default();
        let folder = step.variants();
        for entry in fs::read_dir(kit.root.join(&folder)).into_iter().flatten() {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let path = folder.join(&name);
            if name == "wrong.toml" {
                variants.wrong =
                    parse(&kit.read(&path)?).with_context(|| format!("cannot use {path}"))?;
            } else if name.ends_with(".rs") && !name.starts_with('.') {
                let text = kit.read(&path)?;
                variants.right.push(RightAnswer { path, text });
            }
        }
        variants.right.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(variants)
    }
}

fn parse(text: &str) -> Result<Vec<WrongAnswer>> {
    Ok(parse_versioned::<WrongFile>(text, FORMAT)?.wrong)
}

impl WrongAnswer {
    /// Applies the mistake to `reference`. Fails unless each edit matches exactly once.
    pub fn applied_to(&self, reference: &str) -> Result<String> {
        self.edits
            .iter()
            .try_fold(reference.to_string(), |text, Edit { old, new }| {
                let count = text.matches(old).count();
                ensure!(
                    count == 1,
                    "the reference has {old:?} {count} times, not once"
                );
                Ok(text.replace(old, new))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_must_find_its_text_once() {
        let file =
            "format = 1\n[[wrong]]\nmistake = 'M'\nsays = 'S'\nedits = [{ old = '<', new = '<=' }]";
        let wrong = &parse(file).unwrap()[0];
        assert_eq!(wrong.applied_to("a < b").unwrap(), "a <= b");
        for (reference, count) in [("a > b", "0 times"), ("a < b < c", "2 times")] {
            let error = wrong.applied_to(reference).unwrap_err().to_string();
            assert!(error.contains(count), "{error}");
        }
    }
}
