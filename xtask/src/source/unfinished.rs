//! Finds the functions that are not written yet.

use std::ops::RangeInclusive;

use proc_macro2::TokenTree;

use super::refusal::scannable;
use super::tokens::{calls_todo, contents, item_length};

/// The lines of each function of `text` that still calls `todo!`.
pub fn unfinished_functions(text: &str) -> Vec<RangeInclusive<usize>> {
    among(&scannable(text).unwrap_or_default())
}

fn among(mut tokens: &[TokenTree]) -> Vec<RangeInclusive<usize>> {
    let mut found = Vec::new();
    while let Some(first) = tokens.first() {
        let length = match tokens {
            // With no name after it, `fn` starts a type.
            [TokenTree::Ident(keyword), TokenTree::Ident(_), ..] if keyword == "fn" => {
                let function = &tokens[..item_length(tokens).unwrap_or(1)];
                if let Some(last) = function.last().filter(|_| calls_todo(function)) {
                    found.push(first.span().start().line..=last.span().end().line);
                }
                function.len()
            }
            [TokenTree::Group(group), ..] => {
                found.extend(among(&contents(group)));
                1
            }
            _ => 1,
        };
        tokens = &tokens[length..];
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_function_with_a_todo_is_unfinished() {
        let text = "trait T {
            fn required(&self);
            fn open(
                &self, then: fn(u8),
            ) { if true { todo!(\"later\") } }
            /// No todo!() is left.
            fn done(todo: u8) { \"todo!()\"; }
        }
        pub fn last() { std::todo!() }";
        assert_eq!(unfinished_functions(text), [3..=5, 9..=9]);
    }
}
