//! A step file's form: its code without comments, layout and free names. A name is free if the
//! student chose it, as for a local variable or a helper.

use std::collections::{BTreeSet, HashSet};

use proc_macro2::TokenTree;
use quote::ToTokens;
use serde::{Deserialize, Serialize};
use syn::visit::Visit;
use xtask::disk::Digest;
use xtask::source::{self, declared_names, judged_text};

use super::{names, order};

/// This many words of each function are not counted, since a short one has only one natural form.
pub const FREE_WORDS: usize = 10;
/// A run of this many words is a repetition if the function already has it.
const PHRASE: usize = 3;
/// The parser is recursive and could overflow its stack, so a longer file is compared as text.
const MOST_TOKENS: usize = 4000;
/// Enough stack to parse [`MOST_TOKENS`] tokens, however they are nested.
pub const STACK_BYTES: usize = 128 << 20;

/// The hash and size of an answer. Files that differ only in comments, layout and free names have
/// the same form.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    pub digest: Digest,
    /// How many words the functions have, beyond [`FREE_WORDS`] each. Repeated phrases count once:
    /// seven lines that each seat a player are no more telling than one.
    pub size: usize,
}

impl Form {
    /// The form of `text`. The names that `stub` declares are not free.
    pub fn of(text: &str, stub: &str) -> Self {
        let text = judged_text(text);
        let is_small = source::lex(&text).is_some_and(|tokens| words(tokens).is_some());
        match is_small.then(|| source::parse(&text)).flatten() {
            Some(file) => Self::of_tree(file, &declared_names(stub)),
            None => Self::of_text(&text, stub),
        }
    }

    fn of_tree(mut file: syn::File, fixed: &BTreeSet<&str>) -> Self {
        let free = names::Free::of(&file, fixed);
        order::arrange(&mut file, &free);
        names::number(&mut file, &free);
        let mut size = Size(0);
        size.visit_file(&file);
        let tokens = Vec::from_iter(file.into_token_stream());
        Self {
            digest: Digest::of(source::normalized(&tokens)),
            size: size.0,
        }
    }

    /// The fallback for a file that is not parsed. Local names cannot be identified, so all names
    /// count.
    fn of_text(text: &str, stub: &str) -> Self {
        let code = text.lines().filter_map(|line| line.split("//").next());
        let code: String = code.flat_map(str::split_whitespace).collect();
        let functions = source::words(text).filter(|&word| word == "fn").count();
        let given = source::words(stub).count() + functions * FREE_WORDS;
        Self {
            digest: Digest::of([code]),
            size: source::words(text).count().saturating_sub(given),
        }
    }
}

/// The names and keywords in some tokens, with an empty word for each literal. `None` if there are
/// over [`MOST_TOKENS`].
fn words(mut waiting: Vec<TokenTree>) -> Option<Vec<String>> {
    let mut words = Vec::new();
    for _ in 0..=MOST_TOKENS {
        match waiting.pop() {
            Some(TokenTree::Group(group)) => waiting.extend(group.stream()),
            Some(TokenTree::Punct(_)) => {}
            Some(TokenTree::Ident(name)) => words.push(name.to_string()),
            Some(TokenTree::Literal(_)) => words.push(String::new()),
            None => return Some(words),
        }
    }
    None
}

struct Size(usize);

impl Visit<'_> for Size {
    /// Only the outermost blocks are visited, which are the functions' bodies.
    fn visit_block(&mut self, body: &syn::Block) {
        let words = words(Vec::from_iter(body.to_token_stream())).unwrap_or_default();
        let phrases: HashSet<_> = words.windows(PHRASE).collect();
        self.0 += (phrases.len() + PHRASE - 1).saturating_sub(FREE_WORDS);
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const STUB: &str = "pub struct S {} pub fn f() {} pub fn g() {}";

    fn are_alike(a: &str, b: &str) -> bool {
        Form::of(a, STUB).digest == Form::of(b, STUB).digest
    }

    #[rstest]
    #[case::comments("/// A.\nfn f() { /* b */ g(1,) } // c", "fn f(){g(1)}")]
    #[case::imports_and_tests("use a::b; fn f() {} #[test] fn t() {}", "fn f() {}")]
    #[case::order(
        "fn f() {} impl S { fn f() {} fn g() {} }",
        "impl S { fn g() {} fn f() {} } fn f() {}"
    )]
    #[case::parameters(
        "fn f<'a, T>(a: &'a T) { a.len() }",
        "fn f<'b, U>(len: &'b U) { len.len() }"
    )]
    #[case::shadowing("fn f(a: u8) { let a = a + 1; a }", "fn f(a: u8) { let b = a + 1; b }")]
    #[case::scopes(
        "fn f(a: u8) { g(|a| a); for a in a { a } a }",
        "fn f(a: u8) { g(|b| b); for c in a { c } a }"
    )]
    #[case::branches(
        "fn f(a: u8) { if let Some(a) = a { a } else { a } }",
        "fn f(a: u8) { if let Some(b) = a { b } else { a } }"
    )]
    #[case::guards(
        "fn f() { match g() { a if a > 0 => a } }",
        "fn f() { match g() { b if b > 0 => b } }"
    )]
    #[case::shorthand(
        "fn f(x: u8) { let P { y } = P { x }; y }",
        "fn f(a: u8) { let P { y: b } = P { x: a }; b }"
    )]
    #[case::macros(
        r#"fn f(a: u8) { say!("{a:>2}{{a}}", vec![a; 2]); }"#,
        r#"fn f(b: u8) { say!("{b:>2}{{a}}", vec![b; 2]); }"#
    )]
    #[case::fields(
        "struct S { a: u8 } fn f(a: S) { a.a }",
        "struct S { b: u8 } fn f(a: S) { a.b }"
    )]
    #[case::helpers(
        "const N: u8 = 1; fn h() { N } fn f() { h() }",
        "const M: u8 = 1; fn k() { M } fn f() { k() }"
    )]
    #[case::methods(
        "impl S { fn h(&self) {} fn f(&self) { self.h() } }",
        "impl S { fn k(&self) {} fn f(&self) { self.k() } }"
    )]
    #[case::labels(
        "fn f() { 'a: loop { break 'a; } }",
        "fn f() { 'b: loop { break 'b } }"
    )]
    #[case::braces_of_a_formatter(
        "fn f() { g(|| { 1 }); match 1 { _ => { 2 } } }",
        "fn f() { g(|| 1); match 1 { _ => 2, } }"
    )]
    #[case::syntax_error("fn f() { // a\n g( }", "fn f(){g(}")]
    fn these_change_nothing(#[case] a: &str, #[case] b: &str) {
        assert!(are_alike(a, b));
    }

    #[rstest]
    #[case::operator("fn f(a: u8) { a < 1 }", "fn f(a: u8) { a <= 1 }")]
    #[case::which_variable("fn f(a: u8, b: u8) { a - b }", "fn f(a: u8, b: u8) { b - a }")]
    #[case::which_field(
        "struct S { a: u8, b: u8 } fn f(s: S) { s.a }",
        "struct S { a: u8, b: u8 } fn f(s: S) { s.b }"
    )]
    #[case::provided_field("fn f(p: P) { p.row }", "fn f(p: P) { p.column }")]
    #[case::provided_function("fn f() { min(1) }", "fn f() { max(1) }")]
    #[case::variant(
        "fn f() { match g() { None => 1 } }",
        "fn f() { match g() { Less => 1 } }"
    )]
    #[case::overridden_method("impl T for S { fn a() {} }", "impl T for S { fn b() {} }")]
    #[case::text(
        r#"fn f(a: u8, b: u8) { g("{a}") }"#,
        r#"fn f(b: u8, a: u8) { g("{b}") }"#
    )]
    #[case::spaces_in_text(r#"fn f() { g("a b") }"#, r#"fn f() { g("a  b") }"#)]
    fn these_make_another_answer(#[case] a: &str, #[case] b: &str) {
        assert!(!are_alike(a, b));
    }

    #[test]
    fn only_what_is_new_in_a_long_function_has_a_size() {
        let size = |words: usize, times| {
            let body = String::from_iter((0..words).map(|word| format!("a{word}; ")));
            let text = format!("fn f() {{ {} }} fn g() {{ b }}", body.repeat(times));
            Form::of(&text, STUB).size
        };
        assert_eq!([size(FREE_WORDS, 1), size(FREE_WORDS + 7, 1)], [0, 7]);
        assert_eq!(size(FREE_WORDS - 2, 7), 0);
    }
}
