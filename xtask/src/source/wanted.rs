//! Says how a student's file falls short of its stub's public items.
//!
//! The compiler decides whether it does. But it stops at the first missing name, and cannot tell a
//! misspelt item from an absent one, so the explanation comes from comparing the two texts.

use serde::{Deserialize, Serialize};
use syn::{Fields, ImplItem, Item, TraitItem, Visibility};

use super::judged::judged_text;
use super::locate::type_name;
use super::signatures::{ItemName, derives, signatures};
use super::tokens::parse;

/// How alike two names are, from 0 to 1, when one is taken for a misspelling of the other.
const LEAST_LIKENESS: f64 = 0.6;

/// A public item that the file does not have as others need it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wanted {
    /// The item as a person would write it.
    pub item: String,
    /// What is wrong with it.
    pub flaw: Flaw,
}

impl Wanted {
    /// Whether the file has nothing under its name.
    pub fn is_absent(&self) -> bool {
        matches!(self.flaw, Flaw::Missing | Flaw::Misspelt(_))
    }
}

/// What is wrong with a public item.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    /// The file does not have it.
    Missing,
    /// The file has this name in its place.
    Misspelt(String),
    /// It is not `pub`.
    NotPublic,
    /// It must be a unit struct.
    NotUnit,
    /// It is a trait's method, and must have a default body.
    NoDefaultBody,
    /// It has other types, fields or methods.
    Different,
}

/// The items of `stub` that `text` lacks, and those among `broken`, whose checks did not compile.
pub fn wanted(stub: &str, text: &str, broken: &[&str]) -> Vec<Wanted> {
    let given = declarations(stub).unwrap_or_default();
    let written = declarations(&judged_text(text));
    let mut all: Vec<Wanted> = Vec::new();
    let mut lacks_a_type = false;
    for signature in signatures(stub).map_or(Vec::new(), |found| found.items) {
        let seen = (written.as_ref()).and_then(|written| flaw(&signature.name, &given, written));
        let ItemName { owner, name } = &signature.name;
        lacks_a_type |= seen.is_some() && owner.is_empty() && name.starts_with(char::is_uppercase);
        let is_broken = broken.contains(&&*signature.item);
        if let Some(flaw) = seen.or(is_broken.then_some(Flaw::Different))
            && all.iter().all(|other| other.item != signature.item)
        {
            let item = signature.item;
            all.push(Wanted { item, flaw });
        }
    }
    // A signature that names a missing type does not compile, however right it is.
    if lacks_a_type {
        all.retain(|it| it.flaw != Flaw::Different);
    }
    all
}

fn flaw(name: &ItemName, given: &[Declared], written: &[Declared]) -> Option<Flaw> {
    let in_stub = given.iter().find(|it| it.name == *name)?;
    let Some(found) = written.iter().find(|it| it.name == *name) else {
        let is_new = |it: &&Declared| given.iter().all(|other| other.name != it.name);
        let others = written.iter().filter(is_new);
        let others = others.filter(|it| it.name.owner == name.owner);
        let plain = |name: &str| name.to_lowercase().replace('_', "");
        let likeness = |it: &Declared| {
            strsim::normalized_damerau_levenshtein(&plain(&it.name.name), &plain(&name.name))
        };
        let nearest = others.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let misspelt = nearest.filter(|it| likeness(it) >= LEAST_LIKENESS);
        return Some(misspelt.map_or(Flaw::Missing, |it| Flaw::Misspelt(it.name.name.clone())));
    };
    let flaws = [
        (in_stub.is_public && !found.is_public, Flaw::NotPublic),
        (in_stub.is_unit && !found.is_unit, Flaw::NotUnit),
        (in_stub.has_body && !found.has_body, Flaw::NoDefaultBody),
    ];
    flaws
        .into_iter()
        .find_map(|(has, flaw)| has.then_some(flaw))
}

#[derive(Default)]
struct Declared {
    name: ItemName,
    is_public: bool,
    is_unit: bool,
    /// Whether it is a trait's method with a default body.
    has_body: bool,
}

/// What `text` declares, unless some of it may come from a macro, a `pub use` or a generic `impl`.
fn declarations(text: &str) -> Option<Vec<Declared>> {
    let mut all = Vec::new();
    let declared = |owner: &dyn ToString, name: &syn::Ident, visibility: &Visibility| Declared {
        name: ItemName::new(owner.to_string(), name),
        is_public: matches!(visibility, Visibility::Public(_)),
        ..Declared::default()
    };
    let none = &Visibility::Inherited;
    for item in parse(text)?.items {
        match &item {
            Item::Fn(it) => all.push(declared(&"", &it.sig.ident, &it.vis)),
            Item::Const(it) => all.push(declared(&"", &it.ident, &it.vis)),
            Item::Type(it) => all.push(declared(&"", &it.ident, &it.vis)),
            Item::Struct(it) => {
                all.push(Declared {
                    is_unit: matches!(it.fields, Fields::Unit),
                    ..declared(&"", &it.ident, &it.vis)
                });
                all.extend(derives(&it.attrs).map(|name| declared(&it.ident, &name, none)));
            }
            Item::Enum(it) => {
                all.push(declared(&"", &it.ident, &it.vis));
                all.extend(derives(&it.attrs).map(|name| declared(&it.ident, &name, none)));
            }
            Item::Trait(it) => {
                all.push(declared(&"", &it.ident, &it.vis));
                for member in &it.items {
                    if let TraitItem::Fn(method) = member {
                        all.push(Declared {
                            has_body: method.default.is_some(),
                            ..declared(&it.ident, &method.sig.ident, none)
                        });
                    }
                }
            }
            Item::Impl(it) => {
                let owner = type_name(&it.self_ty).unwrap_or_default();
                if it.generics.type_params().any(|param| param.ident == owner) {
                    return None;
                }
                if let Some((path, _)) = &it.trait_ {
                    all.push(declared(&owner, &path.segments.last()?.ident, none));
                    continue;
                }
                for member in &it.items {
                    if let ImplItem::Fn(method) = member {
                        all.push(declared(&owner, &method.sig.ident, &method.vis));
                    }
                }
            }
            Item::Macro(it) if it.ident.is_none() => return None,
            Item::Use(it) if !matches!(it.vis, Visibility::Inherited) => return None,
            _ => {}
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
    #[case("impl Role for", "impl", "impl Role for Wall", Flaw::Missing)]
    fn each_flaw_is_named(
        #[case] old: &str,
        #[case] new: &str,
        #[case] item: String,
        #[case] flaw: Flaw,
    ) {
        let found = wanted(STUB, &STUB.replace(old, new), &[]);
        assert_eq!(found, [Wanted { item, flaw }]);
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
