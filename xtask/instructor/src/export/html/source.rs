//! Code for a person to read: highlighted, with room for notes under each line.

use maud::{Markup, html};
use rustc_lexer::{LiteralKind, TokenKind};
use user_text::tr;

use crate::export::wording::printable;
use crate::gradebook::Entry;

/// The styles of this module, and of the oral's sheets.
pub const SOURCE_STYLE: &str = include_str!("source.css");

const KEYWORDS: [&str; 35] = [
    "as", "break", "const", "continue", "crate", "dyn", "else", "enum", "false", "fn", "for", "if",
    "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return", "self",
    "Self", "static", "struct", "super", "trait", "true", "type", "unsafe", "use", "where",
    "while",
];
/// How many lines the feedback shows around a line with a comment.
const AROUND: usize = 3;

/// All of `code`, with numbered lines.
pub fn plain(code: &str) -> Markup {
    annotated(code, |line| Some((html! { (line) }, html! {})))
}

/// `code`, with what `beside` gives for each line's number: the number's markup, and what goes under
/// the line. A line for which it gives `None` is left out.
pub fn annotated(code: &str, beside: impl Fn(usize) -> Option<(Markup, Markup)>) -> Markup {
    let lines = (1..)
        .zip(pieces(code))
        .filter_map(|(line, pieces)| Some((line, pieces, beside(line)?)));
    let lines = Vec::from_iter(lines);
    html! { div.source { @for (index, (line, pieces, (number, under))) in lines.iter().enumerate() {
        div.line.apart[index > 0 && lines[index - 1].0 + 1 < *line] {
            span.number { (number) }
            code { @for (class, text) in pieces { @match class {
                Some(class) => span.(class) { (printable(text)) },
                None => (printable(text)),
            } } }
        }
        (under)
    } } }
}

/// The markers' comments on `entry`, each under its line.
pub fn comments(entry: &Entry) -> Markup {
    html! { @if !entry.comments.is_empty() { section #line-comments {
        h2 { (tr!("Comments on the code")) }
        @for (path, text) in entry.work() {
            @let ours = Vec::from_iter(entry.comments.iter().filter(|comment| comment.at.file == *path));
            @if !ours.is_empty() {
                h3 { code { (path) } }
                (annotated(text, |line| {
                    let is_near = ours.iter().any(|comment| comment.at.line.abs_diff(line) <= AROUND);
                    let here = ours.iter().filter(|comment| comment.at.line == line);
                    is_near.then(|| (html! { (line) }, html! { @for comment in here { p.note.comment { (printable(&comment.text)) } } }))
                }))
            }
        }
    } } }
}

/// Each line of `code`, cut into pieces, each with its CSS class if it has a colour.
fn pieces(code: &str) -> Vec<Vec<(Option<&'static str>, &str)>> {
    let (mut lines, mut line, mut start) = (Vec::new(), Vec::new(), 0);
    for token in rustc_lexer::tokenize(code) {
        let (text, rest) = code[start..].split_at(token.len);
        start += token.len;
        let class = match token.kind {
            TokenKind::LineComment | TokenKind::BlockComment { .. } => Some("cm"),
            TokenKind::Literal {
                kind: LiteralKind::Int { .. } | LiteralKind::Float { .. },
                ..
            } => Some("nb"),
            TokenKind::Literal { .. } => Some("st"),
            TokenKind::Ident if KEYWORDS.contains(&text) => Some("kw"),
            TokenKind::Ident if text.starts_with(char::is_uppercase) => Some("ty"),
            TokenKind::Ident if rest.starts_with('(') || rest.starts_with("!(") => Some("fn"),
            _ => None,
        };
        for piece in text.split_inclusive('\n') {
            line.push((class, piece.trim_end_matches(['\n', '\r'])));
            if piece.ends_with('\n') {
                lines.push(std::mem::take(&mut line));
            }
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_span_lines_and_change_no_text() {
        let code = "/* a\n</code> */ fn f() -> Ant { \"<b>\n\" }\n\n\"open";
        let texts = pieces(code)
            .into_iter()
            .map(|line| String::from_iter(line.into_iter().map(|(_, text)| text)));
        assert_eq!(Vec::from_iter(texts), Vec::from_iter(code.lines()));
        let shown = plain(code).into_string();
        for piece in [
            r#""cm">&lt;/code&gt; */<"#,
            r#""kw">fn<"#,
            r#""ty">Ant<"#,
            r#""st">&quot;&lt;b&gt;<"#,
        ] {
            assert!(shown.contains(piece), "{shown}");
        }
    }
}
