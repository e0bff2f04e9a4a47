//! The names that a new track or step may have.

use anyhow::{Result, bail, ensure};
use xtask::course::{Kit, Track, TrackPaths, check_name, layout, squash};

/// The longest name. Longer ones make paths that Windows refuses.
const LONGEST: usize = 40;
/// Forbidden track names: Rust's own crates, keywords that `syn` accepts as identifiers, and names
/// that the kit or its book uses.
const RESERVED: [&str; 14] = [
    "alloc",
    "core",
    "proc_macro",
    "std",
    "test",
    "gen",
    "api",
    "css",
    "fonts",
    "kit",
    "src",
    "steps",
    "target",
    "theme",
];

/// A name and a title, checked to be valid in every generated file.
#[derive(Debug)]
pub struct Naming {
    name: String,
    title: String,
}

impl Naming {
    /// Checks both. The default title comes from the name: `day_one` gives "Day one".
    pub fn new(name: &str, title: Option<&str>) -> Result<Self> {
        check_name(name)?;
        ensure!(
            name.len() <= LONGEST && !name.contains("__") && !name.ends_with('_'),
            "`{name}` must have {LONGEST} characters at most, with `_` only between two words"
        );
        let title = match title {
            Some(title) => title.trim().to_string(),
            None => name[..1].to_uppercase() + &name[1..].replace('_', " "),
        };
        ensure!(
            !title.is_empty() && !title.contains(char::is_control),
            "a title must be one line of text"
        );
        let name = name.to_string();
        Ok(Self { name, title })
    }

    /// The name in paths and ids.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name for people.
    pub fn title(&self) -> &str {
        &self.title
    }
}

/// Fails unless `name` is free as a target, a crate and a folder.
pub fn check_track(kit: &Kit, name: &str) -> Result<()> {
    let is_same = |other: &str| squash(other) == squash(name);
    if let Some(track) = kit.tracks.iter().find(|track| is_same(track.name.as_str())) {
        bail!(
            "the track `{0}` already exists. Choose another name, or add to it with \
             `cargo xtask new step {0}/NAME`.",
            track.name
        );
    }
    let mut steps = kit.tracks.iter().flat_map(|track| &track.steps);
    let paths = TrackPaths::new(name);
    let mut folders = paths.folders().into_iter();
    let why = if let Some(step) = steps.find(|step| is_same(&step.id.name)) {
        format!("it already means the step {}", step.id)
    } else if let Some(folder) = folders.find(|folder| kit.root.join(folder).exists()) {
        format!("{folder} already exists")
    } else if syn::parse_str::<syn::Ident>(name).is_err() || RESERVED.contains(&name) {
        "Rust or the kit uses that word".into()
    } else if is_a_device(name) {
        "Windows allows no folder of that name".into()
    } else if is_a_crate(kit, name)? {
        "the kit uses a crate of that name".into()
    } else {
        return Ok(());
    };
    bail!("a track cannot be named `{name}`: {why}. Choose another name.")
}

/// Fails unless `TRACK/name` would mean the new step.
pub fn check_step(track: &Track, name: &str) -> Result<()> {
    let is_same = |other: &str| squash(other) == squash(name);
    let mut steps = track.steps.iter();
    if let Some(step) = steps.find(|step| is_same(&step.id.name) || is_same(&step.module())) {
        bail!(
            "the step `{}` already exists. Choose another name.",
            step.id
        );
    }
    ensure!(
        name != "src",
        "a step cannot be named `src`: it would be read as the folder. Choose another name."
    );
    Ok(())
}

fn is_a_device(name: &str) -> bool {
    let port = name.strip_suffix(|c: char| c.is_ascii_digit());
    ["aux", "con", "nul", "prn"].contains(&name) || matches!(port, Some("com" | "lpt"))
}

fn is_a_crate(kit: &Kit, name: &str) -> Result<bool> {
    let lock = kit.read(layout::LOCK_FILE)?.replace('-', "_");
    Ok(lock.contains(&format!("\nname = \"{name}\"\n")))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Exam", "not in snake_case")]
    #[case("../exam", "not in snake_case")]
    #[case("", "not in snake_case")]
    #[case("an__exam", "only between two words")]
    #[case("mine_sweeper", "the track `minesweeper` already exists")]
    #[case("water", "the step ants/water")]
    #[case("harness", "tests/harness already exists")]
    #[case("console", "xtask/play/console already exists")]
    #[case("start", "docs/src/start already exists")]
    #[case("final", "uses that word")]
    #[case("test", "uses that word")]
    #[case("com1", "Windows")]
    #[case("user_text", "a crate of that name")]
    fn a_bad_name_for_a_track_is_explained(#[case] name: &str, #[case] why: &str) {
        let kit = Kit::find().unwrap();
        let checked = Naming::new(name, None).and_then(|_| check_track(&kit, name));
        let error = checked.unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}
