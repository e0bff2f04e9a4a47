//! What the instructor should know of the class as a whole.

use super::worksheet::Origin;
use super::{Gradebook, Standing, Student, listed};

impl Gradebook {
    /// Adds to [`Self::notices`]. `left_out` names what was no submission.
    pub(super) fn add_notices(&mut self, left_out: &[String]) {
        let missing = self
            .students
            .iter()
            .filter(|student| student.standing() == Standing::Missing && !self.is_held(student));
        let missing = listed(missing.map(|student| &student.name));
        let (restored, worksheet) = (
            self.records.marking.restored,
            self.records.worksheet.as_ref(),
        );
        let notices = [
            (!self.fingerprint.confined).then(|| "Students' code ran without confinement.".into()),
            (!left_out.is_empty()).then(|| {
                format!(
                    "These are no submissions, and were left out: {}.",
                    listed(left_out)
                )
            }),
            (restored > 0).then(|| {
                format!(
                    "Entries restored in marking.toml: {restored}. To take one back, undo it in \
                     `cargo xtask review`."
                )
            }),
            (worksheet.is_some_and(|worksheet| {
                worksheet.sheet.separator != b','
                    && matches!(worksheet.origin, Origin::Moodle { .. })
            }))
            .then(|| {
                "The worksheet's separator is not a comma, and has been kept. Choose it in \
                 Moodle's upload form."
                    .into()
            }),
            (!missing.is_empty()).then(|| {
                format!(
                    "Students with no submission: {missing}. They have no mark. To give one, or \
                     `absent`, use `override` in adjustments.csv."
                )
            }),
        ];
        self.notices.extend(notices.into_iter().flatten());
        for name in self.rubric.manual.keys() {
            let awaits = |student: &&Student| {
                student
                    .marks
                    .as_ref()
                    .is_some_and(|marks| marks.awaits(name))
                    && self.is_held(student)
            };
            let meanwhile = match self.permissions.provisional {
                true => "It counts as 0 in this upload, which is provisional.",
                false => "To upload the rest meanwhile, pass `--provisional`.",
            };
            if let count @ 1.. = self.students.iter().filter(awaits).count() {
                self.notices.push(format!(
                    "`{name}` is not marked yet for {count} of the students, whose marks are \
                     held. Enter it in `cargo xtask review`, or in adjustments.csv. {meanwhile}"
                ));
            }
        }
    }
}
