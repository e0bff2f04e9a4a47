//! Which rows of the worksheet get a grade. One that a person has changed on the platform does not.

use super::worksheet::comment::Line;
use super::worksheet::{Origin, Row, Worksheet};
use super::{Gradebook, Marks, listed};
use crate::formats::Mark;
use crate::intake::Note;

impl Gradebook {
    /// Gives each student the grade for their row, and says why where there is none.
    pub(super) fn prepare_upload(
        &mut self,
        worksheet: &Worksheet,
        earlier_totals: &[Vec<(Mark, Mark)>],
    ) {
        let mut replaced = Vec::new();
        for (place, earlier) in earlier_totals.iter().enumerate() {
            let student = &self.students[place];
            match student.row {
                Some(row) => {
                    let row = &worksheet.rows[row];
                    self.prepare_row(place, row, worksheet, earlier, &mut replaced);
                }
                None => {
                    let text = match student.number {
                        Some(number) => format!(
                            "The worksheet has no row for {} with the number {number}.",
                            student.name
                        ),
                        None => format!("The worksheet has no row for {}.", student.label()),
                    };
                    if student.entry.is_some() || student.marks.is_some() {
                        self.remark(place, Note::look(text));
                    }
                }
            }
        }
        if !replaced.is_empty() {
            self.notices.push(format!(
                "These grades in {} are those of a run before the last, and are replaced: {}. If you typed one there yourself, give it as an `override`.",
                worksheet.platform(),
                listed(&replaced)
            ));
        }
        let is_listed = |&place: &usize| self.students[place].row.is_some();
        let homeless = self
            .entries
            .iter()
            .filter(|entry| !entry.students.iter().any(is_listed));
        let homeless: Vec<_> = homeless.map(|entry| &entry.submission.id.0).collect();
        if !homeless.is_empty() {
            self.notices.push(format!(
                "Unmatched submissions, with no row in the worksheet: {}.",
                listed(&homeless)
            ));
        }
        if worksheet.sheet.separator != b',' && matches!(worksheet.origin, Origin::Moodle { .. }) {
            self.notices.push("The worksheet's separator is not a comma, and has been kept. Choose it in Moodle's upload form.".into());
        }
    }

    /// `earlier` has each total of the earlier runs, with its scale. `replaced` gains a grade that
    /// is taken for an old upload, and that a person may have typed as well.
    fn prepare_row(
        &mut self,
        place: usize,
        row: &Row,
        worksheet: &Worksheet,
        earlier: &[(Mark, Mark)],
        replaced: &mut Vec<String>,
    ) {
        let student = &self.students[place];
        let (name, platform) = (student.label(), worksheet.platform());
        let theirs = worksheet.grade_of(row);
        let gives_theirs = |(total, scale): (Mark, Mark)| {
            theirs.parse() == Ok(worksheet.grade_for(row, total, scale))
        };
        // Our line in the comment says what we last uploaded. Without it, any earlier run may have.
        let line = Line::find(worksheet.comment_of(row));
        let may_be_theirs = line.is_none() && !earlier.last().copied().is_some_and(gives_theirs);
        let is_ours = match line {
            Some(line) => gives_theirs((line.total, line.scale)),
            None => earlier.iter().copied().any(gives_theirs),
        };
        let is_decided = |marks: &Marks| marks.is_overridden || marks.rule.is_some();
        let draft = (row.is_draft && student.is_sender).then(|| Note {
            for_student: None,
            text: format!("Moodle has the work of {name} as a draft, which was never submitted."),
            needs_a_look: !student.marks.as_ref().is_some_and(is_decided),
        });
        let grade = student
            .total()
            .map(|total| worksheet.grade_for(row, total, self.rubric.scale));
        let note = match grade {
            None if is_ours => Some(Note::look(format!(
                "{name} has no mark now, but {platform} still has the {theirs} of an earlier upload. Remove it there."
            ))),
            None => None,
            Some(grade) if row.is_locked => Some(Note::look(format!(
                "The grade of {name} is locked or overridden in Moodle, so their row is left as it is. It has {}, and this run gives {grade}.",
                if theirs.is_empty() { "none" } else { theirs }
            ))),
            Some(grade) if theirs.is_empty() || is_ours || theirs.parse() == Ok(grade) => {
                self.students[place].grade = Some(grade);
                if is_ours && may_be_theirs && theirs.parse() != Ok(grade) {
                    replaced.push(format!("{name} from {theirs} to {grade}"));
                }
                None
            }
            Some(grade) => Some(Note::look(format!(
                "The grade of {name} was set by hand to {theirs} in {platform}, and is kept there. This run gives {grade}. \
                 To have the same mark here, give it as an `override`. To replace it, empty its cell in the worksheet that you downloaded."
            ))),
        };
        for note in draft.into_iter().chain(note) {
            self.remark(place, note);
        }
    }
}
