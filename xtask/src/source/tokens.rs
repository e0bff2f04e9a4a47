//! Lexes, parses, compares and edits Rust source as tokens, so that comments and layout do not
//! count.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The most tokens that [`parse`] accepts in one expression, counting the enclosing expressions.
const LONGEST_EXPRESSION: usize = 400;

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

/// The file as a syntax tree, unless it has a syntax error.
pub fn parse(text: &str) -> Option<syn::File> {
    let tokens = lex(text).filter(|tokens| is_shallow(tokens, LONGEST_EXPRESSION))?;
    syn::parse2(tokens.into_iter().collect()).ok()
}

/// Whether no expression exceeds `most` tokens. The parser is recursive, and a long enough `!!!!a`
/// would overflow the stack.
fn is_shallow(tokens: &[TokenTree], most: usize) -> bool {
    let mut length = 0;
    tokens.iter().all(|token| {
        length += 1;
        let fits = match token {
            _ if length > most => false,
            TokenTree::Group(group) => {
                is_shallow(&contents(group), most.saturating_sub(length + 3))
            }
            _ => true,
        };
        let is_block = matches!(token, TokenTree::Group(g) if g.delimiter() == Delimiter::Brace);
        if is_block || is_punct(token, ';') || is_punct(token, ',') || is_punct(token, '#') {
            length = 0;
        }
        fits
    })
}

/// The number of tokens in the item at the start of `tokens`, or `None` if no item starts there.
/// The caller must skip the item's attributes first.
pub fn item_length(tokens: &[TokenTree]) -> Option<usize> {
    tokens.first().and_then(word)?;
    let mut words = tokens.iter().take(4).filter_map(word);
    let keyword = words.find(|word| word != "pub")?;
    let ends_with_braces = match keyword.as_str() {
        "const" => words.next().as_deref() == Some("fn"),
        "use" | "static" | "type" | "extern" => false,
        "fn" | "mod" | "impl" | "trait" | "struct" | "enum" | "macro_rules" => true,
        _ => return None,
    };
    let is_end = |token: &TokenTree| match token {
        TokenTree::Group(group) => ends_with_braces && group.delimiter() == Delimiter::Brace,
        _ => is_punct(token, ';'),
    };
    Some(
        tokens
            .iter()
            .position(is_end)
            .map_or(tokens.len(), |end| end + 1),
    )
}

/// The bytes from the first of `tokens` to the last.
pub fn range_of(tokens: &[TokenTree]) -> Range<usize> {
    let range = |token: Option<&TokenTree>| token.map_or(0..0, |token| token.span().byte_range());
    range(tokens.first()).start..range(tokens.last()).end
}

/// Replaces a range of bytes in a text.
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    /// Turns `range` of `text` into spaces, so that the rest keeps its lines and columns.
    pub fn blank(text: &str, range: Range<usize>) -> Self {
        let blank = |c| if c == '\n' { c } else { ' ' };
        let text = text[range.clone()].chars().map(blank).collect();
        Self { range, text }
    }
}

/// Applies `edits`, which must not overlap.
pub fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.range.start);
    let (mut result, mut done) = (String::new(), 0);
    for edit in edits {
        result += &text[done..edit.range.start];
        result += &edit.text;
        done = edit.range.end;
    }
    result + &text[done..]
}

/// Appends `_` to each identifier that is in `names` and whose byte offset satisfies `is_chosen`.
pub fn renamed(text: &str, names: &[String], is_chosen: impl Fn(usize) -> bool) -> String {
    let mut edits = Vec::new();
    let mut to_visit = lex(text).unwrap_or_default();
    while let Some(token) = to_visit.pop() {
        if let TokenTree::Group(group) = &token {
            to_visit.extend(group.stream());
        } else if word(&token).is_some_and(|word| names.contains(&word)) {
            let Range { start, end } = token.span().byte_range();
            edits.extend(is_chosen(start).then(|| Edit {
                range: end..end,
                text: "_".into(),
            }));
        }
    }
    edited(text, edits)
}

pub fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// The identifier or keyword in `token`, without the `r#` of a raw identifier.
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

/// Flattens code into a list of tokens, for comparison. Drops doc comments, trailing commas, and
/// what may differ between two releases of a stub: the message of a `todo!`, and code that only
/// silences a warning.
pub fn normalized(tokens: &[TokenTree]) -> Vec<String> {
    let is_remark = |token| {
        let attribute = inside(token, Delimiter::Bracket).unwrap_or_default();
        matches!(
            attribute.first().and_then(word).as_deref(),
            Some("doc" | "allow")
        )
    };
    let is_text = |token| {
        let arguments = inside(token, Delimiter::Parenthesis);
        matches!(arguments.as_deref(), Some([] | [TokenTree::Literal(_)]))
    };
    let mut flat = Vec::new();
    let mut rest = tokens;
    loop {
        rest = match after_filler(rest).unwrap_or(rest) {
            [] => return flat,
            [TokenTree::Ident(name), bang, text, rest @ ..]
                if name == "todo" && is_punct(bang, '!') && is_text(text) =>
            {
                flat.extend(["todo", "!"].map(String::from));
                rest
            }
            [last] if is_punct(last, ',') => return flat,
            [hash, inner, rest @ ..] if is_punct(hash, '#') && is_remark(inner) => rest,
            [hash, _bang, inner, rest @ ..] if is_punct(hash, '#') && is_remark(inner) => rest,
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

/// Skips `let _ = &a;` or `let _ = (&a, &b);` at the start of `tokens`, if a `todo!` follows. Some
/// students' stubs have such lines, to silence warnings.
fn after_filler(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let [
        TokenTree::Ident(keyword),
        TokenTree::Ident(name),
        _equals,
        rest @ ..,
    ] = tokens
    else {
        return None;
    };
    if keyword != "let" || name != "_" {
        return None;
    }
    // The longest value is `&self.field`.
    let end = rest.iter().take(5).position(|token| is_punct(token, ';'))?;
    let value = match &rest[..end] {
        [tuple] => inside(tuple, Delimiter::Parenthesis)?,
        value => value.to_vec(),
    };
    let is_plain = |token| word(token).is_some() || "&,.".chars().any(|mark| is_punct(token, mark));
    let after = &rest[end + 1..];
    (value.iter().all(is_plain) && word(after.first()?)? == "todo").then_some(after)
}

/// Whether `tokens` hold anything but doc comments and `allow` attributes.
pub fn has_code(tokens: &[TokenTree]) -> bool {
    tokens.iter().any(|token| word(token).is_some()) || !normalized(tokens).is_empty()
}

/// Whether `tokens` hold nothing but `//!` and `#![..]`.
pub fn has_no_item(tokens: &[TokenTree]) -> bool {
    tokens.chunks(3).all(|attribute| {
        matches!(attribute, [hash, bang, _] if is_punct(hash, '#') && is_punct(bang, '!'))
    })
}

/// Whether the code, comments aside, still calls `todo!`.
pub fn has_todo(text: &str) -> bool {
    text.contains("todo") && calls_todo(&lex(text).unwrap_or_default())
}

/// Like [`has_todo`], for code that is already lexed.
pub fn calls_todo(tokens: &[TokenTree]) -> bool {
    normalized(tokens)
        .windows(2)
        .any(|pair| pair == ["todo", "!"])
}

/// Whether two texts differ only in comments and layout.
pub fn is_same_code(a: &str, b: &str) -> bool {
    matches!((lex(a), lex(b)), (Some(a), Some(b)) if normalized(&a) == normalized(&b))
}
