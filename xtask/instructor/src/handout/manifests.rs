//! Rewrites the kit's `Cargo.toml` and `track.toml` files for a hand-out.
//!
//! A hand-out's packages inherit only dependencies from the workspace. Otherwise `cargo new` would
//! make a student's own package inherit from a workspace that excludes it, and it would not build.

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, Value, value};
use xtask::course::Points;
use xtask::course::layout::{EXERCISES, HOST, PRISTINE, SOLUTIONS};
use xtask::disk::Digest;

use crate::rubric::Rubric;

/// The header of the `[scale]` table, which is last in a track's manifest.
const SCALE: &str = "\n# How your instructor turns these points into a mark.\n[scale]\n";

/// The keys of `[workspace]` that a hand-out changes or drops.
const OWN_KEYS: [&str; 6] = [
    "members",
    "default-members",
    "exclude",
    "package",
    "lints",
    "metadata",
];

/// The packages whose profiles a hand-out keeps.
const IN_EVERY_HANDOUT: [&str; 8] = [
    "*",
    "xtask",
    "harness",
    "hmac-sha256",
    "user-text",
    "encoding_rs",
    "handout-update",
    "play-console",
];
const FOR_THE_WEB: [&str; 2] = ["local-server", "play-host"];

/// The manifest of a workspace of `tools` and `exercises`. Plain cargo commands act on `exercises`.
pub fn of_workspace(text: &str, tools: &[&str], exercises: &[String]) -> Result<String> {
    let mut manifest: DocumentMut = text.parse()?;
    let workspace = manifest.get_mut("workspace").and_then(Item::as_table_mut);
    let workspace = workspace.context("Cargo.toml has no [workspace]")?;
    for key in OWN_KEYS {
        workspace.remove(key);
    }
    let (exercises, pattern) = (
        exercises.iter().map(String::as_str),
        format!("{EXERCISES}/*"),
    );
    let members = tools.iter().copied().chain(exercises.clone());
    workspace["members"] = value(members.chain([pattern.as_str()]).collect::<Array>());
    workspace["default-members"] = value(exercises.collect::<Array>());
    workspace["exclude"] = value(Array::from_iter([EXERCISES, SOLUTIONS, PRISTINE]));
    if let Some(mut key) = workspace.key_mut("exclude") {
        key.leaf_decor_mut().set_prefix(
            "# Any other folder in `exercises` is ignored. The `*` above only stops `cargo new` from adding it.\n",
        );
    }
    // Cargo warns of a profile for a package that is not there.
    if let Some(packages) = manifest["profile"]["dev"]["package"].as_table_like_mut() {
        let has_web = tools.contains(&HOST);
        let is_shared = |name: &&str| {
            IN_EVERY_HANDOUT.contains(name) || (has_web && FOR_THE_WEB.contains(name))
        };
        let names = packages.iter().map(|(name, _)| name);
        let others: Vec<_> = names
            .filter(|name| !is_shared(name))
            .map(String::from)
            .collect();
        for name in others {
            packages.remove(&name);
        }
    }
    Ok(manifest.to_string())
}

/// Whether `text` is the kit's workspace manifest, or a hand-out's. The list of dependencies and
/// their profiles change from one release to the next, so they are not compared.
pub fn is_workspace_of(text: &str, kit_text: &str) -> bool {
    let normalized = |text: &str| {
        let mut table: toml::Table = text.parse().ok()?;
        table.remove("workspace")?;
        let profile = table.get_mut("profile")?.get_mut("dev")?.as_table_mut()?;
        profile.remove("package")?;
        Some(table)
    };
    handout_update::is_stand_in(text)
        || normalized(text).is_some_and(|table| Some(table) == normalized(kit_text))
}

/// The tracks that `dist` hands out by default, from the kit's workspace manifest.
pub fn public_tracks(text: &str) -> Result<Vec<String>> {
    let table: toml::Value = toml::from_str(text)?;
    let mut keys = ["workspace", "metadata", "menagerie", "public-tracks"].into_iter();
    let list = keys.try_fold(&table, |table, key| table.get(key));
    list.map_or(Ok(Vec::new()), |list| list.clone().try_into())
        .context("in Cargo.toml, `public-tracks` must be a list of names")
}

/// The manifest of a tool package, such as `xtask`. `digest` is a hash of its sources.
pub fn of_tool(text: &str, workspace: &str, digest: &Digest) -> Result<String> {
    let mut manifest = standalone(text, workspace)?;
    manifest.remove("bench");
    // Cargo goes by modification times, which unpacking an update may set back. A new version
    // forces a rebuild.
    let version = &mut manifest["package"]["version"];
    let number = version.as_str().context("the workspace has no version")?;
    *version = value(format!("{number}+{}", digest.short()));
    Ok(manifest.to_string())
}

/// The manifest of the student's package, in which plain `cargo test` runs the step tests.
pub fn of_exercises(text: &str, workspace: &str) -> Result<String> {
    let mut manifest = standalone(text, workspace)?;
    let tests = manifest
        .get_mut("test")
        .and_then(Item::as_array_of_tables_mut);
    for test in tests.into_iter().flat_map(|tests| tests.iter_mut()) {
        test.remove("test");
    }
    Ok(manifest.to_string())
}

/// A package's manifest with inherited values written out, and without the workspace's lints.
fn standalone(text: &str, workspace: &str) -> Result<DocumentMut> {
    let (mut manifest, workspace): (DocumentMut, DocumentMut) = (text.parse()?, workspace.parse()?);
    if manifest
        .get("lints")
        .is_some_and(|lints| lints.get("workspace").is_some())
    {
        manifest.remove("lints");
    }
    let shared = workspace["workspace"]
        .get("package")
        .and_then(Item::as_table);
    for (key, shared) in shared.into_iter().flatten() {
        if manifest["package"]
            .get(key)
            .is_some_and(Item::is_table_like)
        {
            manifest["package"][key] = shared.clone();
        }
    }
    Ok(manifest)
}

/// A track's manifest with the rubric's steps and points, and with or without hints and remarks.
pub fn of_track(text: &str, rubric: &Rubric, has_hints: bool) -> Result<String> {
    let mut manifest: DocumentMut = text.parse()?;
    let steps = manifest["steps"].as_array_of_tables_mut();
    let steps = steps.context("write each step of track.toml under its own [[steps]]")?;
    let worth_of = |step: &toml_edit::Table| {
        let mut steps = rubric.steps.iter();
        steps.find(|worth| step["name"].as_str() == Some(&worth.id.name))
    };
    let is_partial = rubric.steps.len() < steps.len();
    for (step, number) in steps.iter_mut().zip(1..) {
        let Some(worth) = worth_of(step) else {
            continue;
        };
        for (index, question) in worth.questions.iter().enumerate() {
            if let Some(Item::Value(points)) = step["questions"][index].get_mut("points") {
                let decor = points.decor().clone();
                *points = question.points.to_string().parse::<Value>()?;
                *points.decor_mut() = decor;
            }
        }
        if !worth.bonus && step.get("bonus").and_then(Item::as_bool) == Some(true) {
            step.remove("bonus");
        }
        if is_partial {
            step["number"] = value(number);
        }
        if !has_hints {
            step["hints"] = value(Array::new());
            step.remove("remarks");
            step.remove("design");
        }
    }
    steps.retain(|step| worth_of(step).is_some());
    let size = rubric.group_size.map(|size| size.get() as i64);
    if let Some(size) = size
        && manifest.get("group_size").and_then(Item::as_integer) != Some(size)
    {
        manifest["group_size"] = value(size);
    }
    if is_partial {
        manifest["partial"] = value(true);
    }
    Ok(manifest.to_string())
}

/// The `[scale]` table to append to [`of_track`], so that `check` shows the mark that `grade` will
/// give. Empty if the mark is just the points.
pub fn scale(rubric: &Rubric) -> String {
    let (tests, cap) = (rubric.tested_part(), rubric.bonus_cap);
    let points = rubric.required_points();
    if (rubric.scale, tests, cap) == (points, points, Points::BONUS) {
        return String::new();
    }
    let manual = rubric.scale - tests;
    format!("{SCALE}tests = {tests}\nmanual = {manual}\nbonus_cap = {cap}\n")
}

/// A track's manifest without [`scale`].
pub fn without_scale(text: &str) -> &str {
    text.split_once(SCALE).map_or(text, |(before, _)| before)
}

/// The names of the steps in a track's manifest, of any release.
pub fn step_names(text: &str) -> Result<Vec<String>> {
    #[derive(serde::Deserialize)]
    struct Manifest {
        steps: Vec<Named>,
    }
    #[derive(serde::Deserialize)]
    struct Named {
        name: String,
    }
    let Manifest { steps } = toml::from_str(text)?;
    Ok(steps.into_iter().map(|step| step.name).collect())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use xtask::course::parse_manifest;

    use super::*;

    const MANIFEST: &str = include_str!("../../../../exercises/sorting/track.toml");

    fn rubric(text: &str) -> Rubric {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let track = parse_manifest("sorting", MANIFEST).unwrap();
        Rubric::load(&track, Some(file.path())).unwrap().0
    }

    #[rstest]
    #[case("scale = 100")]
    #[case("scale = 12.25\nbonus_cap = 0.3")]
    #[case("bonus_cap = 0")]
    #[case("[points]\nheure_ord.order = 5")]
    #[case("[manual]\nreport = 3\noral = 2.5")]
    fn a_handout_turns_points_into_the_mark_that_grade_gives(#[case] text: &str) {
        let rubric = rubric(text);
        let plain = of_track(MANIFEST, &rubric, true).unwrap();
        let manifest = plain.clone() + &scale(&rubric);
        assert_eq!(without_scale(&manifest), plain);
        let track = parse_manifest("sorting", &manifest).unwrap();
        let (scale, required) = (track.scale.unwrap(), track.required_points());
        assert_eq!(scale.tests + scale.manual, rubric.scale);
        for points in (0..=42).map(|halves| Points::in_halves(f64::from(halves) / 2.0).unwrap()) {
            let mark = rubric.mark_for(points);
            assert_eq!(scale.mark_for(points, required), mark);
            let bonus = scale.bonus_for(points, required);
            assert_eq!(bonus, mark.min(rubric.bonus_cap));
        }
    }

    #[rstest]
    #[case("")]
    #[case("scale = 20\nbonus_cap = 2\ngroup_size = 1")]
    #[case("scale = 21\n[points]\nheure_ord.order = 5")]
    fn a_mark_that_is_the_points_needs_no_scale(#[case] text: &str) {
        assert_eq!(scale(&rubric(text)), "");
    }
}
