//! Step 2: two kinds of text.
//!
//! Chapter: docs/src/basics/s02_names.md
//! Check:   cargo xtask check basics/names

/// The number, a `-`, then the name in capitals, with no space at either end of the name.
/// So 7 and `" Zoé "` give `"7-ZOÉ"`.
pub fn badge(number: u32, name: &str) -> String {
    // BEGIN ANSWER
    format!("{number}-{}", name.trim().to_uppercase())
    // STUB todo!("build the text")
    // END ANSWER
}

/// All of `name`, if it has at most `most` characters. Otherwise its first `most` characters, and
/// a `.` after them.
pub fn shorten(name: &str, most: usize) -> String {
    // BEGIN ANSWER
    let mut short = String::new();
    for letter in name.chars().take(most) {
        short.push(letter);
    }
    if short != name {
        short.push('.');
    }
    short
    // STUB todo!("copy the first characters into a new `String`")
    // END ANSWER
}
