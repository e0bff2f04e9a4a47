//! The types that every step shares. Read them, and leave them as they are.

mod heure;
mod lesson;

pub mod notation;

pub use heure::Heure;
pub use lesson::Lesson;
