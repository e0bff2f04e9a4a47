//! Which student of a course sits which edition of an exam.
//!
//! The plan may say it by student or by lab group. `course dist` deals the editions to everyone else
//! and writes `NAME/editions.csv`, so that a later change to the class moves nobody.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xtask::disk::write_if_changed;

use super::{Class, Course, Planned};
use crate::formats::{Sheet, as_text, from_text};

const FILE: &str = "editions.csv";

/// The students of each edition, as a rubric's `[editions]` has them.
type Lists = BTreeMap<String, Vec<String>>;

/// Joins what the plan says with the list in the assignment's `folder`. The plan wins, and in it a
/// student's own name wins over their lab group.
pub fn assigned(class: &Class, planned: Lists, folder: &Path) -> Result<Lists> {
    let mut editions = BTreeMap::new();
    let path = folder.join(FILE);
    if path.exists() {
        let sheet = Sheet::read(&path, &["login"])?;
        for row in &sheet.rows {
            let [login, edition] =
                ["login", "edition"].map(|title| from_text(sheet.cell(row, &[title])));
            let keys = class.find(login).with_context(|| {
                format!(
                    "in {}, correct or remove the row of `{login}`",
                    path.display()
                )
            })?;
            editions.extend(
                keys.into_iter()
                    .filter(|_| !edition.is_empty())
                    .map(|key| (key, edition.to_lowercase())),
            );
        }
    }
    for of_groups in [true, false] {
        let mut seen = HashMap::new();
        for (edition, names) in &planned {
            for name in names
                .iter()
                .filter(|name| class.group(name).is_empty() != of_groups)
            {
                for key in class.find(name)? {
                    let earlier = seen.insert(key.clone(), edition);
                    ensure!(
                        earlier.is_none_or(|other| other == edition),
                        "`{key}` would have two editions. Keep one."
                    );
                    editions.insert(key, edition.to_lowercase());
                }
            }
        }
    }
    let mut lists = Lists::new();
    for (key, edition) in editions {
        lists.entry(edition).or_default().push(key);
    }
    Ok(lists)
}

impl Course<'_> {
    /// Gives each student who has no edition of `planned` the rarest one in their lab group, and
    /// writes the list. Returns its path, or `None` if there are no editions or no students.
    pub fn deal_editions(&self, planned: &Planned) -> Result<Option<PathBuf>> {
        let students = &self.class.students;
        if planned.editions.is_empty() || students.is_empty() {
            return Ok(None);
        }
        let mut given = Vec::from_iter(
            students
                .iter()
                .map(|student| planned.rubric.editions.get(Class::key(student))),
        );
        for index in 0..students.len() {
            let counts = |edition: &&String| {
                let holders = students
                    .iter()
                    .zip(&given)
                    .filter(|(_, its)| **its == Some(*edition));
                let neighbours = holders
                    .clone()
                    .filter(|(other, _)| other.groups == students[index].groups);
                (neighbours.count(), holders.count())
            };
            given[index] = given[index].or_else(|| planned.editions.iter().min_by_key(counts));
        }
        let rows = students.iter().zip(given).map(|(student, edition)| {
            let cells = [
                Class::key(student),
                &student.name,
                &student.groups.join(", "),
                edition.map_or("", String::as_str),
            ];
            Vec::from(cells.map(as_text))
        });
        let header = ["login", "name", "group", "edition"].map(String::from);
        let path = planned.folder.join(FILE);
        write_if_changed(&path, self.locale.table(header.into(), rows.collect())?)?;
        Ok(Some(path))
    }
}
