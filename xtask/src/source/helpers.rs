//! Separates what a student added to a step file from what the stub asked for.
//!
//! It works on tokens, not on a syntax tree, because the file may have a syntax error.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenTree};

use super::tokens::{inside, is_punct, lex, normalized, word};

/// `text` with the items of `stub` blanked out, so that only its imports and helpers are left,
/// on their own lines. `None` if its brackets do not balance.
pub fn helpers_only(text: &str, stub: &str) -> Option<String> {
    let mut bytes = text.as_bytes().to_vec();
    for range in asked_for(&lex(text)?, &lex(stub)?) {
        for byte in bytes.get_mut(range)?.iter_mut().filter(|b| **b != b'\n') {
            *byte = b' ';
        }
    }
    String::from_utf8(bytes).ok()
}

/// Where `tokens` has an item that `stub` has too.
fn asked_for(tokens: &[TokenTree], stub: &[TokenTree]) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for item in items(tokens) {
        let Some(key) = key(item) else { continue };
        let twins = items(stub).filter(|other| self::key(other).as_ref() == Some(&key));
        let twins: Vec<_> = twins.collect();
        let (Some(first), Some(last), false) = (item.first(), item.last(), twins.is_empty()) else {
            continue;
        };
        if key[0] == "impl" && !key.iter().any(|word| word == "for") {
            // An inherent block may mix the stub's methods with the student's.
            let methods: Vec<_> = twins.into_iter().flat_map(body).collect();
            ranges.extend(asked_for(&body(item), &methods));
        } else {
            ranges.push(first.span().byte_range().start..last.span().byte_range().end);
        }
    }
    ranges
}

/// An item ends with a semicolon or with braces.
fn items(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    tokens.chunk_by(|token, next| {
        let closes = inside(token, Delimiter::Brace).is_some() && !is_punct(next, ';');
        !closes && !is_punct(token, ';')
    })
}

fn body(item: &[TokenTree]) -> Vec<TokenTree> {
    let braces = item.last().and_then(|last| inside(last, Delimiter::Brace));
    braces.unwrap_or_default()
}

/// What identifies an item: `fn NAME`, `struct NAME`, or the header of an `impl`.
fn key(item: &[TokenTree]) -> Option<Vec<String>> {
    item.iter().enumerate().find_map(|(index, token)| {
        let name = item.get(index + 1).and_then(word);
        match (word(token)?.as_str(), name) {
            ("impl", _) => Some(normalized(&item[index..(item.len() - 1).max(index + 1)])),
            ("const", Some(name)) if name == "fn" => None,
            (kind @ ("fn" | "struct" | "enum" | "trait" | "const" | "type"), Some(name)) => {
                Some(vec![kind.to_string(), name])
            }
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_and_helpers_stay_on_their_lines() {
        let stub = "pub fn f() { todo!() } impl E { pub fn m() { todo!() } } impl T for E {}";
        let text = "use a::{B, C};\n/// Dòc.\npub fn f() { let é = }\npub const fn mine() {}\n\
                    impl E { pub fn m() { oops oops } fn too() {} }\nimpl T for E { ? }";
        let left = helpers_only(text, stub).unwrap();
        let lines: Vec<String> = left
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        let expected = [
            "use a::{B, C};",
            "",
            "",
            "pub const fn mine() {}",
            "impl E { fn too() {} }",
            "",
        ];
        assert_eq!(lines, expected);
    }
}
