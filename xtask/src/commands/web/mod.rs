//! `--web`: serves what is built from the student's files, and builds it again at each save.

mod host;
mod news;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};
use user_text::tr;

use super::{Exit, saves, work};
use crate::course::{Kit, Track};
use crate::process::{Cancel, Cancelled, Interrupted, stop_if_interrupted};
use crate::report::fault_text;
use crate::toolchain::Location;
use crate::verdict::{Fault, NotFound};
use host::Host;
use news::News;
pub use news::{Notice, Product};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What a build gives, and what is wrong with the student's files.
pub type Built = (Product, Vec<Notice>);

#[derive(Debug, Clone, Default, PartialEq, Eq, clap::Args)]
#[group(id = "browser")]
pub struct Options {
    /// Show it in a browser, and follow your saves
    #[arg(long)]
    pub web: bool,
    /// With --web, listen on this port of 127.0.0.1. Without it, a free one is chosen
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// With --web, print the address, and do not open a browser
    #[arg(long)]
    pub no_open: bool,
    /// With --web, also answer through this proxy, such as https://lab.example.org
    #[arg(long, value_name = "ADDRESS")]
    pub proxy: Option<String>,
}

impl Options {
    /// Fails if an option needs `--web` and lacks it, or if `track` has no game for the browser.
    pub fn check(&self, track: &Track) -> Result<()> {
        ensure!(
            self.web || *self == Self::default(),
            tr!("`--port`, `--no-open` and `--proxy` are for a page in the browser. Add `--web`.")
        );
        ensure!(
            !self.web || track.has_web_game,
            tr!(
                "{track} has no game for the browser. Leave out `--web` to use the terminal.",
                track = track.name
            )
        );
        Ok(())
    }
}

/// Serves what `build` gives, and calls it again at each save, until Ctrl-C. `options` are passed
/// on to the game.
pub fn serve(
    kit: &Kit,
    track: &Track,
    (web, options): (&Options, &[OsString]),
    mut build: impl FnMut(&Cancel) -> Result<Built>,
) -> Result<Exit> {
    let cancel = Cancel::default();
    let paths = track.student_files().map(|path| kit.root.join(path));
    let saves = saves::watch(paths.collect(), cancel.clone());
    let mut host = Host::start(kit, track, web, options, cancel.clone())?;
    let mut is_first = true;
    loop {
        // Reset first, then drain the queue: each save is then seen here or cancels the build.
        cancel.reset();
        saves.try_iter().for_each(drop);
        if host.has_ended() {
            return host.exit();
        }
        if !is_first {
            anstream::eprint!("{}", work::keep(kit));
        }
        let (product, notices) = match build(&cancel) {
            Ok(built) => built,
            Err(error) if error.is::<Cancelled>() => continue,
            Err(error) if is_first || error.is::<Interrupted>() => return Err(error),
            Err(error) => {
                let notice = Notice::new(tr!("The build failed"), None, format!("{error:#}"));
                (Product::Nothing, vec![notice])
            }
        };
        is_first = false;
        host.tell(&News::Built(product, notices))?;
        while !host.has_ended() && saves.recv_timeout(POLL_INTERVAL).is_err() {
            stop_if_interrupted()?;
        }
        host.tell(&News::Building)?;
    }
}

impl Notice {
    pub fn new(title: String, place: Option<&Location>, text: String) -> Self {
        let place = place.map(Location::to_string);
        Self { title, place, text }
    }

    /// A notice that says why the code of `file` cannot run.
    pub fn of_fault(title: String, fault: &Fault, file: &str, not_found: &[NotFound]) -> Self {
        let places = fault.places(file);
        Self::new(title, places.first(), fault_text(fault, file, not_found))
    }
}
