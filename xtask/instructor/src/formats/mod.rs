//! The small types and file formats that the other layers share.

mod digest;
mod mark;
pub mod names;
mod sheet;
mod tree;

pub use digest::Digest;
pub use mark::Mark;
pub use sheet::{Sheet, as_text, from_text};
pub use tree::{files_under, write_if_changed, write_zip, zip_folder};
