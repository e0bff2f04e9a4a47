//! Formats a blank page's descriptions as numbered, wrapped `//` comments.

use textwrap::{Options, WordSplitter};

/// rustfmt's width, less the `// `.
const WIDTH: usize = 97;

/// The description of a file, an item or a member.
#[derive(Debug, Default)]
pub struct Paragraph {
    /// Says what to create. This text is wrapped.
    pub sentence: String,
    /// Further lines under the sentence. An item's notes keep their line breaks.
    pub notes: Vec<String>,
    /// The descriptions of the nested items, fields or methods.
    pub parts: Vec<Paragraph>,
}

/// The comments for a whole file. An empty line before each item leaves room for its code.
pub fn comments(file: &Paragraph) -> String {
    let mut text = String::new();
    if !file.notes.is_empty() {
        text += "//\n";
        for note in &file.notes {
            let indent = if note.starts_with("- ") { "  " } else { "" };
            add_wrapped(&mut text, "", indent, note);
        }
    }
    for (item, number) in file.parts.iter().zip(1..) {
        text.push('\n');
        add_entry(&mut text, &format!("{number}. "), item);
    }
    text
}

/// Each line of `sentences` as a wrapped comment.
pub fn wrapped(sentences: &str) -> String {
    let mut text = String::new();
    for line in sentences.lines() {
        add_wrapped(&mut text, "", "", line);
    }
    text
}

fn add_entry(text: &mut String, bullet: &str, entry: &Paragraph) {
    let indent = " ".repeat(bullet.len());
    add_wrapped(text, bullet, &indent, &entry.sentence);
    for note in &entry.notes {
        add_line(text, &format!("{indent}{note}"));
    }
    for part in &entry.parts {
        add_line(text, "");
        add_entry(text, &format!("{indent}- "), part);
    }
}

fn add_wrapped(text: &mut String, first: &str, others: &str, sentence: &str) {
    // A type is easier to copy from one line, so its spaces are hidden from the wrapping.
    let pieces = sentence.split('`').enumerate().map(|(index, piece)| {
        if index % 2 == 1 {
            piece.replace(' ', "\u{a0}")
        } else {
            piece.to_string()
        }
    });
    let sentence = pieces.collect::<Vec<_>>().join("`");
    let options = Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(others)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    for line in textwrap::wrap(&sentence, options) {
        add_line(text, &line.replace('\u{a0}', " "));
    }
}

fn add_line(text: &mut String, line: &str) {
    *text += format!("// {line}").trim_end();
    text.push('\n');
}
