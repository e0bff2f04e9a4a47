//! Decides which of the judge's two speed-ups are safe for a step file: building it in one crate
//! with its tests, and running those tests in one process.

use proc_macro2::{Delimiter, TokenTree};
use serde::{Deserialize, Serialize};

use super::tokens::{contents, inside, is_punct, lex, word};

/// Words with which a step could detect or affect tests that are compiled in the same crate.
#[rustfmt::skip]
const TELLING: &[&str] = &[
    // Compiled only for tests.
    "cfg", "cfg_attr", "test", "bench",
    // Crates and modules that a library alone does not have.
    "extern", "harness", "insta", "pretty_assertions", "rstest", "step_tests",
    // These affect a whole crate, or only other crates.
    "macro_export", "macro_use", "non_exhaustive",
    // Some lints, such as `missing_docs`, are off in a test program.
    "warn",
    // These can read a file or a variable, or hide another word of this list.
    "env", "include", "macro_rules", "mod", "option_env",
];

/// Words with which a step could keep state between tests, or give different results between runs.
#[rustfmt::skip]
const UNSTEADY: &[&str] = &[
    "static", "thread_local", "set_hook", "take_hook",
    "thread", "process", "env", "fs", "net", "os", "Instant", "SystemTime", "UNIX_EPOCH",
    "HashMap", "HashSet", "RandomState", "hash_map", "hash_set",
    // Addresses differ between runs.
    "ptr", "as_ptr", "as_mut_ptr", "addr", "Pointer",
];
/// A file above this size may be heavy to compile. No step needs nearly as much.
const MOST_LIGHT_BYTES: usize = 50_000;

/// The short cuts that are certain to leave a step's results as they are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shortcuts {
    /// The step behaves the same in one crate with its tests as in a separate library.
    pub one_crate: bool,
    /// The step's tests give the same results in one shared process as in a process each.
    pub one_process: bool,
}

impl Shortcuts {
    /// Scans `text`, a step of the crate `name`. The text must have passed the limit on nesting.
    pub fn of(text: &str, name: &str) -> Self {
        lex(text).map_or_else(Self::default, |tokens| Self {
            // Only a library build has tight limits on the compiler's time and memory.
            one_crate: !may_be_heavy(text) && !could_tell(&tokens, name),
            one_process: !could_be_unsteady(&tokens),
        })
    }
}

/// Whether `text` is large or defines a macro, and so could exhaust the compiler's limits.
pub fn may_be_heavy(text: &str) -> bool {
    text.len() > MOST_LIGHT_BYTES || text.contains("macro_rules")
}

fn could_be_unsteady(tokens: &[TokenTree]) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        if let TokenTree::Group(group) = token {
            return could_be_unsteady(&contents(group));
        }
        let is_lifetime = index > 0 && is_punct(&tokens[index - 1], '\'');
        let is_pointer = index > 0 && is_punct(&tokens[index - 1], '*');
        match word(token).as_deref() {
            Some("const" | "mut") => is_pointer,
            Some(found) => !is_lifetime && UNSTEADY.contains(&found),
            None => matches!(token, TokenTree::Literal(text) if text.to_string().contains(":p}")),
        }
    })
}

fn could_tell(tokens: &[TokenTree], name: &str) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        if let TokenTree::Group(group) = token {
            return could_tell(&contents(group), name);
        }
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        match word(token).as_deref() {
            // Tests can see `pub(crate)` items only if they are in the same crate.
            Some("pub") => after
                .first()
                .is_some_and(|next| inside(next, Delimiter::Parenthesis).is_some()),
            Some(found) if found == name => is_crate_name(before, after),
            Some(found) => TELLING.contains(&found),
            None => false,
        }
    })
}

/// Whether the crate's name, between `before` and `after`, is used as a path. That compiles only in
/// one crate with the tests. The same word is also a common variable name.
fn is_crate_name(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let starts_a_path = matches!(after, [a, b, ..] if is_punct(a, ':') && is_punct(b, ':'));
    let is_renamed = after.first().and_then(word).as_deref() == Some("as");
    let is_imported = match before {
        [.., a, b] if is_punct(a, ':') && is_punct(b, ':') => true,
        _ => before.last().and_then(word).as_deref() == Some("use"),
    };
    starts_a_path || is_renamed || is_imported
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "/// A test.\npub fn ants(ants: u8) -> u8 { ants + \"cfg\".len() }",
        true
    )]
    #[case("#[cfg(test)] fn f() {}", false)]
    #[case("fn f() -> bool { cfg!(test) }", false)]
    #[case("impl A { pub(crate) fn f() {} }", false)]
    #[case("use ants::Food;", false)]
    #[case("use {ants as game};", false)]
    #[case("fn f() { harness::probe::close() }", false)]
    #[case("#[non_exhaustive] pub struct A;", false)]
    #[case("fn f() {", false)]
    fn a_step_is_isolated_unless_it_could_tell(#[case] text: &str, #[case] expected: bool) {
        assert_eq!(Shortcuts::of(text, "ants").one_crate, expected);
    }

    #[rstest]
    #[case("fn name() -> &'static str { \"static\" }", true)]
    #[case("fn f() { static SEEN: AtomicBool = AtomicBool::new(false); }", false)]
    #[case("use std::collections::HashMap as Table;", false)]
    #[case("fn f() -> u32 { std::process::id() }", false)]
    #[case("fn f(a: &u8) -> usize { a as *const u8 as usize }", false)]
    fn tests_share_a_process_unless_it_could_matter(#[case] text: &str, #[case] expected: bool) {
        assert_eq!(Shortcuts::of(text, "ants").one_process, expected);
    }
}
