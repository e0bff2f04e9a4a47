//! The host: serves a game, or a failing test, to the browser.
//!
//! `cargo xtask` watches and builds, and reports each build on this program's standard input. The
//! host ends when that input does. It is a separate crate so that `check` never builds a server.

mod bulletin;
mod files;
mod host;
#[path = "../../../src/commands/web/news.rs"]
mod news;
mod program;
mod session;
mod ticker;
#[path = "../../console/src/web/wire.rs"]
mod wire;

use std::convert::Infallible;
use std::ffi::OsString;
use std::io::{self, BufRead};
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use local_server::Server;
use user_text::{escape_controls, tr};

use files::Files;
use host::{Host, WrongOptions};
use news::News;

/// How often to check the student's pictures for changes.
const PAUSE: Duration = Duration::from_millis(500);

#[derive(Parser)]
struct Options {
    /// The folder that has each front end's folder, and this program's
    #[arg(long)]
    games: PathBuf,
    /// The folder of the student's own pictures
    #[arg(long)]
    pictures: PathBuf,
    /// The track's name
    #[arg(long)]
    track: String,
    /// Its name for people
    #[arg(long, allow_hyphen_values = true)]
    title: String,
    #[command(flatten)]
    server: local_server::Options,
    /// The game's own options
    #[arg(last = true)]
    options: Vec<OsString>,
}

fn main() -> ExitCode {
    let Err(error) = serve(Options::parse());
    let message = match error.is::<WrongOptions>() {
        true => error.to_string(),
        false => tr!(
            "error: {reason}",
            reason = user_text::translated(&format!("{error:#}"))
        ),
    };
    eprintln!("{}", escape_controls(&message).trim_end());
    ExitCode::from(2)
}

fn serve(options: Options) -> Result<Infallible> {
    let server = Server::bind(options.server)?;
    let files = Files::new(options.games, &options.track, options.pictures);
    let host = Arc::new(Host::new(
        files,
        &options.track,
        &options.title,
        options.options,
    ));
    let news = news();
    // No browser opens before there is something to see, or for a game that refuses its options.
    host.hear(news.recv().context("there was no build")?);
    host.check_options()?;
    host.look_for_pictures();
    let listener = Arc::clone(&host);
    thread::spawn(move || {
        loop {
            match news.recv_timeout(PAUSE) {
                // Saves may come faster than replays. Only the last build matters.
                Ok(next) => listener.hear(news.try_iter().last().unwrap_or(next)),
                Err(_) => listener.look_for_pictures(),
            }
        }
    });
    server.serve(move |request| host.answer(&request))
}

fn news() -> Receiver<News> {
    let (sender, news) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lock().lines().map_while(Result::ok) {
            // The line is cut short only if the writer was killed.
            let Ok(news) = serde_json::from_str(&line) else {
                break;
            };
            let _ = sender.send(news);
        }
        // Exiting closes the game's standard input, so the game ends too.
        process::exit(0);
    });
    news
}
