//! Users' text: reading it from any editor on any system, and showing it safely.

mod cut;
mod decode;
mod escape;
mod sentence;

pub use cut::cut;
pub use decode::decode;
pub use escape::escape_controls;
