//! Fills in the template of a hand-out's README.

use anyhow::Result;
use user_text::{tr, translated};
use xtask::course::Track;

use super::pages::only_for;
use super::{Handout, Part};
use crate::rubric::StepList;
use crate::translation::{HANDOUT_README, page_in_current_language};

pub fn text(handout: &Handout) -> Result<String> {
    let template = handout.kit.read(HANDOUT_README)?;
    let lines = template.lines();
    let lines = lines.filter(|line| handout.choices.has_hints || !line.contains("xtask hint"));
    let game = handout.parts[0].track.paths().game_root();
    // A game may need steps that are left out. The chapters say when it can run.
    let has_game = handout.kit.root.join(game).is_file() && handout.parts[0].left_out().is_empty();
    let lines = lines.filter(|line| has_game || !line.contains("xtask play"));
    let has_web_game = handout.parts[0].track.has_web_game;
    let lines = lines.filter(|line| has_web_game || !line.contains("--web"));
    let network = if handout.vendored.is_some() {
        tr!("Nothing needs the network.")
    } else {
        tr!("The first check needs the network, and so does the first game of each kind.")
    };
    let rows: Vec<_> = handout.parts.iter().map(row).collect();
    Ok(lines
        .collect::<Vec<_>>()
        .join("\n")
        .replace("{tracks}", &rows.join("\n"))
        .replace("{track}", handout.parts[0].track.name.as_str())
        .replace("{network}", &network)
        .replace("{credits}", &credits(handout)?))
}

fn row(part: &Part) -> String {
    let Track { name, title, .. } = part.track;
    let title = translated(title);
    let solved = if part.solved.is_empty() {
        tr!("none")
    } else {
        StepList::new(part.solved.iter().copied()).to_string()
    };
    format!(
        "| `{name}` | [{title}]({}) | {} | {} | {solved} |",
        part.track.paths().page("index"),
        StepList::new(part.steps()),
        part.rubric.required_points()
    )
}

/// The "Credits" section of the kit's README, without the table rows about other tracks. An
/// instructor's own track is in no row, and gets no credits.
fn credits(handout: &Handout) -> Result<String> {
    let readme = only_for(&handout.kit.read("README.md")?, handout)?;
    let section = readme
        .find("## Credits")
        .map_or("", |start| &readme[start..]);
    let names = |line: &str, track: &Track| {
        let cell = line.split('|').nth(1).unwrap_or_default().to_lowercase();
        let mut words = cell.split(|c: char| !c.is_alphanumeric());
        cell.trim() != "assignment"
            && (words.any(|word| word == track.name.as_str())
                || cell.trim() == track.title.to_lowercase())
    };
    let is_ours = |line: &str| handout.parts.iter().any(|part| names(line, part.track));
    if !section.lines().any(is_ours) {
        return Ok(String::new());
    }
    let is_kept =
        |line: &&str| is_ours(line) || !handout.kit.tracks.iter().any(|track| names(line, track));
    let section: String = section.split_inclusive('\n').filter(is_kept).collect();
    Ok(page_in_current_language(&section))
}
