//! Keeps a version of each of the student's files, and notices when one has lost its work.

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, Result};

use crate::course::{Kit, KitPath, Step, Track, layout};
use crate::mix;
use crate::report::{Page, Tone};
use crate::source::{self, BlankPage, STEP_BYTES_TO_READ};
use crate::student::Backups;

/// A file that the student writes in.
pub struct WorkFile<'a> {
    pub path: KitPath,
    /// Its track, unless it is the report.
    pub track: Option<&'a Track>,
    /// Its step, if it is one.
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

    /// Its bytes, if it exists.
    pub fn read(&self, kit: &Kit) -> Result<Option<Vec<u8>>> {
        match fs::read(kit.root.join(&self.path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => Ok(Some(
                read.with_context(|| format!("cannot read {}", self.path))?,
            )),
        }
    }

    /// Its text before any work.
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

    /// Whether `bytes` are more than an empty file, its `stub` or its blank page. A comment is.
    pub fn is_work(&self, bytes: &[u8], stub: &str) -> bool {
        let text = user_text::decode(bytes);
        let is_its_page = |step: &Step| {
            source::is_blank_page(&text)
                && BlankPage::of(stub, &step.module()).is_ok_and(|blank| blank.page == text)
        };
        !(text.trim().is_empty() || text == stub || self.step.is_some_and(is_its_page))
    }

    /// Keeps the file's work. If it had some and has none now, that is put aside, and this is true.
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
                // In a mix of two hand-outs, what looks like work may be the other one's stub.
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

    /// What a student types to name it.
    pub fn name(&self) -> String {
        (self.step).map_or(self.path.to_string(), |step| step.id.to_string())
    }
}

/// Keeps a version of each of the student's files. The page says which have lost their work.
///
/// A backup that cannot be made is only a warning: it must not stop a student from handing in.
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
        page.heading(Tone::Careful, "No backup of your work could be made:");
        page.prose(2, &format!("{error:#}"));
        page.gap();
    }
    if lost.is_empty() {
        return page;
    }
    page.heading(
        Tone::Careful,
        "Your work is gone from these files, but it has a backup:",
    );
    for file in &lost {
        let state = match fs::metadata(kit.root.join(&file.path)) {
            Ok(data) if data.len() == 0 => "is empty",
            Ok(_) => "is a stub again",
            Err(_) => "is missing",
        };
        page.line(format!("  {} {state}", Tone::Action.paint(&file.path)));
    }
    let name = match &lost[..] {
        [only] => only.name(),
        _ => "STEP".into(),
    };
    if lost.len() == 1 {
        page.action("restore", format!("cargo xtask reset {name} --undo"));
    } else {
        page.action("restore", "cargo xtask reset --undo");
    }
    page.action("or drop", format!("cargo xtask reset {name}"));
    page.gap();
    page
}
