//! `solutions/TRACK/editions.toml`: the editions' names, and the values in which they differ.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use xtask::course::{Kit, Track, TrackName};

use crate::rubric::{Rubric, parse_with_remedy};

const FORMAT: u32 = 1;

/// The editions of one track.
#[derive(Debug)]
pub struct Editions {
    /// Empty if the track has no editions. The track's own files are the first.
    pub names: Vec<String>,
    /// Each row has one value for each edition.
    pub values: Vec<Vec<String>>,
    track: TrackName,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    editions: Vec<String>,
    values: Vec<Vec<toml::Value>>,
}

impl Editions {
    /// Reads the editions of `track`. A track without the file has none.
    pub fn load(kit: &Kit, track: &Track) -> Result<Self> {
        let path = track.paths().editions();
        match kit.read_optional(&path)? {
            Some(text) => Self::parse(&text, track).with_context(|| format!("cannot use {path}")),
            None => Ok(Self {
                names: Vec::new(),
                values: Vec::new(),
                track: track.name.clone(),
            }),
        }
    }

    fn parse(text: &str, track: &Track) -> Result<Self> {
        let File {
            editions: names,
            values: rows,
            ..
        } = parse_with_remedy(text, FORMAT)?;
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
        ensure!(
            names.len() > 1
                && HashSet::<_>::from_iter(&names).len() == names.len()
                && names
                    .iter()
                    .all(|name| !name.is_empty() && name.chars().all(is_plain)),
            "`editions` needs two or more different names of a-z and 0-9, as in [\"a\", \"b\"]."
        );
        let mut values: Vec<Vec<String>> = Vec::new();
        for (row, number) in rows.iter().zip(1..) {
            let read = || {
                ensure!(
                    row.len() == names.len(),
                    "it needs one value for each of the {} editions.",
                    names.len()
                );
                let row = row.iter().map(text_of).collect::<Result<Vec<_>>>()?;
                ensure!(
                    values.iter().all(|other| other[0] != row[0]),
                    "an earlier row starts with `{}` too. Keep one.",
                    row[0]
                );
                check_first(&row[0], track).map(|()| row)
            };
            values.push(read().with_context(|| format!("in row {number} of `values`"))?);
        }
        Ok(Self {
            names,
            values,
            track: track.name.clone(),
        })
    }

    /// The index of the edition called `name`.
    pub fn index_of(&self, name: &str) -> Result<usize> {
        match self
            .names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
        {
            Some(index) => Ok(index),
            None if self.names.is_empty() => bail!("{} has no editions.", self.track),
            None => bail!(
                "{} has no edition `{name}`. It has {}.",
                self.track,
                self.names.join(", ")
            ),
        }
    }

    /// Fails if `rubric` gives a student an edition that the track lacks.
    pub fn check_assigned(&self, rubric: &Rubric) -> Result<()> {
        let mut names = rubric.editions.values();
        names.try_for_each(|name| self.index_of(name).map(drop))
    }

    /// `text` of the edition at index `from`, with the values of the edition at index `to`. All are
    /// replaced in one pass, so two values may swap.
    pub fn convert(&self, text: &str, from: usize, to: usize) -> String {
        let (mut converted, mut end) = (String::new(), 0);
        for (start, row) in self.places(text, from) {
            converted += &text[end..start];
            converted += &self.values[row][to];
            end = start + self.values[row][from].len();
        }
        converted + &text[end..]
    }

    /// Where `text` has a value of the edition at `index`, as (offset, row). Of two values that
    /// start together, the longer counts.
    pub fn places(&self, text: &str, index: usize) -> Vec<(usize, usize)> {
        let value = |row: usize| self.values[row][index].as_str();
        let all = (0..self.values.len())
            .flat_map(|row| whole(text, value(row)).map(move |start| (start, row)));
        let mut places = Vec::from_iter(all);
        places.sort_by_key(|&(start, row)| (start, Reverse(value(row).len())));
        places.dedup_by(|(next, _), (start, row)| *next < *start + value(*row).len());
        places
    }
}

/// The offsets at which `value` stands whole in `text`: not within a longer word or number.
fn whole<'t>(text: &'t str, value: &'t str) -> impl Iterator<Item = usize> + 't {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    // Whether the word or number that has the character `edge` goes on into `beyond`.
    let goes_on = move |edge: Option<char>, beyond: [Option<char>; 2]| match (edge, beyond) {
        (Some(edge), [Some('.'), Some(next)]) => edge.is_ascii_digit() && next.is_ascii_digit(),
        (Some(edge), [Some(next), _]) => is_in_word(edge) && is_in_word(next),
        _ => false,
    };
    let starts = text.match_indices(value).map(|(start, _)| start);
    starts.filter(move |&start| {
        let (mut before, mut after) = (
            text[..start].chars().rev(),
            text[start + value.len()..].chars(),
        );
        let (before, after) = ([before.next(), before.next()], [after.next(), after.next()]);
        // The `n` of `\nloaf` is no part of the word.
        let follows_an_escape = matches!(before, [Some('n' | 'r' | 't'), Some('\\')]);
        (follows_an_escape || !goes_on(value.chars().next(), before))
            && !goes_on(value.chars().last(), after)
    })
}

fn text_of(value: &toml::Value) -> Result<String> {
    match value {
        toml::Value::Integer(number) => Ok(number.to_string()),
        toml::Value::String(text) if !text.trim().is_empty() => Ok(text.clone()),
        _ => bail!("write a whole number, or a text in quotes, as in \"1.50\" or \"loaf\"."),
    }
}

/// Fails if `value`, of the first edition, also stands where nothing may be replaced.
fn check_first(value: &str, track: &Track) -> Result<()> {
    ensure!(
        value.chars().count() > 1,
        "`{value}` alone stands in too many places. Give more of its line, as in \"count > {value}\", or choose another value."
    );
    let steps = track.steps.iter();
    let questions = steps.clone().flat_map(|step| &step.questions);
    let mut shared = [track.name.as_str(), &track.title]
        .into_iter()
        .chain(steps.flat_map(|step| [&*step.id.name, &step.title]))
        .chain(questions.flat_map(|question| [&*question.name, &question.title]));
    if let Some(text) = shared.find(|text| whole(text, value).next().is_some()) {
        bail!(
            "`{value}` is also in `{text}`. All editions share the names and the titles of track.toml, so change that one."
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use xtask::course::parse_manifest;

    use super::*;

    fn parse(values: &str) -> Result<Editions> {
        let manifest = "format = 1\ntitle = 'The shop'\norder = 1\n[[steps]]\nname = 'bill'\ntitle = 'S'\n\
            questions = [{ name = 'total', title = 'Q', points = 1 }]";
        Editions::parse(
            &format!("editions = ['a', 'b']\nvalues = [{values}]"),
            &parse_manifest("exam", manifest)?,
        )
    }

    #[rstest]
    #[case("count * 95; 0..95; It costs 95.", "count * 12; 0..12; It costs 12.")]
    #[case("195 950 1.95 95.5 95u8 a_95", "195 950 1.95 95.5 95u8 a_95")]
    #[case("95 / 12", "12 / 95")]
    #[case(
        r#"fn loaf() "\nloaf" l'loaf loafs éloaf"#,
        r#"fn bun() "\nbun" l'bun loafs éloaf"#
    )]
    #[case("a loaf of bread, a loaf", "a cake, a bun")]
    fn only_whole_values_are_replaced(#[case] first: &str, #[case] second: &str) {
        let editions =
            parse("[95, 12], [12, 95], ['loaf', 'bun'], ['loaf of bread', 'cake']").unwrap();
        assert_eq!(editions.convert(first, 0, 1), second);
        assert_eq!(editions.convert(second, 1, 0), first);
    }

    #[rstest]
    #[case("[95]", "row 1 of `values`: it needs one value for each of the 2")]
    #[case("[95, 1], [95, 2]", "row 2 of `values`: an earlier row")]
    #[case("[1.50, 2.50]", "a text in quotes")]
    #[case("[3, 4]", "too many places")]
    #[case("['total', 'sum']", "also in `total`")]
    #[case("['shop', 'bar']", "also in `The shop`")]
    fn a_wrong_file_says_why(#[case] values: &str, #[case] reason: &str) {
        let error = format!("{:#}", parse(values).unwrap_err());
        assert!(error.contains(reason), "{error}");
    }
}
