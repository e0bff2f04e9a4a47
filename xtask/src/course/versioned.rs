//! Parses TOML files that give their version in a `format` field.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
struct Header {
    format: Option<u32>,
}

/// Parses `text`, and fails unless its format is `known`. A file with no `format` field has format
/// 1. `T` must allow that field.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, known: u32) -> Result<T> {
    // Check the format first: a newer format would otherwise show up as an unknown field.
    let format = toml::from_str::<Header>(text)?.format.unwrap_or(1);
    ensure!(
        format == known,
        "it has format {format}, and this kit reads format {known}"
    );
    Ok(toml::from_str(text)?)
}
