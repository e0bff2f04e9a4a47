//! Finds code that reaches outside the game: files, processes, the environment, the network.
//!
//! No step needs such code. It is flagged but not refused, since a student may log to a file while
//! debugging.

use proc_macro2::TokenTree;

use super::judged::judged_text;
use super::names::words;
use super::refusal::scannable;
use super::salvage::salvaged;
use super::tokens::{contents, is_punct, item_length, word};

const MODULES: [&str; 6] = ["env", "fs", "net", "os", "path", "process"];

/// The first use of each of the `MODULES` of `std`, with its line. If the file cannot be lexed,
/// its intact items are scanned, because other steps can still call them.
pub fn outside_uses(text: &str) -> Vec<(String, usize)> {
    let mut found = Vec::new();
    if text.contains("std") {
        let tokens_of = |text: &str| scannable(&judged_text(text));
        let tokens = tokens_of(text).or_else(|| tokens_of(&salvaged(text)));
        let tokens = without_uncalled(&tokens.unwrap_or_default(), text);
        scan(&tokens, false, &mut found);
    }
    found
}

/// The top-level `tokens` of `text`, without each private function that nothing names, such as a
/// `main` that shows how to use the step. No test can reach those.
fn without_uncalled(mut tokens: &[TokenTree], text: &str) -> Vec<TokenTree> {
    let mut kept = Vec::new();
    while !tokens.is_empty() {
        let (item, rest) = tokens.split_at(item_length(tokens).unwrap_or(1));
        let is_uncalled = match item {
            [keyword, name, ..] if word(keyword).as_deref() == Some("fn") => {
                let name = word(name).unwrap_or_default();
                words(text).filter(|word| *word == name).count() == 1
            }
            _ => false,
        };
        kept.extend(item.iter().filter(|_| !is_uncalled).cloned());
        tokens = rest;
    }
    kept
}

/// `in_std` says that `tokens` are between the braces of `std::{..}`.
fn scan(tokens: &[TokenTree], in_std: bool, found: &mut Vec<(String, usize)>) {
    for (index, token) in tokens.iter().enumerate() {
        let is_child = match &tokens[..index] {
            [.., root, a, b] if is_punct(a, ':') && is_punct(b, ':') => {
                word(root).as_deref() == Some("std")
            }
            before => in_std && before.last().is_none_or(|comma| is_punct(comma, ',')),
        };
        let is_renamed = tokens.get(index + 1).and_then(word).as_deref() == Some("as");
        let module = match (token, word(token).as_deref()) {
            (TokenTree::Group(group), _) => {
                scan(&contents(group), is_child, found);
                continue;
            }
            (_, Some(name)) if is_child && MODULES.contains(&name) => format!("std::{name}"),
            // A rename, a glob or a macro variable could hide the use of any module.
            (_, Some("std")) if is_renamed => "std as".into(),
            (_, Some("self")) if is_child && is_renamed => "std as".into(),
            (TokenTree::Punct(mark), _) if is_child && "*$".contains(mark.as_char()) => {
                format!("std::{mark}")
            }
            _ => continue,
        };
        if found.iter().all(|(known, _)| *known != module) {
            found.push((module, token.span().start().line));
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("pub fn f() { std::fs::read(a); std::fs::write(b) }", &["std::fs"])]
    #[case("use std::{fmt::{self}, env, net::TcpStream as T};", &["std::env", "std::net"])]
    #[case("use ::std as s;", &["std as"])]
    #[case("pub fn f() { std::env::args() }\nfn g() {", &["std::env"])]
    #[case("#[test] fn f() { std::env::args() }", &[])]
    #[case("#[allow(dead_code)] fn main() { std::process::exit(1) }", &[])]
    #[case("fn main() { std::process::exit(1) } pub fn f() { main() }", &["std::process"])]
    #[case("use std::*;", &["std::*"])]
    #[case("macro_rules! m { ($a:ident) => { std::$a::exit(0) } }", &["std::$"])]
    #[case("use std::collections::*; fn process(env: u8, path: P) { own::fs(\"std::fs\") }", &[])]
    fn only_those_modules_of_std_count(#[case] code: &str, #[case] expected: &[&str]) {
        let expected: Vec<_> = expected.iter().map(|name| (name.to_string(), 2)).collect();
        assert_eq!(outside_uses(&format!("\n{code}")), expected);
    }
}
