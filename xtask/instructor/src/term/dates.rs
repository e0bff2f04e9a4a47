//! Turns the dates of lab groups into what a rubric has: one deadline, and an extension for each
//! student who has longer.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use chrono_tz::Tz;
use toml::{Table, Value};

use super::Class;
use crate::formats::Time;
use crate::rubric::Moment;

/// The dates of one assignment.
pub struct Dates<'a> {
    class: &'a Class,
    timezone: Option<Tz>,
    /// The deadline, or the earliest of the groups' deadlines.
    first: Date,
    /// The deadline of each student whose group has one of its own, by [`Class::key`].
    of_groups: BTreeMap<String, Date>,
    extensions: BTreeMap<String, Date>,
}

/// A date as an instant, and as it was typed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Date(Time, String);

impl<'a> Dates<'a> {
    /// Reads `deadline`, which is a date, or a table with a date for each lab group.
    pub fn new(deadline: &Value, class: &'a Class, timezone: Option<Tz>) -> Result<Self> {
        let mut of_groups = BTreeMap::new();
        let first = match deadline {
            Value::Table(groups) => {
                for (group, value) in groups {
                    let (members, date) = (class.group(group), Date::read(value, timezone)?);
                    ensure!(
                        !members.is_empty(),
                        "nobody is in the lab group `{group}`. Correct its name, or fill in the column `group` of {}.",
                        Class::FILE
                    );
                    for student in members {
                        keep_latest(&mut of_groups, Class::key(student).into(), &date);
                    }
                }
                let mut keys = class.students.iter().map(Class::key);
                if let Some(key) = keys.find(|key| !of_groups.contains_key(*key)) {
                    bail!(
                        "`{key}` is in none of these lab groups, and so has no deadline. Give them a group in {}, or their group a date.",
                        Class::FILE
                    );
                }
                of_groups
                    .values()
                    .min()
                    .cloned()
                    .context("give a date, as in 2027-01-15 23:59.")?
            }
            value => Date::read(value, timezone)?,
        };
        Ok(Self {
            class,
            timezone,
            first,
            of_groups,
            extensions: BTreeMap::new(),
        })
    }

    /// Adds the extensions in `value`, each for a student or a lab group. It recurses because TOML
    /// reads the login `jean.roy` as the key `roy` of a table `jean`.
    pub fn extend(&mut self, who: &str, value: &Value) -> Result<()> {
        if let Value::Table(table) = value {
            let dot = if who.is_empty() { "" } else { "." };
            return (table.iter())
                .try_for_each(|(key, value)| self.extend(&format!("{who}{dot}{key}"), value));
        }
        let date = Date::read(value, self.timezone)?;
        for key in self.class.find(who)? {
            ensure!(
                date.0 >= self.of_groups.get(&key).unwrap_or(&self.first).0,
                "the extension of `{who}` ends before their deadline."
            );
            keep_latest(&mut self.extensions, key, &date);
        }
        Ok(())
    }

    /// Sets the keys `deadline` and `extensions` of `rubric`.
    pub fn write(self, rubric: &mut Table) {
        let mut dates = self.of_groups;
        dates.extend(self.extensions);
        let later = dates.into_iter().filter(|(_, date)| date.0 > self.first.0);
        let extensions = Table::from_iter(later.map(|(key, date)| (key, Value::String(date.1))));
        rubric.insert("deadline".into(), Value::String(self.first.1));
        rubric.insert("extensions".into(), Value::Table(extensions));
    }
}

impl Date {
    fn read(value: &Value, timezone: Option<Tz>) -> Result<Self> {
        let instant = Moment::parse(value)?.due(timezone).at;
        let typed = value.as_datetime().map(ToString::to_string);
        Ok(Self(
            instant,
            typed.unwrap_or_else(|| value.as_str().unwrap_or_default().into()),
        ))
    }
}

fn keep_latest(dates: &mut BTreeMap<String, Date>, key: String, date: &Date) {
    let kept = dates.entry(key).or_insert_with(|| date.clone());
    if *date > *kept {
        *kept = date.clone();
    }
}
