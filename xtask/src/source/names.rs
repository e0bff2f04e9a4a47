//! Finds the names in a file by splitting it into words, which works even if the file does not
//! parse.

use std::collections::BTreeSet;

/// The keywords that precede a declared name. A name directly after `pub` is a field.
#[rustfmt::skip]
const KEYWORDS: [&str; 10] = [
    "const", "enum", "fn", "macro_rules", "mod", "pub", "static", "struct", "trait", "type",
];

/// The words of `text`, apart from its line comments. A lifetime keeps its `'`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let code = text.lines().filter_map(|line| line.split("//").next());
    code.flat_map(|line| line.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '\'')))
        .filter(|word| !word.is_empty())
}

/// The names that `text` declares.
pub fn declared_names(text: &str) -> BTreeSet<&str> {
    let words: Vec<&str> = words(text).collect();
    let is_a_name = |word| !KEYWORDS.contains(word) && !["crate", "super", "use"].contains(word);
    let pairs = words.iter().zip(words.iter().skip(1));
    pairs
        .filter(|&(before, word)| KEYWORDS.contains(before) && is_a_name(word))
        .map(|(_, word)| *word)
        .collect()
}

/// The names that `answer` declares, and `stub` does not.
pub fn added_names<'t>(answer: &'t str, stub: &str) -> BTreeSet<&'t str> {
    let (mut names, given) = (declared_names(answer), declared_names(stub));
    names.retain(|name| !given.contains(name));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_file_still_has_names() {
        let answer = "pub fn asked( { // fn old\n pub(crate) const fn mine() -> &'static str\n\
                      struct Own { pub count: u8, secret: u8 } macro_rules! say {";
        let names = Vec::from_iter(added_names(answer, "pub fn asked() {}"));
        assert_eq!(names, ["Own", "count", "mine", "say"]);
    }
}
