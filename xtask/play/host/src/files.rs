//! The files that a page may ask for. A request is matched against a listing of the folder, so no
//! path can lead outside it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use walkdir::WalkDir;

pub struct Files {
    /// Each served folder, with its URL prefix. URLs mirror the disk, so that one relative import
    /// suits both the browser and the type checker.
    folders: [(String, PathBuf); 2],
    pictures: PathBuf,
}

impl Files {
    pub fn new(games: PathBuf, track: &str, pictures: PathBuf) -> Self {
        let folder = |name| (format!("{name}/web/"), games.join(name).join("web"));
        Self {
            folders: [folder("host"), folder(track)],
            pictures,
        }
    }

    pub fn read(&self, address: &str) -> Option<Vec<u8>> {
        let folders = self.folders.iter().map(|(start, path)| (&**start, path));
        let (wanted, folder) = folders
            .chain([("pictures/", &self.pictures)])
            .find_map(|(start, folder)| Some((address.strip_prefix(start)?, folder)))?;
        let (_, path) = listed(folder).find(|(name, _)| name == wanted)?;
        fs::read(path).ok()
    }

    /// The name of each of the student's pictures, with a stamp that changes when the file does.
    pub fn pictures(&self) -> BTreeMap<String, String> {
        let stamped = |(name, path): (String, PathBuf)| {
            let data = fs::metadata(path).ok()?;
            let time = data.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
            Some((name, format!("{}-{}", time.as_millis(), data.len())))
        };
        listed(&self.pictures).filter_map(stamped).collect()
    }
}

/// The files under `folder`, with their relative paths. Skips names that start with a dot, which
/// editors and systems use for their own files.
fn listed(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    entries
        .filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter_map(move |entry| {
            let name = entry.path().strip_prefix(folder).ok()?.to_str()?;
            Some((name.replace('\\', "/"), entry.path().to_path_buf()))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_pages_and_the_pictures_are_served() {
        let kit = tempfile::tempdir().unwrap();
        let served = ["ants/web/art/bee.svg", "host/web/a.js", "pictures/é 1.png"];
        let others = ["ants/src/main.rs", "field/web/a.js", "pictures/.DS_Store"];
        for name in served.iter().chain(&others) {
            let path = kit.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, name).unwrap();
        }
        let files = Files::new(kit.path().into(), "ants", kit.path().join("pictures"));
        for name in served {
            assert_eq!(files.read(name), Some(name.into()));
        }
        for name in others
            .iter()
            .chain(&["ants/web/../src/main.rs", "ants/web/art"])
        {
            assert_eq!(files.read(name), None, "{name}");
        }
        assert_eq!(Vec::from_iter(files.pictures().into_keys()), ["é 1.png"]);
    }
}
