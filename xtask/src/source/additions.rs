//! Finds a student's additions to a step file: extra functions, types, derives, imports and so on.
//!
//! Other steps may use them, so they must be copied into the stand-in, which is the stub (starting
//! file) or the reference (model answer) that replaces the student's file in a build.

use std::collections::BTreeSet;

use quote::{ToTokens, quote};
use serde::{Deserialize, Serialize};
use syn::spanned::Spanned;
use syn::{Ident, Item, ItemImpl, TraitItem, Visibility};

use super::items::{self, Declaration, imports, name_of, type_name};

/// A piece of code that the student's file has and the stand-in lacks.
#[derive(Debug)]
pub struct Addition {
    pub code: String,
    /// The line on which the code starts in the student's file.
    pub line: usize,
    /// The byte offset in the stand-in at which to insert the code.
    pub offset: usize,
    pub reach: Reach,
}

/// How other files can use an [`Addition`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    /// Not at all. Only the file's other additions can use a private one.
    Private,
    /// By this name.
    Named(String),
    /// Without naming anything of the student's, as with a `derive` or a trait's `impl`.
    Unnamed,
    /// As an override of the trait method with this name. The method has a default, so other files
    /// still compile without the override, but behave differently.
    Override(String),
}

/// A student's file and its stand-in, both parsed, to be compared.
pub struct Pair<'a> {
    /// The student's file.
    pub answer: &'a syn::File,
    /// The stand-in.
    pub base: &'a syn::File,
    /// The stand-in's length in bytes, which is where new items are appended.
    pub end: usize,
    /// Given a trait's name and a method's name, whether the student must have added that method to
    /// the trait.
    pub is_own_method: &'a dyn Fn(&str, &str) -> bool,
}

impl Pair<'_> {
    /// Every addition, in the order of the student's file.
    pub fn additions(&self) -> Vec<Addition> {
        let attributes = self.answer.attrs.iter();
        let shares_macros = attributes.filter(|found| found.path().is_ident("macro_use"));
        let mut all: Vec<_> = shares_macros
            .map(|attribute| copy(attribute, 0, Reach::Private))
            .collect();
        for item in &self.answer.items {
            let twin = name_of(item).and_then(|name| {
                let mut items = self.base.items.iter();
                items.find(|other| name_of(other).as_ref() == Some(&name))
            });
            match (item, twin) {
                (Item::Use(import), _) => all.extend(self.of_import(import)),
                (Item::Impl(block), _) => all.extend(self.of_impl(block)),
                (_, Some(twin)) => all.extend(self.of_changed(item, twin)),
                // A macro is in scope only below its definition, so insert it at the top.
                (
                    Item::Macro(syn::ItemMacro {
                        ident: Some(name), ..
                    }),
                    None,
                ) => {
                    let top = self.base.items.first().map_or(self.end, start);
                    all.push(copy(item, top, Reach::Named(name.to_string())));
                }
                (_, None) => {
                    let reach = Declaration::of(item)
                        .map_or(Reach::Unnamed, |it| reach(it.visibility, it.name));
                    all.push(copy(item, self.end, reach));
                }
            }
        }
        all
    }

    /// Splits a `use` into one addition for each name, so that a bad import can be dropped alone.
    fn of_import(&self, import: &syn::ItemUse) -> Vec<Addition> {
        let mut taken = BTreeSet::from_iter(self.base.items.iter().filter_map(name_of));
        for item in &self.base.items {
            if let Item::Use(given) = item {
                taken.extend(imports(&given.tree).into_iter().filter_map(|it| it.name));
            }
        }
        let (vis, root) = (&import.vis, &import.leading_colon);
        let names = imports(&import.tree).into_iter();
        names
            .filter(|it| it.name.as_ref().is_none_or(|name| !taken.contains(name)))
            .map(|it| Addition {
                code: format!("{} {};", quote!(#vis use #root), it.path()),
                line: import.span().start().line,
                offset: self.end,
                reach: it.name.map_or(Reach::Private, |name| reach(vis, &name)),
            })
            .collect()
    }

    fn of_impl(&self, block: &ItemImpl) -> Vec<Addition> {
        let twins: Vec<&ItemImpl> = self.impls(&impl_key(block)).collect();
        let twin_of = |name: &Ident| {
            twins
                .iter()
                .flat_map(|twin| members(twin))
                .find(|(_, other)| other.name == name)
        };

        let Some((path, _)) = &block.trait_ else {
            let (generics, owner) = (&block.generics, &block.self_ty);
            let bounds = &generics.where_clause;
            let header = quote!(impl #generics #owner #bounds);
            return members(block)
                .filter_map(|(item, own)| match twin_of(own.name) {
                    Some((twin, given)) => opened(
                        own.visibility,
                        given.visibility,
                        own.name,
                        after_attributes(twin),
                    ),
                    None => {
                        let mut added = copy(item, self.end, reach(own.visibility, own.name));
                        added.code = format!("{header} {{ {} }}", added.code);
                        Some(added)
                    }
                })
                .collect();
        };
        let Some(twin) = twins.first() else {
            let is_given = self.has_trait(&type_name(&block.self_ty), path);
            let added = (!is_given).then(|| copy(block, self.end, Reach::Unnamed));
            return Vec::from_iter(added);
        };
        // Any other method here is part of the step's answer, and may be its mistake.
        let end = twin.brace_token.span.close().byte_range().start;
        members(block)
            .map(|(item, own)| (item, own.name.to_string()))
            .filter(|(_, name)| (self.is_own_method)(&last_segment(path), name))
            .map(|(item, name)| copy(item, end, Reach::Override(name)))
            .collect()
    }

    /// The derives, `pub`s and trait members that the student added to `item`. `twin` is the
    /// stand-in's item of the same name.
    fn of_changed(&self, item: &Item, twin: &Item) -> Vec<Addition> {
        let mut all = Vec::new();
        let owner = name_of(item);
        for path in derives(item) {
            if !self.has_trait(&owner, &path) {
                let mut added = copy(&path, start(twin), Reach::Unnamed);
                added.code = format!("#[derive({})]", added.code);
                all.push(added);
            }
        }
        if let (Some(own), Some(given)) = (Declaration::of(item), Declaration::of(twin)) {
            all.extend(opened(
                own.visibility,
                given.visibility,
                own.name,
                after_attributes(twin),
            ));
        }
        match (item, twin) {
            (Item::Struct(own), Item::Struct(given)) => {
                for (field, name) in own
                    .fields
                    .iter()
                    .flat_map(|f| Some(f).zip(f.ident.as_ref()))
                {
                    let twins = given.fields.iter().filter(|twin| twin.ident == field.ident);
                    all.extend(twins.filter_map(|twin| {
                        opened(&field.vis, &twin.vis, name, after_attributes(twin))
                    }));
                }
            }
            (Item::Trait(own), Item::Trait(given)) => {
                let end = given.brace_token.span.close().byte_range().start;
                let trait_member = |member| Some(Declaration::in_trait(&own.ident, member)?.name);
                let is_new = |name| !given.items.iter().any(|m| trait_member(m) == Some(name));
                for (item, name) in own.items.iter().flat_map(|m| Some(m).zip(trait_member(m))) {
                    if is_new(name) {
                        let mut added = copy(item, end, Reach::Named(name.to_string()));
                        // The kit's own implementations lack this method, so give it a default.
                        if matches!(item, TraitItem::Fn(method) if method.default.is_none()) {
                            added.code.pop();
                            added.code += " { unimplemented!() }";
                        }
                        all.push(added);
                    }
                }
            }
            _ => {}
        }
        all
    }

    fn impls(&self, key: &(Option<String>, Option<String>)) -> impl Iterator<Item = &ItemImpl> {
        self.base.items.iter().filter_map(move |item| match item {
            Item::Impl(block) if impl_key(block) == *key => Some(block),
            _ => None,
        })
    }

    /// Whether the stand-in derives or implements the trait at `path` for `owner`.
    fn has_trait(&self, owner: &Option<String>, path: &syn::Path) -> bool {
        let name = last_segment(path);
        let types = self
            .base
            .items
            .iter()
            .filter(|item| name_of(item) == *owner);
        types.flat_map(derives).any(|d| last_segment(&d) == name)
            || self.impls(&(owner.clone(), Some(name))).next().is_some()
    }
}

/// The functions and constants of `block`, each with its declaration.
fn members(block: &ItemImpl) -> impl Iterator<Item = (&syn::ImplItem, Declaration<'_>)> {
    (block.items.iter()).filter_map(|item| Some((item, Declaration::in_impl(block, item)?)))
}

/// The names of the type and the trait in an `impl` block's header.
fn impl_key(block: &ItemImpl) -> (Option<String>, Option<String>) {
    let of_trait = block.trait_.as_ref().map(|(path, _)| last_segment(path));
    (type_name(&block.self_ty), of_trait)
}

/// `From<u8>` for `std::convert::From<u8>`.
fn last_segment(path: &syn::Path) -> String {
    path.segments.last().to_token_stream().to_string()
}

fn derives(item: &Item) -> Vec<syn::Path> {
    let attributes = Declaration::of(item).map_or(&[][..], |it| it.attributes);
    items::derives(attributes).collect()
}

fn reach(visibility: &Visibility, name: &impl ToString) -> Reach {
    match visibility {
        Visibility::Inherited => Reach::Private,
        _ => Reach::Named(name.to_string()),
    }
}

/// The student's `pub` as an addition, if the same item or field is private in the stand-in.
fn opened(own: &Visibility, given: &Visibility, name: &Ident, offset: usize) -> Option<Addition> {
    let is_opened = *given == Visibility::Inherited && *own != Visibility::Inherited;
    is_opened.then(|| copy(own, offset, reach(own, name)))
}

fn copy(node: &impl ToTokens, offset: usize, reach: Reach) -> Addition {
    let span = node.span();
    Addition {
        code: span.source_text().unwrap_or_default(),
        line: span.start().line,
        offset,
        reach,
    }
}

fn start(node: &impl ToTokens) -> usize {
    node.span().byte_range().start
}

fn after_attributes(node: &impl ToTokens) -> usize {
    let tokens: Vec<_> = node.to_token_stream().into_iter().collect();
    let mut pairs = tokens.chunks(2).map(|pair| &pair[0]);
    let first = pairs.find(|token| !super::tokens::is_punct(token, '#'));
    first.map_or(0, start)
}
