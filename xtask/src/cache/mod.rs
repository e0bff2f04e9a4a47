//! The caches under `target/menagerie`. Deleting any of them loses only time.

mod scratch;
mod store;
mod warm;

pub use scratch::scratch_folder;
pub use store::Store;
pub use warm::{WarmFolder, trim_warm_folders};
