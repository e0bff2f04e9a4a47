//! Finds the items that a student wrote and did not document.

use syn::{Attribute, Expr, ExprLit, Item, Lit, Meta};

use super::items::declarations;
use super::judged::judged_text;
use super::tokens::parse;

/// An item with no doc comment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Undocumented {
    /// The item's keyword and name, as in `fn Shelter::is_empty`.
    pub item: String,
    /// The line of the item's name.
    pub line: usize,
}

/// The types, traits, functions and constants of `text` that have no doc comment, private ones too.
/// Tests, methods in a trait's `impl` and items that are undocumented in `stub` are exempt. Returns
/// `None` if `text` does not parse.
pub fn undocumented(text: &str, stub: &str) -> Option<Vec<Undocumented>> {
    let given = of_file(stub).unwrap_or_default();
    let mut found = of_file(text)?;
    found.retain(|own| given.iter().all(|other| other.item != own.item));
    Some(found)
}

fn of_file(text: &str) -> Option<Vec<Undocumented>> {
    let file = parse(&judged_text(text))?;
    Some(file.items.iter().flat_map(of_item).collect())
}

fn of_item(item: &Item) -> Vec<Undocumented> {
    if let Item::Mod(module) = item {
        let items = module.content.iter().flat_map(|(_, items)| items);
        return items.flat_map(of_item).collect();
    }
    let own = declarations(item).into_iter();
    own.filter(|it| it.name != "_" && !it.implements_a_trait())
        .filter(|it| !it.attributes.iter().any(says_something))
        .map(|it| Undocumented {
            item: match it.owner() {
                Some(owner) => format!("{} {owner}::{}", it.keyword, it.name),
                None => format!("{} {}", it.keyword, it.name),
            },
            line: it.line(),
        })
        .collect()
}

/// Whether `attribute` is a doc comment with some text in it.
fn says_something(attribute: &Attribute) -> bool {
    let Meta::NameValue(pair) = &attribute.meta else {
        return false;
    };
    let is_empty = matches!(
        &pair.value,
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if text.value().trim().is_empty()
    );
    pair.path.is_ident("doc") && !is_empty
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "struct A;\n/// Good.\nenum B {}\nconst C: u8 = 0;",
        "1 struct A, 4 const C"
    )]
    #[case("// Plain.\nfn a() {}\n///\n#[inline]\nfn b() {}", "2 fn a, 5 fn b")]
    #[case("impl A {\nfn a() {}\n/** Good. */ fn b() {} }", "2 fn A::a")]
    #[case(
        "trait T {\nconst N: u8;\nfn a(); }",
        "1 trait T, 2 const T::N, 3 fn T::a"
    )]
    #[case("mod m {\ntype A = u8; }", "2 type A")]
    #[case("impl T for A { fn a() {} }\nfn given() { fn inner() {} }", "")]
    #[case("#[cfg(test)]\nmod tests { fn a() {} }\n#[test]\nfn b() {}", "")]
    #[case("pub fn asked() {}", "1 fn asked")]
    fn each_own_item_needs_a_comment(#[case] text: &str, #[case] expected: &str) {
        let found = undocumented(text, "fn given() {}\n/// Good.\npub fn asked() {}").unwrap();
        let listed = |own: &Undocumented| format!("{} {}", own.line, own.item);
        let found: Vec<_> = found.iter().map(listed).collect();
        assert_eq!(found.join(", "), expected);
    }

    #[test]
    fn broken_code_is_not_called_documented() {
        assert_eq!(undocumented("fn a( {", ""), None);
    }
}
