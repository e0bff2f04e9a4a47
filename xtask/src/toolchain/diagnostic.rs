//! Parses the compiler's errors and warnings, and recognises some kinds of error.
//!
//! The compiler's sentences change between versions, so only its codes, its spans and the code that
//! it quotes are read.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::course::KitPath;

/// The codes of the errors whose primary span is a name that the compiler cannot find: a trait, a
/// type, a value, an import, a path, a pattern, a field or a method.
const NOT_FOUND: [&str; 13] = [
    "E0405", "E0407", "E0412", "E0422", "E0425", "E0432", "E0433", "E0463", "E0531", "E0560",
    "E0576", "E0599", "E0609",
];
/// Those of them that are about the start of an import or of a path.
const BAD_PATH: [&str; 3] = ["E0432", "E0433", "E0463"];
/// The limit on each clue, in characters.
const LONGEST_CLUE: usize = 400;

/// A line of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: KitPath,
    /// The line, from 1.
    pub line: usize,
}

impl Location {
    /// A location as the compiler or a panic gives it.
    pub fn new(file: &str, line: usize) -> Self {
        let file = KitPath::new(file);
        Self { file, line }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// One error or warning.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// False for a warning.
    pub is_error: bool,
    /// The error code, such as `E0425`, or the name of the lint.
    pub code: Option<String>,
    /// The line of the primary span, if there is one.
    pub at: Option<Location>,
    /// The whole message, as the compiler would print it.
    pub text: String,
    /// The names that this error cannot find. They only guide the judge, and may be a student's, so
    /// [`Self::text`] is what a report shows.
    pub missing: Vec<String>,
    /// Whether the one name in `missing` starts a path, and the compiler knows no module to suggest.
    pub may_be_a_crate: bool,
    #[serde(default)]
    pub clues: Clues,
    /// The stub's signature of the function that has this error, if the student's differs from it.
    #[serde(default)]
    pub wanted_signature: Option<String>,
}

/// The code of an error, by which a report chooses its line of help. It is never shown.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clues {
    /// The error's line, with `‹` and `›` around its primary span.
    pub line: String,
    /// What the message and its label have between backquotes, such as the two types that differ.
    pub quoted: String,
    /// The code that the compiler suggests, with a line for each suggestion.
    pub suggested: String,
}

#[derive(Deserialize)]
struct Message {
    level: String,
    message: String,
    code: Option<Code>,
    rendered: String,
    spans: Vec<Span>,
    children: Vec<Child>,
}

/// A note or a help under a message.
#[derive(Deserialize)]
struct Child {
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    is_primary: bool,
    label: Option<String>,
    text: Vec<SpanLine>,
    suggested_replacement: Option<String>,
    expansion: Option<Box<Expansion>>,
}

/// A line of code. The span covers the characters from `highlight_start` up to `highlight_end`,
/// counted from 1.
#[derive(Deserialize)]
struct SpanLine {
    text: String,
    highlight_start: usize,
    highlight_end: usize,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    /// The span's first line, as the code before the span, in it and after it.
    fn code(&self) -> Option<[&str; 3]> {
        let line = self.text.first()?;
        let offset = |column: usize| {
            let mut starts = line.text.char_indices().map(|(at, _)| at);
            starts
                .nth(column.saturating_sub(1))
                .unwrap_or(line.text.len())
        };
        let (start, end) = (offset(line.highlight_start), offset(line.highlight_end));
        Some([
            &line.text[..start],
            line.text.get(start..end)?,
            &line.text[end..],
        ])
    }
}

impl Message {
    fn has_code(&self, codes: &[&str]) -> bool {
        (self.code.iter()).any(|found| codes.contains(&found.code.as_str()))
    }

    fn primary_spans(&self) -> impl Iterator<Item = &Span> {
        self.spans.iter().filter(|span| span.is_primary)
    }

    /// The message as the compiler prints it. After a move, it suggests changes to the type or to the
    /// function that took the value. Those in provided code are left out: a student cannot make them.
    fn text(&self) -> String {
        let mut parts = Vec::from_iter(self.rendered.trim_end().split("\nnote: "));
        if self.has_code(&["E0382", "E0507"]) {
            let is_provided =
                |note: &str| note.lines().take(2).any(|line| line.contains("provided"));
            let first = parts.remove(0);
            parts.retain(|note| !is_provided(note));
            parts.insert(0, first);
        }
        parts.join("\nnote: ")
    }

    /// `place` is the span in the student's own file.
    fn clues(&self, place: Option<&Span>) -> Clues {
        let marked = |[before, code, after]: [&str; 3]| format!("{before}‹{code}›{after}");
        let label = self.primary_spans().next().and_then(|it| it.label.as_ref());
        let sentences = [&self.message].into_iter().chain(label);
        let quoted = sentences.flat_map(|text| text.split('`').skip(1).step_by(2));
        let helps = self.children.iter().flat_map(|child| &child.spans);
        let suggested = helps.filter_map(|span| span.suggested_replacement.as_deref());
        let [line, quoted, suggested] = [
            place.and_then(Span::code).map(marked).unwrap_or_default(),
            Vec::from_iter(quoted.map(|code| format!("`{code}`"))).join(" "),
            Vec::from_iter(suggested.map(|code| code.trim_matches('\n'))).join("\n"),
        ]
        .map(|clue| user_text::cut(&clue, LONGEST_CLUE, ""));
        Clues {
            line,
            quoted,
            suggested,
        }
    }

    fn missing_names(&self) -> Vec<String> {
        let name = |[_, code, after]: [&str; 3]| {
            // An unknown macro is an error with no code.
            let is_a_macro = self.code.is_none() && after.starts_with('!');
            // The span of an unknown method in a trait's `impl` is the whole method.
            let code = code.split_once("fn ").map_or(code, |(_, rest)| rest);
            let path = code.split([' ', '(', '<']).next()?;
            let name = path.rsplit("::").next()?;
            (self.has_code(&NOT_FOUND) || is_a_macro).then(|| name.to_string())
        };
        let spans = self.primary_spans().filter_map(Span::code);
        spans.filter_map(name).collect()
    }

    fn may_be_a_crate(&self) -> bool {
        let starts_a_path = |[before, code, _]: [&str; 3]| {
            let is_nested = before.trim_end().ends_with(['{', ',']) && self.has_code(&["E0432"]);
            let is_rooted = before
                .strip_suffix("::")
                .is_some_and(|rest| rest.ends_with(is_in_a_name));
            !is_nested
                && !is_rooted
                && code.chars().all(is_in_a_name)
                && !code.starts_with(char::is_uppercase)
        };
        let mut helps = self.children.iter().flat_map(|child| &child.spans);
        let suggests_a_path =
            |span: &Span| (span.suggested_replacement.iter()).any(|code| code.contains("::"));
        self.has_code(&BAD_PATH)
            && self
                .primary_spans()
                .filter_map(Span::code)
                .any(starts_a_path)
            && !helps.any(suggests_a_path)
    }
}

fn is_in_a_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl Diagnostic {
    /// The message's first line.
    pub fn headline(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }

    pub fn has_code(&self, codes: &[&str]) -> bool {
        (self.code.iter()).any(|code| codes.contains(&code.as_str()))
    }

    /// Whether the diagnostic points into `file`.
    pub fn is_in(&self, file: &KitPath) -> bool {
        self.at.as_ref().is_some_and(|at| at.file == *file)
    }

    /// Whether this is a warning from one of `lints`.
    pub fn is_warning_of(&self, lints: &[&str]) -> bool {
        !self.is_error && self.has_code(lints)
    }

    /// The first name that this error cannot find.
    pub fn missing_name(&self) -> Option<&str> {
        self.missing.first().map(String::as_str)
    }

    /// Whether the message has `name` in backticks.
    pub fn names(&self, name: &str) -> bool {
        self.text.contains(&format!("`{name}`"))
    }

    /// Whether this error comes from type checking. After an error in an earlier phase, the
    /// compiler may not have looked at the other files.
    pub fn is_about_types(&self) -> bool {
        // The codes from E0430 to E0439 are about imports and paths.
        let is_late = |code: &String| code.starts_with('E') && !code.starts_with("E043");
        self.is_error && self.code.iter().any(is_late)
    }

    /// Parses one line of `--error-format=json`. Summaries such as "aborting due to" give `None`.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let message: Message = serde_json::from_str(line).ok()?;
        let is_error = message.level.starts_with("error");
        let is_tally = message.message.starts_with("aborting due to");
        if is_tally || (!is_error && message.spans.is_empty()) {
            return None;
        }
        let primary = message.primary_spans().next();
        // For an error inside a macro, use the outermost call site.
        let calls = || std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        let call = calls().last();
        let place = calls().find(|span| call.is_some_and(|call| call.file_name == span.file_name));
        Some(Self {
            is_error,
            missing: message.missing_names(),
            may_be_a_crate: message.may_be_a_crate(),
            code: message.code.as_ref().map(|code| code.code.clone()),
            clues: message.clues(place),
            wanted_signature: None,
            at: call.map(|span| Location::new(&span.file_name, span.line_start)),
            text: message.text(),
        })
    }
}
