//! Sees what tests cannot of a step's design: the words that its code uses, and its public fields.

use proc_macro2::TokenTree;
use syn::{Item, Visibility};

use super::judged::judged_text;
use super::tokens::{contents, lex, parse};

/// How many tokens of `text` are among `words`, apart from the student's own tests. A word is a
/// name, a keyword, or a literal with its quotes.
pub fn count_of(words: &[String], text: &str) -> usize {
    fn count(words: &[String], tokens: &[TokenTree]) -> usize {
        let of_token = |token: &TokenTree| match token {
            TokenTree::Group(group) => count(words, &contents(group)),
            _ => usize::from(words.contains(&token.to_string())),
        };
        tokens.iter().map(of_token).sum()
    }
    count(words, &lex(&judged_text(text)).unwrap_or_default())
}

/// The public structs of `stub` that have no public field there, but have one in `text`.
pub fn opened_structs(text: &str, stub: &str) -> Vec<String> {
    let structs = |text: &str, is_open: bool| {
        let items = parse(text).map_or(Vec::new(), |file| file.items);
        let is_public = |visibility: &Visibility| !matches!(visibility, Visibility::Inherited);
        Vec::from_iter(items.iter().filter_map(|item| match item {
            Item::Struct(it) if it.fields.iter().any(|f| is_public(&f.vis)) == is_open => {
                is_public(&it.vis).then(|| it.ident.to_string())
            }
            _ => None,
        }))
    };
    let (closed, mut open) = (structs(stub, false), structs(text, true));
    open.retain(|name| closed.contains(name));
    open
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_own_tests_do_not_count() {
        let text = "/// An enum.\nfn f() { g(\"a\", \"a b\") } enum E {} #[test] fn t() { \"a\"; }";
        assert_eq!(count_of(&["enum".into(), "\"a\"".into()], text), 2);
    }

    #[test]
    fn only_a_struct_that_the_stub_keeps_closed_is_named() {
        let stub = "pub struct A {} pub struct B {} pub struct C { pub c: u8 }";
        let text = "pub struct A { pub a: u8 } pub struct B { b: u8 } pub struct C { pub c: u8 }
                    pub struct Own { pub d: u8 }";
        assert_eq!(opened_structs(text, stub), ["A"]);
    }
}
