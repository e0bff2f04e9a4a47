//! The index of what a file declares: its items, the members of its traits and `impl` blocks, its
//! derives and its imports. Whatever needs those names reads them here.

use syn::punctuated::Punctuated;
use syn::{
    Attribute, Ident, ImplItem, Item, ItemImpl, Signature, Token, TraitItem, Type, UseTree,
    Visibility,
};

/// A named item, or a function or constant in a trait or an `impl` block.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    /// As in the code: `fn`, `struct`, `const` and so on.
    pub keyword: &'static str,
    pub name: &'a Ident,
    pub parent: Parent<'a>,
    pub visibility: &'a Visibility,
    pub attributes: &'a [Attribute],
    /// Set for a function.
    pub signature: Option<&'a Signature>,
    /// Whether this is a trait's method with a default body.
    pub has_default: bool,
}

/// What a declaration is in.
#[derive(Clone, Copy)]
pub enum Parent<'a> {
    Module,
    Trait(&'a Ident),
    Impl(&'a ItemImpl),
}

/// One name that a `use` imports.
pub struct Import {
    /// The path of the module that has the name.
    pub module: Vec<String>,
    /// The end of the path, as in `Food`, `Food as Meal` or `*`.
    pub leaf: String,
    /// The name that comes into scope. `None` for `*` and for `as _`.
    pub name: Option<String>,
}

impl<'a> Declaration<'a> {
    /// The declaration of `item` itself. `None` if it has no name, like an `impl` block.
    pub fn of(item: &'a Item) -> Option<Self> {
        let (keyword, name, visibility, attributes) = match item {
            Item::Const(it) => ("const", &it.ident, &it.vis, &it.attrs),
            Item::Enum(it) => ("enum", &it.ident, &it.vis, &it.attrs),
            Item::Fn(it) => ("fn", &it.sig.ident, &it.vis, &it.attrs),
            Item::Mod(it) => ("mod", &it.ident, &it.vis, &it.attrs),
            Item::Static(it) => ("static", &it.ident, &it.vis, &it.attrs),
            Item::Struct(it) => ("struct", &it.ident, &it.vis, &it.attrs),
            Item::Trait(it) => ("trait", &it.ident, &it.vis, &it.attrs),
            Item::Type(it) => ("type", &it.ident, &it.vis, &it.attrs),
            _ => return None,
        };
        Some(Self {
            keyword,
            name,
            parent: Parent::Module,
            visibility,
            attributes,
            signature: match item {
                Item::Fn(it) => Some(&it.sig),
                _ => None,
            },
            has_default: false,
        })
    }

    pub fn in_impl(block: &'a ItemImpl, member: &'a ImplItem) -> Option<Self> {
        let (keyword, name, visibility, attributes, signature) = match member {
            ImplItem::Const(it) => ("const", &it.ident, &it.vis, &it.attrs, None),
            ImplItem::Fn(it) => ("fn", &it.sig.ident, &it.vis, &it.attrs, Some(&it.sig)),
            _ => return None,
        };
        Some(Self {
            keyword,
            name,
            parent: Parent::Impl(block),
            visibility,
            attributes,
            signature,
            has_default: false,
        })
    }

    pub fn in_trait(owner: &'a Ident, member: &'a TraitItem) -> Option<Self> {
        let (keyword, name, attributes, signature) = match member {
            TraitItem::Const(it) => ("const", &it.ident, &it.attrs, None),
            TraitItem::Fn(it) => ("fn", &it.sig.ident, &it.attrs, Some(&it.sig)),
            _ => return None,
        };
        Some(Self {
            keyword,
            name,
            parent: Parent::Trait(owner),
            visibility: &Visibility::Inherited,
            attributes,
            signature,
            has_default: matches!(member, TraitItem::Fn(it) if it.default.is_some()),
        })
    }

    /// The name of the type or trait that this is a member of.
    pub fn owner(&self) -> Option<String> {
        match self.parent {
            Parent::Module => None,
            Parent::Trait(name) => Some(name.to_string()),
            Parent::Impl(block) => Some(type_name(&block.self_ty).unwrap_or_default()),
        }
    }

    /// Whether this is in a trait's `impl`, where the trait has chosen its name.
    pub fn implements_a_trait(&self) -> bool {
        matches!(self.parent, Parent::Impl(block) if block.trait_.is_some())
    }

    pub fn line(&self) -> usize {
        self.name.span().start().line
    }
}

impl Import {
    /// The whole path, as it follows `use`.
    pub fn path(&self) -> String {
        [&self.module[..], std::slice::from_ref(&self.leaf)]
            .concat()
            .join("::")
    }
}

/// The declaration of `item`, then those of its members. The items of a module are not included.
pub fn declarations(item: &Item) -> Vec<Declaration<'_>> {
    let mut all = Vec::from_iter(Declaration::of(item));
    match item {
        Item::Trait(it) => {
            all.extend(
                (it.items.iter()).filter_map(|member| Declaration::in_trait(&it.ident, member)),
            );
        }
        Item::Impl(it) => {
            all.extend((it.items.iter()).filter_map(|member| Declaration::in_impl(it, member)));
        }
        _ => {}
    }
    all
}

pub fn name_of(item: &Item) -> Option<String> {
    Declaration::of(item).map(|found| found.name.to_string())
}

/// Each name that `tree` imports.
pub fn imports(tree: &UseTree) -> Vec<Import> {
    let import = |leaf: String, name: Option<String>| {
        let module = Vec::new();
        vec![Import { module, leaf, name }]
    };
    match tree {
        UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
        UseTree::Glob(_) => import("*".into(), None),
        UseTree::Name(leaf) => import(leaf.ident.to_string(), Some(leaf.ident.to_string())),
        UseTree::Rename(leaf) => {
            let name = Some(leaf.rename.to_string()).filter(|name| name != "_");
            import(format!("{} as {}", leaf.ident, leaf.rename), name)
        }
        UseTree::Path(path) => {
            let (parent, mut all) = (path.ident.to_string(), imports(&path.tree));
            for found in &mut all {
                if found.module.is_empty() && found.leaf.split(' ').next() == Some("self") {
                    // `a::{self}` imports `a` itself.
                    found.leaf = found.leaf.replacen("self", &parent, 1);
                    if found.name.as_deref() == Some("self") {
                        found.name = Some(parent.clone());
                    }
                } else {
                    found.module.insert(0, parent.clone());
                }
            }
            all
        }
    }
}

/// The traits that `attributes` derive.
pub fn derives(attributes: &[Attribute]) -> impl Iterator<Item = syn::Path> {
    let list = Punctuated::<syn::Path, Token![,]>::parse_terminated;
    let lists = attributes.iter().filter(|it| it.path().is_ident("derive"));
    lists.flat_map(move |attribute| attribute.parse_args_with(list).unwrap_or_default())
}

/// Like [`derives`], with only the last word of each path.
pub fn derived_names(attributes: &[Attribute]) -> impl Iterator<Item = Ident> {
    derives(attributes).filter_map(|path| Some(path.segments.last()?.ident.clone()))
}

/// The last word of a type's path: `Engine` for `crate::Engine<T>`.
pub fn type_ident(ty: &Type) -> Option<&Ident> {
    match ty {
        Type::Path(ty) => Some(&ty.path.segments.last()?.ident),
        _ => None,
    }
}

pub fn type_name(ty: &Type) -> Option<String> {
    type_ident(ty).map(Ident::to_string)
}

/// The last word of the path of the trait that `block` implements.
pub fn trait_ident(block: &ItemImpl) -> Option<&Ident> {
    Some(&block.trait_.as_ref()?.0.segments.last()?.ident)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_use_is_split_into_its_names() {
        let tree = syn::parse_quote!(std::{fmt::{self, Write as _}, io::{self as i, *}});
        let line = |it: Import| format!("{} {:?}", it.path(), it.name);
        assert_eq!(
            Vec::from_iter(imports(&tree).into_iter().map(line)),
            [
                "std::fmt Some(\"fmt\")",
                "std::fmt::Write as _ None",
                "std::io as i Some(\"i\")",
                "std::io::* None",
            ]
        );
    }
}
