//! Writes the sources of a build into a folder laid out like the kit.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::{Options, Purpose};
use crate::cache::WarmFolder;
use crate::course::KitPath;
use crate::disk::existing_entries;
use crate::mix::Texts;
use crate::process::Sandbox;
use crate::toolchain::Rustc;

/// A build folder with its incremental cache, locked for one build.
pub struct Stage<'a> {
    /// The folder for the sources and the compiler's outputs.
    pub sources: PathBuf,
    folder: WarmFolder,
    sandbox: Option<&'a dyn Sandbox>,
    is_incremental: bool,
}

impl<'a> Stage<'a> {
    pub fn new(folder: WarmFolder, options: &Options<'a>) -> Self {
        Self {
            sources: folder.join("stage"),
            folder,
            sandbox: options.sandbox,
            // One submission's saved work is of no use to the next, and saving it takes time.
            is_incremental: options.purpose != Purpose::Grade,
        }
    }

    /// A compiler command for the crate `name` at `root`, using this folder's incremental cache.
    pub fn rustc(&self, name: &str, root: &str) -> Rustc<'_> {
        Rustc::new(&self.sources, name, root)
            .confined(self.sandbox)
            .incremental(self.is_incremental.then(|| self.folder.join("saved")))
    }

    /// Moves the output `name` to a new folder in `scratch`, so that it outlives the next build.
    pub fn take_output(&self, name: &str, scratch: &Path) -> Result<PathBuf> {
        let path = tempfile::tempdir_in(scratch)?.keep().join(name);
        fs::rename(self.sources.join(name), &path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

/// Makes `folder` hold exactly `texts`, removing what an earlier build left there.
pub fn write(folder: &Path, texts: &Texts) -> Result<()> {
    remove_others(folder, texts).with_context(|| format!("cannot tidy {}", folder.display()))?;
    for (path, text) in texts {
        let path = folder.join(path);
        // Reading is much quicker than writing, and after an edit nearly every file is unchanged.
        if fs::read(&path).is_ok_and(|found| found == text.as_bytes()) {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn remove_others(folder: &Path, texts: &Texts) -> Result<()> {
    fs::create_dir_all(folder)?;
    // The compiler of a run that was killed may still be removing its temporary files.
    for entry in existing_entries(WalkDir::new(folder).min_depth(1).contents_first(true)) {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?.to_string_lossy();
        if entry.file_type().is_dir() {
            // Removes only an empty folder; failure is expected otherwise.
            let _ = fs::remove_dir(entry.path());
        } else if !texts.contains_key(&KitPath::new(&path))
            && let Err(error) = fs::remove_file(entry.path())
            && error.kind() != ErrorKind::NotFound
        {
            return Err(error.into());
        }
    }
    Ok(())
}
