//! What is kept under `target/menagerie` to save time. Deleting any of it loses nothing else.

mod scratch;
mod store;
mod warm;

pub use scratch::scratch_folder;
pub use store::Store;
pub use warm::{WarmFolder, trim_warm_folders};
