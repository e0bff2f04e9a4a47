//! Strips from a step file what must not affect its mark: the student's own tests, and attributes
//! that turn lints into errors.

use std::borrow::Cow;

use proc_macro2::{Delimiter, TokenTree};

use super::names::words;
use super::refusal::scannable;
use super::tokens::{Edit, contents, edited, inside, is_punct, item_length, range_of, word};

/// `text` with test code blanked out, and with `deny` and `forbid` changed to `warn`. All other
/// code keeps its line and column.
pub fn judged_text(text: &str) -> Cow<'_, str> {
    let clues = ["test", "deny", "forbid", "unsafe_code"];
    let has_a_clue = clues.iter().any(|clue| text.contains(clue));
    match has_a_clue.then(|| scannable(text)).flatten() {
        Some(tokens) => Cow::Owned(edited(text, edits(text, &tokens))),
        None => Cow::Borrowed(text),
    }
}

/// Whether `text` appears to contain a `#[test]` function.
pub fn has_tests(text: &str) -> bool {
    text.contains("test]") && words(text).any(|word| word == "test")
}

fn edits(text: &str, mut tokens: &[TokenTree]) -> Vec<Edit> {
    let mut all = Vec::new();
    while let Some(first) = tokens.first() {
        let attributes = leading_attributes(tokens);
        let count: usize = attributes.iter().map(|(whole, _)| whole.len()).sum();
        let is_test_code = attributes.iter().any(|(_, inner)| is_for_tests(inner));
        let item = is_test_code.then(|| item_length(&tokens[count..]));
        let taken = if let Some(length) = item.flatten() {
            all.push(Edit::blank(text, range_of(&tokens[..count + length])));
            count + length
        } else if count > 0 {
            for (whole, inner) in attributes {
                all.extend(lint_edits(text, whole, &inner));
            }
            count
        } else {
            if let TokenTree::Group(group) = first {
                all.extend(edits(text, &contents(group)));
            }
            1
        };
        tokens = &tokens[taken..];
    }
    all
}

/// The outer attributes at the start of `tokens`, or else one inner attribute. Each is returned as
/// its own tokens and the tokens inside its brackets.
fn leading_attributes(mut tokens: &[TokenTree]) -> Vec<(&[TokenTree], Vec<TokenTree>)> {
    if let [hash, bang, brackets, ..] = tokens
        && is_punct(hash, '#')
        && is_punct(bang, '!')
    {
        let inner = inside(brackets, Delimiter::Bracket);
        return Vec::from_iter(inner.map(|inner| (&tokens[..3], inner)));
    }
    let mut found = Vec::new();
    while let [hash, brackets, rest @ ..] = tokens
        && is_punct(hash, '#')
        && let Some(inner) = inside(brackets, Delimiter::Bracket)
    {
        found.push((&tokens[..2], inner));
        tokens = rest;
    }
    found
}

/// Whether `attribute` is `test`, `cfg(test)` or `cfg(all(test, ..))`.
fn is_for_tests(attribute: &[TokenTree]) -> bool {
    match (attribute.first().and_then(word).as_deref(), attribute) {
        (Some("test"), [_]) => true,
        (Some("cfg" | "all"), [_, TokenTree::Group(conditions)]) => contents(conditions)
            .split(|token| is_punct(token, ','))
            .any(is_for_tests),
        _ => false,
    }
}

fn lint_edits(text: &str, whole: &[TokenTree], inner: &[TokenTree]) -> Vec<Edit> {
    let mut words = Vec::new();
    let mut to_visit = inner.to_vec();
    while let Some(token) = to_visit.pop() {
        match &token {
            TokenTree::Group(group) => to_visit.extend(group.stream()),
            _ => words.extend(word(&token).map(|word| (word, token.span().byte_range()))),
        }
    }
    // The build forbids unsafe code, and any other level for it would be an error.
    if words.iter().any(|(word, _)| word == "unsafe_code") {
        return vec![Edit::blank(text, range_of(whole))];
    }
    words.retain(|(word, _)| word == "deny" || word == "forbid");
    let soften = |(_, range): (_, std::ops::Range<usize>)| Edit {
        text: format!("{:1$}", "warn", range.len()),
        range,
    };
    words.into_iter().map(soften).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "/// Mes tests é.\n#[cfg(test)]\nmod t { fn f() { a.sort() } }\nfn g() {}",
        "fn g() {}"
    )]
    #[case("#[cfg(test)] mod tests; fn g() {}", "fn g() {}")]
    #[case("#[cfg(all(unix, test))] use a::{b}; fn g() {}", "fn g() {}")]
    #[case(
        "impl A { #[test] pub const fn f() {} fn g() {} }",
        "impl A { fn g() {} }"
    )]
    #[case(
        "#[cfg(test)] const A: u8 = if B { 1 } else { 2 }; fn g() {}",
        "fn g() {}"
    )]
    #[case(
        "#![deny(warnings)] #[forbid(a)] fn g() {}",
        "#![warn(warnings)] #[warn (a)] fn g() {}"
    )]
    #[case("#![cfg_attr(unix, deny(unused))]", "#![cfg_attr(unix, warn(unused))]")]
    #[case("#[allow(unsafe_code)] fn g() {}", "fn g() {}")]
    fn tests_and_lint_levels_go_and_lines_stay(#[case] text: &str, #[case] left: &str) {
        let judged = judged_text(text);
        assert_eq!(Vec::from_iter(judged.split_whitespace()).join(" "), left);
        assert_eq!(judged.lines().count(), text.lines().count());
    }

    #[rstest]
    #[case("#[cfg(not(test))] fn f() {}")]
    #[case("#[cfg(any(unix, test))] fn f() {}")]
    #[case("struct A { #[cfg(test)] a: u8, b: u8 }")]
    #[case("/// #[test] deny\nfn deny(test: u8) {}")]
    fn the_rest_is_left_to_the_compiler(#[case] text: &str) {
        assert_eq!(judged_text(text), text);
    }
}
