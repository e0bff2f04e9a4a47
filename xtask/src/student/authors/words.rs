//! Splits a line of `AUTHORS` into words, and drops its title, labels and punctuation.

const SEPARATORS: &str = ",;:()<>[]{}|\"\t=/*`«»“”–—，；：（）【】、／｜،؛";
/// Invisible characters, which editors add around right-to-left text.
const INVISIBLE: &str = "\u{200B}\u{200E}\u{200F}\u{202A}\u{202B}\u{202C}\u{FEFF}";
/// The words that may separate two people.
const CONJUNCTIONS: &str = "& + and et und avec with и 和 と و";
/// The words of a table's header, or of a label as in `Login: alove`.
const LABELS: &str = "author authors auteur auteurs autrice autrices member members membre membres \
    student students étudiant étudiants étudiante name names nom noms prénom prénoms prenom \
    surname first last full login logins username identifiant id email e-mail mail";
/// The words that start a title.
const TITLES: &str = "binôme binome trinôme trinome monôme monome groupe group grupo gruppe gruppo \
    équipe equipe team pair projet project tp td lab devoir assignment";
/// The words that may come between a title and its number.
const NUMBER_SIGNS: &str = "n no no. nr nr. numéro numero number";

/// A word that may be part of a name, or a login.
#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    /// The index of the word's part of the line. Punctuation separates the parts.
    pub part: usize,
    /// Whether `and`, or a word like it, came before.
    pub follows_and: bool,
}

#[derive(Debug)]
pub struct Line {
    pub words: Vec<Word>,
    /// Whether the line started with a title, such as `Binôme 4`.
    pub has_title: bool,
}

impl Line {
    pub fn new(line: &str) -> Self {
        let text = content(line);
        let mut parts: Vec<Vec<&str>> = text
            .split(|c| SEPARATORS.contains(c))
            .map(|part| part.split_whitespace().filter(is_word).collect::<Vec<_>>())
            .filter(|part| !part.is_empty())
            .collect();
        let has_title = remove_title(&mut parts);
        remove_labels(&mut parts);

        let count: usize = parts.iter().map(Vec::len).sum();
        let (mut words, mut follows_and) = (Vec::new(), false);
        let numbered = (0..)
            .zip(&parts)
            .flat_map(|(part, texts)| texts.iter().map(move |text| (part, text)));
        for (index, (part, text)) in numbered.enumerate() {
            // At the end of the line, `et` is somebody's login.
            if is_one_of(CONJUNCTIONS, text) && index + 1 < count {
                follows_and = true;
            } else {
                words.push(Word {
                    text: text.to_string(),
                    part,
                    follows_and: std::mem::take(&mut follows_and),
                });
            }
        }
        Self { words, has_title }
    }
}

/// The line without its comment, and without the bullet or number of a list.
fn content(line: &str) -> String {
    let text = line.split('#').next().unwrap_or_default();
    let text = text
        .trim_end()
        .trim_end_matches(['.', '。'])
        .replace(|c| INVISIBLE.contains(c), "")
        .replace(" - ", ",")
        .replace('&', " & ");
    let first_word = text.split_whitespace().next().unwrap_or_default();
    if first_word.chars().filter(char::is_ascii_digit).count() > 2 {
        return text;
    }
    let is_bullet = |c: char| c.is_whitespace() || c.is_ascii_digit() || "-+•.".contains(c);
    text.trim_start_matches(is_bullet).to_string()
}

/// Removes a title and its number from the start of a line, and says whether there was one.
fn remove_title(parts: &mut [Vec<&str>]) -> bool {
    let is_alone = parts.len() == 1;
    let Some(first) = parts.first_mut() else {
        return false;
    };
    // A word and a small number make a title in any language: `Группа 4`, `第4组`.
    let is_numbered = match first[..] {
        [_, number] => is_number(number),
        [word] => is_alone && !word.is_ascii() && word.contains(|c: char| c.is_ascii_digit()),
        _ => false,
    };
    let is_title = is_numbered || is_title_word(first[0]);
    if is_title {
        let is_numbering = |word: &&&str| is_number(word) || is_one_of(NUMBER_SIGNS, word);
        let length = 1 + first[1..].iter().take_while(is_numbering).count();
        first.drain(..length);
    }
    is_title
}

/// Removes `Login` from `Login: alove`, `groupe 4` after a name, and the whole of a header.
fn remove_labels(parts: &mut Vec<Vec<&str>>) {
    let is_label = |part: &[&str]| match part {
        [title, number] if is_title_word(title) && is_number(number) => true,
        _ => part
            .iter()
            .all(|word| is_one_of(LABELS, word) || is_one_of(CONJUNCTIONS, word)),
    };
    let last = parts.pop();
    parts.retain(|part| !is_label(part) || matches!(part[..], [word] if !is_one_of(LABELS, word)));
    // A single word after a name is a login, even if it is `student`.
    let is_login = |part: &[&str]| part.len() == 1 && !parts.is_empty();
    let last = last.filter(|part| !is_label(part) || is_login(part));
    parts.extend(last);
}

/// A row of dashes is not a word.
fn is_word(text: &&str) -> bool {
    text.contains(char::is_alphanumeric) || is_one_of(CONJUNCTIONS, text)
}

fn is_title_word(word: &str) -> bool {
    // On macOS, an accent may be a separate, combining character.
    let bare = word.replace(['\u{301}', '\u{302}'], "");
    is_one_of(
        TITLES,
        bare.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-'),
    )
}

/// Whether `word` is a group's number or a year. A student's number is longer.
pub fn is_number(word: &str) -> bool {
    let digits = word.trim_start_matches(['n', 'N', '№']);
    let digits = digits.strip_prefix(['°', 'º']).unwrap_or(word);
    digits.split('-').all(|number| {
        let is_year = number.len() == 4 && number.starts_with("20");
        number.chars().all(|c| c.is_ascii_digit()) && (number.len() <= 3 || is_year)
    })
}

fn is_one_of(list: &str, word: &str) -> bool {
    let word = word.to_lowercase();
    list.split_whitespace().any(|known| known == word)
}
