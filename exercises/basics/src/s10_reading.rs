//! Step 10: `Result` in place of exceptions.
//!
//! Chapter: docs/src/basics/s10_reading.md
//! Check:   cargo xtask check basics/reading

use std::num::ParseIntError;

use crate::Animal;

/// Why a line is not an animal. If there are several reasons, the first one of this list counts.
#[derive(Debug, PartialEq, Eq)]
pub enum ReadError {
    /// The line has no comma.
    NoComma,
    /// Nothing but spaces stands before its first comma.
    NoName,
    /// What stands after that comma is not a `u32`.
    Kilos(ParseIntError),
}

impl From<ParseIntError> for ReadError {
    /// Puts `error` in the variant `Kilos`. This is what `?` calls.
    fn from(error: ParseIntError) -> Self {
        todo!("wrap the error")
    }
}

/// Reads a name, a comma and a weight, as in `"Ada, 40"`. The line is cut at its first comma.
/// Spaces at the two ends of each part do not count.
pub fn read_animal(line: &str) -> Result<Animal, ReadError> {
    todo!("cut the line, and check each part")
}

/// Reads one animal from each line, in order, and skips the lines that have nothing but spaces.
/// The error is that of the first wrong line.
pub fn read_quay(text: &str) -> Result<Vec<Animal>, ReadError> {
    todo!("read each line, and pass an error on with `?`")
}
