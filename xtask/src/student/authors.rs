//! The `AUTHORS` file: names and logins, in any script and any reasonable punctuation.

mod people;
#[cfg(test)]
mod tests;
mod words;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use words::Line;

/// Someone who hands work in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// Their full name.
    pub name: String,
    /// Their account at the university.
    pub login: String,
}

/// The names that the file may have, in lower case and in order of preference.
pub const AUTHORS_FILES: [&str; 5] = [
    "authors",
    "authors.txt",
    "authors.md",
    "auteurs",
    "auteurs.txt",
];

const EXAMPLE: &str = "Write a name and a login on each line, as in `Ada Lovelace, alovelace`.";
/// The start of the lines that git puts around the two sides of a conflict.
const CONFLICT_MARKS: [&str; 2] = ["<<<<<<< ", ">>>>>>> "];

/// The people that `text` lists.
pub fn parse_authors(text: &str) -> Result<Vec<Person>> {
    let mut people: Vec<Person> = Vec::new();
    let is_punctuated = text
        .lines()
        .any(|line| people::is_punctuated(&Line::new(line)));
    for (line, number) in text.lines().zip(1..) {
        ensure!(
            !CONFLICT_MARKS.iter().any(|mark| line.starts_with(mark)),
            "AUTHORS, line {number}: git left a conflict here. Keep the names, and delete the \
             lines that start with `<<<<<<<`, `=======` and `>>>>>>>`."
        );
        let words = Line::new(line);
        // Above lines of another form, a title must not become a person.
        let is_in_doubt = people.is_empty() && is_punctuated && people::may_be_a_title(&words);
        let Some(found) = people::on_line(&words).filter(|_| !is_in_doubt) else {
            bail!(
                "AUTHORS, line {number}: cannot tell the name from the login in `{}`. {EXAMPLE} \
                 If this line names nobody, start it with `#`.",
                line.trim()
            );
        };
        for (name, login) in found {
            ensure!(
                people.iter().all(|other| other.login != login),
                "AUTHORS, line {number}: the login `{login}` is there twice."
            );
            people.push(Person { name, login });
        }
    }
    ensure!(!people.is_empty(), "AUTHORS names nobody. {EXAMPLE}");
    Ok(people)
}
