//! The kit's manifests, as a hand-out has them.

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, Value, value};
use xtask::course::layout;
use xtask::disk::Digest;

use crate::rubric::Rubric;

/// What `.cargo/config.toml` gains when the crates are in `vendor/`.
pub const USE_VENDOR: &str = "
[source.crates-io]
replace-with = \"handout\"

[source.handout]
directory = \"vendor\"
";

/// The workspace of the exercises and the packages `tools`, whose sources have this `digest`.
pub fn of_workspace(text: &str, tools: &[&str], digest: &Digest) -> Result<String> {
    let mut manifest: DocumentMut = text.parse()?;
    let exercises = format!("{}/*", layout::EXERCISES);
    let workspace = &mut manifest["workspace"];
    workspace["members"] = value(
        tools
            .iter()
            .copied()
            .chain([exercises.as_str()])
            .collect::<Array>(),
    );
    workspace["default-members"] = value(tools.iter().copied().collect::<Array>());
    let version = &mut workspace["package"]["version"];
    let number = version.as_str().context("the workspace has no version")?;
    *version = value(format!("{number}+{}", digest.short()));
    // Cargo warns of a profile for a package that is not there.
    if let Some(packages) = manifest["profile"]["dev"]["package"].as_table_like_mut() {
        let is_shared = |name: &&str| ["*", "xtask", "harness", "hmac-sha256"].contains(name);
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

/// Whether `text` is the kit's workspace manifest, or a hand-out's.
pub fn is_workspace_of(text: &str, kit_text: &str) -> bool {
    let normalized = |text: &str| {
        let text = of_workspace(text, &[], &Digest::of([""])).ok()?;
        let mut table: toml::Table = text.parse().ok()?;
        table
            .get_mut("workspace")?
            .as_table_mut()?
            .remove("package");
        Some(table)
    };
    let is_workspace = text.parse::<toml::Table>().is_ok_and(|table| {
        let has = |path: &[&str]| {
            path[1..]
                .iter()
                .fold(table.get(path[0]), |at, key| at?.get(key))
                .is_some()
        };
        has(&["workspace", "package", "version"]) && has(&["profile", "dev", "package"])
    });
    is_workspace && normalized(text) == normalized(kit_text)
}

/// A package without its benchmarks.
pub fn of_tool(text: &str) -> Result<String> {
    let mut manifest: DocumentMut = text.parse()?;
    manifest.remove("bench");
    Ok(manifest.to_string())
}

/// A track's manifest with the rubric's points, and with or without its hints.
pub fn of_track(text: &str, rubric: &Rubric, has_hints: bool) -> Result<String> {
    let mut manifest: DocumentMut = text.parse()?;
    for (index, worth) in rubric.steps.iter().enumerate() {
        let step = &mut manifest["steps"][index];
        for (index, question) in worth.questions.iter().enumerate() {
            if let Some(Item::Value(points)) = step["questions"][index].get_mut("points") {
                let decor = points.decor().clone();
                *points = question.points.to_string().parse::<Value>()?;
                *points.decor_mut() = decor;
            }
        }
        if !has_hints {
            step["hints"] = value(Array::new());
        }
    }
    Ok(manifest.to_string())
}
