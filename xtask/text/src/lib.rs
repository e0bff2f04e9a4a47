//! Users' text: reading it from any editor on any system, and showing it safely.

mod decode;
mod escape;

pub use decode::decode;
pub use escape::escape_controls;
