//! Sorts a file's items into a canonical order, so that moving them does not disguise a copy.

use quote::ToTokens;
use syn::{File, ImplItem, Item};
use xtask::source::words;

use super::names::Free;

/// Sorts the items by kind and name, and removes the imports. Items whose names are free keep their
/// relative order.
pub fn arrange(file: &mut File, free: &Free) {
    let key = |name: &dyn ToTokens| -> Vec<String> {
        let name = name.to_token_stream().to_string();
        let fixed = words(&name).filter(|word| !free.has(word));
        fixed.map(String::from).collect()
    };
    file.items.retain(|item| !matches!(item, Item::Use(_)));
    for item in &mut file.items {
        if let Item::Impl(block) = item {
            block.items.sort_by_cached_key(|member| match member {
                ImplItem::Fn(function) => Some(key(&function.sig.ident)),
                _ => None,
            });
        }
    }
    file.items.sort_by_cached_key(|item| match item {
        Item::Const(constant) => (0, key(&constant.ident)),
        Item::Enum(choice) => (1, key(&choice.ident)),
        Item::Struct(record) => (2, key(&record.ident)),
        Item::Trait(interface) => (3, key(&interface.ident)),
        Item::Impl(block) => {
            let of_trait = block.trait_.iter().flat_map(|(path, _)| key(path));
            (4, of_trait.chain(key(&block.self_ty)).collect())
        }
        Item::Fn(function) => (5, key(&function.sig.ident)),
        _ => (6, Vec::new()),
    });
}
