//! The query string of a marking page, which says what a browser tab shows.

use std::fmt;

use local_server::Request;

/// Everything that a tab is looking at. No part contains a person's name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Address {
    /// The key of a topic: a question or a manual mark.
    pub topic: String,
    /// The anonymous handle of a submission or of a student.
    pub who: String,
    pub page: Page,
    pub hides_names: bool,
    /// The line that is being commented on: its file's index in `Entry::work`, and its number.
    pub line: Option<(usize, usize)>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Page {
    /// An answer, and the form that marks it.
    #[default]
    Mark,
    /// The "Try a fix" editor, with the key of the last edit that was judged.
    Mend(Option<String>),
    /// All of a submission's files.
    Code,
    /// The history of actions.
    Log,
    /// The held marks, and the other flags.
    Flags,
}

impl Address {
    /// Parses the query of `request`. `hides_names` is the default for a query without `names`.
    pub fn of(request: &Request, hides_names: bool) -> Self {
        let is_plain = |text: &String| {
            text.chars()
                .all(|c| c.is_alphanumeric() || "/_-".contains(c))
        };
        let part = |name| request.query(name).filter(is_plain);
        Self {
            topic: part("topic").unwrap_or_default(),
            who: part("who").unwrap_or_default(),
            page: match part("page").as_deref() {
                Some("mend") => Page::Mend(part("trial")),
                Some("code") => Page::Code,
                Some("log") => Page::Log,
                Some("flags") => Page::Flags,
                _ => Page::Mark,
            },
            hides_names: part("names").map_or(hides_names, |names| names == "hidden"),
            line: part("line").and_then(|text| {
                let (file, number) = text.split_once('-')?;
                file.parse().ok().zip(number.parse().ok())
            }),
        }
    }

    /// Another page on the same answer.
    pub fn showing(&self, page: Page) -> Self {
        Self {
            page,
            ..self.on_line(None)
        }
    }

    /// The same page, with the form for a comment on `line`, or with none.
    pub fn on_line(&self, line: Option<(usize, usize)>) -> Self {
        Self {
            line,
            ..self.clone()
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = if self.hides_names { "hidden" } else { "shown" };
        write!(f, "?topic={}&who={}&names={names}", self.topic, self.who)?;
        if let Some((file, number)) = self.line {
            write!(f, "&line={file}-{number}")?;
        }
        match &self.page {
            Page::Mark => Ok(()),
            Page::Code => f.write_str("&page=code"),
            Page::Mend(None) => f.write_str("&page=mend"),
            Page::Mend(Some(trial)) => write!(f, "&page=mend&trial={trial}"),
            Page::Log => f.write_str("&page=log"),
            Page::Flags => f.write_str("&page=flags"),
        }
    }
}
