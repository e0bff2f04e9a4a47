//! The sentences on a public item that a student's file lacks or has changed.

use user_text::{tr, tr_const, translated};

use crate::source::{Flaw, Wanted};

/// One of a stub's items, whose few words besides its code are those of `source::signatures`.
pub fn wanted(item: &str) -> String {
    const _WORDS: [&str; 4] = [
        tr_const!("{item} in impl {owner}"),
        tr_const!("{item} in trait {owner}"),
        tr_const!("#[derive({name})] on {owner}"),
        tr_const!("pub trait {name}, with no new required method"),
    ];
    translated(item)
}

/// What is wrong with one of the wanted items, `all`. `None` if they are all simply missing, since
/// listing them then says enough.
pub fn flaw(flaw: &Flaw, all: &[Wanted]) -> Option<String> {
    Some(match flaw {
        _ if all.iter().all(|wanted| wanted.flaw == Flaw::Missing) => return None,
        Flaw::Missing => tr!("It is missing."),
        Flaw::Misspelt(name) => {
            tr!(
                "It is missing. Your file has `{name}`: check the spelling.",
                name = name
            )
        }
        Flaw::Inherent(method) => tr!(
            "It is missing. Your `{method}` is a method of the trait, so it goes in this block, \
             without `pub`.",
            method = method
        ),
        Flaw::Misplaced(owner) if owner.is_empty() => {
            tr!("Yours is outside every block. Move it into the one that is named here.")
        }
        Flaw::Misplaced(owner) => {
            tr!(
                "Yours is in a block of `{owner}`, where it does not belong. Move it out.",
                owner = owner
            )
        }
        Flaw::NotPublic => tr!("Yours is not public. Start it with `pub`."),
        Flaw::NotUnit => tr!("It must be a unit struct: write `;` after its name."),
        Flaw::NoDefaultBody => tr!("It is a default method: give it a body in the trait."),
        Flaw::Different(None) => tr!("Yours is different. Compare each type with this line."),
        Flaw::Different(Some(header)) => tr!("Yours is different: `{header}`.", header = header),
    })
}
