//! `cargo xtask new`: adds a small working track or step, for an author to adapt.

use anyhow::{Context, Result};
use xtask::course::{Kit, Target, Track};
use xtask::report::{Page, Tone, show};
use xtask::toolchain;

use crate::scaffold::{self, Changes, Naming};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(Debug, clap::Subcommand)]
enum What {
    /// Write a track with one step: `new track NAME [--title TEXT] [--step NAME] [--editions N]`
    Track {
        /// Its name in paths and commands, in snake_case
        name: String,
        /// Its name for people. Without it, one is made from NAME
        #[arg(long, value_name = "TEXT")]
        title: Option<String>,
        /// The name of its first step
        #[arg(long, value_name = "NAME", default_value = "first")]
        step: String,
        /// Make it an exam in N editions, which are named a, b, c and so on
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=26))]
        editions: Option<u8>,
    },
    /// Add a step at the end of a track: `new step TRACK/NAME [--title TEXT]`
    Step {
        /// The track, and the step's name in snake_case
        #[arg(value_name = "TRACK/NAME")]
        id: String,
        /// Its name for people. Without it, one is made from NAME
        #[arg(long, value_name = "TEXT")]
        title: Option<String>,
    },
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    let mut changes = Changes::new(&kit.root);
    let track = match &args.what {
        What::Track {
            name,
            title,
            step,
            editions,
        } => {
            let naming = Naming::new(name, title.as_deref())?;
            let track = scaffold::add_track(kit, &mut changes, &naming)?;
            if let Some(count) = *editions {
                scaffold::add_editions(&mut changes, &track, count)?;
            }
            scaffold::add_step(&mut changes, &track, &Naming::new(step, None)?)?
        }
        What::Step { id, title } => {
            let (track, name) = track_and_name(kit, id)?;
            scaffold::add_step(&mut changes, track, &Naming::new(name, title.as_deref())?)?
        }
    };
    changes.write()?;
    // Update the lock file so that the track can be committed at once. If this fails, the next
    // cargo command will update it.
    let mut cargo = toolchain::cargo();
    cargo.args(["update", "--workspace", "--offline"]);
    let _ = cargo.current_dir(&kit.root).output();
    Ok(show(summary(kit, &track, &changes)?)?)
}

fn track_and_name<'a>(kit: &'a Kit, id: &'a str) -> Result<(&'a Track, &'a str)> {
    let (track, name) = id.split_once('/').with_context(|| {
        let example = &kit.tracks[kit.tracks.len() - 1].name;
        format!("write the track, a `/` and the new step's name, as in `{example}/my_step`")
    })?;
    match Target::resolve(&kit.tracks, track) {
        Ok(Target::Track(track)) => Ok((track, name)),
        _ => {
            let names: Vec<_> = kit.tracks.iter().map(|known| known.name.as_str()).collect();
            anyhow::bail!(
                "there is no track `{track}`. The tracks are: {}. `cargo xtask new track NAME` \
                 starts another.",
                names.join(", ")
            )
        }
    }
}

fn summary(kit: &Kit, track: &Track, changes: &Changes) -> Result<Page> {
    let step = track.steps.last().context("the track has no step")?;
    let mut page = Page::default();
    let kind = if step.bonus { "bonus step" } else { "step" };
    let heading = format!(
        "{} is ready, as {kind} {}. Make it yours:",
        step.id, step.ordinal
    );
    page.heading(Tone::Good, heading);
    let mut yours = vec![
        ("answer", step.solution()),
        ("tests", step.tests()),
        ("points", track.paths().manifest()),
        ("chapter", step.chapter()),
    ];
    let editions = track.paths().editions();
    yours.extend(
        kit.root
            .join(&editions)
            .exists()
            .then_some(("editions", editions)),
    );
    for (label, path) in &yours {
        page.action(label, path);
    }
    page.action("then", "cargo xtask stubs --write");
    page.action("", format!("cargo xtask verify {}", track.name));
    page.gap();
    for (label, are_new) in [("written", true), ("edited", false)] {
        let others = changes.paths(are_new);
        let others = others.filter(|path| yours.iter().all(|(_, own)| own != *path));
        page.labelled(label, others.map(|path| Tone::Faint.paint(path)));
    }
    Ok(page)
}
