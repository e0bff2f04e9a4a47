//! Blind marking: hides everything in a submission that could tell a marker who wrote it.
//!
//! A list of names would miss some, so text is hidden unless it is known to be safe. Every comment
//! is hidden. A word in a string stays only if the failing tests have it too, and the code's output
//! loses the same words. Identifiers cannot all be hidden, so they are searched for names.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use anyhow::{Result, ensure};
use rustc_lexer::{LiteralKind, TokenKind};
use xtask::disk::Digest;
use xtask::verdict::{Cause, StepVerdict, TestResult};

use super::{Entry, Gradebook};
use crate::formats::names;
use crate::grading::Finding;

/// Shown in place of hidden text.
const GAP: &str = "‹…›";
/// A longer number may be a student number.
const MOST_DIGITS: usize = 6;

/// Parts of names that are also common words.
const PARTICLES: [&str; 6] = ["de", "des", "du", "la", "le", "les"];

/// The words of every name and login in a class.
#[derive(Debug, Default)]
pub struct Names {
    words: HashSet<String>,
    logins: HashSet<String>,
}

/// Hides whatever could identify the authors of one submission.
#[derive(Debug)]
pub struct Mask<'a> {
    names: &'a Names,
    /// The words in the submission's failing tests. The kit wrote them, so they are safe to show.
    public: HashSet<String>,
    /// The words hidden in the code, which must be hidden in its output too.
    secret: HashSet<String>,
    /// Maps each trimmed line of the code to its masked form.
    lines: HashMap<String, String>,
}

impl Names {
    /// Collects the names and logins in the roster and in every `AUTHORS` file.
    pub fn of(book: &Gradebook) -> Self {
        let authors = book
            .entries
            .iter()
            .flat_map(|entry| &entry.submission.authors);
        let listed = book.records.roster.students().values();
        let people = authors
            .map(|line| (&line.name, line.login.as_str()))
            .chain(listed.map(|person| (&person.name, person.shown_login())));
        let mut all = Self::default();
        for (name, login) in people {
            all.words.extend(
                names::words(name)
                    .into_iter()
                    .filter(|word| word.len() > 1 && !PARTICLES.contains(&word.as_str())),
            );
            all.logins
                .extend(Some(names::squashed(login)).filter(|login| login.len() > 2));
        }
        all
    }

    /// Whether a word or an identifier in `text` reads as somebody's name. `max` does not, even if
    /// Max is in the class, but `Max` and `max_noel` do.
    pub fn are_in(&self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|token| {
                let words = names::words(token);
                let count = words
                    .iter()
                    .filter(|word| self.words.contains(*word))
                    .count();
                count > 1
                    || (count == 1 && token.starts_with(char::is_uppercase))
                    || self.logins.contains(&words.concat())
            })
    }
}

impl<'a> Mask<'a> {
    pub fn new(names: &'a Names, entry: &Entry) -> Self {
        let tests = entry.steps.iter().flat_map(StepVerdict::tests);
        let public = tests
            .flat_map(written_by_the_kit)
            .flat_map(|text| names::words(text))
            .filter(|word| !names.words.contains(word));
        let mut mask = Self {
            names,
            public: public.collect(),
            secret: HashSet::new(),
            lines: HashMap::new(),
        };
        for (_, text) in BTreeSet::from_iter(entry.files().into_iter().chain(entry.work())) {
            let words = mask
                .gaps(text)
                .into_iter()
                .filter(|&(_, is_comment)| !is_comment);
            mask.secret
                .extend(words.map(|(gap, _)| names::squashed(&text[gap])));
            let hidden = mask.code(text);
            mask.lines.extend(
                text.lines()
                    .zip(hidden.lines())
                    .map(|(line, hidden)| (line.trim().into(), hidden.into())),
            );
        }
        mask
    }

    /// Masks source code. Line numbers do not change.
    pub fn code(&self, text: &str) -> String {
        self.with_gaps(text, |_| GAP.into())
    }

    /// Like [`Self::code`], for an editor: each gap has a hash, by which [`Self::restore`] refills
    /// it.
    pub fn editable(&self, text: &str) -> String {
        self.with_gaps(text, numbered)
    }

    /// Refills the gaps in `edited`, which is an edit of [`Self::editable`] of `text`.
    pub fn restore(&self, edited: &str, text: &str) -> Result<String> {
        let gaps = self.gaps(text).into_iter().map(|(gap, _)| &text[gap]);
        let whole = gaps.fold(edited.to_string(), |edited, gap| {
            edited.replace(&numbered(gap), gap)
        });
        ensure!(
            text.contains(['‹', '›']) || !whole.contains(['‹', '›']),
            "a gap such as ‹3f9a01bc› was changed. Keep each one whole, or delete all of it."
        );
        Ok(whole)
    }

    /// Masks the code's output, or a message that quotes the code.
    pub fn message(&self, text: &str) -> String {
        let line = |line: &str| {
            // The compiler quotes code after a line number and a sign, and may quote a comment in a
            // heading.
            let quoted = line
                .trim_start()
                .trim_start_matches(|c: char| c.is_ascii_digit());
            let is_quote = quoted.len() < line.trim_start().len()
                && ["|", "+", "-", "~"].iter().any(|sign| {
                    quoted
                        .strip_prefix(' ')
                        .is_some_and(|rest| rest.starts_with(sign))
                });
            if is_quote {
                let (margin, code) = line.split_at(line.len() - quoted.len() + 2);
                let known = self
                    .lines
                    .get(code.trim().trim_start_matches(['|', '/', ' ']))
                    .or(self.lines.get(code.trim()));
                return format!("{margin} {}", known.map_or(GAP, String::as_str));
            }
            let end = [line.find("//"), line.find("/*")]
                .into_iter()
                .flatten()
                .min();
            let words = word_ranges(line, 0..end.unwrap_or(line.len()));
            let secret = words.into_iter().filter(|word| {
                self.secret.contains(&names::squashed(&line[word.clone()]))
                    || self.names.are_in(&line[word.clone()])
            });
            replaced(line, secret.chain(end.map(|end| end..line.len())), |_| {
                GAP.into()
            })
        };
        Vec::from_iter(text.split('\n').map(line)).join("\n")
    }

    /// A copy of `step` with everything that the student wrote or printed masked.
    pub fn verdict(&self, step: &StepVerdict) -> StepVerdict {
        let mut hidden = step.clone();
        for text in hidden.quotes_mut() {
            *text = self.message(text);
        }
        hidden
    }

    /// A copy of `entry` with its code and verdicts masked, and its authors and notes removed.
    pub fn entry(&self, entry: &Entry) -> Entry {
        let mut hidden = entry.clone();
        hidden.steps = entry.steps.iter().map(|step| self.verdict(step)).collect();
        let sent = &mut hidden.submission;
        let files = sent
            .helpers
            .iter_mut()
            .chain(&mut sent.playground)
            .map(|file| &mut file.text);
        let edits = hidden
            .credits
            .iter_mut()
            .flat_map(|credit| &mut credit.edit);
        sent.code
            .iter_mut()
            .flatten()
            .flatten()
            .chain(files)
            .for_each(|text| *text = self.code(text));
        edits
            .flat_map(|change| change.old.iter_mut().chain(&mut change.new))
            .for_each(|line| *line = self.line(line));
        for text in hidden.unmarked_code.iter_mut().flatten() {
            *text = self.code(text);
        }
        for (_, finding) in hidden
            .advice
            .iter_mut()
            .flat_map(|advice| &mut advice.findings)
        {
            let (Finding::Lint(text) | Finding::Undocumented(text)) = finding;
            *text = self.message(text);
        }
        hidden.fault = entry
            .fault
            .as_ref()
            .map(|_| "It could not be graded.".into());
        (sent.authors, sent.notes, sent.reason_for_student) = (Vec::new(), Vec::new(), None);
        hidden
    }

    /// Masks one line of code. The line is looked up in the submission first, since on its own it
    /// may not show that it is inside a comment.
    pub fn line(&self, line: &str) -> String {
        self.lines
            .get(line.trim())
            .cloned()
            .unwrap_or_else(|| self.code(line))
    }

    fn with_gaps(&self, text: &str, gap: impl Fn(&str) -> String) -> String {
        replaced(text, self.gaps(text).into_iter().map(|(gap, _)| gap), gap)
    }

    /// The ranges of `text` to hide, in order, each with whether it is a comment. No range spans
    /// two lines.
    fn gaps(&self, text: &str) -> Vec<(Range<usize>, bool)> {
        let (mut gaps, mut start) = (Vec::new(), 0);
        for token in rustc_lexer::tokenize(text) {
            let range = start..start + token.len;
            start = range.end;
            match token.kind {
                TokenKind::LineComment | TokenKind::BlockComment { .. } => {
                    let mut at = range.start;
                    for line in text[range].split_inclusive('\n') {
                        let is_frame = |c: char| c.is_whitespace() || "/*!".contains(c);
                        let (first, last) = (
                            line.len() - line.trim_start_matches(is_frame).len(),
                            line.trim_end_matches(is_frame).len(),
                        );
                        gaps.extend((first < last).then_some((at + first..at + last, true)));
                        at += line.len();
                    }
                }
                TokenKind::Literal {
                    kind:
                        LiteralKind::Str { .. }
                        | LiteralKind::RawStr { .. }
                        | LiteralKind::ByteStr { .. }
                        | LiteralKind::RawByteStr { .. },
                    ..
                } => {
                    let words = word_ranges(text, range).into_iter();
                    gaps.extend(
                        words
                            .filter(|word| !self.is_public(text, word))
                            .map(|word| (word, false)),
                    );
                }
                TokenKind::Ident if self.names.are_in(&text[range.clone()]) => {
                    gaps.push((range, false))
                }
                _ => {}
            }
        }
        gaps
    }

    /// Whether the word at `range` in a string may be shown: a word from the tests, a single
    /// character, a short number, or a `{variable}`.
    fn is_public(&self, text: &str, range: &Range<usize>) -> bool {
        let word = &text[range.clone()];
        let is_short = word.chars().count() == 1
            || (word.starts_with(|c: char| c.is_ascii_digit()) && word.len() <= MOST_DIGITS);
        let is_a_variable = text[..range.start].ends_with('{') && !self.names.are_in(word);
        is_short || is_a_variable || self.public.contains(&names::squashed(word))
    }
}

/// The rule, the situation and the expected value of `test`, if it failed.
fn written_by_the_kit(test: &TestResult) -> Vec<&String> {
    let Some(failure) = test.failure() else {
        return Vec::new();
    };
    let mut texts = Vec::new();
    if let Some(rule) = &test.rule {
        texts.push(&rule.text);
        texts.extend(&rule.given);
    }
    if let Cause::Mismatch { expected, .. } = &failure.cause {
        texts.push(expected);
    }
    texts
}

fn numbered(gap: &str) -> String {
    format!("‹{}›", Digest::of([gap]).short())
}

/// The ranges of the words in `text[range]`. The `n` of an escape, as in `\nAda`, is not part of a
/// word.
fn word_ranges(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (offset, c) in text[range.clone()].char_indices() {
        let at = range.start + offset;
        let is_in_word = (c.is_alphanumeric() || "_'’".contains(c)) && !text[..at].ends_with('\\');
        match words.last_mut() {
            Some(word) if is_in_word && word.end == at => word.end += c.len_utf8(),
            _ if is_in_word && c.is_alphanumeric() => words.push(at..at + c.len_utf8()),
            _ => {}
        }
    }
    words
}

/// Replaces each of `parts` of `text` with what `gap` gives for it. `parts` must be in order.
fn replaced(
    text: &str,
    parts: impl Iterator<Item = Range<usize>>,
    gap: impl Fn(&str) -> String,
) -> String {
    let (mut result, mut end) = (String::new(), 0);
    for part in parts {
        result += &text[end..part.start];
        result += &gap(&text[part.clone()]);
        end = part.end;
    }
    result + &text[end..]
}
