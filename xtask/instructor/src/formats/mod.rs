//! The small types and file formats that the other layers share.

mod archive;
mod mark;
pub mod names;
mod sheet;
pub mod time;

pub use archive::{write_zip, zip_folder};
pub use mark::Mark;
pub use sheet::{Sheet, as_text, from_text};
pub use time::Time;
