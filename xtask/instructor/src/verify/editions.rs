//! Checks that the editions of an exam really differ.

use anyhow::Result;
use xtask::builder::{Options, Purpose};
use xtask::course::{Kit, Points, Track};
use xtask::judge::Judge;
use xtask::process::on_every_core;

use super::Findings;
use crate::editions::{Edition, Editions};

/// Compares the editions `all` of `track`, each of which is sound on its own.
pub fn examine(kit: &Kit, track: &Track, all: &[Edition], findings: &mut Findings) -> Result<()> {
    list_places(kit, track, findings)?;
    let pairs = all
        .iter()
        .flat_map(|from| all.iter().map(move |to| (from, to)));
    let pairs = Vec::from_iter(pairs.filter(|(from, to)| from.name != to.name));
    let earned = on_every_core(&pairs, None, |(from, to)| points_of(from, to))?;
    let (most, path) = (track.required_points(), track.paths().editions());
    for ((from, to), &points) in pairs.iter().zip(&earned) {
        let [from, to] = [from, to].map(|edition| edition.name.as_deref().unwrap_or_default());
        if points == most {
            findings.faults.push(format!(
                "the answers of edition {from} earn full marks in edition {to}. In {path}, add a value that the answers use and the tests check."
            ));
        }
    }
    let best = earned.into_iter().max().unwrap_or_default();
    findings.facts.push(format!(
        "In another edition, the answers earn at most {best} of {most} points."
    ));
    Ok(())
}

/// Lists the lines on which each value is replaced, since only the author can tell that one of them
/// means something else. A value that is nowhere is a fault.
fn list_places(kit: &Kit, track: &Track, findings: &mut Findings) -> Result<()> {
    let editions = Editions::load(kit, track)?;
    let mut places = vec![Vec::new(); editions.values.len()];
    for (path, text) in Editions::sources(kit, track)?
        .iter()
        .filter(|(path, _)| !path.ends_with(".snap"))
    {
        let mut lines = vec![Vec::new(); places.len()];
        for (start, row) in editions.places(text, 0) {
            lines[row].push((text[..start].matches('\n').count() + 1).to_string());
        }
        for (places, mut lines) in places
            .iter_mut()
            .zip(lines)
            .filter(|(_, lines)| !lines.is_empty())
        {
            lines.dedup();
            places.push(format!("{path}:{}", lines.join(",")));
        }
    }
    for (row, places) in editions.values.iter().zip(places) {
        let (first, path) = (&row[0], track.paths().editions());
        match places.is_empty() {
            true => findings.faults.push(format!("{path} lists `{first}`, which no file of the track has. Correct or remove that row.")),
            false => findings.facts.push(format!("`{first}` is replaced in:\n{}", places.join("\n"))),
        }
    }
    Ok(())
}

/// The points that the references of the edition `from` earn in the required steps of `to`.
fn points_of(from: &Edition, to: &Edition) -> Result<Points> {
    let answers = from.files()?;
    let files = to
        .files()?
        .with_answers(|step| answers.of(step.number).reference.clone());
    let steps = &to.track().steps;
    let verdicts = Judge::new(&to.kit, &files, Options::new(Purpose::Check))?.verdicts(steps)?;
    let required = steps.iter().zip(&verdicts).filter(|(step, _)| !step.bonus);
    let questions =
        required.flat_map(|(step, verdict)| step.questions.iter().zip(&verdict.questions));
    Ok(questions
        .filter(|(_, found)| found.is_earned())
        .map(|(asked, _)| asked.points)
        .sum())
}
