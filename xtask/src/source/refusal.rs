//! Scans a step file for forbidden constructs, such as those that would make its result depend on
//! the machine or on files that the instructor never receives.
//!
//! This scan gives the reason and the line. Macros can hide things from any scan, so the build
//! also forbids unsafe code and checks which files and variables the compiler really read.

use proc_macro2::{Delimiter, TokenTree};
use serde::{Deserialize, Serialize};

use super::tokens::{contents, inside, is_punct, lex, word};

/// A forbidden construct in a step file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// The construct, such as `include_str!`.
    pub construct: String,
    pub reason: Reason,
    pub line: usize,
}

/// Why a construct is forbidden.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// Unsafe code, which can crash or pass by luck.
    Unsafe,
    /// The construct reads another file.
    OtherFile,
    /// The construct reads an environment variable.
    Variable,
    /// Brackets are nested deeper than [`MOST_BRACKETS`].
    TooDeep,
    /// The code uses the library's version of what the step asks the student to write.
    Library,
    /// The construct affects the whole program, the tests included.
    WholeProgram,
    /// The file exceeds the size limit.
    TooLarge,
}

/// Macros that are refused wherever their name appears, even in a `use`: in the build folder, they
/// could give a step the text of a model answer.
const TEXT_MACROS: [&str; 2] = ["include_str", "include_bytes"];
/// How deep brackets may be nested.
pub const MOST_BRACKETS: usize = 100;

/// The first forbidden construct in `tokens`, or use of the library's `names`. Comments and
/// strings do not count.
pub fn refusal(tokens: &[TokenTree], names: &[String]) -> Option<Refusal> {
    tokens.iter().enumerate().find_map(|(index, token)| {
        if let TokenTree::Group(group) = token {
            return refusal(&contents(group), names);
        }
        let (construct, reason) = forbidden(token, &tokens[index + 1..])
            .or_else(|| from_the_library(token, &tokens[..index], names))?;
        let line = token.span().start().line;
        Some(Refusal {
            construct,
            reason,
            line,
        })
    })
}

/// A plain text search for [`TEXT_MACROS`], for a file that we cannot lex but the compiler might.
pub fn refusal_in_text(text: &str) -> Option<Refusal> {
    text.lines().zip(1..).find_map(|(words, line)| {
        let name = TEXT_MACROS.iter().find(|name| words.contains(*name))?;
        Some(Refusal {
            construct: format!("{name}!"),
            reason: Reason::OtherFile,
            line,
        })
    })
}

/// The tokens of `text`, unless it cannot be lexed or is too deep for a scan.
pub fn scannable(text: &str) -> Option<Vec<TokenTree>> {
    lex(text).filter(|tokens| too_deep(tokens, 0).is_none())
}

/// Refuses brackets so deep that the scans, which are recursive, would overflow the stack.
pub fn too_deep(tokens: &[TokenTree], depth: usize) -> Option<Refusal> {
    tokens.iter().find_map(|token| match token {
        TokenTree::Group(group) if depth < MOST_BRACKETS => too_deep(&contents(group), depth + 1),
        TokenTree::Group(group) => Some(Refusal {
            construct: "((((".into(),
            reason: Reason::TooDeep,
            line: group.span().start().line,
        }),
        _ => None,
    })
}

/// Detects a use of one of the library's `names`. A variable may be named `sort`, so a lower-case
/// name counts only after `.` or `::`.
fn from_the_library(
    token: &TokenTree,
    before: &[TokenTree],
    names: &[String],
) -> Option<(String, Reason)> {
    let name = word(token).filter(|name| names.contains(name))?;
    let is_method = match before {
        [.., a, b] if is_punct(a, ':') && is_punct(b, ':') => true,
        [.., a, dot] => is_punct(dot, '.') && !is_punct(a, '.'),
        _ => false,
    };
    (is_method || name.starts_with(char::is_uppercase)).then_some((name, Reason::Library))
}

fn forbidden(token: &TokenTree, after: &[TokenTree]) -> Option<(String, Reason)> {
    if is_punct(token, '#') {
        let attribute = after.iter().find(|next| !is_punct(next, '!'))?;
        return sets_path(&inside(attribute, Delimiter::Bracket)?)
            .then(|| ("#[path]".to_string(), Reason::OtherFile));
    }
    let name = word(token)?;
    // `env != 0` is a comparison, and `env!(..)` a macro.
    let is_macro = matches!(after, [bang, TokenTree::Group(_), ..] if is_punct(bang, '!'));
    match (name.as_str(), after) {
        ("unsafe", _) => Some((name, Reason::Unsafe)),
        ("global_allocator", _) => Some((format!("#[{name}]"), Reason::WholeProgram)),
        ("global_asm", _) if is_macro => Some((name + "!", Reason::Unsafe)),
        ("include", _) if is_macro => Some((name + "!", Reason::OtherFile)),
        _ if TEXT_MACROS.contains(&name.as_str()) => Some((name + "!", Reason::OtherFile)),
        ("env" | "option_env", _) if is_macro => Some((name + "!", Reason::Variable)),
        ("mod", [module, end, ..]) if is_punct(end, ';') => {
            Some((format!("mod {module};"), Reason::OtherFile))
        }
        _ => None,
    }
}

/// Whether `attribute` has `path = ..`, directly or inside `cfg_attr(..)`.
fn sets_path(attribute: &[TokenTree]) -> bool {
    attribute.windows(2).any(|pair| {
        let nested = inside(&pair[1], Delimiter::Parenthesis);
        match word(&pair[0]).as_deref() {
            Some("path") => is_punct(&pair[1], '='),
            Some("cfg_attr") => nested.is_some_and(|nested| sets_path(&nested)),
            _ => false,
        }
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn refusal(text: &str, names: &[String]) -> Option<Refusal> {
        super::refusal(&lex(text).unwrap(), names)
    }

    fn names() -> [String; 2] {
        ["sort", "BTreeSet"].map(String::from)
    }

    #[rstest]
    #[case("fn f() { unsafe {} }", "unsafe")]
    #[case("#[unsafe(no_mangle)] fn f() {}", "unsafe")]
    #[case("include!(\"a.rs\");", "include!")]
    #[case("const A: &str = std::include_str ! [\"a\"];", "include_str!")]
    #[case("const A: &[u8] = r#include_bytes!(\"a\");", "include_bytes!")]
    #[case("use std::include_str as text;", "include_str!")]
    #[case("#![doc = include_str!(\"a\")]", "include_str!")]
    #[case("fn f() { println!(\"{}\", env!(\"A\")) }", "env!")]
    #[case("fn f() { option_env!(\"A\"); }", "option_env!")]
    #[case("#[path = \"a.rs\"] mod a;", "#[path]")]
    #[case("#[cfg_attr(all(), path = \"a\")] mod a {}", "#[path]")]
    #[case("#[global_allocator] static A: B = B;", "#[global_allocator]")]
    #[case("mod helpers;", "mod helpers;")]
    #[case("fn f() { items.sort() }", "sort")]
    #[case("fn f() { <[T]>::sort(items) }", "sort")]
    #[case("use std::collections::{BTreeSet as S};", "BTreeSet")]
    fn these_are_refused(#[case] code: &str, #[case] construct: &str) {
        let refusal = refusal(&format!("\n\n{code}"), &names()).unwrap();
        assert_eq!((refusal.construct.as_str(), refusal.line), (construct, 3));
    }

    #[rstest]
    #[case("// unsafe include!(\"a\")")]
    #[case("/// Not `unsafe`, no `#[path = \"a\"]`.\nfn f() {}")]
    #[case("const A: &str = \"unsafe env!(A)\";")]
    #[case("fn f(env: u8, include: u8) -> bool { let path = 1; env != (include + path) }")]
    #[case("mod helpers { pub fn is_unsafe() {} }")]
    #[case("fn f(sort: u8) { A { a: sort, b: 0..sort } }")]
    fn look_alikes_are_not(#[case] code: &str) {
        assert_eq!(refusal(code, &names()), None);
    }
}
