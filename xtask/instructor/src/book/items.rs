//! Lists the items in a track's API documentation. They are read from rustdoc's HTML, so every link
//! target exists.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use xtask::disk::files_under;

/// The headings below which a page lists what other crates, or other types, define.
const FOREIGN_SECTIONS: [&str; 6] = [
    "id=\"deref-methods",
    "id=\"trait-implementations\"",
    "id=\"synthetic-implementations\"",
    "id=\"blanket-implementations\"",
    "id=\"foreign-impls\"",
    "id=\"implementors\"",
];

/// Something that a chapter can name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    pub name: String,
    /// The type or trait of which this is a member.
    pub owner: Option<String>,
    pub kind: ItemKind,
    /// The URL, relative to the root of the documentation.
    pub address: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    /// A type or a trait.
    Type,
    /// A function or a method.
    Function,
    Field,
    /// A constant, or a variant of an enum.
    Value,
    /// A function of the provided code that has no page. Its address is its line in the source.
    Private,
    /// A file of the provided code.
    File,
}

/// The items of `track` in the documentation in `folder`.
pub fn of_track(folder: &Path, track: &str) -> Result<Vec<Item>> {
    let read = |page: &str| {
        fs::read_to_string(folder.join(page)).with_context(|| format!("cannot read {page}"))
    };
    let mut pages = files_under(folder, track)?;
    // An item that has two paths is linked by the shorter, which is the one that students write.
    pages.sort_by_key(|page| page.matches('/').count());
    let mut items: Vec<Item> = Vec::new();
    for page in pages {
        let Some(item) = item_of(&page) else {
            continue;
        };
        let html = read(&page)?;
        let is_known = |known: &Item| known.kind == ItemKind::Type && known.name == item.name;
        if !html.contains("http-equiv=\"refresh\"") && !items.iter().any(is_known) {
            items.extend(members(&item, &html));
            items.push(item);
        }
    }
    let sources = format!("src/{track}/provided");
    if folder.join(&sources).is_dir() {
        for page in files_under(folder, &sources)? {
            items.extend(in_source(&page, &read(&page)?));
        }
    }
    Ok(items)
}

/// The item that a page documents, parsed from a file name such as `struct.Colony.html`.
fn item_of(page: &str) -> Option<Item> {
    let file = page.rsplit('/').next()?.strip_suffix(".html")?;
    let (kind, name) = match file.split_once('.')? {
        ("struct" | "enum" | "trait" | "type", name) => (ItemKind::Type, name),
        ("fn", name) => (ItemKind::Function, name),
        ("constant" | "static", name) => (ItemKind::Value, name),
        _ => return None,
    };
    Some(Item {
        name: name.to_string(),
        owner: None,
        kind,
        address: page.to_string(),
    })
}

/// The members on the page of `owner`, found by anchors such as `id="method.deploy"`.
fn members(owner: &Item, html: &str) -> Vec<Item> {
    let end = FOREIGN_SECTIONS.iter().filter_map(|id| html.find(id)).min();
    let own = &html[..end.unwrap_or(html.len())];
    let member = |rest: &str| {
        let anchor = rest.split('"').next()?;
        let (kind, name) = match anchor.split_once('.')? {
            ("method" | "tymethod", name) => (ItemKind::Function, name),
            ("structfield", name) => (ItemKind::Field, name),
            ("variant" | "associatedconstant", name) => (ItemKind::Value, name),
            _ => return None,
        };
        Some(Item {
            name: name.to_string(),
            owner: Some(owner.name.clone()),
            kind,
            address: format!("{}#{anchor}", owner.address),
        })
    };
    own.split(" id=\"").skip(1).filter_map(member).collect()
}

/// The file that the source page `page` shows, and its functions. Rustdoc keeps the file's lines,
/// and gives each line its number as an anchor.
fn in_source(page: &str, html: &str) -> Vec<Item> {
    let item = |name: &str, kind, address| Item {
        name: name.to_string(),
        owner: None,
        kind,
        address,
    };
    let file = page.rsplit('/').next().unwrap_or(page);
    let file = item(
        file.trim_end_matches(".html"),
        ItemKind::File,
        page.to_string(),
    );
    let function = |(line, number): (&str, usize)| {
        let (_, rest) = line.split_once("fn </span>")?;
        let name = rest.split(['(', '&']).next()?;
        Some(item(name, ItemKind::Private, format!("{page}#{number}")))
    };
    let code = html.split_once("<code>").map_or("", |(_, code)| code);
    let functions = code.lines().zip(1..).filter_map(function);
    functions.chain([file]).collect()
}
