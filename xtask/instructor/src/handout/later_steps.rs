//! Generates shells for the steps that a hand-out withholds.
//!
//! Provided code, tests and games name items of those steps, and must still compile. So the
//! hand-out gets just those items from the stubs, without their comments.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::visit_mut::{self, VisitMut};
use syn::{ImplItem, Item, ItemImpl, ItemUse, parse_quote};
use xtask::source::items::{self, Declaration, name_of};

/// The name of the generated module.
pub const MODULE: &str = "later_steps";
/// The lines of `lib.rs` that give the shells the steps' usual paths.
pub const DECLARATION: &str =
    "mod later_steps;\n#[allow(unused_imports)]\npub use later_steps::*;\n";
const NO_WARNINGS: &str = "#![allow(warnings)]\n\n";

/// The source of [`MODULE`]. `stubs` has the module name and stub of each withheld step. `callers`
/// are sources that may run those stubs, so the functions they need keep their bodies. `games` only
/// name them, since a game skips an unwritten step, so `todo!()` will do.
pub fn text(stubs: &[(String, &str)], callers: &[&str], games: &[&str]) -> Result<String> {
    let mut pieces = Vec::new();
    for (module, stub) in stubs {
        pieces.extend(pieces_of(module, stub).with_context(|| format!("cannot parse {module}"))?);
    }
    let mut names = Names::default();
    names.read_files(callers)?;
    keep_what_is_named(&mut pieces, &mut names);
    for piece in pieces.iter_mut().filter(|piece| !piece.is_kept) {
        if let Item::Fn(function) = &mut piece.item {
            function.block = parse_quote!({ todo!() });
        }
    }
    names.read_files(games)?;
    keep_what_is_named(&mut pieces, &mut names);

    let mut file: syn::File = parse_quote!();
    for (module, _) in stubs {
        let kept = pieces.iter().filter(|p| p.is_kept && p.module == module);
        let items: Vec<_> = kept.map(|piece| &piece.item).collect();
        if !items.is_empty() || names.all.contains(module) {
            let module = format_ident!("{module}");
            file.items
                .push(parse_quote!(#[doc(hidden)] pub mod #module { #(#items)* }));
        }
    }
    let about = user_text::tr!(
        "Empty shells of the steps that are not handed out yet, so that the provided code compiles.\n\
         There is nothing to write here."
    );
    let (about, code) = (about.replace('\n', "\n//! "), prettyplease::unparse(&file));
    Ok(format!("//! {about}\n{NO_WARNINGS}{code}"))
}

/// The smallest part of a stub that can be kept on its own: an item, an import or a method.
struct Piece<'a> {
    module: &'a str,
    item: Item,
    when: When,
    is_kept: bool,
}

/// When a piece is needed.
enum When {
    /// When all these items of the piece's module are named.
    Items(Vec<String>),
    /// When all these items are named, and the method's name appears anywhere.
    Method(Vec<String>, String),
    /// When anything in the module is named. This is for a trait imported for its methods.
    Module,
}

/// The names in the code that is handed out.
#[derive(Default)]
struct Names {
    all: BTreeSet<String>,
    /// For each module, the names that follow it in a path, or that its kept pieces use.
    in_module: BTreeMap<String, BTreeSet<String>>,
}

impl Names {
    fn read_files(&mut self, texts: &[&str]) -> Result<()> {
        for text in texts {
            self.read(syn::parse_file(text)?.to_token_stream());
        }
        Ok(())
    }

    fn read(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.read(group.stream()),
                TokenTree::Ident(name) => {
                    self.all.insert(name.to_string());
                    if let [TokenTree::Punct(a), TokenTree::Punct(b), next, ..] =
                        &tokens[index + 1..]
                        && [a.as_char(), b.as_char()] == [':', ':']
                    {
                        self.add(&name.to_string(), identifiers(next));
                    }
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, module: &str, names: BTreeSet<String>) {
        self.in_module
            .entry(module.into())
            .or_default()
            .extend(names);
    }

    fn need(&self, piece: &Piece) -> bool {
        let named = self.in_module.get(piece.module);
        let has = |item| named.is_some_and(|named| named.contains(item));
        match &piece.when {
            When::Items(items) => items.iter().all(has),
            When::Method(items, method) => items.iter().all(has) && self.all.contains(method),
            When::Module => named.is_some(),
        }
    }
}

fn keep_what_is_named(pieces: &mut [Piece], names: &mut Names) {
    while let Some(piece) = pieces.iter_mut().find(|p| !p.is_kept && names.need(p)) {
        piece.is_kept = true;
        names.read(piece.item.to_token_stream());
        names.add(piece.module, identifiers(&piece.item));
    }
}

fn pieces_of<'a>(module: &'a str, stub: &str) -> Result<Vec<Piece<'a>>> {
    let mut file = syn::parse_file(stub)?;
    StripComments.visit_file_mut(&mut file);
    let declared: BTreeSet<String> = file.items.iter().filter_map(name_of).collect();
    let code = file
        .items
        .iter()
        .filter(|item| !matches!(item, Item::Use(_)));
    let used: BTreeSet<String> = code.flat_map(identifiers).collect();
    let mut pieces = Vec::new();
    for item in file.items {
        match item {
            Item::Use(import) => pieces.extend(imports(&import, &used)?),
            Item::Impl(block) => pieces.extend(methods(block, &declared)),
            item => pieces.push((When::Items(name_of(&item).into_iter().collect()), item)),
        }
    }
    let piece = |(when, item)| Piece {
        module,
        item,
        when,
        is_kept: false,
    };
    Ok(pieces.into_iter().map(piece).collect())
}

/// Splits `import` into one `use` per name.
fn imports(import: &ItemUse, used: &BTreeSet<String>) -> syn::Result<Vec<(When, Item)>> {
    let piece = |one: items::Import| {
        let tree = syn::parse_str(&one.path())?;
        let name = one.name.filter(|name| used.contains(name));
        let when = name.map_or(When::Module, |name| When::Items(vec![name]));
        Ok((
            when,
            Item::Use(ItemUse {
                tree,
                ..import.clone()
            }),
        ))
    };
    items::imports(&import.tree)
        .into_iter()
        .map(piece)
        .collect()
}

/// Splits an inherent `impl` into one block per method. A trait's `impl` stays whole.
fn methods(block: ItemImpl, declared: &BTreeSet<String>) -> Vec<(When, Item)> {
    let empty = ItemImpl {
        items: Vec::new(),
        ..block.clone()
    };
    let owners: Vec<String> = identifiers(&empty)
        .intersection(declared)
        .cloned()
        .collect();
    if block.trait_.is_some() {
        return vec![(When::Items(owners), Item::Impl(block))];
    }
    let piece = |item: ImplItem| {
        let when = match Declaration::in_impl(&empty, &item) {
            Some(member) => When::Method(owners.clone(), member.name.to_string()),
            None => When::Items(owners.clone()),
        };
        let items = vec![item];
        (
            when,
            Item::Impl(ItemImpl {
                items,
                ..empty.clone()
            }),
        )
    };
    block.items.into_iter().map(piece).collect()
}

/// Removes doc comments, and the message of each `todo!()`.
struct StripComments;

impl VisitMut for StripComments {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<syn::Attribute>) {
        attributes.retain(|attribute| !attribute.path().is_ident("doc"));
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if call.path.is_ident("todo") {
            call.tokens = TokenStream::new();
        }
        visit_mut::visit_macro_mut(self, call);
    }
}

/// Every identifier in `code`.
pub fn identifiers(code: &impl ToTokens) -> BTreeSet<String> {
    let of_token = |token| match token {
        TokenTree::Ident(name) => BTreeSet::from([name.to_string()]),
        TokenTree::Group(group) => identifiers(&group.stream()),
        _ => BTreeSet::new(),
    };
    code.to_token_stream()
        .into_iter()
        .flat_map(of_token)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVEN: &str = r#"//! Step 5.
        use crate::{Bakery, Flour, Secret};
        /// How hot it is.
        pub struct Heat(Flour);
        pub struct Oven(Secret);
        impl Default for Oven { fn default() -> Self { todo!() } }
        // Mind the crust.
        pub fn heat() -> Heat { warm_up(); todo!("add the logs") }
        fn warm_up() {}
        pub fn ovens() -> Vec<Box<dyn Send>> { vec![Box::new(Oven::default())] }
        impl Bakery { pub fn open(&self) {} pub fn close(&self) {} }"#;

    #[test]
    fn only_what_the_rest_needs_is_kept() {
        let stubs = [
            ("s05_oven".into(), OVEN),
            ("s06_till".into(), "pub fn heat() {}"),
        ];
        let caller = "use crate::s05_oven::{heat}; fn f(b: Bakery) { b.open(); let ovens = 1; }";
        let text = text(
            &stubs,
            &[caller],
            &["const L: List = bakery::s05_oven::ovens;"],
        )
        .unwrap();
        let expected = "#[doc(hidden)] pub mod s05_oven { use crate::Bakery; use crate::Flour; \
            pub struct Heat(Flour); pub fn heat() -> Heat { warm_up(); todo!() } fn warm_up() {} \
            pub fn ovens() -> Vec<Box<dyn Send>> { todo!() } impl Bakery { pub fn open(&self) {} } }";
        let words: Vec<_> = text
            .split_once(NO_WARNINGS)
            .unwrap()
            .1
            .split_whitespace()
            .collect();
        assert_eq!(words.join(" "), expected);
    }
}
