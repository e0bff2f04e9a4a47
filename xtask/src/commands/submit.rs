//! `cargo xtask submit`: packs a track's steps, `AUTHORS` and the written report into a zip.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use user_text::{tr, tr_count};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Exit, judging};
use crate::course::{Kit, KitPath, Target, Track, layout};
use crate::disk::write_atomically;
use crate::mix::{AnswerSet, TrackFiles, copies_of_steps};
use crate::report::{Page, Tone, list_report, show};
use crate::student::{AUTHORS_FILES, ReportTemplates, parse_authors};

/// The version of `submission.toml` and of the archive's layout.
const FORMAT: u32 = 1;
/// The file names that the written report may have, in order of preference.
const REPORTS: [&str; 4] = ["report.pdf", "rapport.pdf", layout::REPORT, "rapport.md"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The track. You can leave it out if the kit has only one
    track: Option<String>,
    /// Your report. Without it, report.pdf or report.md in the kit's folder, if there is one
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let track = match (&args.track, &kit.tracks[..]) {
        (Some(typed), _) => Target::resolve(&kit.tracks, typed)?.track(),
        (None, [only]) => only,
        (None, all) => {
            let names: Vec<_> = all.iter().map(|track| track.name.as_str()).collect();
            bail!(tr!(
                "say which track you hand in, as in `cargo xtask submit TRACK`. The tracks are: \
                 {tracks}.",
                tracks = names.join(", ")
            ));
        }
    };
    let authors = in_root(kit, &AUTHORS_FILES)
        .into_iter()
        .next()
        .with_context(|| {
            tr!(
                "there is no AUTHORS file in the kit's folder. Create one, with a name and a login \
                 on each line, as in `Ada Lovelace, alovelace`."
            )
        })?;
    let authors = read(&authors)?;
    let people = parse_authors(&user_text::decode(&authors))?;

    let description = format!("format = {FORMAT}\ntrack = \"{}\"\n", track.name);
    let mut entries = vec![
        ("submission.toml".to_string(), description.into_bytes()),
        ("AUTHORS".to_string(), authors),
    ];
    let report = Report::find(kit, args)?;
    if let Report::Written(path) = &report {
        let extension = path
            .extension()
            .unwrap_or("txt".as_ref())
            .to_string_lossy()
            .to_lowercase();
        entries.push((format!("report.{extension}"), read(path)?));
    }
    let steps: Vec<KitPath> = track
        .steps
        .iter()
        .map(|step| step.exercise())
        .filter(|path| kit.root.join(path).exists())
        .collect();
    let files = TrackFiles::load(kit, track, AnswerSet::Student);
    let others = own_files(kit, track, files.as_ref().ok());
    for path in steps.iter().chain(&others) {
        entries.push((path.to_string(), read(&kit.root.join(path))?));
    }
    // Write the archive before the check, so that at a deadline nothing can delay or prevent it.
    let archive = kit.root.join(format!("{}-submission.zip", track.name));
    write_atomically(&archive, &zipped(&entries)?)?;

    let reports = judging::reports(kit, Some(Target::Track(track)), AnswerSet::Student)
        .with_context(|| {
            tr!(
                "{archive} is written, but your points could not be worked out",
                archive = archive.display()
            )
        })?;
    let mut page = list_report(&reports);
    page.heading(Tone::Good, tr!("Hand this file in:"));
    page.action(&tr!("archive"), archive.display());
    let names: Vec<String> = people
        .iter()
        .map(|person| {
            tr!(
                "{name} (login {login})",
                name = person.name,
                login = person.login
            )
        })
        .collect();
    page.field(&tr!("authors"), &names.join("\n"));
    page.field(
        &tr!("steps"),
        &tr_count!(
            steps.len(),
            "{count} file of {total}",
            "{count} files of {total}",
            count = steps.len(),
            total = track.steps.len()
        ),
    );
    if !others.is_empty() {
        page.labelled(
            &tr!("also"),
            others.iter().map(|path| Tone::Plain.paint(path)),
        );
    }
    let report = match report {
        Report::Written(path) => path.display().to_string(),
        Report::Untouched(path) => tr!(
            "none: it is still the template in {path}",
            path = path.display()
        ),
        Report::Missing => tr!("none"),
    };
    page.field(&tr!("report"), &report);
    let pictures = track.paths().pictures();
    if kit.root.join(&pictures).is_dir() {
        page.field(
            &tr!("pictures"),
            &tr!("none: {pictures} is never packed", pictures = pictures),
        );
    }
    left_behind(&mut page, kit, &files?);
    let exceeded_limit = track.group_size.filter(|most| people.len() > most.get());
    if let Some(most) = exceeded_limit {
        let count = people.len();
        page.heading(
            Tone::Bad,
            tr!(
                "AUTHORS names {count} people, and this assignment allows {most} at most.",
                count = count,
                most = most
            ),
        );
        page.prose(
            2,
            &tr!(
                "Correct AUTHORS and run `submit` again, unless your instructor has agreed to this \
                 group."
            ),
        );
    }
    show(page)?;
    Ok(Exit::success_if(exceeded_limit.is_none()))
}

/// The state of the student's written report.
enum Report {
    Written(PathBuf),
    Untouched(PathBuf),
    Missing,
}

impl Report {
    /// Finds the first candidate file that is not an untouched template.
    fn find(kit: &Kit, args: &Args) -> Result<Self> {
        let paths = match &args.report {
            Some(path) => vec![path.clone()],
            None => in_root(kit, &REPORTS),
        };
        let templates = ReportTemplates::of(kit)?;
        let mut found = Self::Missing;
        for path in paths {
            if !templates.is_untouched(&read(&path)?) {
                return Ok(Self::Written(path));
            }
            found = Self::Untouched(path);
        }
        Ok(found)
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| tr!("cannot read {path}", path = path.display()))
}

/// The helpers and the ungraded file, unless `files` shows that they hold no work.
fn own_files(kit: &Kit, track: &Track, files: Option<&TrackFiles>) -> Vec<KitPath> {
    let untouched = files.iter().flat_map(|files| files.own_files());
    let untouched: Vec<_> = untouched.filter(|file| file.edited.is_none()).collect();
    let has_work = |path: &KitPath| {
        kit.root.join(path).exists() && untouched.iter().all(|file| file.path != *path)
    };
    track
        .student_files()
        .skip(track.steps.len())
        .filter(has_work)
        .collect()
}

/// Lists the files that the student wrote but the archive leaves out.
fn left_behind(page: &mut Page, kit: &Kit, files: &TrackFiles) {
    let mut paths: Vec<KitPath> = files.ignored.keys().cloned().collect();
    paths.extend(copies_of_steps(kit, files));
    paths.sort();
    paths.dedup();
    if paths.is_empty() {
        return;
    }
    page.heading(
        Tone::Careful,
        tr!("This work is not in the archive, and not in the mark above:"),
    );
    for path in &paths {
        page.line(format!("  {}", Tone::Action.paint(path)));
    }
    let advice = match &files.helpers {
        Some(helpers) => tr!(
            "If it should count, move its code into the step's file, or into {helpers}. Then run \
             `submit` again.",
            helpers = helpers.path
        ),
        None => {
            tr!("If it should count, move its code into the step's file. Then run `submit` again.")
        }
    };
    page.prose(2, &advice);
}

/// The files in the kit's root that match `names` in any letter case, in the order of `names`.
fn in_root(kit: &Kit, names: &[&str]) -> Vec<PathBuf> {
    let entries: Vec<_> = fs::read_dir(&kit.root)
        .into_iter()
        .flatten()
        .flatten()
        .collect();
    let named = |name| {
        entries
            .iter()
            .filter(move |entry| entry.file_name().eq_ignore_ascii_case(name))
    };
    names
        .iter()
        .flat_map(named)
        .map(fs::DirEntry::path)
        .collect()
}

fn zipped(entries: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
