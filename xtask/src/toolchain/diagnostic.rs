//! The compiler's errors and warnings.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::course::KitPath;

/// What the compiler says before a name that is not there.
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

/// What its versions say before the name of a crate that is not linked.
const NO_CRATE: [&str; 3] = ["unlinked crate `", "missing crate `", "find crate for `"];

/// A line of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// The path.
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
    /// Whether it stopped the build.
    pub is_error: bool,
    /// The number of the error, or the name of the lint.
    pub code: Option<String>,
    /// Where it points, if anywhere.
    pub at: Option<Location>,
    /// All of it, as the compiler would print it.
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
    /// Whether it points into `file`.
    pub fn is_in(&self, file: &KitPath) -> bool {
        self.at.as_ref().is_some_and(|at| at.file == *file)
    }

    /// Whether it is a warning from one of `lints`.
    pub fn is_warning_of(&self, lints: &[&str]) -> bool {
        !self.is_error
            && self
                .code
                .as_deref()
                .is_some_and(|code| lints.contains(&code))
    }

    /// The name that this error says is not there, if that is what it says.
    pub fn missing_name(&self) -> Option<&str> {
        let headline = self.text.lines().next()?;
        let (_, rest) = NOT_FOUND
            .iter()
            .find_map(|words| headline.split_once(words))?;
        rest.split('`').nth(1)?.rsplit("::").next()
    }

    /// Every name that may be what this error misses: all those of each path in its first line.
    pub fn missing_names(&self) -> Vec<&str> {
        let headline = self.text.lines().next().unwrap_or_default();
        let mut names = Vec::from_iter(self.missing_crate().or(self.missing_name()));
        if let Some((_, paths)) = headline.split_once("unresolved import") {
            let paths = paths.split('`').skip(1).step_by(2);
            names = paths.flat_map(|path| path.split("::")).collect();
        }
        names
    }

    /// The crate that this error misses, unless the compiler knows a module of that name.
    pub fn missing_crate(&self) -> Option<&str> {
        let (_, rest) = NO_CRATE
            .iter()
            .find_map(|words| self.text.split_once(words))?;
        let is_a_module = ["consider importing", "a similar path exists"];
        let is_a_module = is_a_module.iter().any(|words| self.text.contains(words));
        rest.split('`').next().filter(|_| !is_a_module)
    }

    /// Whether it quotes `name`.
    pub fn names(&self, name: &str) -> bool {
        self.text.contains(&format!("`{name}`"))
    }

    /// Whether it comes from checking types. After an earlier kind of error, the compiler may not
    /// have looked at the other files.
    pub fn is_about_types(&self) -> bool {
        self.text.starts_with("error[E") && !self.text.starts_with("error[E043")
    }

    /// Reads one line of `--error-format=json`. Closing tallies are not diagnostics.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let message: Message = serde_json::from_str(line).ok()?;
        let is_error = message.level.starts_with("error");
        let is_tally = message.message.starts_with("aborting due to");
        if is_tally || (!is_error && message.spans.is_empty()) {
            return None;
        }
        let primary = message.spans.iter().find(|span| span.is_primary);
        // Inside a macro, what matters is the place from which it was called.
        let call = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        Some(Self {
            is_error,
            code: message.code.map(|code| code.code),
            at: (call.last()).map(|span| Location::new(&span.file_name, span.line_start)),
            text: message.rendered.trim_end().to_string(),
        })
    }
}
