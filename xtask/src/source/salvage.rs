//! Recovers the intact items of a file that has a syntax error.
//!
//! An unclosed bracket hides where every later item starts, so items are found by indentation.

use super::names::words;
use super::tokens::parse;

#[rustfmt::skip]
const ITEM_STARTS: [&str; 12] = [
    "const", "enum", "fn", "impl", "macro_rules", "mod", "pub", "static", "struct", "trait", "type",
    "use",
];
/// How many lines after an item may be stray brackets, or other remains of an edit.
const MOST_STRAY_LINES: usize = 3;

/// `text` if it parses, or else only the items that parse, each at its original line number.
pub fn salvaged(text: &str) -> String {
    if parse(text).is_some() {
        return text.to_string();
    }
    let (mut in_comment, has_comments) = (false, text.contains("*/"));
    let code = text.lines().map(|line| {
        let is_comment = in_comment || line.trim_start().starts_with("/*");
        in_comment = has_comments && is_comment && !line.contains("*/");
        if is_comment { "" } else { line }
    });
    let lines: Vec<&str> = code.collect();
    let items = items(&lines).into_iter();
    let kept = items.flat_map(|item| whole(item, "", "").unwrap_or_else(|| members(item)));
    kept.collect::<Vec<_>>().join("\n")
}

/// Splits `lines` into items. An item that is indented inside another stays part of it.
fn items<'l>(lines: &'l [&'l str]) -> Vec<&'l [&'l str]> {
    let mut starts = vec![0];
    let (mut level, mut first_line) = (usize::MAX, "");
    for (index, line) in lines.iter().enumerate() {
        let code = line.trim_start();
        let indent = line.len() - code.len();
        let is_keyword = |first: &str| code.starts_with(first) && ITEM_STARTS.contains(&first);
        let has = |line, wanted| words(line).any(|word| word == wanted);
        let is_start = match (has(first_line, "fn"), has(code, "fn")) {
            // An editor indents all that is typed after an unclosed brace.
            (true, true) if code.starts_with("pub") => true,
            // A method that is not indented still belongs to its block.
            (false, true) if has(code, "self") && first_line.ends_with('{') => false,
            _ => indent <= level && (code.starts_with("#[") || words(code).take(1).any(is_keyword)),
        };
        if is_start {
            (level, first_line) = (indent, code.trim_end());
            let is_about_it = |line: &&&str| {
                let line = line.trim();
                line.starts_with("///") || (line.starts_with("#[") && line.ends_with(']'))
            };
            let above = lines[starts[starts.len() - 1]..index].iter().rev();
            starts.push(index - above.take_while(is_about_it).count());
        }
    }
    starts.push(lines.len());
    starts.dedup();
    starts.windows(2).map(|at| &lines[at[0]..at[1]]).collect()
}

/// The lines of `item`, if it parses between `open` and `close`. Up to [`MOST_STRAY_LINES`] at its
/// end may be blanked to make it parse.
fn whole(item: &[&str], open: &str, close: &str) -> Option<Vec<String>> {
    let is_code = |index: &usize| !item[*index].trim().is_empty();
    let mut last_lines = (0..item.len()).rev().filter(is_code);
    let last = last_lines
        .by_ref()
        .take(1 + MOST_STRAY_LINES)
        .find(|&last| parse(&format!("{open}{}\n{close}", item[..=last].join("\n"))).is_some())?;
    let mut lines: Vec<String> = item[..=last].iter().map(ToString::to_string).collect();
    lines.resize(item.len(), String::new());
    Some(lines)
}

/// The lines of `item`, if adding a final `;` or `}` makes it parse, or else blank lines.
fn closed(item: &[&str], open: &str, close: &str) -> Vec<String> {
    let code = item.join("\n");
    let mut tries = [";", "}"]
        .iter()
        .map(|end| format!("{}{end}", code.trim_end()));
    let code = tries.find(|code| parse(&format!("{open}{code}\n{close}")).is_some());
    let mut lines: Vec<String> = code
        .iter()
        .flat_map(|code| code.lines())
        .map(String::from)
        .collect();
    lines.resize(item.len(), String::new());
    lines
}

/// Repairs an `impl` or `trait` block by keeping the members that parse. Any other item goes to
/// [`closed`].
fn members(item: &[&str]) -> Vec<String> {
    let Some(brace) = item.iter().position(|line| line.trim_end().ends_with('{')) else {
        return closed(item, "", "");
    };
    let (header, body) = item.split_at(brace + 1);
    let open = header.join("\n") + "\n";
    let block = parse(&format!("{open}}}")).and_then(|mut file| file.items.pop());
    if !matches!(block, Some(syn::Item::Impl(_) | syn::Item::Trait(_))) || body.is_empty() {
        return closed(item, "", "");
    }
    let mut lines: Vec<String> = header.iter().map(ToString::to_string).collect();
    for member in items(body) {
        lines.extend(whole(member, &open, "}").unwrap_or_else(|| closed(member, &open, "}")));
    }
    // The `}` goes on a blank line, since a line of code may end in a comment.
    match lines.last_mut() {
        Some(last) if last.is_empty() => last.push('}'),
        _ => lines.push("}".into()),
    }
    lines
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::an_open_brace("if a {")]
    #[case::an_open_parenthesis("f(a;")]
    #[case::an_open_quote("f(\"a);")]
    #[case::a_brace_too_many("}")]
    #[case::no_semicolon("let a = 1 a")]
    fn the_items_around_an_error_keep_their_lines(#[case] error: &str) {
        let text = format!(
            "use a::B;\nfn broken() {{\n    {error}\n}}\n/*\nfn old() {{}}\n*/\n/// Doc.\n\
             #[derive(Clone)]\npub struct Own {{\n    pub a: u8,\n}}\nimpl E {{\n    fn before() {{}}\n\
             \x20   fn broken() {{\n        {error}\n    }}\n    pub fn after() {{\n    }}\n}}\nfn last() {{}}"
        );
        let left = salvaged(&text);
        let file = parse(&left).unwrap();
        assert!(file.items.len() >= 4, "{left}");
        for kept in [
            "use a::B;",
            "#[derive(Clone)]",
            "pub a: u8",
            "before",
            "after",
            "last",
        ] {
            let line_in = |text: &str| text.lines().position(|line| line.contains(kept));
            assert_eq!(line_in(&left), line_in(&text), "{kept} in {left}");
        }
        assert!(!left.contains("old"));
    }

    #[rstest]
    #[case::too_deep("fn f() {\n    if a {\n    pub fn own() {\n    }", "pub fn own() {}")]
    #[case::flat(
        "impl E {\nfn f(&self) {\n(\n}\npub fn own(&self) {\n}\n}",
        "impl E { pub fn own(&self) {} }"
    )]
    #[case::never_ended("use a::B\npub fn own() {\n    1\n", "use a::B; pub fn own() { 1 }")]
    #[case::after_an_open_comment("/* fn f() {\npub fn own() {}", "pub fn own() {}")]
    fn a_helper_is_found_in_spite_of_its_layout(#[case] text: &str, #[case] left: &str) {
        assert_eq!(parse(&salvaged(text)), parse(left));
    }
}
