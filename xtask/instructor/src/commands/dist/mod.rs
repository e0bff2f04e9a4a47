//! `cargo xtask dist`: makes a hand-out (the students' copy of the kit), an update to one, or a
//! Gradescope autograder.

mod plan;
mod remembered;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use handout_update::Update;
use tempfile::TempDir;
use xtask::course::{Kit, Target, Track};
use xtask::report::{Page, Tone, show};

use crate::editions::Edition;
use crate::formats::{write_zip, zip_folder};
use crate::handout::{
    Autograder, Handout, PastHandout, Platforms, Service, all_have_crate, handout_in, write_folder,
    write_list,
};
use crate::rubric::{Rubric, StepList};
use crate::verify::ensure_sound;
use plan::Plan;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The tracks to hand out. Without any, the kit's public ones, or in an update the same as before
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
    /// The edition to hand out, for a track that has several
    #[arg(long, value_name = "NAME")]
    edition: Option<String>,
    /// The students' language, as in fr. Without it, English, or in an update the same as before
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "gradescope")]
    lang: Option<String>,
    /// Include the solutions of these steps
    #[arg(long, value_name = "LIST")]
    with_solutions: Option<StepList>,
    /// Give blank pages in place of the stubs: students declare the types and traits themselves
    #[arg(long)]
    blank: bool,
    /// Make an update of the last hand-out of these tracks that was made from this kit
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
    /// Give the hints and the remarks, in an update of a hand-out that had none
    #[arg(long, conflicts_with = "no_hints")]
    hints: bool,
    /// Use this rubric's points. Its hidden tests go only into an autograder
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Make a Gradescope autograder instead. It holds the solutions: never give it to students
    #[arg(long, conflicts_with_all = ["update", "since", "vendor", "platform", "ci", "no_hints", "hints", "with_solutions", "blank", "edition"])]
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
    let typed = args.tracks.iter().chain(&args.track);
    let named = typed.map(|name| Ok(Target::resolve(&kit.tracks, name)?.track()));
    let named: Vec<&Track> = named.collect::<Result<_>>()?;
    // Assemble outside the kit, whose workspace and `.cargo` would otherwise apply to the hand-out.
    let stage = TempDir::with_prefix("menagerie-")?;
    let mut page = if args.gradescope {
        let [track] = named[..] else {
            bail!(
                "an autograder is for one track. Name it, as in `dist {}`.",
                kit.tracks[0].name
            );
        };
        write_autograder(kit, args, track, stage.path())?
    } else {
        let mut given = Vec::from_iter(args.since.as_deref().map(PastHandout::at).transpose()?);
        if !args.is_zip() {
            given.extend(handout_in(&args.out, args.is_update())?);
        }
        let plan = Plan::new(kit, args, &named, given.clone())?;
        let edition = plan.edition()?;
        for part in &plan.handout.parts {
            ensure_sound(kit, part.track)?;
        }
        let edition = edition
            .map(|(track, name)| Edition::named(kit, track, name))
            .transpose()?;
        let plan = match &edition {
            Some(edition) => Plan::new(&edition.kit, args, &named, given)?,
            None => plan,
        };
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
    ensure_sound(kit, track)?;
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
    let (handout, is_update) = (&plan.handout, args.is_update());
    let made = PastHandout {
        name: args.out.display().to_string(),
        contents: handout.assemble(stage)?,
        is_update,
    };
    let adds_crates = args.vendor || !args.platform.is_empty();
    write_list(stage, &handout.student_files(), |folder| {
        is_update && all_have_crate(&plan.earlier, &made.contents, folder, adds_crates)
    })?;
    made.remember(handout.kit, || match (args.is_zip(), is_update) {
        (true, false) => zip_folder(stage, &args.out),
        (true, true) => write_zip(
            &args.out,
            Update::in_folder(stage)?.packed().into_iter().map(Ok),
        ),
        (false, _) => write_folder(&Update::in_folder(stage)?, &args.out, is_update),
    })
}

/// Describes what was made, including each choice inherited from an earlier hand-out.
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
    describe(&mut page, &plan.handout);
    let lists = [("follows", &plan.followed), ("not for", &plan.unfit)];
    for (label, handouts) in lists {
        let names: BTreeSet<_> = handouts.iter().map(|old| old.name.as_str()).collect();
        if args.is_update() && !names.is_empty() {
            page.field(label, &Vec::from_iter(names).join(", "));
        }
    }
    if !plan.private.is_empty() {
        let names = plan.private.join(", ");
        page.field("private", &format!("{names}: left out, since not named"));
    }
    if args.is_update() && plan.followed.is_empty() {
        page.field(
            "note",
            "This kit has no record of the hand-out that students have, so only the options above \
             were used. To keep that hand-out's steps, hints, points and crates, name it with `--since`.",
        );
    }
    page
}

/// Adds what `handout` holds.
pub fn describe(page: &mut Page, handout: &Handout) {
    for part in &handout.parts {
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
        if handout
            .choices
            .rubrics
            .contains_key(part.track.name.as_str())
        {
            text += ", by a rubric";
        }
        page.field("steps", &text);
    }
    if let Some(name) = &handout.choices.edition {
        page.field("edition", name);
    }
    if let Some(language) = &handout.choices.language {
        page.field("language", language);
    }
    if !handout.choices.has_hints {
        page.field("hints", "none");
    }
    match &handout.vendored {
        Some(Platforms::All) => page.field("crates", "for every platform"),
        Some(Platforms::Only(triples)) => {
            let triples: Vec<_> = triples.iter().map(String::as_str).collect();
            page.field("crates", &format!("for {}", triples.join(", ")));
        }
        None => {}
    }
    for service in &handout.ci {
        page.field("ci", service.file().0);
    }
}
