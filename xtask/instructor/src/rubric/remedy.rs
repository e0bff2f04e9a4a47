//! Suggests corrections for common slips in a rubric or a course's file, which TOML's own errors do not explain.

use anyhow::Result;
use serde::de::DeserializeOwned;
use xtask::course::parse_versioned;

/// Parses a TOML file of this `format` that an instructor has typed.
pub fn parse_with_remedy<T: DeserializeOwned>(text: &str, format: u32) -> Result<T> {
    parse_versioned(text, format).map_err(|error| {
        match error.downcast_ref().and_then(|error| remedy(text, error)) {
            Some(remedy) => error.context(remedy),
            None => error,
        }
    })
}

/// A correction for the line of `text` that `error` points at, if the slip is a known one.
fn remedy(text: &str, error: &toml::de::Error) -> Option<String> {
    let before = text.get(..error.span()?.start)?;
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?.split('#').next()?;
    let (key, value) = line.split_once('=')?;
    let (key, value) = (key.trim(), value.trim());

    let is_bare = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let is_quote = |c: char| "\"'“”‘’«»".contains(c);
    let unquoted = |text: &str| text.trim_matches(is_quote).trim().to_string();
    let mut reasons = Vec::new();
    let key = if key.chars().all(is_bare) || key.starts_with(['"', '\'']) {
        key.to_string()
    } else {
        reasons.push("a name with an accent or a space needs straight quotes");
        format!("\"{}\"", unquoted(key))
    };
    let number = unquoted(value).replace(',', ".");
    let value = if number != value && number.parse::<f64>().is_ok() {
        reasons.push("a number has a decimal point, and no quotes");
        number
    } else if !value.starts_with(['"', '\'']) && (value.ends_with('%') || value.contains(is_quote))
    {
        reasons.push("a share or a text needs straight quotes");
        format!("\"{}\"", unquoted(value))
    } else if value.starts_with(|c: char| c.is_ascii_digit()) && value.contains('/') {
        return Some("Write a date with its year first, as in 2027-01-15 23:59".into());
    } else {
        value.to_string()
    };
    (!reasons.is_empty()).then(|| format!("Write `{key} = {value}`: {}", reasons.join(", and ")))
}
