//! Lists the public items of a stub (a step's starting file). Each gets a check: a line of Rust
//! that compiles only if the student's file still has the item, with the same signature.
//!
//! Without these checks, a changed signature would be reported in the file that calls it.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use serde::{Deserialize, Serialize};
use syn::spanned::Spanned;
use syn::{
    Attribute, Fields, FnArg, ImplItem, Item, ItemEnum, ItemImpl, ItemStruct, ItemTrait, TraitItem,
    Visibility, parse_quote,
};

use super::items::{derived_names, type_name};

/// A public item, which other steps and the tests rely on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub name: ItemName,
    /// The item as a person would write it.
    pub item: String,
    /// One line of Rust, compiled in a module that imports the step's items.
    pub check: String,
}

/// Identifies an item within its file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemName {
    /// The type or trait that the item belongs to, or empty for a free item.
    pub owner: String,
    /// The item's name. For a trait's `impl` or a derive, the trait's name.
    pub name: String,
}

impl ItemName {
    pub(super) fn new(owner: impl ToString, name: impl ToString) -> Self {
        Self {
            owner: owner.to_string(),
            name: name.to_string(),
        }
    }
}

/// All the signatures of a file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Signatures {
    /// The file's `use` declarations, on one line. The checks need them.
    pub imports: String,
    /// One for each public item.
    pub items: Vec<Signature>,
}

/// Parses a stub or a model answer, and makes a check for each public item.
pub fn signatures(text: &str) -> syn::Result<Signatures> {
    let items = syn::parse_file(text)?.items;
    let is_about_a_private_type = |item: &Item| match item {
        Item::Impl(block) => declaration(&items, block).is_some_and(|found| !is_public(found)),
        _ => false,
    };
    let shared = items.iter().filter(|item| !is_about_a_private_type(item));
    let imports = items.iter().filter(|item| matches!(item, Item::Use(_)));
    Ok(Signatures {
        imports: quote!(#(#imports)*).to_string(),
        items: shared.flat_map(of).collect(),
    })
}

/// The methods, private ones too, that the file adds to types declared elsewhere.
pub fn foreign_methods(text: &str) -> syn::Result<Vec<String>> {
    let items = syn::parse_file(text)?.items;
    let mut found = Vec::new();
    for item in &items {
        if let Item::Impl(block @ ItemImpl { trait_: None, .. }) = item
            && declaration(&items, block).is_none()
            && let Some(owner) = type_name(&block.self_ty)
        {
            found.extend(methods(block).map(|method| format!("{owner}::{}", method.sig.ident)));
        }
    }
    Ok(found)
}

/// The visibility of the type that `block` is for, if `items` declare it.
fn declaration<'a>(items: &'a [Item], block: &ItemImpl) -> Option<&'a Visibility> {
    let name = type_name(&block.self_ty)?;
    items.iter().find_map(|item| match item {
        Item::Struct(ItemStruct { ident, vis, .. }) | Item::Enum(ItemEnum { ident, vis, .. }) => {
            (*ident == name).then_some(vis)
        }
        _ => None,
    })
}

fn of(item: &Item) -> Vec<Signature> {
    match item {
        Item::Fn(function) if is_public(&function.vis) => {
            let check = forwarder(&function.sig, quote!());
            let item = format!("pub {}", shown(&function.sig));
            vec![signature(
                ItemName::new("", &function.sig.ident),
                item,
                check,
            )]
        }
        Item::Const(constant) if is_public(&constant.vis) => {
            let (name, ty) = (&constant.ident, &constant.ty);
            let check = quote!(const _: #ty = #name;);
            let item = format!("pub const {name}: {}", shown(ty));
            vec![signature(ItemName::new("", name), item, check)]
        }
        Item::Struct(declared) if is_public(&declared.vis) => of_struct(declared),
        Item::Enum(declared) if is_public(&declared.vis) => of_enum(declared),
        Item::Trait(declared) if is_public(&declared.vis) => of_trait(declared),
        Item::Impl(block) => of_impl(block),
        _ => Vec::new(),
    }
}

fn of_struct(declared: &ItemStruct) -> Vec<Signature> {
    let name = &declared.ident;
    let (generics, arguments, bounds) = declared.generics.split_for_impl();
    let public: Vec<_> = std::iter::zip(declared.fields.members(), &declared.fields)
        .filter(|(_, field)| is_public(&field.vis))
        .collect();
    let members = public.iter().map(|(member, _)| member);
    let types = public.iter().map(|(_, field)| &field.ty);
    // Other code may construct a struct that has no private field, so it must not gain a field.
    let open = matches!(declared.fields, Fields::Unit)
        || (!public.is_empty() && public.len() == declared.fields.len());
    let (text, rest) = if open {
        (shown(&declared.fields), quote!())
    } else {
        (String::new(), quote!(..))
    };
    let again = members.clone();
    let check = quote! {
        const _: () = { fn check #generics (value: &#name #arguments) #bounds {
            let #name { #(#members: _,)* #rest } = value;
            #(let _: &#types = &value.#again;)*
        } };
    };
    let item = format!("pub struct {name} {text}");
    let mut all = vec![signature(
        ItemName::new("", name),
        item.trim_end().into(),
        check,
    )];
    if declared.generics.params.is_empty() {
        all.extend(derived(&declared.attrs, name));
    }
    all
}

fn of_enum(declared: &ItemEnum) -> Vec<Signature> {
    let name = &declared.ident;
    let (generics, arguments, bounds) = declared.generics.split_for_impl();
    let variants: Vec<_> = declared.variants.iter().map(|v| &v.ident).collect();
    let check = quote! {
        const _: () = { fn check #generics (value: #name #arguments) #bounds {
            match value { #(#name::#variants { .. } => {})* }
        } };
    };
    let listed: Vec<String> = variants.iter().map(ToString::to_string).collect();
    let item = format!("pub enum {name} {{ {} }}", listed.join(", "));
    let mut all = vec![signature(ItemName::new("", name), item, check)];
    if declared.generics.params.is_empty() {
        all.extend(derived(&declared.attrs, name));
    }
    all
}

/// Checks a trait by implementing it for a dummy type. Each method gets its own line, so that an
/// error identifies the method. The last line closes the block.
fn of_trait(declared: &ItemTrait) -> Vec<Signature> {
    let (name, supertraits) = (&declared.ident, &declared.supertraits);
    let probe = format_ident!("{name}Probe");
    let header = quote!(struct #probe<T>(T); impl<T> #name for #probe<T> where Self: #supertraits);
    let item = format!("pub trait {name}, with no new required method");
    let mut all = vec![Signature {
        name: ItemName::new("", name),
        item: item.clone(),
        check: format!("{header} {{"),
    }];
    for member in &declared.items {
        if let TraitItem::Fn(method) = member {
            let header = &method.sig;
            let item = format!("{} in trait {name}", shown(header));
            let name = ItemName::new(name, &header.ident);
            all.push(signature(name, item, quote!(#header { loop {} })));
        }
    }
    let (name, check) = (ItemName::new("", name), "}".to_string());
    all.push(Signature { name, item, check });
    all
}

fn of_impl(block: &ItemImpl) -> Vec<Signature> {
    let owner = &block.self_ty;
    let named = |name: &syn::Ident| ItemName::new(type_name(owner).unwrap_or_default(), name);
    let (generics, _, bounds) = block.generics.split_for_impl();
    match &block.trait_ {
        Some((path, _)) if block.generics.params.is_empty() => {
            let item = format!("impl {} for {}", shown(path), shown(owner));
            let name = path.segments.last().map(|last| named(&last.ident));
            vec![signature(
                name.unwrap_or_default(),
                item,
                implements(owner, path),
            )]
        }
        Some(_) => Vec::new(),
        None => methods(block)
            .filter(|method| is_public(&method.vis))
            .map(|method| {
                let forwarder = forwarder(&method.sig, quote!(Self::));
                let item = format!("pub {} in impl {}", shown(&method.sig), shown(owner));
                let check = quote!(impl #generics #owner #bounds { #forwarder });
                signature(named(&method.sig.ident), item, check)
            })
            .collect(),
    }
}

fn derived(attributes: &[Attribute], owner: &syn::Ident) -> Vec<Signature> {
    derived_names(attributes)
        .map(|name| {
            let path = match name.to_string().as_str() {
                "Debug" => quote!(std::fmt::Debug),
                "Hash" => quote!(std::hash::Hash),
                _ => quote!(#name),
            };
            signature(
                ItemName::new(owner, &name),
                format!("#[derive({name})] on {owner}"),
                implements(owner, path),
            )
        })
        .collect()
}

fn implements(owner: impl ToTokens, bound: impl ToTokens) -> TokenStream {
    quote!(const _: () = { fn has<T: ?Sized + #bound>() {} let _ = has::<#owner>; };)
}

/// A function with the stub's signature, whose body calls the student's.
fn forwarder(signature: &syn::Signature, prefix: TokenStream) -> TokenStream {
    let name = &signature.ident;
    let mut copy = signature.clone();
    copy.ident = format_ident!("expected_{name}");
    let mut arguments = Vec::new();
    for (index, input) in copy.inputs.iter_mut().enumerate() {
        arguments.push(match input {
            FnArg::Receiver(_) => quote!(self),
            FnArg::Typed(typed) => {
                let argument = format_ident!("argument_{index}");
                *typed.pat = parse_quote!(#argument);
                quote!(#argument)
            }
        });
    }
    quote!(#copy { #prefix #name(#(#arguments),*) })
}

pub(super) fn methods(block: &ItemImpl) -> impl Iterator<Item = &syn::ImplItemFn> {
    block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(method) => Some(method),
        _ => None,
    })
}

fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

fn signature(name: ItemName, item: String, check: TokenStream) -> Signature {
    let check = check.to_string();
    Signature { name, item, check }
}

/// The source text of `node` on one line, without its comments.
pub(super) fn shown(node: &impl ToTokens) -> String {
    if node.to_token_stream().is_empty() {
        return String::new();
    }
    let text = node.span().source_text().unwrap_or_default();
    let lines = text.lines().map(str::trim);
    let lines: Vec<&str> = lines.filter(|line| !line.starts_with("//")).collect();
    let line = lines.join(" ").replace("( ", "(").replace(", )", ")");
    // Callers cannot tell whether a parameter is `mut`.
    line.replace("(mut ", "(").replace(", mut ", ", ")
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    const STUB: &str = "
        pub fn f(\n  mut a: u8,\n) -> u8 { a }
        fn private() {}
        #[derive(Default)] pub struct Mine { hidden: u8 }
        pub struct Open {\n /// Doc.\n pub a: u8 }
        pub enum Sign { Plus, Minus(u8) }
        impl Mine { pub fn get(&self) {} fn inner(&self) {} }
        impl Engine { fn secret(&self) {} }
        struct Hidden; impl Role for Hidden {}
        impl Role for Mine {}";

    #[test]
    fn only_public_items_have_a_signature() {
        let items: Vec<String> = signatures(STUB)
            .unwrap()
            .items
            .into_iter()
            .map(|p| p.item)
            .collect();
        let expected = [
            "pub fn f(a: u8) -> u8",
            "pub struct Mine",
            "#[derive(Default)] on Mine",
            "pub struct Open { pub a: u8 }",
            "pub enum Sign { Plus, Minus }",
            "pub fn get(&self) in impl Mine",
            "impl Role for Mine",
        ];
        assert_eq!(items, expected);
    }

    #[test]
    fn a_private_method_on_a_shared_type_is_noticed() {
        assert_eq!(foreign_methods(STUB).unwrap(), ["Engine::secret"]);
    }
}
