//! Writing and listing files, and their digests.

mod digest;
mod list;
mod write;

pub use digest::Digest;
pub use list::{existing_entries, files_under};
pub use write::{persist, write_atomically, write_if_changed};
