//! Starts and talks to a game's process, which may crash or never answer.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use user_text::tr;

use crate::session::{Game, Launcher, Printed, Stop};
use crate::wire::{Answer, Cause, Crash, MARK, Order, Reply, SEED_VARIABLE};

/// How long to wait for a reply. A game stops itself long before this, unless it cannot even reply.
const PATIENCE: Duration = Duration::from_secs(60);
/// The longest line that is read at once: more than any view.
const LINE_BYTES: u64 = 64 << 20;
const PRINTED_CHARACTERS: usize = 400;
const LAST_WORDS: usize = 20;
/// The status with which a game refuses its command line.
const USAGE: i32 = 2;

/// How to start one build of the game.
pub struct Program {
    pub path: PathBuf,
    pub variables: Vec<(String, String)>,
    pub options: Vec<OsString>,
    pub seed: u64,
}

pub struct Process {
    child: Child,
    orders: ChildStdin,
    lines: Receiver<Line>,
    /// The last lines that the game wrote on standard error.
    last_words: VecDeque<String>,
    has_replied: bool,
}

enum Line {
    Out(String),
    Error(String),
}

impl Launcher for Program {
    type Game = Process;

    fn launch(&self, printed: &mut Printed) -> Result<Process, Stop> {
        let mut child = Command::new(&self.path)
            .args(&self.options)
            .envs(self.variables.iter().cloned())
            .env(SEED_VARIABLE, self.seed.to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| Stop::Refused(tr!("cannot start the game: {error}", error = error)))?;
        // The channel is bounded, so a step that prints without end cannot fill our memory.
        let (sender, lines) = mpsc::sync_channel(4);
        forward(child.stdout.take(), Line::Out, sender.clone());
        forward(child.stderr.take(), Line::Error, sender);
        let mut process = Process {
            orders: child.stdin.take().expect("it is piped"),
            child,
            lines,
            last_words: VecDeque::new(),
            has_replied: false,
        };
        match process.reply(printed)? {
            (Answer::Refused(reason), _) => Err(Stop::Refused(reason)),
            _ => Ok(process),
        }
    }
}

fn forward(
    stream: Option<impl Read + Send + 'static>,
    kind: fn(String) -> Line,
    lines: SyncSender<Line>,
) {
    let mut stream = BufReader::new(stream.expect("it is piped"));
    thread::spawn(move || {
        let mut bytes = Vec::new();
        while let Ok(1..) = (&mut stream).take(LINE_BYTES).read_until(b'\n', &mut bytes) {
            let line = String::from_utf8(std::mem::take(&mut bytes));
            let line = line.unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
            if lines.send(kind(line)).is_err() {
                return;
            }
        }
    });
}

impl Game for Process {
    fn ask(&mut self, order: &Order, printed: &mut Printed) -> Result<(Answer, String), Stop> {
        let line = serde_json::to_string(order).expect("an order is plain data") + "\n";
        // Ignore a failed write: if the game has ended, its output will say why.
        let _ = self.orders.write_all(line.as_bytes());
        self.reply(printed)
    }
}

impl Process {
    fn reply(&mut self, printed: &mut Printed) -> Result<(Answer, String), Stop> {
        let deadline = Instant::now() + PATIENCE;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(Line::Out(line)) => match parse(&line) {
                    Some((reply, value)) => {
                        self.has_replied = true;
                        printed.extend(reply.printed);
                        return match reply.answer {
                            Answer::Crashed(crash) => Err(Stop::Crashed(crash)),
                            answer => Ok((answer, value.to_string())),
                        };
                    }
                    None => printed.extend(shown(&line)),
                },
                Ok(Line::Error(line)) => {
                    printed.extend(shown(&line));
                    self.last_words.extend(shown(&line));
                    if self.last_words.len() > LAST_WORDS {
                        self.last_words.pop_front();
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.ending()),
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Err(crashed(Cause::Time, String::new()))
    }

    fn ending(&mut self) -> Stop {
        let words = self.last_words.make_contiguous().join("\n");
        match self.child.wait() {
            Ok(status)
                if status.code() == Some(USAGE) && !self.has_replied && !words.is_empty() =>
            {
                Stop::Usage(words)
            }
            _ if words.contains("memory allocation of") => crashed(Cause::Memory, words),
            _ if words.contains("has overflowed its stack") => crashed(Cause::Recursion, words),
            Ok(status) => crashed(Cause::Died, format!("{words}\n{status}")),
            Err(error) => crashed(Cause::Died, error.to_string()),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The game may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn parse(line: &str) -> Option<(Reply, &str)> {
    let (head, value) = line.strip_prefix(MARK)?.split_once('\t')?;
    Some((serde_json::from_str(head).ok()?, value.trim_end()))
}

fn shown(line: &str) -> Option<String> {
    let start: String = line.trim_end().chars().take(PRINTED_CHARACTERS).collect();
    (!start.is_empty()).then_some(start)
}

fn crashed(cause: Cause, message: String) -> Stop {
    Stop::Crashed(Crash {
        cause,
        message: message.trim().to_string(),
        at: None,
    })
}
