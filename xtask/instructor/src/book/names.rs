//! Resolves a name in a chapter's code span to an item of the API documentation.
//!
//! A wrong link misleads more than a missing one, so an ambiguous name gets none.

use std::collections::BTreeSet;
use std::ops::Range;

use super::items::{Item, ItemKind};

/// Methods of the standard library that a track's own types are likely to have too.
const COMMON: [&str; 16] = [
    "add", "contains", "count", "default", "extend", "find", "get", "insert", "is_empty", "iter",
    "len", "lines", "new", "push", "remove", "take",
];

/// The context for resolving the names on one page.
pub struct Names<'a> {
    pub items: &'a [Item],
    /// The module of the page's step.
    pub module: &'a str,
    /// Every word in the page's code spans.
    pub mentioned: BTreeSet<&'a str>,
    /// The names that the page's examples define. An example's own `Size` is not the game's.
    pub of_examples: BTreeSet<&'a str>,
}

impl<'a> Names<'a> {
    /// The parts of `span` that name an item, in order.
    pub fn in_span(&self, span: &str) -> Vec<(Range<usize>, &'a Item)> {
        if span.ends_with(".rs") {
            let is_provided = !span.contains('/') || span.contains("provided/");
            let name = span.rsplit('/').next().unwrap_or(span);
            let file = only(self.called(name, ItemKind::File)).filter(|_| is_provided);
            return file.map(|file| (0..span.len(), file)).into_iter().collect();
        }
        if span.starts_with("cargo ") {
            return Vec::new();
        }
        let item = |word: Range<usize>| {
            let (before, after) = (&span[..word.start], &span[word.end..]);
            let is_quoted = before.matches('"').count() % 2 == 1;
            let item = self.meaning(before, &span[word.clone()], after)?;
            (!is_quoted).then_some((word, item))
        };
        words(span).filter_map(item).collect()
    }

    fn meaning(&self, before: &str, name: &str, after: &str) -> Option<&'a Item> {
        let is_call = after.starts_with('(') || after.starts_with("::<");
        let is_capital = name.starts_with(char::is_uppercase);
        if name.starts_with(char::is_numeric) {
            None
        } else if let Some(path) = before.strip_suffix("::") {
            self.in_path(last_word(path), name)
        } else if let Some(receiver) = before.strip_suffix('.') {
            let kind = if is_call {
                ItemKind::Function
            } else {
                ItemKind::Field
            };
            self.member(last_word(receiver), name, kind)
        } else if self.of_examples.contains(name) && !self.has_member(name, after) {
            None
        } else if is_capital {
            only(self.called(name, ItemKind::Type)).or_else(|| self.alone(name, ItemKind::Value))
        } else if is_call || (before.is_empty() && after.is_empty()) {
            self.function_or_field(name)
        } else {
            None
        }
    }

    /// Resolves the end of a path, as in `Colony::deploy`, `crate::Food` or `s06_water::admits`.
    fn in_path(&self, parent: &str, name: &str) -> Option<&'a Item> {
        let is_inside = |item: &&Item| match &item.owner {
            _ if item.kind == ItemKind::Private => false,
            Some(owner) => owner == parent,
            None => parent == "crate" || item.address.contains(&format!("/{parent}/")),
        };
        let kinds = [
            ItemKind::Type,
            ItemKind::Function,
            ItemKind::Value,
            ItemKind::Field,
        ];
        let mut found = kinds.iter().flat_map(|&kind| self.called(name, kind));
        found.find(is_inside).or_else(|| {
            let is_ours = !self.called(parent, ItemKind::Type).is_empty();
            self.private(name).filter(|_| is_ours)
        })
    }

    /// Whether `after` goes on to name a member of the type `name`.
    fn has_member(&self, name: &str, after: &str) -> bool {
        let rest = after.strip_prefix("::").unwrap_or_default();
        let member = words(rest).next().map(|word| &rest[word]);
        member.is_some_and(|member| self.in_path(name, member).is_some())
    }

    /// Resolves a private function. Its owner is unknown, so a one-word name such as `default` is
    /// skipped as too likely to mean something else.
    fn private(&self, name: &str) -> Option<&'a Item> {
        only(self.called(name, ItemKind::Private)).filter(|_| name.contains('_'))
    }

    /// Resolves `colony.food` or `colony.food()`, guessing the type from the variable's name.
    fn member(&self, receiver: &str, name: &str, kind: ItemKind) -> Option<&'a Item> {
        let mut found = self.called(name, kind);
        found.retain(|item| item.owner.is_some());
        let mut owners = self.items.iter().filter_map(|item| item.owner.as_deref());
        let owner = owners.find(|owner| owner.eq_ignore_ascii_case(receiver));
        match found.iter().find(|item| item.owner.as_deref() == owner) {
            Some(item) => Some(item),
            // A method may come from a trait, but a field is the type's own, and may be private.
            None if owner.is_some() && kind == ItemKind::Field => None,
            None if self.of_examples.contains(name) || COMMON.contains(&name) => None,
            None => only(found.clone()).or_else(|| self.of_this_page(found)),
        }
    }

    fn function_or_field(&self, name: &str) -> Option<&'a Item> {
        if !self.called(name, ItemKind::Function).is_empty() {
            return self.alone(name, ItemKind::Function);
        }
        // One plain word, such as `size`, is as likely to be a parameter.
        if name.contains('_') {
            self.alone(name, ItemKind::Field)
                .or_else(|| self.private(name))
        } else {
            self.of_this_page(self.called(name, ItemKind::Field))
        }
    }

    /// Resolves a bare name, which has no path or receiver to show its owner.
    fn alone(&self, name: &str, kind: ItemKind) -> Option<&'a Item> {
        let found = self.called(name, kind);
        if COMMON.contains(&name) {
            self.of_this_page(found)
                .filter(|item| self.is_in_step(item))
        } else {
            only(found.clone()).or_else(|| self.of_this_page(found))
        }
    }

    /// Picks from `found` the item that this page's step defines, or else one whose owner it names.
    fn of_this_page(&self, found: Vec<&'a Item>) -> Option<&'a Item> {
        let (own, mut others): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|item| self.is_in_step(item));
        others.retain(|item| {
            let owner = item.owner.as_deref();
            owner.is_some_and(|owner| self.mentioned.contains(owner))
        });
        only(if own.is_empty() { others } else { own })
    }

    fn is_in_step(&self, item: &Item) -> bool {
        item.address.contains(&format!("/{}/", self.module))
    }

    fn called(&self, name: &str, kind: ItemKind) -> Vec<&'a Item> {
        let is_it = |item: &&Item| item.name == name && item.kind == kind;
        self.items.iter().filter(is_it).collect()
    }
}

fn only(found: Vec<&Item>) -> Option<&Item> {
    match found[..] {
        [item] => Some(item),
        _ => None,
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c| !is_in_word(c)).next().unwrap_or_default()
}

/// The byte range of each identifier or keyword in `code`.
pub fn words(code: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + code[end..].find(is_in_word)?;
        let length = code[start..].find(|c| !is_in_word(c));
        end = length.map_or(code.len(), |length| start + length);
        Some(start..end)
    })
}
