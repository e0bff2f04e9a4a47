//! Follows a step's calls into the student's other files, by name.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::TokenTree;

use super::names::{declared_names, words};
use super::refusal::scannable;
use super::tokens::{contents, is_punct, item_length, range_of, word};

/// An item that is followed as a whole, such as a function, a method, a macro or an import.
struct Definition<'t> {
    file: usize,
    range: Range<usize>,
    names: BTreeSet<&'t str>,
}

/// For each of `files`, the byte ranges of the items that the code `from` may call, directly or
/// not. Matching is by name alone, so an unrelated item of the same name counts too.
pub fn reached(from: &str, files: &[&str]) -> Vec<Vec<Range<usize>>> {
    let mut left = Vec::new();
    for (file, text) in files.iter().enumerate() {
        definitions(file, text, &scannable(text).unwrap_or_default(), &mut left);
    }
    let mut found = vec![Vec::new(); files.len()];
    let mut used: BTreeSet<&str> = words(from).collect();
    loop {
        let is_used = |item: &mut Definition| !item.names.is_disjoint(&used);
        let new: Vec<Definition> = left.extract_if(.., is_used).collect();
        if new.is_empty() {
            return found;
        }
        for Definition { file, range, .. } in new {
            used.extend(words(&files[file][range.clone()]));
            found[file].push(range);
        }
    }
}

fn definitions<'t>(
    file: usize,
    text: &'t str,
    mut tokens: &[TokenTree],
    all: &mut Vec<Definition<'t>>,
) {
    while !tokens.is_empty() {
        let Some(length) = item_length(tokens) else {
            tokens = &tokens[1..];
            continue;
        };
        let (item, rest) = tokens.split_at(length);
        tokens = rest;
        let kinds = ["fn", "use", "impl", "mod", "trait"];
        let kind = item.iter().filter_map(word).find(|w| kinds.contains(&&**w));
        let range = range_of(item);
        let names = match (kind.as_deref(), &item[length - 1]) {
            (Some("impl" | "mod" | "trait"), TokenTree::Group(body)) => {
                definitions(file, text, &contents(body), all);
                continue;
            }
            (Some("use"), _) => words(&text[range.clone()])
                .filter(|w| *w != "use")
                .collect(),
            (_, last) if is_punct(last, ';') => declared_names(&text[range.clone()]),
            _ => declared_names(&text[range_of(&item[..length - 1])]),
        };
        all.push(Definition { file, range, names });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_are_followed_through_methods_and_macros() {
        let files = [
            "pub fn apart() {} /// Doc.\npub fn tidy() { A.deep() }",
            "impl A { fn other() {} fn deep(self) { m!() } } macro_rules! m { () => {} }",
        ];
        let found = reached("fn f() { tidy() }", &files);
        let code = files
            .iter()
            .zip(found)
            .flat_map(|(text, all)| all.into_iter().map(|at| &text[at]));
        let expected = [
            "pub fn tidy() { A.deep() }",
            "fn deep(self) { m!() }",
            "macro_rules! m { () => {} }",
        ];
        assert_eq!(Vec::from_iter(code), expected);
    }
}
