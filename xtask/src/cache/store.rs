//! A cache of results on disk. Each is stored under a hash of all that it depends on.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::course::Kit;
use crate::disk::{Digest, write_atomically};

/// The size limit of each of the store's 256 folders. A write then has only one small folder to
/// trim.
const FOLDER_BYTES: u64 = 1 << 20;
/// A file takes whole blocks of the disk.
const BLOCK_BYTES: u64 = 4096;

/// The kit's cache of results. Several commands may use it at the same time.
#[derive(Debug, Clone)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The store of `kit`. Nothing is created before the first [`Store::save`].
    pub fn of(kit: &Kit) -> Self {
        Self {
            folder: kit.scratch_dir().join("results"),
        }
    }

    /// What was saved under `key`. A file that is missing or damaged gives `None`.
    pub fn load<T: DeserializeOwned>(&self, key: &Digest) -> Option<T> {
        let text = fs::read_to_string(self.path(key)).ok()?;
        let (found, json) = text.split_once('\n')?;
        if found != checksum(key, json) {
            return None;
        }
        serde_json::from_str(json).ok()
    }

    /// Saves `value`, and drops older results if there is no room. If that fails, or the value
    /// is very large, the next command is only slower.
    pub fn save(&self, key: &Digest, value: &impl Serialize) {
        let path = self.path(key);
        if let Ok(json) = serde_json::to_string(value)
            && json.len() as u64 <= FOLDER_BYTES / 4
        {
            let text = format!("{}\n{json}", checksum(key, &json));
            let _ = write_atomically(&path, text.as_bytes());
            trim(&path.with_file_name(""));
        }
    }

    /// What was saved under `key`, or else the result of `compute`, which is then saved.
    pub fn load_or_save<T: Serialize + DeserializeOwned, E>(
        &self,
        key: &Digest,
        compute: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(known) = self.load(key) {
            return Ok(known);
        }
        compute().inspect(|value| self.save(key, value))
    }

    fn path(&self, key: &Digest) -> PathBuf {
        self.folder.join(&key.short()[..2]).join(key.to_string())
    }
}

fn checksum(key: &Digest, json: &str) -> String {
    Digest::of([key.as_ref(), json.as_bytes()]).to_string()
}

/// Keeps the newest files that fit in `folder`.
fn trim(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
        .collect();
    files.sort_by_cached_key(|(data, _)| Reverse(data.modified().ok()));
    let mut total = 0;
    for (data, path) in files {
        total += data.len().next_multiple_of(BLOCK_BYTES);
        if total > FOLDER_BYTES {
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn store() -> (tempfile::TempDir, Store) {
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path().to_path_buf();
        (temporary, Store { folder })
    }

    #[test]
    fn a_damaged_or_misplaced_file_is_not_believed() {
        let (_folder, store) = store();
        let [a, b] = ["a", "b"].map(|name| Digest::of([name]));
        store.save(&a, &true);
        store.save(&b, &false);
        assert_eq!([store.load(&a), store.load(&b)], [Some(true), Some(false)]);

        let text = fs::read_to_string(store.path(&a)).unwrap();
        fs::write(store.path(&b), &text).unwrap();
        fs::write(store.path(&a), text.replace("true", "false")).unwrap();
        assert_eq!([store.load::<bool>(&a), store.load(&b)], [None, None]);
    }

    #[test]
    fn a_full_folder_drops_its_oldest_result() {
        let (_folder, store) = store();
        let keys = (0_u32..).map(|number| Digest::of([number.to_le_bytes()]));
        let neighbours = keys.filter(|key| key.short().starts_with("00"));
        let keys: Vec<Digest> = neighbours.take(6).collect();
        let fifth = "x".repeat(200_000);
        store.save(&keys[0], &fifth);
        let oldest = fs::File::options().write(true).open(store.path(&keys[0]));
        oldest
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
        for key in &keys[1..] {
            store.save(key, &fifth);
        }
        let kept = keys.iter().map(|key| store.load::<String>(key).is_some());
        assert!(kept.eq([false, true, true, true, true, true]));
    }
}
