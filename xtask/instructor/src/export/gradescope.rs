//! The `results.json` that Gradescope reads. Every string is declared to be plain text, or
//! Gradescope would take `Vec<T>` for HTML.

use serde_json::{Value, json};
use user_text::tr;
use xtask::course::Points;

use super::wording::{self, Reader, printable};

use crate::gradebook::{Entry, Gradebook};

/// The document for one submission.
pub fn gradescope(book: &Gradebook, entry: &Entry) -> Value {
    let rubric = &book.rubric;
    let mut tests = Vec::new();
    for (index, step, score) in entry.counted_steps() {
        let (worth, number) = (&rubric.steps[index], index + 1);
        let bonus = worth.bonus.then(|| format!(" {}", tr!("(bonus)")));
        for (place, question) in step.questions.iter().enumerate() {
            let (asked, score) = (&worth.questions[place], score.questions[place]);
            let failures = wording::failures(step, question, Reader::Student);
            tests.push(json!({
                "name": format!("{}: {}{}", worth.id, asked.title, bonus.as_deref().unwrap_or_default()),
                "name_format": "text",
                "number": format!("{number}.{}", place + 1),
                "score": rubric.mark_for(score.points),
                "max_score": rubric.mark_for(score.max_points),
                "status": if failures.is_empty() { "passed" } else { "failed" },
                "output": printable(&failures.join("\n\n")),
                "output_format": "text",
                "visibility": "visible",
            }));
        }
    }
    let headline = match &entry.marks {
        Some(marks) => tr!("Mark: {sum}", sum = wording::sum(marks, rubric)),
        None => {
            tr!("This submission was NOT graded. The score of 0 is only what Gradescope requires.")
        }
    };
    let conversions = entry
        .marks
        .as_ref()
        .map(|marks| wording::conversions(marks, rubric));
    let lines = [
        vec![headline],
        conversions.unwrap_or_default(),
        wording::notes_for_students(entry),
    ]
    .concat();
    json!({
        // `score` overrides Gradescope's sum of the tests, which would not cap the bonus.
        "score": entry.marks.as_ref().map_or(Points::ZERO, |marks| marks.total()),
        "output": printable(&lines.join("\n")),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    })
}
