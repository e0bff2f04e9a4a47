//! `cargo xtask reset`

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, Result, bail};

use super::Exit;
use crate::course::{Kit, Target};
use crate::disk::write_atomically;
use crate::mix::{AnswerSet, TrackFiles};
use crate::report::{Page, Tone, show};
use crate::source::{BlankPage, is_blank_page};
use crate::student::Backups;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The step
    step: String,
    /// Bring back what a reset put aside. Repeat it to go through every version
    #[arg(long)]
    undo: bool,
    /// Start from a blank page, which says in words what to declare
    #[arg(long, conflicts_with = "undo")]
    blank: bool,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let (track, step) = Target::resolve_step(&kit.tracks, &args.step)?;
    let files = TrackFiles::load(kit, track, AnswerSet::Student)?;
    let stub = &files.of(step.number).stub;
    let blank = BlankPage::of(stub, &step.module())?;
    let handed_out = kit.read_optional(&step.exercise().pristine())?;
    let mut backups = Backups::open(kit, step)?;
    let path = kit.root.join(step.exercise());
    // A stub or a blank page is no work, but one with a comment added is.
    let work = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => Some(read.with_context(|| format!("cannot read {}", step.exercise()))?),
    };
    let work = work.filter(|bytes| !["", stub, &blank.page].contains(&&*user_text::decode(bytes)));

    // In both branches the work is safe elsewhere before its file is replaced.
    let mut page = Page::default();
    let kept = if args.undo {
        let Some(backup) = backups.next() else {
            bail!("{} has no backup, so there is nothing to undo.", step.id);
        };
        let restored =
            fs::read(&backup).with_context(|| format!("cannot read {}", backup.display()))?;
        let kept = work.map(|bytes| backups.push_behind(&bytes)).transpose()?;
        write_atomically(&path, &restored)?;
        backups.pop()?;
        page.heading(
            Tone::Good,
            format!("Your work is back in {}.", step.exercise()),
        );
        kept
    } else {
        let kept = work.map(|bytes| backups.push(&bytes)).transpose()?;
        let (text, what) = if args.blank || handed_out.is_some_and(|text| is_blank_page(&text)) {
            let included = kit.root.join(step.included_stub());
            write_atomically(&included, blank.included.as_bytes())?;
            (&blank.page, "a blank page")
        } else {
            (stub, "a stub again")
        };
        write_atomically(&path, text.as_bytes())?;
        page.heading(Tone::Good, format!("{} is {what}.", step.exercise()));
        kept
    };
    if let Some(kept) = kept {
        page.action(
            "backup",
            kept.strip_prefix(&kit.root).unwrap_or(&kept).display(),
        );
    }
    if backups.count() > 0 {
        page.action(
            if args.undo { "another" } else { "undo" },
            format!("cargo xtask reset {} --undo", step.id),
        );
    }
    show(page)?;
    Ok(Exit::Success)
}
