//! `cargo xtask dist`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use xtask::course::layout::PRISTINE;
use xtask::course::{Kit, Target, Track};
use xtask::report::{Page, Tone, show};

use crate::formats::zip_folder;
use crate::handout::{Autograder, Handout};
use crate::rubric::Rubric;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The tracks to hand out. Without any, all of them
    #[arg(value_delimiter = ',')]
    tracks: Vec<String>,
    /// The same, as `grade` spells it
    #[arg(long, value_delimiter = ',', hide = true)]
    track: Vec<String>,
    /// A folder, or a file that ends in .zip
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Leave out the files that students edit, so that it can be unpacked over their work
    #[arg(long)]
    update: bool,
    /// Include the crates, for a room with no network
    #[arg(long)]
    vendor: bool,
    /// Leave out the hints
    #[arg(long)]
    no_hints: bool,
    /// Use this rubric's points. Its hidden tests go only into an autograder
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Make a Gradescope autograder instead. It holds the solutions: never give it to students
    #[arg(long, conflicts_with_all = ["update", "vendor", "no_hints"])]
    gradescope: bool,
    /// Let the autograder run students' code without confinement
    #[arg(long, requires = "gradescope")]
    unconfined: bool,
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    let tracks = chosen_tracks(kit, args)?;
    ensure!(
        tracks.len() == 1 || (args.rubric.is_none() && !args.gradescope),
        "a rubric or an autograder is for one track. Name it, as in `dist {}`.",
        tracks[0].name
    );
    let is_zip = args
        .out
        .extension()
        .is_some_and(|kind| kind.eq_ignore_ascii_case("zip"));
    // Outside the kit, whose workspace and `.cargo` would otherwise apply to it.
    let stage = TempDir::with_prefix("menagerie-")?;
    let mut page = Page::default();
    if args.gradescope {
        ensure!(
            is_zip,
            "Gradescope takes a zip. End the path of `--out` in .zip."
        );
        let (_, hidden_tests) = Rubric::load(tracks[0], args.rubric.as_deref())?;
        let autograder = Autograder {
            kit,
            track: tracks[0],
            rubric: args.rubric.as_deref(),
            hidden_tests: hidden_tests.as_deref(),
            is_unconfined: args.unconfined,
        };
        autograder.assemble(stage.path())?;
        zip_folder(stage.path(), &args.out)?;
        page.heading(
            Tone::Good,
            "The autograder is ready. It holds the solutions: give it only to Gradescope.",
        );
    } else {
        let names = tracks
            .iter()
            .map(|track| track.name.as_str())
            .collect::<Vec<_>>()
            .join(", ");
        if !is_zip {
            check_folder(&args.out)?;
        }
        let with_rubric = |track| Ok((track, Rubric::load(track, args.rubric.as_deref())?.0));
        let handout = Handout {
            kit,
            tracks: tracks.into_iter().map(with_rubric).collect::<Result<_>>()?,
            has_hints: !args.no_hints,
            is_vendored: args.vendor,
            is_update: args.update,
        };
        handout.assemble(stage.path())?;
        if is_zip {
            zip_folder(stage.path(), &args.out)?
        } else {
            handout.lay_over(stage.path(), &args.out)?
        }
        let what = if args.update { "update" } else { "hand-out" };
        page.heading(Tone::Good, format!("The {what} of {names} is ready."));
    }
    page.action("written", args.out.display());
    Ok(show(page)?)
}

/// In the kit's order.
fn chosen_tracks<'a>(kit: &'a Kit, args: &Args) -> Result<Vec<&'a Track>> {
    let typed = args.tracks.iter().chain(&args.track);
    let named = typed.map(|name| Ok(&Target::resolve(&kit.tracks, name)?.track().name));
    let named: Vec<_> = named.collect::<Result<_>>()?;
    let is_chosen = |track: &&Track| named.is_empty() || named.contains(&&track.name);
    Ok(kit.tracks.iter().filter(is_chosen).collect())
}

fn check_folder(folder: &Path) -> Result<()> {
    if !folder.exists() || folder.join(PRISTINE).is_dir() {
        return Ok(());
    }
    let mut entries = fs::read_dir(folder)
        .with_context(|| format!("cannot use {} as a folder", folder.display()))?;
    ensure!(
        entries.next().is_none(),
        "{} is neither empty nor an earlier hand-out. Choose a new folder.",
        folder.display()
    );
    Ok(())
}
