//! Users' text: reading it from any editor on any system, showing it safely, and translating ours.

pub mod catalogue;
pub mod command_line;
mod cut;
mod decode;
mod escape;
pub mod language;
mod sentence;
mod template;

pub use catalogue::Catalogue;
pub use cut::cut;
pub use decode::decode;
pub use escape::escape_controls;
pub use language::{Language, decimal, translated};
pub use template::Template;
