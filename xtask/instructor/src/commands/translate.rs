//! `cargo xtask translate`: lists what a language lacks, after a change to students' text.

use anyhow::{Result, ensure};
use user_text::language::ENGLISH;
use xtask::commands::Exit;
use xtask::course::Kit;
use xtask::disk::write_if_changed;
use xtask::report::{Page, Tone, show};

use crate::translation::{Status, as_json};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The language, as in fr
    language: String,
    /// Add each new text to its file with `null`, and remove the outdated ones. It starts a new language too
    #[arg(long)]
    write: bool,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let language = args.language.to_lowercase();
    let is_a_name =
        !language.is_empty() && language.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    ensure!(
        is_a_name && language != ENGLISH,
        "name a language other than English by its letters, as in `translate fr`."
    );
    let (mut page, mut is_complete) = (Page::default(), true);
    for file in Status::of(kit, &language)? {
        let problems = file.problems();
        if !problems.is_empty() {
            is_complete = false;
            page.heading(Tone::Careful, &file.path);
            problems
                .iter()
                .for_each(|line| page.line(format!("  {}", Tone::Plain.paint(line))));
        }
        if args.write {
            let entries = file
                .entries
                .iter()
                .map(|(english, text)| (english.as_str(), text.as_deref()));
            write_if_changed(&kit.root.join(&file.path), as_json(entries))?;
        }
    }
    match (is_complete, args.write) {
        (true, _) => page.heading(Tone::Good, format!("`{language}` has every text.")),
        (_, true) => page.heading(
            Tone::Strong,
            "Replace each `null`. An empty text keeps the English.",
        ),
        _ => page.heading(
            Tone::Strong,
            "With `--write`, each new text is added to its file.",
        ),
    }
    show(page)?;
    Ok(Exit::success_if(is_complete))
}
