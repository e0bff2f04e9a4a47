//! Explains which public items of the stub (the step's starting file) a student's file lacks or has
//! changed.
//!
//! The compiler decides whether an item is wrong. But it stops at the first missing name, and
//! cannot tell a misspelt item from an absent one, so the explanation comes from comparing the two
//! texts.

use serde::{Deserialize, Serialize};
use syn::{Fields, Item, Visibility};

use super::items::{self, derived_names, trait_ident, type_name};
use super::judged::judged_text;
use super::signatures::{ItemName, methods, shown, signatures};
use super::tokens::parse;

/// The similarity, from 0 to 1, at which one name is taken for a misspelling of another.
const LEAST_LIKENESS: f64 = 0.6;

/// A public item of the stub that is missing or changed in the student's file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wanted {
    /// The item as a person would write it.
    pub item: String,
    pub flaw: Flaw,
    /// The line of the student's own item, if they have one.
    pub line: Option<usize>,
}

impl Wanted {
    /// Whether the item is missing, as opposed to present but changed.
    pub fn is_absent(&self) -> bool {
        matches!(
            self.flaw,
            Flaw::Missing | Flaw::Misspelt(_) | Flaw::Inherent(_) | Flaw::Misplaced(_)
        )
    }
}

/// What is wrong with a public item.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    /// Nothing in the file resembles the item.
    Missing,
    /// The file has this similar name instead.
    Misspelt(String),
    /// A trait's `impl` block is missing, and this method of the trait is in an inherent `impl`.
    Inherent(String),
    /// The item is in the block of this other type or trait. An empty name means outside any block.
    Misplaced(String),
    NotPublic,
    /// The stub has a unit struct, and the student's struct has braces or fields.
    NotUnit,
    /// A trait's method has lost its default body.
    NoDefaultBody,
    /// The types, fields or methods differ. For a function, this holds the student's signature.
    Different(Option<String>),
}

/// The items of `stub` that `text` lacks or has changed. `broken` names the items whose signature
/// checks did not compile.
pub fn wanted(stub: &str, text: &str, broken: &[&str]) -> Vec<Wanted> {
    let given = declarations(stub).unwrap_or_default();
    let written = declarations(&judged_text(text));
    let mut all: Vec<Wanted> = Vec::new();
    let mut lacks_a_type = false;
    for signature in signatures(stub).map_or(Vec::new(), |found| found.items) {
        let seen = (written.as_ref()).and_then(|written| flaw(&signature.name, &given, written));
        let ItemName { owner, name } = &signature.name;
        lacks_a_type |= seen.is_some() && owner.is_empty() && name.starts_with(char::is_uppercase);
        let different = || {
            let theirs = written
                .iter()
                .flatten()
                .find(|it| it.name == signature.name);
            let header = theirs.and_then(|it| it.header.clone());
            (Flaw::Different(header), theirs.map(|it| it.line))
        };
        let is_broken = broken.contains(&&*signature.item);
        if let Some((flaw, line)) = seen.or_else(|| is_broken.then(different))
            && all.iter().all(|other| other.item != signature.item)
        {
            let item = signature.item;
            all.push(Wanted { item, flaw, line });
        }
    }
    // A signature that names a missing type does not compile, however right it is.
    if lacks_a_type {
        all.retain(|it| !matches!(it.flaw, Flaw::Different(_)));
    }
    all
}

/// The flaw in the item `name` that comparing the two texts reveals, and its line.
fn flaw(
    name: &ItemName,
    given: &[Declared],
    written: &[Declared],
) -> Option<(Flaw, Option<usize>)> {
    let in_stub = given.iter().find(|it| it.name == *name)?;
    let Some(found) = written.iter().find(|it| it.name == *name) else {
        let is_new = |it: &&Declared| given.iter().all(|other| other.name != it.name);
        let others = written.iter().filter(is_new);
        return Some(absence(in_stub, others));
    };
    let flaws = [
        (in_stub.is_public && !found.is_public, Flaw::NotPublic),
        (in_stub.is_unit && !found.is_unit, Flaw::NotUnit),
        (in_stub.has_body && !found.has_body, Flaw::NoDefaultBody),
    ];
    flaws
        .into_iter()
        .find_map(|(has, flaw)| has.then_some((flaw, Some(found.line))))
}

/// Looks among `others`, the student's own items, for a misplaced or misspelt `in_stub`.
fn absence<'a>(
    in_stub: &Declared,
    others: impl Iterator<Item = &'a Declared> + Clone,
) -> (Flaw, Option<usize>) {
    let elsewhere = (others.clone()).find(|it| it.name.name == in_stub.name.name);
    // Only a function can be misplaced: two types may each need the same trait.
    if let Some(it) = elsewhere.filter(|it| it.header.is_some()) {
        return (Flaw::Misplaced(it.name.owner.clone()), Some(it.line));
    }
    let others = others.filter(|it| it.name.owner == in_stub.name.owner);
    let is_its_method = |it: &&Declared| in_stub.methods.contains(&it.name.name);
    if let Some(method) = others.clone().find(is_its_method) {
        return (Flaw::Inherent(method.name.name.clone()), Some(method.line));
    }
    let plain = |it: &Declared| it.name.name.to_lowercase().replace('_', "");
    let likeness =
        |it: &Declared| strsim::normalized_damerau_levenshtein(&plain(it), &plain(in_stub));
    let nearest = others.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|it| likeness(it) >= LEAST_LIKENESS) {
        Some(it) => (Flaw::Misspelt(it.name.name.clone()), Some(it.line)),
        None => (Flaw::Missing, None),
    }
}

#[derive(Default)]
struct Declared {
    name: ItemName,
    line: usize,
    /// A function's signature, on one line.
    header: Option<String>,
    /// The methods in a trait's `impl` block.
    methods: Vec<String>,
    is_public: bool,
    is_unit: bool,
    /// Whether the item is a trait's method with a default body.
    has_body: bool,
}

/// The items that `text` declares. `None` if it does not parse, or if some items may come from a
/// macro, a `pub use` or a blanket `impl`.
fn declarations(text: &str) -> Option<Vec<Declared>> {
    let implemented = |owner: &dyn ToString, name: &syn::Ident| Declared {
        name: ItemName::new(owner.to_string(), name),
        line: name.span().start().line,
        ..Declared::default()
    };
    let mut all = Vec::new();
    for item in &parse(text)?.items {
        match item {
            Item::Impl(block) => {
                let owner = type_name(&block.self_ty).unwrap_or_default();
                if block
                    .generics
                    .type_params()
                    .any(|param| param.ident == owner)
                {
                    return None;
                }
                all.extend(trait_ident(block).map(|name| Declared {
                    methods: methods(block).map(|it| it.sig.ident.to_string()).collect(),
                    ..implemented(&owner, name)
                }));
            }
            Item::Macro(it) if it.ident.is_none() => return None,
            Item::Use(it) if !matches!(it.vis, Visibility::Inherited) => return None,
            _ => {}
        }
        for it in items::declarations(item)
            .iter()
            .filter(|it| !it.implements_a_trait())
        {
            all.push(Declared {
                name: ItemName::new(it.owner().unwrap_or_default(), it.name),
                line: it.line(),
                header: it.signature.map(shown),
                methods: Vec::new(),
                is_public: matches!(it.visibility, Visibility::Public(_)),
                is_unit: matches!(item, Item::Struct(it) if matches!(it.fields, Fields::Unit)),
                has_body: it.has_default,
            });
            all.extend(derived_names(it.attributes).map(|name| implemented(it.name, &name)));
        }
    }
    Some(all)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const STUB: &str = "#[derive(Default)] pub struct Wall;
        pub trait Role { fn card(&self); fn act(&self) {} }
        impl Role for Wall { fn card(&self) {} }
        impl Engine { pub fn play(&self) {} }
        pub fn exam_players() {}";

    #[rstest]
    #[case("pub fn exam_players() {}", "", "pub fn exam_players()", Flaw::Missing)]
    #[case("exam_players", "examPlayer", "pub fn exam_players()", Flaw::Misspelt("examPlayer".into()))]
    #[case(
        "pub fn play",
        "fn play",
        "pub fn play(&self) in impl Engine",
        Flaw::NotPublic
    )]
    #[case("pub struct", "pub(crate) struct", "pub struct Wall", Flaw::NotPublic)]
    #[case("Wall;", "Wall {}", "pub struct Wall", Flaw::NotUnit)]
    #[case("#[derive(Default)]", "", "#[derive(Default)] on Wall", Flaw::Missing)]
    #[case(
        "act(&self) {}",
        "act(&self);",
        "fn act(&self) in trait Role",
        Flaw::NoDefaultBody
    )]
    #[case("impl Role for", "impl", "impl Role for Wall", Flaw::Inherent("card".into()))]
    #[case(
        "Role for Wall { fn card",
        "Wall { fn size",
        "impl Role for Wall",
        Flaw::Missing
    )]
    #[case("pub fn exam_players() {}", "impl Wall { pub fn exam_players() {} }", "pub fn exam_players()", Flaw::Misplaced("Wall".into()))]
    #[case("impl Engine { pub fn play(&self) {} }", "pub fn play() {}", "pub fn play(&self) in impl Engine", Flaw::Misplaced("".into()))]
    fn each_flaw_is_named(
        #[case] old: &str,
        #[case] new: &str,
        #[case] item: String,
        #[case] flaw: Flaw,
    ) {
        let changed = STUB.lines().position(|line| line.contains(old));
        let line = changed.filter(|_| flaw != Flaw::Missing).map(|at| at + 1);
        let found = wanted(STUB, &STUB.replace(old, new), &[]);
        assert_eq!(found, [Wanted { item, flaw, line }]);
    }

    #[test]
    fn another_signature_is_quoted_with_its_line() {
        let item = "pub fn play(&self) in impl Engine";
        let text = STUB.replace("play(&self)", "play(\n&mut self,\n) -> u8");
        let expected = Wanted {
            item: item.into(),
            flaw: Flaw::Different(Some("fn play(&mut self) -> u8".into())),
            line: Some(4),
        };
        assert_eq!(wanted(STUB, &text, &[item]), [expected]);
    }

    #[rstest]
    #[case("#[derive(Default)]", "impl std::default::Default for Wall {}")]
    #[case("pub fn exam_players() {}", "pub use crate::helpers::exam_players;")]
    #[case("impl Role for Wall { fn card(&self) {} }", "role!(Wall);")]
    #[case("impl Role for Wall", "impl<T> Role for T")]
    fn an_item_may_be_written_in_another_way(#[case] old: &str, #[case] new: &str) {
        assert_eq!(wanted(STUB, &STUB.replace(old, new), &[]), []);
    }
}
