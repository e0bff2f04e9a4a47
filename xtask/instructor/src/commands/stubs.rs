//! `cargo xtask stubs`: checks or rewrites `exercises/` against the stubs, which are the solutions
//! with their answers removed.

use std::fs;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;

use xtask::commands::Exit;
use xtask::course::Kit;
use xtask::disk::write_atomically;
use xtask::mix::{AnswerSet, TrackFiles};
use xtask::report::{Page, Tone, show};
use xtask::student::Backups;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Replace the files that differ, keeping a copy of each in .menagerie/replaced/
    #[arg(long)]
    write: bool,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis();
    let copies = kit.state_dir().join("replaced").join(now.to_string());
    let mut page = Page::default();
    let mut is_pristine = true;
    for track in &kit.tracks {
        let files = TrackFiles::load(kit, track, AnswerSet::Student)?;
        let steps = track
            .steps
            .iter()
            .map(|step| (step.exercise(), &files.of(step.number).stub));
        let others = files
            .own_files()
            .map(|file| (file.path.clone(), &file.pristine));
        for (path, stub) in steps.chain(others) {
            let found = fs::read(kit.root.join(&path)).ok();
            if found.as_deref().map(user_text::decode).as_ref() == Some(stub) {
                continue;
            }
            if args.write {
                if let Some(found) = found {
                    write_atomically(&copies.join(&path), &found)?;
                }
                write_atomically(&kit.root.join(&path), stub.as_bytes())?;
                if Backups::last_seen(kit, &path).is_some() {
                    Backups::open(kit, &path)?.give_up()?;
                }
                page.action("written", path);
            } else {
                is_pristine = false;
                page.action("differs", path);
            }
        }
    }
    if copies.exists() {
        page.action("old files", copies.display());
    }
    if is_pristine {
        page.heading(Tone::Good, "exercises/ holds the pristine stubs.")
    } else {
        page.heading(
            Tone::Bad,
            "`cargo xtask stubs --write` replaces these files.",
        )
    }
    show(page)?;
    Ok(Exit::success_if(is_pristine))
}
