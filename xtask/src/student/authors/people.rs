//! Decides which words on a line of `AUTHORS` are names, and which are logins.

use super::words::{Line, Word, is_number};

/// A limit on the words in a line, since the search for people is slow on a very long line. No real
/// list of partners is longer.
const MOST_WORDS: usize = 80;
/// A shorter word in lower case may belong to a name, as `van` and `ould` do.
const SHORTEST_CLEAR_LOGIN: usize = 5;
/// Lower-case parts of names that are long enough to be mistaken for a login.
const PARTICLES: [&str; 6] = ["della", "delle", "dalla", "degli", "binti", "binte"];

/// One way to read some words as a person.
struct Reading {
    name: String,
    login: String,
    /// Whether the words could hardly be anything but a name and a login.
    is_clear: bool,
}

/// Each person's name and login, or `None` if the line cannot be understood.
pub fn on_line(Line { words, has_title }: &Line) -> Option<Vec<(String, String)>> {
    if words.len() > MOST_WORDS {
        return None;
    }
    let found = names_then_logins(words).or_else(|| {
        let between_ands = words.chunk_by(|_, next| !next.follows_and);
        let people: Option<Vec<_>> = between_ands.map(one_after_another).collect();
        Some(people?.into_iter().flatten().collect())
    });
    let is_clear = |people: &Vec<Reading>| people.iter().all(|person| person.is_clear);
    if *has_title && !found.as_ref().is_some_and(is_clear) {
        // Treat the whole line as a title, unless that would silently drop a person.
        let has_person = (2..words.len()).any(|end| is_clear_person(&words[..end]))
            || (1..words.len()).any(|start| is_clear_person(&words[start..]));
        if !has_person {
            return Some(Vec::new());
        }
    }
    Some(found?.into_iter().map(|p| (p.name, p.login)).collect())
}

/// Whether the line is capitalised like a sentence. That is true of the title `Programmation
/// objet`, but also of the name and login `Sukarno suk`.
pub fn may_be_a_title(Line { words, has_title }: &Line) -> bool {
    let is_plain = |word: &Word| word.text.chars().all(char::is_lowercase);
    let [first, rest @ ..] = &words[..] else {
        return false;
    };
    let has_capital = looks_like_a_name(first) && !is_in_another_script(first);
    !has_title && parts(words).count() == 1 && has_capital && rest.iter().all(is_plain)
}

/// Whether punctuation separates any two words of `line`.
pub fn is_punctuated(line: &Line) -> bool {
    parts(&line.words).count() > 1
}

/// Parses the form `Ada Lovelace and Alan Turing (alove, aturing)`.
fn names_then_logins(words: &[Word]) -> Option<Vec<Reading>> {
    let parts: Vec<&[Word]> = words
        .chunk_by(|word, next| word.part == next.part && !next.follows_and)
        .collect();
    let (names, logins) = parts.split_at(parts.len() / 2);
    if names.len() < 2 || names.len() != logins.len() {
        return None;
    }
    let reading = |(name, login): (&&[Word], &&[Word])| match login {
        // With one word for each name, this may be `Lovelace, Ada, alove, 22001234`.
        [login] if looks_like_a_login(login) && name.len() > 1 && one_person(name).is_none() => {
            Some(Reading {
                name: joined(name),
                login: login.text.clone(),
                is_clear: true,
            })
        }
        _ => None,
    };
    names.iter().zip(logins).map(reading).collect()
}

/// Parses the form `Ada Lovelace alove, Alan Turing aturing`, or one person alone.
fn one_after_another(mut words: &[Word]) -> Option<Vec<Reading>> {
    let mut people = Vec::new();
    while let Some(end) = (2..words.len()).find(|&end| is_between_people(words, end)) {
        people.push(one_person(&words[..end])?);
        words = &words[end..];
    }
    people.push(one_person(words)?);
    Some(people)
}

fn is_between_people(words: &[Word], index: usize) -> bool {
    let (before, after) = words.split_at(index);
    let (Some(first), Some(second)) = (one_person(before), one_person(after)) else {
        return false;
    };
    let is_punctuated = words[index - 1].part != words[index].part;
    if is_punctuated {
        first.is_clear || parts(before).count() == parts(after).count()
    } else {
        let is_beside_a_login = words[index - 1..=index].iter().any(looks_like_a_login);
        is_beside_a_login && first.is_clear && second.is_clear
    }
}

fn is_clear_person(words: &[Word]) -> bool {
    one_person(words).is_some_and(|person| person.is_clear)
}

/// Reads `words` as one person, whose login is the last word or the first.
fn one_person(words: &[Word]) -> Option<Reading> {
    let ends = [words.split_last()?, words.split_first()?];
    let candidates = ends
        .into_iter()
        .filter(|(login, name)| is_credible(login, name));
    let (login, name) = candidates.min_by_key(|(login, name)| {
        let stands_out = looks_like_a_login(login);
        (!(stands_out && stands_apart(login, name)), !stands_out)
    })?;
    let text = login.text.as_str();
    let is_long = text.len() >= SHORTEST_CLEAR_LOGIN && !PARTICLES.contains(&text);
    let has_full_name = name.iter().filter(|word| looks_like_a_name(word)).count() > 1
        || name.iter().all(is_in_another_script);
    let is_set_off = stands_apart(login, name) && looks_like_a_login(login);
    Some(Reading {
        name: joined(name),
        login: login.text.clone(),
        is_clear: !is_number(text)
            && (is_set_off || (is_long && (has_digit(login) || has_full_name))),
    })
}

fn is_credible(login: &Word, name: &[Word]) -> bool {
    if !could_be_a_login(login) || name.iter().all(has_digit) {
        return false;
    }
    let is_apart = stands_apart(login, name);
    match name {
        // Two words may also be a first name and a last name, so they must differ in kind.
        [only] if is_in_another_script(only) => is_apart || looks_like_a_login(login),
        [only] => looks_like_a_login(login) && (looks_like_a_name(only) || has_digit(login)),
        _ => {
            // In `Ada Lovelace (alove), Alan`, the last word is somebody who has no login.
            let is_login = |part: &[Word]| matches!(part, [word] if looks_like_a_login(word));
            looks_like_a_login(login) || (is_apart && !parts(name).any(is_login))
        }
    }
}

fn could_be_a_login(word: &Word) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._-@+".contains(c);
    word.text.chars().all(is_allowed)
}

/// A name has capitals and no digit or `@`, so a word that differs is a login.
fn looks_like_a_login(word: &Word) -> bool {
    could_be_a_login(word) && !looks_like_a_name(word)
}

fn looks_like_a_name(word: &Word) -> bool {
    let has_name_letters = word.text.contains(char::is_uppercase) || !could_be_a_login(word);
    has_name_letters && !has_digit(word) && !word.text.contains('@')
}

/// Whether `word` has no ASCII letter or digit. Many scripts have no capitals, and write a name as
/// one word.
fn is_in_another_script(word: &Word) -> bool {
    !word.text.contains(|c: char| c.is_ascii_alphanumeric())
}

fn has_digit(word: &Word) -> bool {
    word.text.contains(|c: char| c.is_ascii_digit())
}

fn stands_apart(login: &Word, name: &[Word]) -> bool {
    name.iter().all(|word| word.part != login.part)
}

/// Splits `words` at punctuation.
fn parts(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.chunk_by(|word, next| word.part == next.part)
}

fn joined(words: &[Word]) -> String {
    let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
    texts.join(" ")
}
