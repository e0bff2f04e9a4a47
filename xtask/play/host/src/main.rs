//! Serves a game, or a failing test, to the browser.

fn main() {}
