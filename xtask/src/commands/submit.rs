//! `cargo xtask submit`

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Exit, judging};
use crate::course::{Kit, KitPath, Target};
use crate::disk::write_atomically;
use crate::mix::AnswerSet;
use crate::report::{Tone, list_report, show};
use crate::student::{AUTHORS_FILES, parse_authors};

/// Of `submission.toml`, and of the archive's layout.
const FORMAT: u32 = 1;
/// In order of preference.
const REPORTS: [&str; 4] = ["report.pdf", "rapport.pdf", "report.md", "rapport.md"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The track
    track: String,
    /// Your report. Without it, report.pdf or rapport.pdf in the kit's folder, if there is one
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let track = Target::resolve(&kit.tracks, &args.track)?.track();
    let read =
        |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let authors = in_root(kit, &AUTHORS_FILES).context(
        "there is no AUTHORS file in the kit's folder. Create one, with a name and a login on each \
         line, as in `Ada Lovelace, alovelace`.",
    )?;
    let authors = read(&authors)?;
    let people = parse_authors(&user_text::decode(&authors))?;

    let description = format!("format = {FORMAT}\ntrack = \"{}\"\n", track.name);
    let mut entries = vec![
        ("submission.toml".to_string(), description.into_bytes()),
        ("AUTHORS".to_string(), authors),
    ];
    let report = args.report.clone().or_else(|| in_root(kit, &REPORTS));
    if let Some(path) = &report {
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
    for path in &steps {
        entries.push((path.to_string(), read(&kit.root.join(path))?));
    }
    // Written before the check, so that at a deadline nothing stands between the student and the file.
    let archive = kit.root.join(format!("{}-submission.zip", track.name));
    write_atomically(&archive, &zipped(&entries)?)?;

    let reports = judging::reports(kit, Some(Target::Track(track)), AnswerSet::Student)
        .with_context(|| {
            format!(
                "{} is written, but your points could not be worked out",
                archive.display()
            )
        })?;
    let mut page = list_report(&reports);
    page.heading(Tone::Good, "Hand this file in:");
    page.action("archive", archive.display());
    let names: Vec<String> = people
        .iter()
        .map(|person| format!("{} (login {})", person.name, person.login))
        .collect();
    page.field("authors", &names.join("\n"));
    page.field(
        "steps",
        &format!("{} files of {}", steps.len(), track.steps.len()),
    );
    page.field(
        "report",
        &report.map_or("none".to_string(), |path| path.display().to_string()),
    );
    show(page)?;
    Ok(Exit::Success)
}

/// The first of `names` that the kit's folder has, in any letter case.
fn in_root(kit: &Kit, names: &[&str]) -> Option<PathBuf> {
    let entries: Vec<_> = fs::read_dir(&kit.root).ok()?.flatten().collect();
    let named = |name: &&str| {
        entries
            .iter()
            .find(|entry| entry.file_name().eq_ignore_ascii_case(name))
    };
    names.iter().find_map(named).map(fs::DirEntry::path)
}

fn zipped(entries: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
