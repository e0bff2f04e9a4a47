//! `cargo xtask play`: builds a track's game on the student's code, and runs it.

mod browser;
mod build;
mod credits;
// The front ends compile this file too. Sharing it by path keeps their crates out of this build.
#[path = "../../../play/console/src/protocol.rs"]
mod protocol;

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use user_text::tr;

use super::{Exit, web};
use crate::course::{Kit, Target, Track};
use crate::mix::{AnswerSet, TrackFiles};
use crate::process::{Cancel, Interrupted, run_in_foreground};
use crate::report::{escape_controls, first_error};

#[derive(Debug, Clone, clap::Args)]
#[command(disable_help_flag = true, arg_required_else_help = true)]
pub struct Args {
    /// Play the solutions instead of yours
    #[arg(long)]
    pub solutions: bool,
    #[command(flatten)]
    web: web::Options,
    /// The track
    track: String,
    /// The game's own options: `cargo xtask play TRACK --help` lists them
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    options: Vec<OsString>,
}

impl Args {
    /// The arguments of `cargo xtask play TRACK`, with no options.
    pub fn for_track(track: &Track) -> Self {
        Self {
            solutions: false,
            web: web::Options::default(),
            track: track.name.to_string(),
            options: Vec::new(),
        }
    }

    /// Picks out the options of `play` that were typed among the game's. A game that has no browser
    /// version keeps any `--port` for itself.
    fn extract_own_options(mut self, has_web_game: bool) -> Result<Self> {
        let mut words = std::mem::take(&mut self.options).into_iter();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            let (name, attached) = text
                .split_once('=')
                .map_or((&*text, None), |(name, value)| {
                    (name, Some(value.to_string()))
                });
            let mut value = || {
                let next = || {
                    words
                        .next()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into_owned()
                };
                attached.clone().unwrap_or_else(next)
            };
            match name {
                "--solutions" => self.solutions = true,
                "--web" => self.web.web = true,
                _ if !has_web_game => self.options.push(word),
                "--no-open" => self.web.no_open = true,
                "--port" => self.web.port = Some(port(&value())?),
                "--proxy" => self.web.proxy = Some(value()),
                _ => self.options.push(word),
            }
        }
        Ok(self)
    }
}

fn port(text: &str) -> Result<u16> {
    let number = text.parse().ok();
    number.with_context(|| {
        tr!(
            "`--port` takes a number up to 65535, such as 8000, not `{text}`",
            text = text
        )
    })
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let track = Target::resolve(&kit.tracks, &args.track)?.track();
    let args = args.clone().extract_own_options(track.has_web_game)?;
    let answers = if args.solutions {
        AnswerSet::Reference
    } else {
        AnswerSet::Student
    };
    let main = track.paths().game_root();
    ensure!(
        kit.root.join(&main).is_file(),
        tr!(
            "{track} has no game: {main} is missing",
            track = track.name,
            main = main
        )
    );
    args.web.check(track)?;
    let wants_help = args
        .options
        .iter()
        .any(|word| word == "--help" || word == "-h");
    if args.web.web && !wants_help {
        return browser::run(kit, track, answers, (&args.web, &args.options));
    }

    let files = TrackFiles::load(kit, track, answers)?;
    let built = build::build(kit, &files, answers, &Cancel::default())?;
    if answers == AnswerSet::Student {
        anstream::eprint!("{}", built.credits.page());
    }
    if let (Some(file), Some(compilation)) = (&files.playground, &built.broken_playground) {
        // Stop here: the game would hide the error, and the student wants to see that file run.
        let error = escape_controls(&first_error(compilation));
        let heading = tr!("{path} does not compile:", path = file.path);
        anstream::eprintln!("{heading}\n\n{error}");
        return Ok(Exit::Failure);
    }
    let mut command = Command::new(&built.game.path);
    command.args(&args.options).envs(built.credits.variables()?);
    let status = run_in_foreground(&mut command)?;
    Ok(match status.code() {
        Some(0) => Exit::Success,
        Some(1) => Exit::Failure,
        Some(2) => Exit::Error,
        Some(130) => return Err(Interrupted.into()),
        _ => {
            let message = tr!(
                "The game died ({status}). The usual causes are a stack overflow, from a recursion \
                 that goes too deep, and memory that grows without end. \
                 `cargo xtask check {track}` finds them, unless only a large game brings them out.",
                status = status,
                track = track.name
            );
            anstream::eprintln!("{message}");
            Exit::Failure
        }
    })
}
