//! Finds the passages of Rust code: each paragraph of its comments, and the text of each `todo!`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Passage, Shape};

const WIDTH: usize = 100;

/// A line that is only a comment, in a stub or not: its start, then its words.
static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\s*(?:// STUB\s+)?//[/!]? )(.*)").expect("it is valid"));
static AFTER_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\s*[^/\s].*? // (.*)").expect("it is valid"));
static TODO: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"todo!\(("(?:[^"\\]|\\.)+")"#).expect("it is valid"));

pub fn passages(code: &str) -> Vec<Passage> {
    let mut all: Vec<Passage> = Vec::new();
    let (mut end, mut is_in_example) = (0, false);
    for line in code.split_inclusive('\n') {
        let at = end;
        end += line.len();
        let line = line.trim_end();
        let Some((_, [start, words])) = COMMENT.captures(line).map(|it| it.extract()) else {
            let comment = AFTER_CODE.captures(line).and_then(|it| it.get(1));
            all.extend(comment.map(|it| Passage {
                english: it.as_str().into(),
                range: at + it.start()..at + it.end(),
                shape: Shape::Plain,
            }));
            continue;
        };
        is_in_example ^= words.starts_with("```");
        let is_a_marker = ["STUB", "BEGIN ANSWER", "END ANSWER", "```", "edition:"];
        if is_in_example || is_a_marker.iter().any(|marker| words.starts_with(marker)) {
            continue;
        }
        let range = at + start.len()..at + line.len();
        // The header of a step has a path and a command, each after a label.
        if let Some(label) = ["Chapter:", "Check:", "Play:"]
            .iter()
            .find(|it| words.starts_with(*it))
        {
            all.push(Passage {
                english: label.to_string(),
                range: range.start..range.end - words[label.len()..].trim_start().len() - 1,
                shape: Shape::Plain,
            });
            continue;
        }
        let goes_on = |last: &&mut Passage| {
            matches!(&last.shape, Shape::Comment(its_start) if its_start == start)
                && code[last.range.end..at].matches('\n').count() == 1
                && !words.starts_with(['-', '|'])
                && words
                    .split_once(". ")
                    .is_none_or(|(number, _)| number.parse::<u8>().is_err())
        };
        match all.last_mut().filter(goes_on) {
            Some(last) => {
                last.english += &format!(" {}", words.trim());
                last.range.end = range.end;
            }
            None => all.push(Passage {
                english: words.into(),
                range,
                shape: Shape::Comment(start.into()),
            }),
        }
    }
    for literal in TODO.captures_iter(code).filter_map(|it| it.get(1)) {
        let range = literal.start() + 1..literal.end() - 1;
        let is_in_a_comment = all.iter().any(|it| it.range.contains(&range.start));
        if !is_in_a_comment && let Ok(text) = syn::parse_str::<syn::LitStr>(literal.as_str()) {
            let (english, shape) = (text.value(), Shape::Quoted);
            all.push(Passage {
                english,
                range,
                shape,
            });
        }
    }
    all
}

/// `text` as the lines of a comment, each but the first with `start` before it.
pub fn wrapped(text: &str, start: &str) -> String {
    let options = textwrap::Options::new(WIDTH.saturating_sub(start.len()).max(WIDTH / 2))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).join(&format!("\n{start}"))
}
