//! The keys of one assignment of `course.toml`, each with its line for an error to name.

use anyhow::{Error, Result, anyhow};
use serde::de::DeserializeOwned;
use toml::{Spanned, Table, Value};

/// The keys of an assignment that are not a rubric's.
pub const OWN_KEYS: [&str; 14] = [
    "name",
    "track",
    "steps",
    "weight",
    "exam",
    "replaces",
    "keep_best",
    "excused",
    "missing_counts_as_zero",
    "with_solutions",
    "hints",
    "blank",
    "vendor",
    "ci",
];

/// A table of the file, with the place of each key.
pub type Located = std::collections::BTreeMap<Spanned<String>, Value>;

/// One `[[assignment]]` with the keys of `[every_assignment]`, while it is being read.
pub struct Keys<'t> {
    pub text: &'t str,
    /// The assignment's own table, then `[every_assignment]`.
    pub tables: [&'t Located; 2],
    /// The offset of the assignment's header in `text`.
    pub start: usize,
}

impl Keys<'_> {
    fn entry(&self, key: &str) -> Option<(&Spanned<String>, &Value)> {
        self.tables
            .iter()
            .find_map(|table| table.get_key_value(key))
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.entry(key).map(|(_, value)| value)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let value = self.value(key).map(|value| value.clone().try_into());
        let in_words = |error: toml::de::Error| anyhow!("{}", error.message());
        self.on(key, value.transpose().map_err(in_words))
    }

    pub fn required<T: DeserializeOwned>(&self, key: &str, example: &str) -> Result<T> {
        let missing = || anyhow!("this assignment has no `{key}`. Add a line such as `{example}`.");
        self.get(key)?.ok_or_else(|| self.blame(key, missing()))
    }

    /// A list of texts. One text needs no brackets, and `false` is an empty list.
    pub fn list(&self, key: &str) -> Result<Vec<String>> {
        match self.value(key) {
            Some(Value::String(text)) => Ok(vec![text.clone()]),
            Some(Value::Boolean(false)) => Ok(Vec::new()),
            _ => Ok(self.get(key)?.unwrap_or_default()),
        }
    }

    pub fn on<T>(&self, key: &str, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.blame(key, error))
    }

    /// `error` at the line of `key`, or at the assignment's first line if it has no such key.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        let start = self
            .entry(key)
            .map_or(self.start, |(key, _)| key.span().start);
        error.context(line_at(self.text, start))
    }

    /// Places the `error` of the rubric made from `table`: at the key without which it `is_valid`.
    /// The error's own places are in a file that the instructor did not write, so they are dropped.
    pub fn blame_in_rubric(
        &self,
        table: &Table,
        error: &Error,
        is_valid: impl Fn(&Table) -> bool,
    ) -> Error {
        let is_at_fault = |key: &&String| {
            let mut without = table.clone();
            without.remove(*key);
            is_valid(&without)
        };
        let key = table
            .keys()
            .find(is_at_fault)
            .map_or("steps", String::as_str);
        let causes =
            error
                .chain()
                .skip(1)
                .map(|cause| match cause.downcast_ref::<toml::de::Error>() {
                    Some(error) if error.message().contains(&format!("field `{key}`")) => {
                        format!("{}, or `{}`", error.message(), OWN_KEYS.join("`, `"))
                    }
                    Some(error) => error.message().to_string(),
                    None => cause.to_string(),
                });
        self.blame(key, Error::msg(Vec::from_iter(causes).join(": ")))
    }
}

/// The number and the text of the line at `offset`, to start an error.
pub fn line_at(text: &str, offset: usize) -> String {
    let number = text[..offset].matches('\n').count();
    let line = text.lines().nth(number).unwrap_or_default();
    format!(
        "line {}, `{}`",
        number + 1,
        line.split('#').next().unwrap_or_default().trim()
    )
}
