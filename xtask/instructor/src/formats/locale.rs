//! How the instructor's spreadsheet writes numbers and separates cells.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xtask::course::Points;

use super::Sheet;

/// How the instructor's spreadsheet writes numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Locale {
    /// 14.5, with commas between cells
    #[default]
    En,
    /// 14,5, with semicolons between cells
    Fr,
}

impl Locale {
    /// Formats `mark` for a cell. `None` gives an empty cell.
    pub fn number(self, mark: Option<Points>) -> String {
        let text = mark.map(|mark| mark.to_string()).unwrap_or_default();
        match self {
            Self::En => text,
            Self::Fr => text.replace('.', ","),
        }
    }

    /// A table with this locale's separator.
    pub fn sheet(self, header: Vec<String>, rows: Vec<Vec<String>>) -> Sheet {
        let separator = match self {
            Self::En => b',',
            Self::Fr => b';',
        };
        Sheet {
            separator,
            preamble: Vec::new(),
            header,
            rows,
        }
    }

    /// Like [`Self::sheet`], but returns the bytes of the CSV file.
    pub fn table(self, header: Vec<String>, rows: Vec<Vec<String>>) -> Result<Vec<u8>> {
        self.sheet(header, rows).to_bytes()
    }
}
