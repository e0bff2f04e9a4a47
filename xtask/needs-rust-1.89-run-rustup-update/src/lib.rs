//! Cargo needs a library in order to run `build.rs`, which does all the work.
