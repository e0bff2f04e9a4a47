//! TOML files that say which format they have.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
struct Header {
    format: Option<u32>,
}

/// Reads a file of format `known`. One that names no format has the first. `T` must allow the
/// field `format`.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, known: u32) -> Result<T> {
    // Read first and alone: a newer format would otherwise show up as an unknown field.
    let format = toml::from_str::<Header>(text)?.format.unwrap_or(1);
    ensure!(
        format == known,
        "it has format {format}, and this kit reads format {known}"
    );
    Ok(toml::from_str(text)?)
}
