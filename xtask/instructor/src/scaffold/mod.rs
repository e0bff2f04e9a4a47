//! Generates a small working track or step from templates, for its author to adapt.

mod changes;
mod names;
mod wiring;

use anyhow::{Context, Result};
use xtask::course::{Kit, Step, Track, TrackPaths, layout, parse_manifest};
use xtask::source::stub_of;

pub use changes::Changes;
pub use names::Naming;

/// Adds a track with no steps to `changes`, and returns the track.
pub fn add_track(kit: &Kit, changes: &mut Changes, naming: &Naming) -> Result<Track> {
    names::check_track(kit, naming.name())?;
    let (name, title) = (naming.name(), naming.title());
    let paths = TrackPaths::new(name);
    let order = kit.tracks.iter().map(|track| track.order).max();
    let order = order.unwrap_or(0).saturating_add(1);
    let manifest = format!("format = 1\ntitle = {}\norder = {order}\n", quoted(title));
    let track = parse_manifest(name, &format!("{manifest}steps = []"))?;
    changes.create(paths.manifest(), manifest)?;
    for (path, template) in [
        (
            paths.cargo_manifest(),
            include_str!("templates/exercises.toml"),
        ),
        (
            paths.solutions_manifest(),
            include_str!("templates/solutions.toml"),
        ),
        (paths.tests_manifest(), include_str!("templates/tests.toml")),
        (
            paths.library_root(),
            "//! @TITLE@\n//!\n//! You edit the numbered files.\n\n",
        ),
        (paths.solution("lib"), "//! The solutions of `@TRACK@`.\n\n"),
        (
            paths.tests_root(),
            "//! The tests of `@TRACK@`: one file a step.\n\n",
        ),
        (paths.page("index"), include_str!("templates/index.md")),
    ] {
        let text = template.replace("@TRACK@", name);
        changes.create(path, text.replace("@TITLE@", title))?;
    }
    Ok(track)
}

/// Gives the new `track` this `count` of editions, in which the template's loaf has another price.
pub fn add_editions(changes: &mut Changes, track: &Track, count: u8) -> Result<()> {
    let names = ('a'..='z')
        .take(count.into())
        .map(|name| format!("\"{name}\""));
    let prices = (0..u32::from(count)).map(|index| (95 + 15 * index).to_string());
    let text = include_str!("templates/editions.toml")
        .replace("@TRACK@", track.name.as_str())
        .replace("@NAMES@", &Vec::from_iter(names).join(", "))
        .replace("@PRICES@", &Vec::from_iter(prices).join(", "));
    changes.create(track.paths().editions(), text)
}

/// Adds a step at the end of `track` to `changes`, and returns the updated track.
pub fn add_step(changes: &mut Changes, track: &Track, naming: &Naming) -> Result<Track> {
    names::check_step(track, naming.name())?;
    let track = with_entry(changes, track, naming)?;
    let (step, earlier) = track.steps.split_last().context("the track has no step")?;
    add_files(changes, &track, step)?;

    let paths = track.paths();
    for (root, keyword) in [
        (paths.library_root(), "pub mod"),
        (paths.solution("lib"), "pub mod"),
        (paths.tests_root(), "mod"),
    ] {
        changes.edit(&root, |text| {
            Ok(wiring::with_module(text, keyword, step, earlier))
        })?;
    }
    changes.edit(&paths.cargo_manifest(), wiring::with_lints)?;
    changes.edit(layout::SUMMARY, |text| {
        Ok(wiring::with_chapter(text, &track, step, earlier))
    })?;
    changes.edit(layout::WORKSPACE, |text| {
        wiring::with_member(text, &paths.package())
    })?;
    Ok(track)
}

/// Appends the step to `track.toml` as text, so that the rest stays as it was typed.
fn with_entry(changes: &mut Changes, track: &Track, naming: &Naming) -> Result<Track> {
    let mut entry = include_str!("templates/step.toml")
        .replace("@STEP@", naming.name())
        .replace("@QUOTED_TITLE@", &quoted(naming.title()));
    if track.has_house_style {
        entry += include_str!("templates/house/step.toml");
    }
    let path = track.paths().manifest();
    let text = changes.edit(&path, |text| Ok(wiring::ended(text) + &entry))?;
    parse_manifest(track.name.as_str(), &text).with_context(|| {
        format!("cannot add to {path}. Write each of its steps under its own [[steps]]")
    })
}

fn add_files(changes: &mut Changes, track: &Track, step: &Step) -> Result<()> {
    let fill = |template: &str| {
        template
            .replace("@TRACK@", track.name.as_str())
            .replace("@STEP@", &step.id.name)
            .replace("@MODULE@", &step.module())
            .replace("@NUMBER@", &step.ordinal.to_string())
            .replace("@CHAPTER@", &step.chapter())
            .replace("@EXERCISE@", &step.exercise())
            .replace("@TITLE@", &step.title)
    };
    let with_more = |template: &str, more: &str| {
        fill(&template.replace("@MORE@", if track.has_house_style { more } else { "" }))
    };
    let solution = fill(include_str!("templates/solution.rs.txt"));
    changes.create(step.exercise(), stub_of(&solution)?)?;
    changes.create(step.solution(), solution)?;
    let tests = with_more(
        include_str!("templates/tests.rs.txt"),
        include_str!("templates/house/tests.rs.txt"),
    );
    changes.create(step.tests(), tests)?;
    let chapter = with_more(
        include_str!("templates/chapter.md"),
        include_str!("templates/house/chapter.md"),
    );
    changes.create(step.chapter(), chapter)?;
    if track.has_house_style {
        let snapshot = track.paths().snapshots().join(&(step.module() + ".snap"));
        let variant = |name| step.variants().join(name);
        for (path, template) in [
            (snapshot, include_str!("templates/house/snapshot.txt")),
            (
                variant("wrong.toml"),
                include_str!("templates/house/wrong.toml"),
            ),
            (
                variant("by_a_sum.rs"),
                include_str!("templates/house/right.rs.txt"),
            ),
        ] {
            changes.create(path, fill(template))?;
        }
    }
    Ok(())
}

fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}
