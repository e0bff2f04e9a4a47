//! Tells the instructor, and nobody else, which submissions have the same code.

use super::partners::joined;
use super::{Gradebook, listed};
use crate::copies::{Answers, Match, Source};
use crate::intake::Note;

impl Gradebook {
    /// Compares the class, and remarks on each flagged submission. It changes no mark.
    pub fn flag_copies(&mut self, answers: Answers) {
        let copies = answers.compare(&self.teams);
        for (at, matches) in copies.flags.iter().enumerate() {
            let is_seen = (self.students_of(&self.entries[at])).any(|it| it.typed.is_copy_seen);
            for found in matches {
                let note = Note {
                    needs_a_look: !is_seen,
                    ..Note::info(self.match_in_words(found))
                };
                self.entries[at].remarks.push(note);
            }
        }
        let flagged = copies.flags.iter().filter(|matches| !matches.is_empty());
        if let count @ 1.. = flagged.count() {
            self.notices.push(format!(
                "Submissions with the same code as the solutions, or as another one: {count}. No mark was changed. Their pages show the code side by side. To settle a flag, add the column `copy_seen` to adjustments.csv."
            ));
        }
        self.copies = Some(copies);
    }

    /// The sets of submissions that flags join to each other, the largest first.
    pub fn copying_groups(&self) -> Vec<Vec<usize>> {
        let flags = self.copies.iter().flat_map(|copies| &copies.flags);
        let links = flags.enumerate().flat_map(|(at, matches)| {
            matches.iter().filter_map(move |found| match found.source {
                Source::Submission(other) => Some((at, other)),
                Source::Solutions => None,
            })
        });
        let mut groups = vec![Vec::new(); self.entries.len()];
        for (at, first) in joined(self.entries.len(), links).into_iter().enumerate() {
            groups[first].push(at);
        }
        groups.retain(|group| group.len() > 1);
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }

    fn match_in_words(&self, found: &Match) -> String {
        let source = match found.source {
            Source::Solutions => "the solutions",
            Source::Submission(other) => self.entries[other].name(),
        };
        let steps = found.steps.iter();
        let steps = Vec::from_iter(steps.map(|shared| &self.rubric.steps[shared.step].id.name));
        format!("It has the same code as {source} in {}.", listed(&steps))
    }
}
