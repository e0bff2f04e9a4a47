//! Finds the passages of a page of the book.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex_lite::Regex;

use super::literals::has_prose;
use super::{Passage, Shape, comments};

/// The text in a folded answer's title, in a diagram, or in a comment that guides a writer.
static IN_HTML: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"<summary>(.*?)</summary>|aria-label="([^"]*)"|<text(?: class="note")? [xy][^>]*>([^<]*)</text>|<!-- ([A-Z][^>]*?) -->"#;
    Regex::new(pattern).expect("it is valid")
});

/// A word in a picture, as opposed to a piece of a board or of code, such as `wall:4` or `next()`.
static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(^|\s)[a-z]{3,}(:? |:?\n|$)").expect("it is valid"));

/// Each paragraph, heading, item and cell that has words outside its code, and the words of the
/// page's diagrams and examples. `has_ids` is false for a file that is read as it is, and not as a page.
pub fn passages(page: &str, has_ids: bool) -> Vec<Passage> {
    let mut all = Vec::new();
    // The text so far of the paragraph, heading, item or cell that is being read.
    let (mut run, mut words): (Option<Range<usize>>, String) = (None, String::new());
    let (mut title, mut is_in_code) = (String::new(), false);
    for (event, range) in Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter() {
        if is_inline(&event) && !is_in_code {
            let start = run.as_ref().map_or(range.start, |run| run.start);
            run = Some(start..range.end.max(run.map_or(0, |run| run.end)));
            match &event {
                Event::Text(text) => (words, title) = (words + text, title + text),
                Event::Code(code) => title += code,
                _ => {}
            }
            continue;
        }
        if let Some(range) = run
            .take()
            .filter(|_| words.contains(char::is_alphabetic) || is_a_message(&title))
        {
            let english = Vec::from_iter(
                page[range.clone()]
                    .lines()
                    .map(|line| line.trim_start_matches([' ', '>']).trim()),
            )
            .join(" ");
            let shape = match event {
                Event::End(TagEnd::Heading(_)) if has_ids => Shape::Heading(id(&title)),
                _ => Shape::Plain,
            };
            all.push(Passage {
                english,
                range,
                shape,
            });
        }
        (words, title) = (String::new(), String::new());
        let inside = match &event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) => {
                is_in_code = true;
                of_code(kind, &page[range.clone()])
            }
            Event::End(TagEnd::CodeBlock) => {
                is_in_code = false;
                continue;
            }
            Event::Start(Tag::HtmlBlock) => captured(&IN_HTML, &page[range.clone()]),
            _ => continue,
        };
        all.extend(inside.into_iter().map(|passage| Passage {
            range: range.start + passage.range.start..range.start + passage.range.end,
            ..passage
        }));
    }
    all
}

/// Whether a code span that stands alone quotes one of the tool's messages, as in a table of them.
fn is_a_message(code: &str) -> bool {
    has_prose(code)
        && code
            .chars()
            .all(|c| c.is_alphabetic() || " ,:'.".contains(c))
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => matches!(
            tag,
            Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }
        ),
        Event::End(tag) => matches!(
            tag,
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image
        ),
        Event::Text(_) | Event::Code(_) | Event::InlineHtml(_) => true,
        _ => matches!(event, Event::SoftBreak | Event::HardBreak),
    }
}

/// The id that mdBook gives a heading.
fn id(title: &str) -> String {
    let kept = title
        .chars()
        .filter(|&c| c.is_alphanumeric() || " _-".contains(c));
    String::from_iter(kept)
        .trim()
        .to_lowercase()
        .replace(' ', "-")
}

/// The comments of an example. A picture in text is one passage, so that it can be drawn again.
fn of_code(kind: &str, block: &str) -> Vec<Passage> {
    if kind == "sh" {
        static COMMENT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r" # (.*)").expect("it is valid"));
        return captured(&COMMENT, block);
    }
    if !["text", "console"].contains(&kind) {
        return comments::passages(block);
    }
    let range = block.find('\n').map_or(0, |end| end + 1)..block.rfind('\n').unwrap_or(0);
    let english = block.get(range.clone()).unwrap_or_default().to_string();
    let is_ours = WORD.is_match(&english) && !english.starts_with("error");
    Vec::from_iter(is_ours.then_some(Passage {
        english,
        range,
        shape: Shape::Plain,
    }))
}

/// The first group of each match of `pattern`, if it has a letter.
fn captured(pattern: &Regex, block: &str) -> Vec<Passage> {
    let texts = pattern
        .captures_iter(block)
        .filter_map(|it| it.iter().skip(1).flatten().next());
    let texts = texts.filter(|text| text.as_str().contains(char::is_alphabetic));
    Vec::from_iter(texts.map(|text| Passage {
        english: text.as_str().into(),
        range: text.range(),
        shape: Shape::Plain,
    }))
}
