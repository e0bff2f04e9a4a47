//! Marking by hand, in a browser. The server writes each page whole, and a small script only sends
//! forms and keys. So all that a tab knows is in its address, and two tabs cannot disagree for long.

mod actions;
mod address;
mod mend;
mod pages;
mod people;
mod session;
mod state;
mod topics;
mod view;

pub use session::{Session, Settings};
