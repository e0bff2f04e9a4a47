//! Comparing names as people and platforms write them: in any case and order, with or without
//! accents and punctuation.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The words of `name`, in lower case and without accents.
pub fn words(name: &str) -> Vec<String> {
    let bare = name
        .nfkd()
        .filter(|&c| !is_combining_mark(c) && !"'’".contains(c));
    // Unicode does not decompose these letters into a base and an accent.
    let unadorned = [
        ('ø', "o"),
        ('ł', "l"),
        ('đ', "d"),
        ('ß', "ss"),
        ('æ', "ae"),
        ('œ', "oe"),
    ];
    let bare = bare.collect::<String>().to_lowercase();
    let bare = unadorned
        .iter()
        .fold(bare, |text, (letter, plain)| text.replace(*letter, plain));
    let words = bare.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// The letters and digits of `name`, in lower case and without accents.
pub fn squashed(name: &str) -> String {
    words(name).concat()
}

/// Each rotation of the words of `name`, [`squashed`]: `adalovelace` and `lovelaceada`.
pub fn spellings(name: &str) -> Vec<String> {
    let words = words(name);
    (0..words.len())
        .map(|cut| words[cut..].concat() + &words[..cut].concat())
        .collect()
}

/// Whether two names are the same, whichever of the given name and the surname comes first.
pub fn same(a: &str, b: &str) -> bool {
    spellings(a).contains(&squashed(b)) || spellings(b).contains(&squashed(a))
}

/// Whether one name is the other with more words, such as a middle name. The longer may have been
/// squashed into one word, as Canvas does.
pub fn nested(a: &str, b: &str) -> bool {
    let within = |short: &[String], long: &[String]| match (short, long) {
        ([] | [_], _) => false,
        // Only the first and last words are compared, so either name may have the middle name.
        ([first, .., last], [squashed]) => {
            [(first, last), (last, first)].iter().any(|(start, other)| {
                squashed
                    .strip_prefix(*start)
                    .is_some_and(|rest| rest.contains(*other))
            })
        }
        _ => short.iter().all(|word| long.contains(word)),
    };
    let (a, b) = (words(a), words(b));
    within(&a, &b) || within(&b, &a)
}

/// Whether two names could be one person's, as `Bob Martin` and `Robert Martin` could.
pub fn alike(a: &str, b: &str) -> bool {
    let others = words(b);
    same(a, b)
        || nested(a, b)
        || words(a)
            .iter()
            .any(|word| word.len() > 2 && others.contains(word))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Éloïse Le Gall", "LE GALL Eloise", true)]
    #[case("E\u{301}loi N'Diaye", "Éloi NDiaye", true)]
    #[case("Jean-Luc Roy", "royjeanluc", true)]
    #[case("Søren Łukasz", "Soren Lukasz", true)]
    #[case("Marie Léon", "Marie Noël", false)]
    #[case("Ada Lovelace", "Ada", false)]
    #[case("", "", false)]
    fn names_are_the_same_or_not(#[case] a: &str, #[case] b: &str, #[case] expected: bool) {
        assert_eq!((same(a, b), same(b, a)), (expected, expected));
    }

    #[rstest]
    #[case("Ada Lovelace", "LOVELACE Ada King", true)]
    #[case("Ada Lovelace", "lovelaceadaking", true)]
    #[case("Ada King Lovelace", "lovelaceada", true)]
    #[case("Ada Lovelace", "Ada", false)]
    #[case("Bob Lovelace", "lovelaceada", false)]
    fn a_middle_name_may_be_left_out(#[case] a: &str, #[case] b: &str, #[case] expected: bool) {
        assert_eq!((nested(a, b), nested(b, a)), (expected, expected));
    }
}
