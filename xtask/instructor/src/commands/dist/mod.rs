//! `cargo xtask dist`

mod plan;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tempfile::TempDir;
use xtask::course::{Kit, Target, Track};
use xtask::report::{Page, Tone, show};

use crate::formats::zip_folder;
use crate::handout::{Autograder, Difference, Earlier, Platforms, Service, handout_in, lay_over};
use crate::rubric::{Rubric, StepList};
use plan::Plan;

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
    /// Only these steps, as in 1-4 or 1-3,6. Without it, all of them, or in an update the same as before
    #[arg(long, value_name = "LIST")]
    steps: Option<StepList>,
    /// Include the solutions of these steps
    #[arg(long, value_name = "LIST")]
    with_solutions: Option<StepList>,
    /// Give blank pages in place of the stubs: students declare the types and traits themselves
    #[arg(long)]
    blank: bool,
    /// Only what changed since the hand-outs made from this kit, to unpack over students' work
    #[arg(long)]
    update: bool,
    /// Make an update of this hand-out or update, which is a folder or a zip
    #[arg(long, value_name = "OLD")]
    since: Option<PathBuf>,
    /// Include the crates, for a room with no network
    #[arg(long)]
    vendor: bool,
    /// Include only the crates for these platforms: linux, macos, windows, or a target triple
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    platform: Vec<String>,
    /// Include a file that makes these services run `check` on each push
    #[arg(long, value_name = "SERVICE", value_delimiter = ',')]
    ci: Vec<Service>,
    /// Leave out the hints and the remarks
    #[arg(long)]
    no_hints: bool,
    /// Use this rubric's points. Its hidden tests go only into an autograder
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Make a Gradescope autograder instead. It holds the solutions: never give it to students
    #[arg(long, conflicts_with_all = ["update", "since", "vendor", "platform", "ci", "no_hints", "with_solutions", "blank"])]
    gradescope: bool,
    /// Let the autograder run students' code without confinement
    #[arg(long, requires = "gradescope")]
    unconfined: bool,
}

impl Args {
    fn is_update(&self) -> bool {
        self.update || self.since.is_some()
    }

    fn is_zip(&self) -> bool {
        let extension = self.out.extension();
        extension.is_some_and(|kind| kind.eq_ignore_ascii_case("zip"))
    }
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    let since = args.since.as_deref().map(Earlier::at).transpose()?;
    let tracks = chosen_tracks(kit, args, since.as_ref())?;
    let is_for_one = args.gradescope
        || args.rubric.is_some()
        || args.steps.is_some()
        || args.with_solutions.is_some();
    ensure!(
        tracks.len() == 1 || !is_for_one,
        "steps, a rubric or an autograder are for one track. Name it, as in `dist {}`.",
        tracks[0].name
    );
    // Outside the kit, whose workspace and `.cargo` would otherwise apply to it.
    let stage = TempDir::with_prefix("menagerie-")?;
    let mut page = if args.gradescope {
        write_autograder(kit, args, tracks[0], stage.path())?
    } else {
        let in_place = if args.is_zip() {
            None
        } else {
            handout_in(&args.out)?
        };
        let given = since.into_iter().chain(in_place).collect();
        let plan = Plan::new(kit, args, &tracks, given)?;
        write_handout(&plan, args, stage.path())?;
        summary(&plan, args)
    };
    page.action("written", args.out.display());
    Ok(show(page)?)
}

fn write_autograder(kit: &Kit, args: &Args, track: &Track, stage: &Path) -> Result<Page> {
    ensure!(
        args.is_zip(),
        "Gradescope takes a zip. End the path of `--out` in .zip."
    );
    let (rubric, steps) = (args.rubric.as_deref(), args.steps.as_ref());
    let (_, hidden_tests) = Rubric::of_steps(track, rubric, steps)?;
    let autograder = Autograder {
        kit,
        track,
        steps,
        rubric,
        hidden_tests: hidden_tests.as_deref(),
        is_unconfined: args.unconfined,
    };
    autograder.assemble(stage)?;
    zip_folder(stage, &args.out)?;
    let mut page = Page::default();
    page.heading(
        Tone::Good,
        "The autograder is ready. It holds the solutions: give it only to Gradescope.",
    );
    Ok(page)
}

fn write_handout(plan: &Plan, args: &Args, stage: &Path) -> Result<()> {
    let made = Earlier {
        name: args.out.display().to_string(),
        contents: plan.handout.assemble(stage)?,
    };
    let own = plan.handout.student_files();
    let difference = Difference {
        new: &made.contents,
        earlier: &plan.earlier,
        adds_crates: args.vendor || !args.platform.is_empty(),
    };
    if args.is_update() {
        difference.cut(stage, &own)?;
    } else if !args.is_zip() {
        difference.update()?.save(stage)?;
    }
    made.remember(plan.handout.kit, || {
        if args.is_zip() {
            zip_folder(stage, &args.out)
        } else {
            lay_over(stage, &args.out, &own, !args.is_update())
        }
    })
}

/// What was made, with each choice that came from an earlier hand-out.
fn summary(plan: &Plan, args: &Args) -> Page {
    let parts = &plan.handout.parts;
    let names: Vec<_> = parts.iter().map(|part| part.track.name.as_str()).collect();
    let what = if args.is_update() {
        "update"
    } else {
        "hand-out"
    };
    let mut page = Page::default();
    page.heading(
        Tone::Good,
        format!("The {what} of {} is ready.", names.join(", ")),
    );
    for part in parts {
        let (steps, points) = (StepList::new(part.steps()), part.rubric.required_points());
        let mut text = format!("{} {steps}, for {points} points", part.track.name);
        if part.is_blank {
            text += ", as blank pages";
        }
        if !part.solved.is_empty() {
            text += &format!(
                ", with the solutions of {}",
                StepList::new(part.solved.iter().copied())
            );
        }
        page.field("steps", &text);
    }
    match &plan.handout.vendored {
        Some(Platforms::All) => page.field("crates", "for every platform"),
        Some(Platforms::Only(triples)) => {
            let triples: Vec<_> = triples.iter().map(String::as_str).collect();
            page.field("crates", &format!("for {}", triples.join(", ")));
        }
        None => {}
    }
    for service in &plan.handout.ci {
        page.field("ci", service.file().0);
    }
    for (label, handouts) in [("goes over", &plan.earlier), ("not for", &plan.unfit)] {
        let names: BTreeSet<_> = handouts.iter().map(|old| old.name.as_str()).collect();
        if args.is_update() && !names.is_empty() {
            page.field(label, &names.into_iter().collect::<Vec<_>>().join(", "));
        }
    }
    if args.is_update() && plan.earlier.is_empty() {
        page.field(
            "note",
            "This kit has no record of the hand-out that students have, so the update holds every \
             file. Name that hand-out with `--since` to get only what changed, and any new crate \
             that it needs if it was made with `--vendor`.",
        );
    }
    page
}

/// In the kit's order. If none is named, those of `since`, or else all.
fn chosen_tracks<'a>(kit: &'a Kit, args: &Args, since: Option<&Earlier>) -> Result<Vec<&'a Track>> {
    let mut typed: Vec<_> = args.tracks.iter().chain(&args.track).collect();
    if let (true, Some(old)) = (typed.is_empty(), since) {
        typed.extend(old.contents.tracks.keys());
    }
    let named = typed
        .iter()
        .map(|name| Ok(&Target::resolve(&kit.tracks, name)?.track().name));
    let named: Vec<_> = named.collect::<Result<_>>()?;
    let is_chosen = |track: &&Track| named.is_empty() || named.contains(&&track.name);
    Ok(kit.tracks.iter().filter(is_chosen).collect())
}
