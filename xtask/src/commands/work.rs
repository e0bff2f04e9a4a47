//! Backs up the student's files, and notices when a file has lost its work: when it is missing,
//! empty, or back to its stub (its text before any work).

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, Result};
use user_text::tr;

use crate::course::{Kit, KitPath, Step, Track, layout};
use crate::mix;
use crate::report::{Page, Tone};
use crate::source::{self, BlankPage, STEP_BYTES_TO_READ};
use crate::student::Backups;

/// A file that the student writes in.
pub struct WorkFile<'a> {
    pub path: KitPath,
    /// `None` for the written report.
    pub track: Option<&'a Track>,
    /// `None` if the file is not a step.
    pub step: Option<&'a Step>,
}

impl<'a> WorkFile<'a> {
    /// The steps, the helpers and the ungraded file of every track, then the report.
    pub fn all(kit: &'a Kit) -> Vec<Self> {
        let mut files = Vec::new();
        for track in &kit.tracks {
            let steps = track.steps.iter().map(Some).chain(std::iter::repeat(None));
            files.extend(track.student_files().zip(steps).map(|(path, step)| Self {
                path,
                track: Some(track),
                step,
            }));
        }
        files.push(Self {
            path: KitPath::new(layout::REPORT),
            track: None,
            step: None,
        });
        files
    }

    /// The file's bytes, or `None` if the file is missing.
    pub fn read(&self, kit: &Kit) -> Result<Option<Vec<u8>>> {
        match fs::read(kit.root.join(&self.path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => {
                Ok(Some(read.with_context(|| {
                    tr!("cannot read {path}", path = self.path)
                })?))
            }
        }
    }

    /// The file's text before any work.
    pub fn stub(&self, kit: &Kit) -> Result<String> {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        match (self.step, self.track) {
            (Some(step), _) => mix::stub_of_step(kit, step),
            (None, Some(track)) => {
                mix::original(kit, &track.paths().solutions().join(name), &self.path)
            }
            (None, None) => Ok(kit
                .read_optional(&self.path.pristine())?
                .unwrap_or_default()),
        }
    }

    /// Whether `bytes` are anything other than an empty file, `stub`, or the step's blank page (the
    /// stub described in words). Even an added comment counts as work.
    pub fn is_work(&self, bytes: &[u8], stub: &str) -> bool {
        let text = user_text::decode(bytes);
        let is_its_page = |step: &Step| {
            source::is_blank_page(&text)
                && BlankPage::of(stub, &step.module()).is_ok_and(|blank| blank.page == text)
        };
        !(text.trim().is_empty() || text == stub || self.step.is_some_and(is_its_page))
    }

    /// Backs up the file's work. If the file had work and has lost it, saves the lost work for
    /// `reset --undo` and returns `true`.
    pub fn keep_or_find_lost(&self, kit: &Kit) -> Result<bool> {
        let size = fs::metadata(kit.root.join(&self.path)).map_or(0, |data| data.len());
        if size > STEP_BYTES_TO_READ {
            return Ok(false);
        }
        let (found, last) = (self.read(kit)?, Backups::last_seen(kit, &self.path));
        if found == last {
            return Ok(false);
        }
        let stub = self.stub(kit)?;
        match (found.filter(|bytes| self.is_work(bytes, &stub)), last) {
            (Some(work), _) => {
                let backups = Backups::open(kit, &self.path)?;
                backups.keep(&work)?;
                // If two hand-outs are mixed up here, this "work" may be the other one's stub.
                if !handout_update::is_mixed(&kit.root) {
                    backups.note_seen(&work)?;
                }
                Ok(false)
            }
            (None, Some(lost)) => {
                Backups::open(kit, &self.path)?.put_aside(&lost)?;
                Ok(true)
            }
            (None, None) => Ok(false),
        }
    }

    /// The name by which a student gives this file to `reset`.
    pub fn name(&self) -> String {
        (self.step).map_or(self.path.to_string(), |step| step.id.to_string())
    }
}

/// Backs up each of the student's files. The returned page lists any that have lost their work.
///
/// A failed backup is only a warning: it must not stop a student from handing in.
pub fn keep(kit: &Kit) -> Page {
    let (mut page, mut lost, mut failure) = (Page::default(), Vec::new(), None);
    for file in WorkFile::all(kit) {
        match file.keep_or_find_lost(kit) {
            Ok(is_lost) => lost.extend(is_lost.then_some(file)),
            // A stub that cannot be read is a fault of the kit, which the command itself explains.
            Err(_) if file.stub(kit).is_err() => {}
            Err(error) => failure = Some(error),
        }
    }
    if let Some(error) = failure {
        page.heading(Tone::Careful, tr!("No backup of your work could be made:"));
        page.prose(2, &format!("{error:#}"));
        page.gap();
    }
    if lost.is_empty() {
        return page;
    }
    page.heading(
        Tone::Careful,
        tr!("Your work is gone from these files, but it has a backup:"),
    );
    for file in &lost {
        let path = Tone::Action.paint(&file.path);
        let state = match fs::metadata(kit.root.join(&file.path)) {
            Ok(data) if data.len() == 0 => tr!("{path} is empty", path = path),
            Ok(_) => tr!("{path} is a stub again", path = path),
            Err(_) => tr!("{path} is missing", path = path),
        };
        page.line(format!("  {state}"));
    }
    let name = match &lost[..] {
        [only] => only.name(),
        _ => "STEP".into(),
    };
    if lost.len() == 1 {
        page.action(&tr!("restore"), format!("cargo xtask reset {name} --undo"));
    } else {
        page.action(&tr!("restore"), "cargo xtask reset --undo");
    }
    page.action(&tr!("or drop"), format!("cargo xtask reset {name}"));
    page.gap();
    page
}
