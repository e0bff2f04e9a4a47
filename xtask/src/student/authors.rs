//! The `AUTHORS` file: a name and a login on each line, in any reasonable punctuation.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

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
const SEPARATORS: &[char] = &[
    ',', ';', ':', '(', ')', '<', '>', '[', ']', '|', '"', '\t', '=', '/', '–', '—',
];
const HEADINGS: &[&str] = &[
    "authors", "auteurs", "name", "names", "nom", "noms", "prénom", "login", "logins",
];

/// The people that `text` lists.
pub fn parse_authors(text: &str) -> Result<Vec<Person>> {
    let mut people: Vec<Person> = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let content = line
            .split('#')
            .next()
            .unwrap_or_default()
            .replace(" - ", ",");
        let is_bullet = |c: char| c.is_whitespace() || c.is_ascii_digit() || "-*•.".contains(c);
        let starts_with_a_login = content
            .split_whitespace()
            .next()
            .is_some_and(|word| word.chars().filter(char::is_ascii_digit).count() > 2);
        let content = if starts_with_a_login {
            &content
        } else {
            content.trim_start_matches(is_bullet)
        };
        let parts = content
            .split(SEPARATORS)
            .map(|part| part.split_whitespace().collect::<Vec<_>>());
        let parts: Vec<Vec<&str>> = parts.filter(|words| !words.is_empty()).collect();
        if parts
            .concat()
            .iter()
            .all(|word| HEADINGS.contains(&word.to_lowercase().as_str()))
        {
            continue;
        }
        // Two people on one line, as in `Ada Lovelace (alove), Alan Turing (aturing)`.
        let is_in_pairs = parts.len() > 2 && parts.len().is_multiple_of(2);
        let several = is_in_pairs.then(|| parts.chunks(2).map(person).collect::<Option<Vec<_>>>());
        let Some(found) = several.flatten().or_else(|| Some(vec![person(&parts)?])) else {
            bail!(
                "AUTHORS, line {number}: cannot tell the name from the login in `{}`. {EXAMPLE}",
                line.trim()
            );
        };
        for person in found {
            ensure!(
                people.iter().all(|other| other.login != person.login),
                "AUTHORS, line {number}: the login `{}` is there twice.",
                person.login
            );
            people.push(person);
        }
    }
    ensure!(!people.is_empty(), "AUTHORS names nobody. {EXAMPLE}");
    Ok(people)
}

/// `parts` are the groups of words between punctuation marks. The login is the last word or the first.
fn person(parts: &[Vec<&str>]) -> Option<Person> {
    let words = parts.concat();
    let could_be_a_login = |word: &str| {
        word.chars()
            .all(|c| c.is_ascii_alphanumeric() || "._-@+".contains(c))
    };
    // A name has capitals and no digit, so a word that differs is a login wherever it stands.
    let is_no_name = |word: &str| {
        !word.contains(char::is_uppercase) || word.contains(|c: char| c.is_ascii_digit())
    };
    let has_capitals = words.iter().any(|word| !is_no_name(word));
    let ends = [
        (words.len().checked_sub(1)?, parts.last()?),
        (0, parts.first()?),
    ];
    let rank = |&(index, part): &(usize, &Vec<&str>)| {
        let stands_apart = parts.len() > 1 && part.len() == 1;
        let stands_out = is_no_name(words[index]) && (has_capitals || words.len() > 2);
        let is_credible =
            could_be_a_login(words[index]) && (stands_out || (stands_apart && words.len() > 2));
        is_credible.then_some((
            !(stands_apart && stands_out),
            !stands_out,
            index == 0,
            index,
        ))
    };
    let (.., index) = ends.iter().filter_map(rank).min()?;
    let mut name = words.clone();
    let login = name.remove(index).to_string();
    (!name.is_empty()).then(|| Person {
        name: name.join(" "),
        login,
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Éloïse Le Gall elegall3", "Éloïse Le Gall", "elegall3")]
    #[case("Ada Lovelace, alove", "Ada Lovelace", "alove")]
    #[case("Ada Lovelace (ALOVE)", "Ada Lovelace", "ALOVE")]
    #[case("- Ada Lovelace - a.love", "Ada Lovelace", "a.love")]
    #[case("1. Jean-Luc N'Diaye\tjndiaye # me", "Jean-Luc N'Diaye", "jndiaye")]
    #[case("alove: Ada Lovelace", "Ada Lovelace", "alove")]
    #[case("alove: ada lovelace", "ada lovelace", "alove")]
    #[case("22001234 Ada Lovelace", "Ada Lovelace", "22001234")]
    #[case("Nom;Login\n\nLovelace, Ada; alove", "Lovelace Ada", "alove")]
    #[case("Ada Lovelace <ada@example.org>", "Ada Lovelace", "ada@example.org")]
    fn a_line_is_a_name_and_a_login(#[case] text: &str, #[case] name: &str, #[case] login: &str) {
        let (name, login) = (name.to_string(), login.to_string());
        assert_eq!(parse_authors(text).unwrap(), [Person { name, login }]);
    }

    #[test]
    fn a_line_may_have_two_people() {
        let people = parse_authors("Ada Lovelace (alove), Alan Turing (aturing)").unwrap();
        assert_eq!(
            people
                .iter()
                .map(|person| &person.login)
                .collect::<Vec<_>>(),
            ["alove", "aturing"]
        );
    }

    #[rstest]
    #[case("# nobody\n", "names nobody")]
    #[case("\nAda Lovelace", "line 2: cannot tell")]
    #[case("Lovelace, Ada", "line 1: cannot tell")]
    #[case("ada lovelace", "line 1: cannot tell")]
    #[case("alove", "line 1: cannot tell")]
    #[case(
        "Ada L alove\nAlan L alove",
        "line 2: the login `alove` is there twice"
    )]
    fn anything_else_is_named(#[case] text: &str, #[case] reason: &str) {
        let error = parse_authors(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
