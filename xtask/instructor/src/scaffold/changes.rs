//! A set of file creations and edits that is written completely or not at all.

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
    /// The bytes on disk, or `None` for a new file.
    old: Option<Vec<u8>>,
    new: String,
}

impl<'a> Changes<'a> {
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

    /// Applies `edit` to a file, and returns the new text. The lines that `edit` sees end in `\n`.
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

    /// The paths of the new files if `are_new`, or else of the edited files.
    pub fn paths(&self, are_new: bool) -> impl Iterator<Item = &KitPath> {
        let files = self.files.iter();
        let chosen = files.filter(move |(_, change)| change.old.is_none() == are_new);
        chosen.map(|(path, _)| path)
    }

    /// Writes every file. An error rolls them all back, since half a package would break cargo.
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

    /// Restores the file. Errors are ignored, so that the error that caused the rollback is
    /// reported.
    fn undo(&self, path: &Path) {
        if let Some(old) = &self.old {
            let _ = write_atomically(path, old);
            return;
        }
        let _ = fs::remove_file(path);
        // Remove the folders left empty. `remove_dir` fails on any other.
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
