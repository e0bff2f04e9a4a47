//! CSV files that have been through a spreadsheet, or are about to.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};

use super::names;

/// A table with a header. Every row is at least as long as the header.
#[derive(Debug, Clone)]
pub struct Sheet {
    pub separator: u8,
    /// The rows that a person has written above the header.
    pub preamble: Vec<Vec<String>>,
    pub header: Vec<String>,
    /// The rows that are not blank.
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    /// Reads a CSV file in any encoding, with commas, semicolons or tabs. The header is the first
    /// row that contains one of `titles`.
    pub fn read(path: &Path, titles: &[&str]) -> Result<Self> {
        let bytes = fs::read(path).map_err(anyhow::Error::from);
        bytes
            .and_then(|bytes| Self::parse(&bytes, titles))
            .with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(bytes: &[u8], titles: &[&str]) -> Result<Self> {
        ensure!(
            !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xD0\xCF\x11\xE0"),
            "it is in a spreadsheet's own format. Save it as CSV."
        );
        let text = user_text::decode(bytes);
        ensure!(
            text.matches('"').count().is_multiple_of(2),
            "a quote (\") is never closed, and would swallow the rows after it"
        );
        // Excel reads a first line such as `sep=;` as a hint. It is not part of the table.
        let hint = text
            .strip_prefix("sep=")
            .and_then(|rest| rest.split_once('\n'));
        let text = hint.map_or(text.as_str(), |(_, rest)| rest);
        let found = [b',', b';', b'\t']
            .into_iter()
            .filter_map(|separator| Self::split(text, separator, titles));
        found
            .max_by_key(|sheet| sheet.header.len())
            .with_context(|| format!("it has no header with a column `{}`", titles.join("` or `")))
    }

    fn split(text: &str, separator: u8, titles: &[&str]) -> Option<Self> {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut preamble: Vec<Vec<String>> =
            reader.into_deserialize().collect::<Result<_, _>>().ok()?;
        preamble.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        let mut rows = preamble.split_off(
            preamble
                .iter()
                .position(|row| position(row, titles).is_some())?,
        );
        let header = rows.remove(0);
        for row in &mut rows {
            row.resize(row.len().max(header.len()), String::new());
        }
        Some(Self {
            separator,
            preamble,
            header,
            rows,
        })
    }

    /// The index of the first column with one of these titles, ignoring case and accents.
    pub fn column(&self, titles: &[&str]) -> Option<usize> {
        position(&self.header, titles)
    }

    /// The trimmed cell of `row` under one of `titles`, or `""` if there is no such column.
    pub fn cell<'r>(&self, row: &'r [String], titles: &[&str]) -> &'r str {
        self.column(titles).map_or("", |index| row[index].trim())
    }

    /// The CSV file. Excel needs the byte-order mark to read UTF-8, and the quotes keep a `;` in a
    /// name from starting a new cell.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let top: Vec<_> = self
            .preamble
            .iter()
            .chain([&self.header])
            .cloned()
            .collect();
        let mut bytes = "\u{FEFF}".as_bytes().to_vec();
        for (rows, style) in [
            (&top, QuoteStyle::Necessary),
            (&self.rows, QuoteStyle::NonNumeric),
        ] {
            let mut writer = WriterBuilder::new()
                .delimiter(self.separator)
                .terminator(Terminator::CRLF)
                .quote_style(style)
                .flexible(true)
                .from_writer(&mut bytes);
            rows.iter().try_for_each(|row| writer.write_record(row))?;
            writer.flush()?;
        }
        Ok(bytes)
    }
}

fn position(row: &[String], titles: &[&str]) -> Option<usize> {
    // Try an exact match first: it nearly always succeeds, and is much quicker.
    let exact = row.iter().position(|cell| titles.contains(&cell.as_str()));
    exact.or_else(|| {
        let titles: Vec<_> = titles.iter().map(|title| names::squashed(title)).collect();
        row.iter()
            .position(|cell| titles.contains(&names::squashed(cell)))
    })
}

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Escapes `text` so that no spreadsheet takes the cell for a formula.
pub fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(FORMULA_STARTS) {
        "'"
    } else {
        ""
    };
    // A spreadsheet that splits at another separator than ours may not honour the quotes.
    let text = FORMULA_STARTS
        .iter()
        .fold(xtask::report::escape_controls(text), |text, start| {
            text.replace(&format!(";{start}"), &format!("; {start}"))
                .replace(&format!(",{start}"), &format!(", {start}"))
        });
    format!("{guard}{}", text.replace(['\n', '\t'], " "))
}

/// Strips the leading `'` that [`as_text`] adds, which a spreadsheet may have kept or dropped.
pub fn from_text(cell: &str) -> &str {
    cell.trim().trim_start_matches('\'').trim()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::escape_controls("Nom,Note\nZoé,\"1,5\"\n".into())]
    #[case::french_excel(b"Nom;Note\r\nZo\xE9;1,5\r\n;\r\n".into())]
    #[case::with_a_title("Notes, TP 1\nNom;Note\nZoé;1,5".into())]
    #[case::with_a_hint("\u{FEFF}sep=;\nNom;Note\nZoé;1,5".into())]
    #[case::unicode_text(
        "\u{FEFF}\nNom\tNote\nZoé\t1,5".encode_utf16().flat_map(u16::to_le_bytes).collect()
    )]
    fn every_way_of_saving_gives_the_same_table(#[case] bytes: Vec<u8>) {
        let sheet = Sheet::parse(&bytes, &["nom"]).unwrap();
        assert_eq!(sheet.column(&["NOTE"]), Some(1));
        assert_eq!(sheet.rows, [["Zoé", "1,5"]]);
        assert_eq!(
            Sheet::parse(&sheet.to_bytes().unwrap(), &["nom"])
                .unwrap()
                .rows,
            sheet.rows
        );
    }

    #[rstest]
    #[case("=1+1", "'=1+1")]
    #[case(" @SUM(A1)", "' @SUM(A1)")]
    #[case("a;=1\n=2\x1b", "a; =1 =2\\u{1b}")]
    #[case("Jean-Luc", "Jean-Luc")]
    fn text_is_never_a_formula(#[case] text: &str, #[case] cell: &str) {
        assert_eq!(as_text(text), cell);
    }
}
