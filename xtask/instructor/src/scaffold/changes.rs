//! Files to create and to edit, which are all written or none.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xtask::course::KitPath;
use xtask::disk::write_atomically;

/// Changes to the kit in `root`. Nothing is written before [`Changes::write`].
#[derive(Debug)]
pub struct Changes<'a> {
    root: &'a Path,
    files: BTreeMap<KitPath, Change>,
}

#[derive(Debug)]
struct Change {
    /// What is on the disk, unless the file is new.
    old: Option<Vec<u8>>,
    new: String,
}

impl<'a> Changes<'a> {
    /// No change yet.
    pub fn new(root: &'a Path) -> Self {
        let files = BTreeMap::new();
        Self { root, files }
    }

    /// Adds a file, which must not exist.
    pub fn create(&mut self, path: KitPath, new: String) -> Result<()> {
        ensure!(
            self.root.join(&path).symlink_metadata().is_err(),
            "{path} already exists. Move it away, or choose another name."
        );
        self.files.insert(path, Change { old: None, new });
        Ok(())
    }

    /// Changes a file, and gives its new text. The lines that `edit` sees end in `\n`.
    pub fn edit(
        &mut self,
        path: &str,
        edit: impl FnOnce(&str) -> Result<String>,
    ) -> Result<String> {
        let path = KitPath::new(path);
        let Change { old, new: text } = match self.files.remove(&path) {
            Some(change) => change,
            None => {
                let bytes = fs::read(self.root.join(&path));
                let bytes = bytes.with_context(|| format!("cannot read {path}"))?;
                let new = user_text::decode(&bytes);
                Change {
                    old: Some(bytes),
                    new,
                }
            }
        };
        let new = edit(&text).with_context(|| format!("cannot change {path}"))?;
        if old.as_deref().map(user_text::decode).as_ref() != Some(&new) {
            self.files.insert(
                path,
                Change {
                    old,
                    new: new.clone(),
                },
            );
        }
        Ok(new)
    }

    /// The files that are new, or else those that are edited.
    pub fn paths(&self, are_new: bool) -> impl Iterator<Item = &KitPath> {
        let files = self.files.iter();
        let chosen = files.filter(move |(_, change)| change.old.is_none() == are_new);
        chosen.map(|(path, _)| path)
    }

    /// Writes every file. After an error, the kit is as it was: half a package would stop cargo.
    pub fn write(&self) -> Result<()> {
        for (count, (path, change)) in self.files.iter().enumerate() {
            if let Err(error) = write_atomically(&self.root.join(path), change.bytes().as_bytes()) {
                for (path, change) in self.files.iter().take(count + 1) {
                    change.undo(&self.root.join(path));
                }
                return Err(error);
            }
        }
        Ok(())
    }
}

impl Change {
    /// The new text, with the line endings that the file had.
    fn bytes(&self) -> String {
        if self.old.as_ref().is_some_and(|old| old.contains(&b'\r')) {
            self.new.replace('\n', "\r\n")
        } else {
            self.new.clone()
        }
    }

    /// Errors are dropped, since the one that caused this is the one to report.
    fn undo(&self, path: &Path) {
        if let Some(old) = &self.old {
            let _ = write_atomically(path, old);
            return;
        }
        let _ = fs::remove_file(path);
        // Only an empty folder can be removed.
        for folder in path.ancestors().skip(1) {
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::write(root.join("b"), "old").unwrap();
        let mut changes = Changes::new(root);
        changes
            .create(KitPath::new("a/src/new"), "x".into())
            .unwrap();
        changes.edit("b", |_| Ok("new".into())).unwrap();
        changes
            .create(KitPath::new("b/in_a_file"), "x".into())
            .unwrap();
        assert!(changes.write().is_err());
        assert_eq!(fs::read_dir(root).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(root.join("b")).unwrap(), "old");
    }

    #[test]
    fn a_file_from_windows_keeps_its_text_and_its_line_endings() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, b"# \xE9tape\r\n").unwrap();
        let mut changes = Changes::new(folder.path());
        changes.edit("a", |text| Ok(format!("{text}x\n"))).unwrap();
        changes.write().unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), "# étape\r\nx\r\n");
    }
}
