//! Finds the line of a function, so that a failed test can point into the student's file.

use syn::{Ident, Item};

use super::items::{declarations, trait_ident, type_ident};
use super::tokens::parse;

/// The line that declares `function`, which has one of these forms:
///
/// - `name` or `Type::name`: that function.
/// - `Type`: the type's first trait `impl`, for a method that may still be missing.
/// - `impl Trait`: the trait's first `impl`, when the student chooses the type's name.
pub fn function_line(text: &str, function: &str) -> Option<usize> {
    let file = parse(text)?;
    let line = |name: &Ident| name.span().start().line;
    let mut trait_impls = file.items.iter().filter_map(|item| match item {
        Item::Impl(block) => Some((trait_ident(block)?, type_ident(&block.self_ty))),
        _ => None,
    });
    if let Some(wanted) = function.strip_prefix("impl ") {
        return trait_impls
            .find(|(name, _)| *name == wanted)
            .map(|(name, _)| line(name));
    }
    let (owner, name) = match function.split_once("::") {
        Some((owner, name)) => (Some(owner), name),
        None => (None, function),
    };
    let all = file.items.iter().flat_map(declarations);
    let mut values = all.filter(|it| matches!(it.keyword, "fn" | "const"));
    match values.find(|it| it.name == name && it.owner().as_deref() == owner) {
        Some(found) => Some(found.line()),
        None => trait_impls
            .filter_map(|(_, ty)| ty)
            .find(|ty| *ty == function)
            .map(line),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("go", Some(1))]
    #[case("A::go", Some(2))]
    #[case("B::go", Some(3))]
    #[case("T::go", Some(4))]
    #[case("B", Some(3))]
    #[case("C::go", None)]
    #[case("impl T", Some(3))]
    #[case("impl A", None)]
    fn namesakes_are_told_apart(#[case] function: &str, #[case] line: Option<usize>) {
        let text = "fn go() {}\nimpl A { fn go() {} }\nimpl T for crate::B { fn go() {} }\n\
                    trait T { fn go(); }";
        assert_eq!(function_line(text, function), line);
    }
}
