//! Finds the line of a function, so that a failed test can point into the student's file.

use syn::{Ident, ImplItem, Item, ItemImpl, TraitItem, Type};

use super::tokens::parse;

/// The line that declares `function`, which has one of these forms:
///
/// - `name` or `Type::name`: that function.
/// - `Type`: the type's first trait `impl`, for a method that may still be missing.
/// - `impl Trait`: the trait's first `impl`, for a type that the student names.
pub fn function_line(text: &str, function: &str) -> Option<usize> {
    let file = parse(text)?;
    if let Some(name) = function.strip_prefix("impl ") {
        let mut traits = file.items.iter().filter_map(implemented_trait);
        return Some(traits.find(|ident| *ident == name)?.span().start().line);
    }
    let (owner, name) = match function.split_once("::") {
        Some((owner, name)) => (Some(owner), name),
        None => (None, function),
    };
    let mut declared = file.items.iter().flat_map(|item| functions(item, owner));
    let found = declared.find(|ident| *ident == name)?;
    Some(found.span().start().line)
}

/// The last word of a type's path: `Engine` for `crate::Engine<T>`.
pub(super) fn type_name(ty: &Type) -> Option<String> {
    type_ident(ty).map(Ident::to_string)
}

fn type_ident(ty: &Type) -> Option<&Ident> {
    match ty {
        Type::Path(ty) => Some(&ty.path.segments.last()?.ident),
        _ => None,
    }
}

fn implemented_trait(item: &Item) -> Option<&Ident> {
    match item {
        Item::Impl(block) => Some(&block.trait_.as_ref()?.0.segments.last()?.ident),
        _ => None,
    }
}

fn functions<'a>(item: &'a Item, owner: Option<&str>) -> Vec<&'a Ident> {
    match (item, owner) {
        (Item::Fn(function), None) => vec![&function.sig.ident],
        (
            Item::Impl(ItemImpl {
                trait_: Some(_),
                self_ty,
                ..
            }),
            None,
        ) => type_ident(self_ty).into_iter().collect(),
        (Item::Const(constant), None) => vec![&constant.ident],
        (Item::Impl(block), Some(_)) if type_name(&block.self_ty).as_deref() == owner => {
            let name = |item: &'a ImplItem| match item {
                ImplItem::Fn(method) => Some(&method.sig.ident),
                _ => None,
            };
            block.items.iter().filter_map(name).collect()
        }
        (Item::Trait(declared), Some(owner)) if declared.ident == owner => {
            let name = |item: &'a TraitItem| match item {
                TraitItem::Fn(method) => Some(&method.sig.ident),
                _ => None,
            };
            declared.items.iter().filter_map(name).collect()
        }
        _ => Vec::new(),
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
