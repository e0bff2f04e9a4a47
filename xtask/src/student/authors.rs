//! Parses the `AUTHORS` file: names and logins, in any script and any reasonable punctuation.

mod people;
#[cfg(test)]
mod tests;
mod words;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use user_text::tr;

use words::Line;

/// Someone who hands work in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    /// The person's account at the university.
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

/// The start of the lines that git puts around the two sides of a conflict.
const CONFLICT_MARKS: [&str; 2] = ["<<<<<<< ", ">>>>>>> "];

/// The people that `text` lists. Fails on an unclear line, a repeated login or an empty list.
pub fn parse_authors(text: &str) -> Result<Vec<Person>> {
    let mut people: Vec<Person> = Vec::new();
    let is_punctuated = text
        .lines()
        .any(|line| people::is_punctuated(&Line::new(line)));
    for (line, number) in text.lines().zip(1..) {
        ensure!(
            !CONFLICT_MARKS.iter().any(|mark| line.starts_with(mark)),
            tr!(
                "AUTHORS, line {number}: git left a conflict here. Keep the names, and delete the \
                 lines that start with `<<<<<<<`, `=======` and `>>>>>>>`.",
                number = number
            )
        );
        let words = Line::new(line);
        // If other lines use punctuation, an opening `Programmation objet` may be a title, and must
        // not be read as a name and a login.
        let is_in_doubt = people.is_empty() && is_punctuated && people::may_be_a_title(&words);
        let Some(found) = people::on_line(&words).filter(|_| !is_in_doubt) else {
            bail!(tr!(
                "AUTHORS, line {number}: cannot tell the name from the login in `{line}`. {advice} \
                 If this line names nobody, start it with `#`.",
                number = number,
                line = line.trim(),
                advice = format_advice()
            ));
        };
        for (name, login) in found {
            ensure!(
                people.iter().all(|other| other.login != login),
                tr!(
                    "AUTHORS, line {number}: the login `{login}` is there twice.",
                    number = number,
                    login = login
                )
            );
            people.push(Person { name, login });
        }
    }
    ensure!(
        !people.is_empty(),
        tr!("AUTHORS names nobody. {advice}", advice = format_advice())
    );
    Ok(people)
}

fn format_advice() -> String {
    tr!("Write a name and a login on each line, as in `Ada Lovelace, alovelace`.")
}
