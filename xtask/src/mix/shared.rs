//! Loads the provided code and the tests as the instructor has them, ignoring a student's edits.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};

use super::git;
use crate::course::{Kit, KitPath, Track, layout};
use crate::disk::files_under;
use crate::source;

/// File contents, by path.
pub type Texts = BTreeMap<KitPath, String>;

/// The files of a track that a student has, and should not edit.
pub struct Shared {
    pub provided: Texts,
    pub tests: Texts,
    /// The files on disk that the student added or changed, and that builds do not read.
    pub ignored: Texts,
}

impl Shared {
    /// Reads the files as the kit has them now, for an author.
    pub fn on_disk(kit: &Kit, track: &Track) -> Result<Self> {
        let [mut sources, mut tests] = read(track, &kit.root)?;
        let paths = track.paths();
        for (texts, folder) in [(&mut sources, paths.sources()), (&mut tests, paths.tests())] {
            let inside = kit
                .rendered
                .iter()
                .filter(|(path, _)| path.inside(&folder).is_some());
            texts.extend(inside.map(|(path, text)| (path.clone(), text.clone())));
        }
        Self::of(kit, track, sources, tests)
    }

    /// Reads the files as the student was given them, so that editing them cannot earn a mark that
    /// the submission would not.
    pub fn as_given(kit: &Kit, track: &Track) -> Result<Self> {
        let [sources, tests] = read(track, &kit.root)?;
        let mut given = if kit.is_handout() {
            let [own_sources, own_tests] = read(track, &kit.root.join(layout::PRISTINE))?;
            let or = |given: Texts, found: &Texts| {
                if given.is_empty() {
                    found.clone()
                } else {
                    given
                }
            };
            Self::of(kit, track, or(own_sources, &sources), or(own_tests, &tests))?
        } else {
            // Whoever edits the tests in a copy of the whole kit is their author.
            Self::of(
                kit,
                track,
                committed(kit, track, sources.clone())?,
                tests.clone(),
            )?
        };
        let tests = tests
            .into_iter()
            .filter(|(path, _)| given.tests.contains_key(path));
        let differs = |(path, text): &(KitPath, String)| {
            given.provided.get(path).or(given.tests.get(path)) != Some(text)
        };
        given.ignored = sources.into_iter().chain(tests).filter(differs).collect();
        Ok(given)
    }

    fn of(kit: &Kit, track: &Track, sources: Texts, tests: Texts) -> Result<Self> {
        let paths = track.paths();
        let whole = |mut texts: Texts, folder: KitPath, root: KitPath| {
            if !texts.contains_key(&root) {
                texts.insert(root.clone(), kit.read(&root)?);
            }
            anyhow::Ok(crate_of(texts, &folder, &root))
        };
        Ok(Self {
            provided: whole(sources, paths.sources(), paths.library_root())?,
            tests: whole(tests, paths.tests(), paths.tests_root())?,
            ignored: Texts::new(),
        })
    }
}

/// `sources` with a student's edits undone, in a copy of the whole kit, as far as git and the
/// solutions show the originals.
fn committed(kit: &Kit, track: &Track, mut sources: Texts) -> Result<Texts> {
    let paths = track.paths();
    sources.extend(git::provided_code_at_head(kit, track));
    if let Some(known) = kit.read_optional(&paths.solution("lib"))?
        && let Some(text) = sources.get_mut(&paths.library_root())
    {
        *text = without_other_modules(text, &known);
    }
    Ok(sources)
}

/// The sources and the tests under `root`, apart from the files that the student edits.
fn read(track: &Track, root: &Path) -> Result<[Texts; 2]> {
    let own: Vec<KitPath> = track.student_files().collect();
    let read = |folder: KitPath| match root.join(&folder) {
        from if from.is_dir() => read_tree(&from, &folder, |path| !own.contains(path)),
        _ => Ok(Texts::new()),
    };
    Ok([read(track.paths().sources())?, read(track.paths().tests())?])
}

/// Keeps only the crate's `root` file, the modules in `folder` that it declares, and the snapshots.
/// That leaves out property tests, benchmarks and stray copies.
fn crate_of(mut texts: Texts, folder: &KitPath, root: &KitPath) -> Texts {
    let root_text = texts.get(root).cloned().unwrap_or_default();
    texts.retain(|path, _| {
        let file = path.inside(folder).unwrap_or_default();
        let module = file.split('/').next().unwrap_or(file);
        let module = module.strip_suffix(".rs").unwrap_or(module);
        path == root || module == "snapshots" || root_text.contains(&format!("mod {module};"))
    });
    texts
}

/// The root file `text`, without the `mod` lines for modules that the text `known` does not name.
fn without_other_modules(text: &str, known: &str) -> String {
    let is_other = |line: &str| {
        let declared = line.split_once("mod ").filter(|_| !line.starts_with("//"));
        let name = declared.and_then(|(_, rest)| rest.split_once(';'));
        name.is_some_and(|(name, _)| !source::words(known).any(|word| word == name))
    };
    let lines = text.split_inclusive('\n');
    lines.filter(|line| !is_other(line)).collect()
}

/// Reads the wanted Rust files and snapshots under `from`, keyed as if they were in `folder`.
pub(super) fn read_tree(
    from: &Path,
    folder: &KitPath,
    is_wanted: impl Fn(&KitPath) -> bool,
) -> Result<Texts> {
    let mut texts = Texts::new();
    for name in files_under(from, "")? {
        // Editors keep locks and swap files under dotted names, such as `.#s01_startup.rs`.
        let is_dotted = name.split('/').any(|part| part.starts_with('.'));
        let path = folder.join(&name);
        if is_dotted || !(name.ends_with(".rs") || name.ends_with(".snap")) || !is_wanted(&path) {
            continue;
        }
        let file = from.join(name);
        match fs::read(&file) {
            // An editor is saving the file by a rename. If it is needed, a later error says so.
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            read => {
                let bytes = read.with_context(|| format!("cannot read {}", file.display()))?;
                texts.insert(path, user_text::decode(&bytes));
            }
        }
    }
    Ok(texts)
}
