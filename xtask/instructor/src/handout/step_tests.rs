//! Removes from a track's tests those of the steps that are not handed out.

use anyhow::{Context, Result};
use xtask::course::{KitPath, Step, Track};
use xtask::mix::Texts;

use super::later_steps::identifiers;

/// Prepended to the tests' root file, since shared modules have helpers for the withheld steps too.
pub const ALLOW_UNUSED: &str = "#![allow(dead_code, unused_imports, unused_macros)]\n";

/// `tests` without the tests of `left_out`, or the modules and snapshots that only they use.
pub fn without(tests: &Texts, track: &Track, left_out: &[&Step]) -> Result<Texts> {
    let root = track.paths().tests_root();
    let (mut kept, mut others) = (Texts::new(), tests.clone());
    let steps = track.steps.iter();
    let mut wanted: Vec<KitPath> = steps
        .filter(|step| left_out.iter().all(|other| other.id != step.id))
        .map(Step::tests)
        .collect();
    let module = |path: &KitPath| {
        let file = path.inside(&track.paths().tests()).unwrap_or_default();
        file.split(['/', '.'])
            .next()
            .unwrap_or_default()
            .to_string()
    };
    let is_shared = |path: &&KitPath| {
        path.ends_with(".rs")
            && **path != root
            && left_out.iter().all(|step| step.tests() != **path)
    };
    while let Some(path) = wanted.pop() {
        let Some(text) = others.remove(&path) else {
            continue;
        };
        let names =
            identifiers(&syn::parse_file(&text).with_context(|| format!("cannot parse {path}"))?);
        let shared = others.keys().filter(is_shared);
        wanted.extend(shared.filter(|path| names.contains(&module(path))).cloned());
        kept.insert(path, text);
    }

    let (snapshots, sources): (Texts, Texts) = others
        .into_iter()
        .partition(|(path, _)| path.ends_with(".snap"));
    let gone: Vec<String> = sources.keys().map(module).collect();
    let root_text = ALLOW_UNUSED.to_string() + &without_modules(&tests[&root], &gone);
    let is_needed = |path: &KitPath| is_named_in(path, &kept) || !is_named_in(path, &sources);
    let snapshots: Texts = snapshots
        .into_iter()
        .filter(|(path, _)| is_needed(path))
        .collect();
    kept.extend(snapshots);
    kept.insert(root, root_text);
    Ok(kept)
}

/// A crate's root file without the lines that declare `modules`.
pub fn without_modules(root: &str, modules: &[String]) -> String {
    let declares = |line: &str, module| line.trim_end().ends_with(&format!("mod {module};"));
    root.split_inclusive('\n')
        .filter(|line| !modules.iter().any(|module| declares(line, module)))
        .collect()
}

/// Whether any of `sources` has the snapshot's name, or a prefix as in `format!("costs_{name}")`.
fn is_named_in(snapshot: &KitPath, sources: &Texts) -> bool {
    let file = snapshot.rsplit('/').next().unwrap_or_default();
    let name = file.trim_end_matches(".snap");
    let starts = name
        .match_indices('_')
        .map(|(at, _)| format!("\"{}{{", &name[..=at]));
    let mut spellings = starts.chain([format!("\"{name}\"")]);
    spellings.any(|spelling| sources.values().any(|text| text.contains(&spelling)))
}
