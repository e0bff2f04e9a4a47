//! Lays out and colours text for the terminal. Colour is dropped for a pipe, `NO_COLOR` or
//! `TERM=dumb`, so colour must never be the only thing that carries a meaning.

use std::fmt::{self, Display, Write as _};
use std::io::{self, ErrorKind, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use user_text::escape_controls;

use super::soft_wrapped;

/// The bounds on the width of prose, which is otherwise the terminal's.
const WIDTHS: (usize, usize) = (40, 80);
const LABEL_WIDTH: usize = 10;

/// What a piece of text is, which decides its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// A title.
    Strong,
    /// A label, or something of little weight.
    Faint,
    /// A success.
    Good,
    /// A failure.
    Bad,
    /// Something unfinished, or a warning.
    Careful,
    /// A command or a path.
    Action,
}

impl Tone {
    /// Colours `text`, and escapes its control characters.
    pub fn paint(self, text: impl Display) -> String {
        let style = match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Faint => Style::new().dimmed(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
            Self::Careful => AnsiColor::Yellow.on_default(),
            Self::Action => AnsiColor::Cyan.on_default(),
        };
        format!("{style}{}{style:#}", escape_controls(&text.to_string()))
    }
}

/// Terminal output, built line by line. A "painted" argument must come from [`Tone::paint`].
#[derive(Debug, Default)]
pub struct Page(String);

impl Page {
    /// Adds a line that is already painted.
    pub fn line(&mut self, painted: impl Display) {
        let _ = writeln!(self.0, "{painted}");
    }

    /// Makes sure that an empty line comes before what follows.
    pub fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    /// Starts a section.
    pub fn heading(&mut self, tone: Tone, text: impl Display) {
        self.gap();
        self.line(tone.paint(text));
    }

    /// Adds prose, wrapped and indented.
    pub fn prose(&mut self, indent: usize, text: &str) {
        for line in wrapped(text, width() - indent) {
            self.line(format!("{:indent$}{}", "", Tone::Plain.paint(line)));
        }
    }

    /// Adds one item of a list.
    pub fn bullet(&mut self, text: &str) {
        for (index, line) in wrapped(text, width() - 4).into_iter().enumerate() {
            let sign = if index == 0 { '-' } else { ' ' };
            self.line(format!("  {sign} {}", Tone::Plain.paint(line)));
        }
    }

    /// Adds prose beside a label.
    pub fn field(&mut self, label: &str, text: &str) {
        let lines = wrapped(text, width() - LABEL_WIDTH - 2);
        self.labelled(label, lines.iter().map(|line| Tone::Plain.paint(line)));
    }

    /// Adds a command or a path beside a label, unwrapped so that it can be copied.
    pub fn action(&mut self, label: &str, text: impl Display) {
        self.labelled(label, [Tone::Action.paint(text)]);
    }

    /// Adds lines that are already painted, with a label beside the first.
    pub fn labelled(&mut self, label: &str, painted: impl IntoIterator<Item = String>) {
        for (index, line) in painted.into_iter().enumerate() {
            let label = if index == 0 { label } else { "" };
            let label = Tone::Faint.paint(format!("{label:0$} ", LABEL_WIDTH - 1));
            self.line(format!("  {label}{line}"));
        }
    }
}

impl Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The width of the terminal, if standard output is one.
fn columns() -> Option<usize> {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size);
    Some(size?.ok()?.0.into()).filter(|&columns| columns > 0)
}

fn width() -> usize {
    columns().map_or(WIDTHS.1, |columns| columns.clamp(WIDTHS.0, WIDTHS.1))
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options);
    lines.into_iter().map(String::from).collect()
}

/// Whether `TERM` says that the terminal supports no escape codes.
pub fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Prints on standard output. A broken pipe, as with `| head`, is not an error.
pub fn show(text: impl Display) -> io::Result<()> {
    let text = text.to_string();
    let text = columns().map_or(text.clone(), |columns| soft_wrapped(&text, columns));
    let mut stdout = anstream::stdout().lock();
    match write!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
