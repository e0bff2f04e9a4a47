//! Step 2: two kinds of text.
//!
//! Chapter: docs/src/basics/s02_names.md
//! Check:   cargo xtask check basics/names

/// The number, a `-`, then the name in capitals, with no space at either end of the name.
/// So 7 and `" Zoé "` give `"7-ZOÉ"`.
pub fn badge(number: u32, name: &str) -> String {
    todo!("build the text")
}

/// All of `name`, if it has at most `most` characters. Otherwise its first `most` characters, and
/// a `.` after them.
pub fn shorten(name: &str, most: usize) -> String {
    todo!("copy the first characters into a new `String`")
}
