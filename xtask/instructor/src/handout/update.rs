//! Turns an assembled hand-out into an update.

use std::fs;
use std::path::Path;

use anyhow::Result;
use handout_update::{FileList, LIST, crate_of};
use xtask::course::KitPath;
use xtask::disk::{files_under, write_atomically};

use super::{Contents, PastHandout};

/// Writes the list of the files in `stage`, marking the `own` files that students edit. Vendored
/// crates for which `is_left_out` holds are omitted, and so are in no update read from `stage`.
pub fn write_list(stage: &Path, own: &[KitPath], is_left_out: impl Fn(&str) -> bool) -> Result<()> {
    let mut list = FileList::default();
    for path in files_under(stage, "")? {
        if !crate_of(&path).is_some_and(&is_left_out) {
            let is_own = own.contains(&KitPath::new(&path));
            list.add(&path, &fs::read(stage.join(&path))?, is_own);
        }
    }
    write_atomically(&stage.join(LIST), list.to_string().as_bytes())
}

/// Whether every student who needs the vendored crate in `folder` already has `new`'s version from
/// an `earlier` hand-out. Students with no vendored crates need it only if the update
/// `adds_crates`.
pub fn all_have_crate(
    earlier: &[PastHandout],
    new: &Contents,
    folder: &str,
    adds_crates: bool,
) -> bool {
    let mut concerned = (earlier.iter().map(|old| &old.contents))
        .filter(|old| adds_crates || old.vendored.is_some())
        .peekable();
    concerned.peek().is_some()
        && concerned.all(|old| old.digests.get(folder) == new.digests.get(folder))
}
