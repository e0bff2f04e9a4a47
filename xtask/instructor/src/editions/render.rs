//! Makes the files of one edition from those of the track.

use anyhow::Result;
use toml_edit::visit_mut::VisitMut;
use toml_edit::{DocumentMut, Formatted, Item, KeyMut};
use xtask::builder::{Options, Purpose};
use xtask::cache::Store;
use xtask::course::{Kit, KitPath, Track};
use xtask::disk::{Digest, files_under};
use xtask::judge::{Judge, judge_digest};
use xtask::mix::{Mix, Texts, TrackFiles, Version};
use xtask::verdict::Suite;

use super::{Editions, label};

/// The endings of the files in which values are replaced, besides the track's manifest.
const ENDINGS: [&str; 5] = [".rs", ".md", ".snap", "/wrong.toml", "/oral.toml"];
/// The keys of a step in the manifest that may differ between editions.
const STEP_KEYS: [&str; 4] = ["hints", "remarks", "refuses", "design"];
/// The line that ends a snapshot's header.
const END_OF_HEADER: &str = "\n---\n";

impl Editions {
    /// The files of `track` in which values are replaced, with their texts. The stubs are not among
    /// them, since they are derived from the references.
    pub fn sources(kit: &Kit, track: &Track) -> Result<Texts> {
        let stubs = Vec::from_iter(track.student_files());
        let mut texts = Texts::new();
        for folder in track
            .paths()
            .folders()
            .iter()
            .filter(|folder| kit.root.join(folder).is_dir())
        {
            for path in files_under(&kit.root, folder)?
                .iter()
                .map(|path| KitPath::new(path))
            {
                // Editors keep locks and swap files under dotted names.
                if ENDINGS.iter().any(|ending| path.ends_with(ending))
                    && !path.contains("/.")
                    && !stubs.contains(&path)
                {
                    texts.insert(path.clone(), kit.read(&path)?);
                }
            }
        }
        Ok(texts)
    }
}

/// The files of the edition at `index`. Empty for a track that has no editions.
pub fn texts(kit: &Kit, track: &Track, editions: &Editions, index: usize) -> Result<Texts> {
    let Some(name) = editions.names.get(index) else {
        return Ok(Texts::new());
    };
    let convert = |text: &str| editions.convert(text, 0, index);
    let mut texts = Editions::sources(kit, track)?;
    for (path, text) in &mut texts {
        *text = convert(text);
        if track.steps.iter().any(|step| step.solution() == *path) {
            *text = label::added(text, name);
        }
    }
    let path = track.paths().manifest();
    texts.insert(path.clone(), manifest(&kit.read(&path)?, convert)?);
    Ok(texts)
}

/// The manifest `text` with its hints converted. Its points may equal a value, and must not change.
fn manifest(text: &str, convert: impl Fn(&str) -> String) -> Result<String> {
    let mut manifest: DocumentMut = text.parse()?;
    let steps = manifest["steps"].as_array_of_tables_mut().into_iter();
    for step in steps.flat_map(|steps| steps.iter_mut()) {
        for key in STEP_KEYS {
            let list = step.get_mut(key).into_iter();
            list.for_each(|list| Strings(&convert).visit_item_mut(list));
        }
    }
    Ok(manifest.to_string())
}

/// Converts each string of a TOML item, apart from the name of a hint's question.
struct Strings<'a>(&'a dyn Fn(&str) -> String);

impl VisitMut for Strings<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        if key.get() != "question" {
            self.visit_item_mut(item);
        }
    }

    fn visit_string_mut(&mut self, string: &mut Formatted<String>) {
        let decor = string.decor().clone();
        *string = Formatted::new((self.0)(string.value()));
        *string.decor_mut() = decor;
    }
}

/// The snapshot files that the references of `files` give: those of the open tests, and those of the
/// hidden ones.
pub fn snapshots(kit: &Kit, files: &TrackFiles) -> Result<[Texts; 2]> {
    let record = |suite, tests: &Texts| {
        if !tests.keys().any(|path| path.ends_with(".snap")) {
            return Ok(Texts::new());
        }
        let references = files
            .track
            .steps
            .iter()
            .map(|step| files.of(step.number).answer());
        let others = files
            .shared()
            .chain(&files.hidden)
            .flat_map(|(path, text)| [&**path, text.as_str()]);
        let own = files.own_files().map(|file| file.pristine.as_str());
        let what = format!("snapshots {suite:?} {}", judge_digest(kit)?);
        let key = Digest::of(references.chain(others).chain(own).chain([what.as_str()]));
        let compared: Texts = Store::of(kit).load_or_save(&key, || {
            let judge = Judge::new(kit, files, Options::new(Purpose::Check))?;
            judge.snapshots(&Mix::new(files.track, |_| Version::Reference), suite)
        })?;
        let as_file = |(path, text): (KitPath, String)| {
            let header = tests
                .get(&path)
                .and_then(|old| old.split_once(END_OF_HEADER));
            let header = header.map_or("---\nsource: the solution", |(header, _)| header);
            (
                path,
                format!("{header}{END_OF_HEADER}{}\n", text.trim_end()),
            )
        };
        anyhow::Ok(compared.into_iter().map(as_file).collect())
    };
    Ok([
        record(Suite::Open, &files.tests)?,
        record(Suite::Hidden, &files.hidden)?,
    ])
}
