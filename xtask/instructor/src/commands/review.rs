//! `cargo xtask review`: serves the page for marking by hand, and keeps the exports up to date.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use local_server::Server;
use xtask::course::Kit;
use xtask::process::{resume_after_interrupt, stop_if_interrupted};
use xtask::report::{escape_controls, show};

use crate::gradebook::Marker;
use crate::results::export_again;
use crate::review::{Session, Settings, Share};

/// How often to check whether the exports are due.
const TICK: Duration = Duration::from_millis(200);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder of results that `grade` or `merge` wrote
    #[arg(value_name = "RESULTS")]
    results: PathBuf,
    /// Where the rubric is now, if it has moved. Judging an edit needs its hidden tests
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    #[command(flatten)]
    page: PageArgs,
}

/// The options that `course review` has too.
#[derive(Debug, clap::Args)]
pub struct PageArgs {
    /// Mark in this name, as one of several markers. Only your own file in `markers` is written
    #[arg(long = "as", value_name = "NAME")]
    marker: Option<Marker>,
    #[command(flatten)]
    share: Share,
    /// Start with names hidden, and all that may carry one: comments, reports and your earlier remarks
    #[arg(long)]
    hide_names: bool,
    /// Judge edits with all your rights, if the class was graded so
    #[arg(long)]
    unconfined: bool,
    #[command(flatten)]
    server: local_server::Options,
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    review(kit, &args.results, args.rubric.as_deref(), &args.page)
}

/// Serves the folder `results` until Ctrl-C.
pub fn review(kit: &Kit, results: &Path, rubric: Option<&Path>, args: &PageArgs) -> Result<()> {
    let settings = Settings {
        kit: Kit::open(&kit.root)?,
        rubric: rubric.map(Path::to_path_buf),
        hides_names: args.hide_names,
        may_be_unconfined: args.unconfined,
        marker: args.marker.clone(),
        share: args.share.clone(),
    };
    let session = Arc::new(Session::open(results, settings)?);
    let (server, served) = (Server::bind(args.server.clone())?, Arc::clone(&session));
    let server = thread::spawn(move || server.serve(move |request| served.answer(&request)));

    let export = || export_again(kit, results);
    while stop_if_interrupted().is_ok() && !server.is_finished() {
        session.export_if_due(export);
        thread::sleep(TICK);
    }
    resume_after_interrupt();
    // A tab may still save while the last export is written.
    while !session.is_exported() {
        // Ignore a failure to print: the terminal may be gone, and the exports matter more.
        let _ = show("Writing the exports...\n");
        export().context("every mark is saved, but the exports are out of date. Run `review` or `grade` again. The cause")?;
    }
    if server.is_finished() {
        let Err(error) = server
            .join()
            .map_err(|_| anyhow!("the server has crashed"))?;
        return Err(error);
    }
    let text = match args.marker.as_ref().map(|marker| marker.path(results)) {
        None => format!(
            "Every mark is saved, and in the exports of {}.",
            results.display()
        ),
        Some(path) if path.exists() => format!(
            "Your marks are in {}.\nSend that file to the lecturer, unless you share the folder. Their next `review` or `grade` puts them in the exports.",
            path.display()
        ),
        Some(_) => "You saved no mark.".into(),
    };
    Ok(show(escape_controls(&text) + "\n")?)
}
