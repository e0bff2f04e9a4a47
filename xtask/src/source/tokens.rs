//! Rust as tokens, where comments and layout do not count.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The file's top-level tokens, or `None` if a quote or a bracket is left open.
pub fn lex(text: &str) -> Option<Vec<TokenTree>> {
    let parse = |text: &str| Some(text.parse::<TokenStream>().ok()?.into_iter().collect());
    // The compiler skips a first line such as `#!/bin/sh`, whatever is on it.
    match text
        .strip_prefix("#!")
        .filter(|rest| !rest.trim_start().starts_with('['))
    {
        Some(rest) => parse(&format!("//{rest}")),
        None => parse(text),
    }
}

/// Whether `token` is the punctuation mark `mark`.
pub fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// The word that `token` is, without the `r#` of a raw identifier.
pub fn word(token: &TokenTree) -> Option<String> {
    match token {
        TokenTree::Ident(ident) => Some(ident.to_string().trim_start_matches("r#").to_string()),
        _ => None,
    }
}

/// The tokens between the brackets of `group`.
pub fn contents(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

/// The tokens between the brackets, if `token` is a group with these brackets.
pub fn inside(token: &TokenTree, brackets: Delimiter) -> Option<Vec<TokenTree>> {
    match token {
        TokenTree::Group(group) if group.delimiter() == brackets => Some(contents(group)),
        _ => None,
    }
}

/// The code as a flat list of tokens. Doc comments, and the trailing commas that a formatter
/// adds or removes, are left out.
pub fn normalized(tokens: &[TokenTree]) -> Vec<String> {
    let is_doc = |token| {
        let attribute = inside(token, Delimiter::Bracket).unwrap_or_default();
        attribute.first().and_then(word).as_deref() == Some("doc")
    };
    let mut flat = Vec::new();
    let mut rest = tokens;
    loop {
        rest = match rest {
            [] => return flat,
            [last] if is_punct(last, ',') => return flat,
            [hash, doc, rest @ ..] if is_punct(hash, '#') && is_doc(doc) => rest,
            [hash, _bang, doc, rest @ ..] if is_punct(hash, '#') && is_doc(doc) => rest,
            [TokenTree::Group(group), rest @ ..] => {
                flat.push(format!("{:?}(", group.delimiter()));
                flat.extend(normalized(&contents(group)));
                flat.push(")".to_string());
                rest
            }
            [token, rest @ ..] => {
                flat.push(token.to_string());
                rest
            }
        };
    }
}

/// Whether there is anything but doc comments.
pub fn has_code(tokens: &[TokenTree]) -> bool {
    tokens.iter().any(|token| word(token).is_some()) || !normalized(tokens).is_empty()
}

/// Whether the code, comments aside, still calls `todo!`.
pub fn has_todo(text: &str) -> bool {
    if !text.contains("todo") {
        return false;
    }
    let flat = normalized(&lex(text).unwrap_or_default());
    flat.windows(2).any(|pair| pair == ["todo", "!"])
}

/// Whether two texts differ only in comments and layout.
pub fn is_same_code(a: &str, b: &str) -> bool {
    matches!((lex(a), lex(b)), (Some(a), Some(b)) if normalized(&a) == normalized(&b))
}
