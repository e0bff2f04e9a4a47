//! Reads and writes `roster.toml`. The instructor may edit it, so comments and layout are kept.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use toml_edit::ser::ValueSerializer;
use toml_edit::{DocumentMut, Item, table};
use xtask::course::parse_versioned;
use xtask::disk::{Digest, write_atomically};

use super::{Id, Person, Roster, Work};
use crate::formats::read_if_there;

const FORMAT: u32 = 1;
const TEMPLATE: &str = "\
# Who is who in this class. `cargo xtask grade` adds to this file, and keeps your corrections:
#   a student's other login or git handle    also = [\"HANDLE\"]
#   whose a submission is                    sent_by = \"LOGIN\"
#   a submission that is not for this class  left_out = true
format = 1
";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    students: BTreeMap<Id, Person>,
    #[serde(default)]
    submissions: BTreeMap<Id, Work>,
}

impl Roster {
    /// The file's name in a folder of results.
    pub const FILE: &str = "roster.toml";

    /// Reads the roster of the folder `out`. It is empty if there is no file yet.
    pub fn load(out: &Path) -> Result<Self> {
        let path = out.join(Self::FILE);
        let text = user_text::decode(&read_if_there(&path)?);
        Self::parse(text).with_context(|| format!("cannot use {}", path.display()))
    }

    /// A hash of the file, as it was read or last written.
    pub fn digest(&self) -> Digest {
        Digest::of([&self.text])
    }

    fn parse(text: String) -> Result<Self> {
        let file: File = parse_versioned(&text, FORMAT)?;
        let mut roster = Self {
            text,
            ..Self::default()
        };
        for (id, person) in file.students {
            roster.set_student(&id, person);
        }
        for (id, work) in file.submissions {
            ensure!(
                !roster.students.contains_key(&id),
                "a student and a submission have the id `{id}`. Change one."
            );
            roster.set_submission(&id, work);
        }
        Ok(roster)
    }

    /// Writes the changes to the file in the folder `out`. Fails if the file was edited meanwhile.
    pub fn save(&mut self, out: &Path) -> Result<()> {
        let (path, before) = (
            out.join(Self::FILE),
            parse_versioned::<File>(&self.text, FORMAT)?,
        );
        if (&before.students, &before.submissions) == (&self.students, &self.submissions) {
            return Ok(());
        }
        ensure!(
            user_text::decode(&read_if_there(&path)?) == self.text,
            "{} was saved just now, and is kept as it is. Run the command again.",
            path.display()
        );
        let mut document: DocumentMut = if self.text.is_empty() {
            TEMPLATE
        } else {
            &self.text
        }
        .parse()?;
        update(
            &mut document["students"],
            &before.students,
            &self.students,
            Person::label,
        )?;
        update(
            &mut document["submissions"],
            &before.submissions,
            &self.submissions,
            |work| work.name.clone(),
        )?;
        self.text = document.to_string();
        write_atomically(&path, self.text.as_bytes())
    }
}

/// Rewrites the lines of `section` that differ between `old` and `new`. New lines go at its end, in
/// the order of their `name`.
fn update<T: Serialize + PartialEq>(
    section: &mut Item,
    old: &BTreeMap<Id, T>,
    new: &BTreeMap<Id, T>,
    name: impl Fn(&T) -> String,
) -> Result<()> {
    let mut changed = Vec::from_iter(new.iter().filter(|&(id, item)| old.get(id) != Some(item)));
    changed.sort_by_cached_key(|(_, item)| name(item));
    let section = section.or_insert(table());
    for (id, item) in changed {
        let mut line = item.serialize(ValueSerializer::new())?;
        if let Some(earlier) = section.get(&id.0).and_then(Item::as_value) {
            *line.decor_mut() = earlier.decor().clone();
        }
        section[&id.0] = line.into();
    }
    Ok(())
}
