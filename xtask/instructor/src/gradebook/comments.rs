//! Markers' comments on the lines of a submission.

use xtask::course::Points;
use xtask::toolchain::Location;

use super::decisions::{CodeLine, Subject};
use super::{Circle, Entry, Flag, Gradebook, Opinion, Topic};

/// What the markers have said on one line.
#[derive(Debug, Clone)]
pub struct LineComment {
    /// Where the line is now.
    pub at: Location,
    /// The line as it was when it was commented on, which identifies the comment.
    pub line: CodeLine,
    /// All the markers' words, for the student.
    pub text: String,
    pub opinions: Vec<Opinion>,
}

impl Gradebook {
    /// Gives each entry its comments. One whose line is gone would mislead the student, so it is
    /// left out and flagged.
    pub(super) fn take_line_comments(&mut self, circle: &Circle) {
        for &at in &circle.entries {
            let entry = &mut self.entries[at];
            let (id, mut comments) = (entry.id.clone(), Vec::new());
            let decided = self.decisions.on(None, Some(&id));
            for subject in decided.all().map(|decision| &decision.subject) {
                let Subject::Line(line) = subject else {
                    continue;
                };
                let Some(at) = find(line, entry) else {
                    let reason = format!(
                        "The line of a comment is no longer in {}, so the feedback lacks that comment.",
                        line.file
                    );
                    entry.flags.push(
                        Flag::look(Topic::Unused, &id, line, reason)
                            .remedy("Read the new code in `cargo xtask review`."),
                    );
                    continue;
                };
                let opinions = decided.opinions(subject).into_iter();
                comments.push(LineComment {
                    at,
                    line: line.clone(),
                    text: decided.remark(subject),
                    opinions: opinions
                        .map(|decision| Opinion::of(decision, Points::ZERO))
                        .collect(),
                });
            }
            comments.sort_by(|a, b| (&a.at.file, a.at.line).cmp(&(&b.at.file, b.at.line)));
            entry.comments = comments;
        }
    }
}

/// Where `line` is in the files of `entry`: at its number, or else at the only line with its code.
fn find(line: &CodeLine, entry: &Entry) -> Option<Location> {
    let (_, text) = entry
        .work()
        .into_iter()
        .find(|(path, _)| **path == line.file)?;
    let numbers = (1..)
        .zip(text.lines())
        .filter(|(_, code)| code.trim() == line.code);
    match &Vec::from_iter(numbers.map(|(number, _)| number))[..] {
        all if all.contains(&line.number) => Some(Location::new(&line.file, line.number)),
        [only] => Some(Location::new(&line.file, *only)),
        _ => None,
    }
}
