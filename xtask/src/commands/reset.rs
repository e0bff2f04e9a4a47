//! `cargo xtask reset`: puts a file back to its stub (its text before any work) or its blank page
//! (the stub described in words). With `--undo`, restores the student's work from a backup.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use user_text::tr;

use super::Exit;
use super::work::WorkFile;
use crate::course::{Kit, KitPath, Target};
use crate::disk::write_atomically;
use crate::report::{Page, Tone, show};
use crate::source::{BlankPage, is_blank_page};
use crate::student::Backups;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The step, or another file that you write in. With --undo alone, each file that lost its work
    #[arg(required_unless_present = "undo")]
    step: Option<String>,
    /// Bring back your work. Repeat it to go through every version that is kept
    #[arg(long)]
    undo: bool,
    /// Start from a blank page, which says in words what to declare
    #[arg(long, conflicts_with = "undo")]
    blank: bool,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let mut page = Page::default();
    let Some(typed) = &args.step else {
        let mut is_any_lost = false;
        for file in WorkFile::all(kit) {
            if file.keep_or_find_lost(kit)? {
                undo(kit, &file)?;
                page.line(Tone::Good.paint(tr!("Your work is back in {path}.", path = file.path)));
                is_any_lost = true;
            }
        }
        ensure!(
            is_any_lost,
            tr!(
                "no file has lost its work. For an earlier version of a step, run \
                 `cargo xtask reset STEP --undo`."
            )
        );
        show(page)?;
        return Ok(Exit::Success);
    };
    let file = find(kit, typed)?;
    file.keep_or_find_lost(kit)?;
    let (kept, heading) = if args.undo {
        (
            undo(kit, &file)?,
            tr!("Your work is back in {path}.", path = file.path),
        )
    } else {
        start_again(kit, &file, args.blank)?
    };
    page.heading(Tone::Good, heading);
    if let Some(kept) = kept {
        let kept = kept.strip_prefix(&kit.root).unwrap_or(&kept);
        page.action(&tr!("backup"), kept.display());
    }
    if Backups::open(kit, &file.path)?.versions()?.len() > usize::from(args.undo) {
        let label = if args.undo {
            tr!("another")
        } else {
            tr!("undo")
        };
        page.action(&label, format!("cargo xtask reset {} --undo", file.name()));
    }
    show(page)?;
    Ok(Exit::Success)
}

/// Finds a step, named in any way that `check` accepts, or another file, by the end of its path.
fn find<'a>(kit: &'a Kit, typed: &str) -> Result<WorkFile<'a>> {
    let (steps, mut others): (Vec<_>, Vec<_>) =
        (WorkFile::all(kit).into_iter()).partition(|file| file.step.is_some());
    let end = KitPath::new(typed);
    let end = format!("/{}", end.trim_start_matches("./").trim_end_matches(".rs"));
    others.retain(|file| format!("/{}", file.path.trim_end_matches(".rs")).ends_with(&end));
    let step = match Target::resolve_step(&kit.tracks, typed) {
        _ if others.len() == 1 && typed.contains('.') => return Ok(others.remove(0)),
        Err(_) if others.len() == 1 => return Ok(others.remove(0)),
        Err(_) if others.len() > 1 => bail!(tr!(
            "several tracks have that file. Give its path, as in {path}.",
            path = others[0].path
        )),
        found => found?.1,
    };
    let file = steps.into_iter().find(|file| file.path == step.exercise());
    Ok(file.expect("every step has a file"))
}

/// Overwrites the file with its stub or its blank page. Returns the path of the backup, if there
/// was work to save, and the message for the student.
fn start_again(kit: &Kit, file: &WorkFile, wants_page: bool) -> Result<(Option<PathBuf>, String)> {
    ensure!(
        !wants_page || file.step.is_some(),
        tr!("only a step has a blank page. Leave out `--blank`.")
    );
    let (mut text, backups) = (file.stub(kit)?, Backups::open(kit, &file.path)?);
    let work = file.read(kit)?.filter(|bytes| file.is_work(bytes, &text));
    let kept = work.map(|work| backups.put_aside(&work)).transpose()?;
    let handed_out = kit.read_optional(&file.path.pristine())?;
    let wants_page = wants_page || handed_out.is_some_and(|text| is_blank_page(&text));
    let mut message = tr!("{path} is a stub again.", path = file.path);
    if let Some(step) = file.step.filter(|_| wants_page) {
        let blank = BlankPage::of(&text, &step.module())?;
        let included = kit.root.join(step.included_stub());
        write_atomically(&included, blank.included.as_bytes())?;
        text = blank.page;
        message = tr!("{path} is a blank page.", path = file.path);
    }
    write_atomically(&kit.root.join(&file.path), text.as_bytes())?;
    backups.give_up()?;
    Ok((kept, message))
}

/// Restores the next version. Returns the path of the backup, if that replaced new work.
fn undo(kit: &Kit, file: &WorkFile) -> Result<Option<PathBuf>> {
    let (stub, backups) = (file.stub(kit)?, Backups::open(kit, &file.path)?);
    let work = file.read(kit)?.filter(|bytes| file.is_work(bytes, &stub));
    let is_other =
        |version: &Vec<u8>| Some(version) != work.as_ref() && file.is_work(version, &stub);
    let mut versions = backups.versions()?;
    let is_a_repeat = work.as_ref().is_some_and(|work| backups.was_undone(work));
    let place = versions.iter().position(|kept| Some(kept) == work.as_ref());
    // Only the first of a series of undos replaces new work. The rest cycle through the versions.
    let place = place.filter(|_| is_a_repeat);
    versions.rotate_left(place.unwrap_or(0));
    let Some(next) = versions.into_iter().find(is_other) else {
        bail!(tr!(
            "{path} has no backup, so there is nothing to undo.",
            path = file.path
        ));
    };
    let new_work = work.filter(|_| place.is_none());
    let kept = new_work.map(|work| backups.put_behind(&work)).transpose()?;
    write_atomically(&kit.root.join(&file.path), &next)?;
    backups.note_undo(&next)?;
    Ok(kept)
}
