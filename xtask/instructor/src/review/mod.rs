//! Marking by hand, in a browser. The server renders each page whole, and a small script only
//! handles forms and keys. A tab's whole state is in its address, so two tabs cannot disagree for
//! long.
//!
//! A *topic* is a question, or a manual mark such as a report. A *slot* is one thing to mark: one
//! submission's answer to a question, or one student's manual mark.

mod actions;
mod address;
mod comments;
mod mend;
mod pages;
mod people;
mod recipients;
mod session;
mod share;
mod state;
mod topics;
mod view;

pub use session::{Session, Settings};
pub use share::Share;
