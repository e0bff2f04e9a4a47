//! A course's `roster.csv`: who is in the class, and in which lab group.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::gradebook::roster::Enrolment;
use crate::gradebook::{Id, Roster};

/// The students of a course. It is empty until the instructor fills the file in.
#[derive(Debug, Default)]
pub struct Class {
    pub students: Vec<Enrolment>,
    /// The same students, for looking up the names that the plan gives.
    roster: Roster,
    indices: HashMap<Id, usize>,
}

impl Class {
    pub const FILE: &str = "roster.csv";

    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let students = Enrolment::read_list(&path)?;
        let mut keys = HashSet::new();
        for key in students.iter().map(Self::key) {
            ensure!(
                keys.insert(key),
                "{} has `{key}` twice. Keep one row, or give each student a `login` of their own.",
                path.display()
            );
        }
        let mut roster = Roster::default();
        let ids = roster.enrol(&Vec::from_iter(&students));
        Ok(Self {
            students,
            roster,
            indices: ids.into_iter().zip(0..).collect(),
        })
    }

    /// What a student is called in every assignment: their login, or else their name.
    pub fn key(student: &Enrolment) -> &str {
        student.accounts.first().unwrap_or(&student.name)
    }

    /// The members of the lab group `name`. Empty if there is no such group.
    pub fn group(&self, name: &str) -> Vec<&Enrolment> {
        let is_in_it = |student: &&Enrolment| {
            student
                .groups
                .iter()
                .any(|its| its.eq_ignore_ascii_case(name))
        };
        self.students.iter().filter(is_in_it).collect()
    }

    /// The keys of the members of the lab group `name`, or else the key of the student `name`. With
    /// no list of the class, `name` is taken as it is, and checked once there are results.
    pub fn find(&self, name: &str) -> Result<Vec<String>> {
        if self.students.is_empty() {
            return Ok(vec![name.to_string()]);
        }
        let mut found = self.group(name);
        if found.is_empty() {
            let id = self.roster.find_student(name);
            let id = id.with_context(|| format!("{} has no lab group `{name}`", Self::FILE))?;
            found.push(&self.students[self.indices[&id]]);
        } else {
            ensure!(
                self.roster.find_student_exactly(name).is_none(),
                "`{name}` is both a lab group and a student. Rename the group in {}.",
                Self::FILE
            );
        }
        Ok(found
            .into_iter()
            .map(|student| Self::key(student).to_string())
            .collect())
    }
}
