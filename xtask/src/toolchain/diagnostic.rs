//! Parses the compiler's errors and warnings, and recognises some kinds of error by their text.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::course::KitPath;

/// The phrases that precede an unresolved name in an error.
const NOT_FOUND: [&str; 9] = [
    "cannot find",
    "could not find",
    "unresolved import",
    "use of undeclared",
    "no method named",
    "item named",
    "constant named",
    "no field",
    "[E0407]: method",
];

/// The phrases, in different versions of the compiler, that precede the name of an unlinked crate.
const NO_CRATE: [&str; 3] = ["unlinked crate `", "missing crate `", "find crate for `"];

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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// False for a warning.
    pub is_error: bool,
    /// The error code, such as `E0425`, or the name of the lint.
    pub code: Option<String>,
    /// The line of the primary span, if there is one.
    pub at: Option<Location>,
    /// The whole message, as the compiler would print it.
    pub text: String,
}

#[derive(Deserialize)]
struct Message {
    level: String,
    message: String,
    code: Option<Code>,
    rendered: String,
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
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Diagnostic {
    /// Whether the diagnostic points into `file`.
    pub fn is_in(&self, file: &KitPath) -> bool {
        self.at.as_ref().is_some_and(|at| at.file == *file)
    }

    /// Whether this is a warning from one of `lints`.
    pub fn is_warning_of(&self, lints: &[&str]) -> bool {
        !self.is_error
            && self
                .code
                .as_deref()
                .is_some_and(|code| lints.contains(&code))
    }

    /// The unresolved name, if this is an error such as "cannot find".
    pub fn missing_name(&self) -> Option<&str> {
        let headline = self.text.lines().next()?;
        let (_, rest) = NOT_FOUND
            .iter()
            .find_map(|words| headline.split_once(words))?;
        rest.split('`').nth(1)?.rsplit("::").next()
    }

    /// Every name that may be the unresolved one. For an import, that is each segment of each path.
    pub fn missing_names(&self) -> Vec<&str> {
        let headline = self.text.lines().next().unwrap_or_default();
        let mut names = Vec::from_iter(self.missing_crate().or(self.missing_name()));
        if let Some((_, paths)) = headline.split_once("unresolved import") {
            let paths = paths.split('`').skip(1).step_by(2);
            names = paths.flat_map(|path| path.split("::")).collect();
        }
        names
    }

    /// The crate that this error cannot find, unless the compiler suggests a module of that name.
    pub fn missing_crate(&self) -> Option<&str> {
        let (_, rest) = NO_CRATE
            .iter()
            .find_map(|words| self.text.split_once(words))?;
        let is_a_module = ["consider importing", "a similar path exists"];
        let is_a_module = is_a_module.iter().any(|words| self.text.contains(words));
        rest.split('`').next().filter(|_| !is_a_module)
    }

    /// Whether the message has `name` in backticks.
    pub fn names(&self, name: &str) -> bool {
        self.text.contains(&format!("`{name}`"))
    }

    /// Whether this error comes from type checking. After an error in an earlier phase, the
    /// compiler may not have looked at the other files.
    pub fn is_about_types(&self) -> bool {
        self.text.starts_with("error[E") && !self.text.starts_with("error[E043")
    }

    /// Parses one line of `--error-format=json`. Summaries such as "aborting due to" give `None`.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let message: Message = serde_json::from_str(line).ok()?;
        let is_error = message.level.starts_with("error");
        let is_tally = message.message.starts_with("aborting due to");
        if is_tally || (!is_error && message.spans.is_empty()) {
            return None;
        }
        let primary = message.spans.iter().find(|span| span.is_primary);
        // For an error inside a macro, use the outermost call site.
        let call = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        Some(Self {
            is_error,
            code: message.code.map(|code| code.code),
            at: (call.last()).map(|span| Location::new(&span.file_name, span.line_start)),
            text: message.rendered.trim_end().to_string(),
        })
    }
}
