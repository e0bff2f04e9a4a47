use crate::{Heure, Lesson};
pub fn sort_heures(heures: &mut [Heure]) {
    heures.sort();
}
pub fn sort_timetable(lessons: &mut [Lesson]) {
    lessons.sort_by_key(|lesson| lesson.start);
}
