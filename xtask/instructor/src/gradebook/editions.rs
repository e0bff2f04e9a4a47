//! Holds the marks of work that is not on its student's own edition of an exam.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::{Flag, Gradebook, Id, Topic};

const REMEDY: &str =
    "If they sat that edition, settle this flag. If not, give an `override` in adjustments.csv.";

impl Gradebook {
    /// Flags work that mixes editions, or that is on another than the rubric gives its student. A
    /// shard (`is_whole` is false) does not know every name of the rubric.
    pub(super) fn flag_editions(&mut self, is_whole: bool) -> Result<()> {
        let assigned = self
            .assigned_editions(is_whole)
            .context("in the rubric's [editions]")?;
        for entry in &mut self.entries {
            if let (named @ [_, _, ..], Some(judged)) =
                (&entry.submission.editions[..], &entry.edition)
            {
                let reason = format!(
                    "Its step files are from the editions {}. It was judged as edition {judged}.",
                    named.join(" and ")
                );
                let flag = Flag::look(
                    Topic::Track,
                    &entry.id,
                    ("editions", &entry.digests),
                    reason,
                );
                entry.lasting_flags.push(flag.holding(
                    "Settle this flag to keep the mark, or give an `override` in adjustments.csv.",
                ));
            }
        }
        for index in 0..self.students.len() {
            let student = &self.students[index];
            let Some(entry) = self
                .entry_of(student)
                .filter(|_| !self.decided(student).is_overridden())
            else {
                continue;
            };
            let own = assigned.get(&student.id).or(assigned.get(&entry.id));
            if let Some((own, judged)) = own
                .zip(entry.edition.as_ref())
                .filter(|(own, judged)| own != judged)
            {
                let reason = format!(
                    "{} was given edition {own}. The work is on edition {judged}, and was judged as that.",
                    student.label()
                );
                let flag = Flag::look(
                    Topic::Track,
                    &student.id,
                    ("edition", own, &entry.digests),
                    reason,
                );
                self.students[index]
                    .lasting_flags
                    .push(flag.holding(REMEDY));
            }
        }
        Ok(())
    }

    fn assigned_editions(&self, is_whole: bool) -> Result<HashMap<Id, String>> {
        let mut assigned = HashMap::new();
        for (who, edition) in &self.rubric.editions {
            let id = match self.records.roster.find_student_first(who) {
                Err(_) if !is_whole => continue,
                found => found?,
            };
            let earlier = assigned.insert(id, edition.clone());
            ensure!(
                earlier.is_none_or(|other| other == *edition),
                "`{who}` has another edition too, under another name. Keep one."
            );
        }
        Ok(assigned)
    }
}
