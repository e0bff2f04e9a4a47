//! Finds the messages in the string literals of Rust code and of scripts.

use std::sync::LazyLock;

use proc_macro2::{TokenStream, TokenTree};
use regex_lite::Regex;
use syn::{Attribute, Item};

use super::{Passage, Shape};

/// A text that a catalogue may have.
pub struct Message {
    pub english: String,
    /// Whether each catalogue must have it. A lone word of a test is more often a name in code.
    pub is_required: bool,
}

impl Message {
    pub fn required(english: impl Into<String>) -> Self {
        Self {
            english: english.into(),
            is_required: true,
        }
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is valid")
}

/// Whether `text` has two words in a row, outside its holes.
pub fn has_prose(text: &str) -> bool {
    static PROSE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(^|[^\w{:])[A-Za-z][a-z]*,? (\{[^}]*\} |`[^`]*` )?[a-z]{2,}"));
    PROSE.is_match(text)
}

/// Which literals of a Rust file are messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Taken {
    /// Those that it gives to `tr!` and its like.
    Marked,
    /// Those too with which a student's program makes an error, and the help of its command line.
    OfAProgram,
    All,
}

pub fn of_rust(code: &str, taken: Taken) -> syn::Result<Vec<Message>> {
    // A file's own tests come last, and no student sees them.
    let code = code
        .split("\n#[cfg(test)]\nmod tests {")
        .next()
        .unwrap_or(code);
    let mut all = Vec::new();
    literals(code.parse()?, taken, &mut all);
    if taken == Taken::OfAProgram && code.contains("clap") {
        syn::parse_file(code)?
            .items
            .iter()
            .for_each(|item| help(item, &mut all));
    }
    Ok(all)
}

fn literals(tokens: TokenStream, taken: Taken, all: &mut Vec<Message>) {
    let tokens = Vec::from_iter(tokens);
    let text = |token: &TokenTree| {
        let TokenTree::Literal(literal) = token else {
            return None;
        };
        match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(text) => Some(text.value()),
            _ => None,
        }
    };
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            let english =
                text(token).filter(|it| taken == Taken::All && it.contains(char::is_alphabetic));
            all.extend(english.map(|english| Message {
                is_required: has_prose(&english),
                english,
            }));
            continue;
        };
        let inside = Vec::from_iter(group.stream());
        let name = |token: Option<&TokenTree>| match token {
            Some(TokenTree::Ident(name)) => name.to_string(),
            _ => String::new(),
        };
        let [called, method] =
            [2, 1].map(|back| name(index.checked_sub(back).map(|at| &tokens[at])));
        let count = match called.as_str() {
            "tr" | "tr_const" => 1,
            "tr_count" => 2,
            _ => 0,
        };
        all.extend(
            inside
                .iter()
                .filter_map(text)
                .take(count)
                .map(Message::required),
        );
        let is_an_error =
            ["bail", "ensure", "anyhow"].contains(&&*called) || method.ends_with("context");
        if taken == Taken::OfAProgram && is_an_error {
            literals(group.stream(), Taken::All, all);
        } else if name(inside.first()) != "doc" && method != "expect" {
            literals(group.stream(), taken, all);
        }
    }
}

/// Adds the doc comments that clap turns into help, as it shows them.
fn help(item: &Item, all: &mut Vec<Message>) {
    let (attributes, members): (_, Vec<&[Attribute]>) = match item {
        Item::Struct(it) => (
            &it.attrs,
            it.fields.iter().map(|it| &it.attrs[..]).collect(),
        ),
        Item::Enum(it) => (
            &it.attrs,
            it.variants.iter().map(|it| &it.attrs[..]).collect(),
        ),
        _ => return,
    };
    let derived = Vec::from_iter(
        attributes
            .iter()
            .filter_map(|it| it.meta.require_list().ok()),
    );
    let derives = |name: &str| {
        derived
            .iter()
            .any(|list| list.tokens.to_string().contains(name))
    };
    if !["Parser", "Args", "Subcommand", "ValueEnum"]
        .into_iter()
        .any(derives)
    {
        return;
    }
    for attributes in members
        .into_iter()
        .chain(derives("Parser").then_some(&attributes[..]))
    {
        let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
            syn::Expr::Lit(syn::ExprLit {
                lit: syn::Lit::Str(text),
                ..
            }) => Some(text.value().trim().to_string()),
            _ => None,
        };
        let text = Vec::from_iter(attributes.iter().filter_map(line)).join(" ");
        all.extend((!text.is_empty()).then(|| Message::required(text.trim_end_matches('.'))));
    }
}

/// The texts that a game's script gives to `tr`, `trCount` and `trNodes`.
pub fn of_script(script: &str) -> Vec<Message> {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        let text = r#"("(?:[^"\\]|\\.)*")"#;
        pattern(&format!(
            r#"\btr(?:Nodes)?\(\s*{text}|\btrCount\([^"]*{text},\s*{text}"#
        ))
    });
    let code = script
        .lines()
        .filter(|line| !line.trim_start().starts_with(['*', '/']));
    let code = Vec::from_iter(code).join("\n");
    let calls = Vec::from_iter(CALL.captures_iter(&code));
    let texts = calls.iter().flat_map(|call| call.iter().skip(1).flatten());
    let texts = texts.filter_map(|text| serde_json::from_str::<String>(text.as_str()).ok());
    texts.map(Message::required).collect()
}

/// The texts of a script or a style sheet of the book: its literals that start as a sentence does.
pub fn of_theme(code: &str) -> Vec<Passage> {
    static SENTENCE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?:content:|=|\?|" :) ["`]([A-Z][a-z]+[ .:][^"`\n]*)["`]"#));
    let texts = SENTENCE.captures_iter(code).filter_map(|it| it.get(1));
    Vec::from_iter(texts.map(|text| Passage {
        english: text.as_str().into(),
        range: text.range(),
        shape: Shape::Quoted,
    }))
}
