//! The report's pages. Each stands alone, has no script, and may load nothing.

mod code;
mod failure;
mod index;
mod submission;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use xtask::course::Points;
use xtask::report::StepRecord;
use xtask::verdict::Status;

pub use code::{excerpt, listing, marked_lines};
pub use failure::{compile_error, failure};
pub use index::index;
pub use submission::{student, submission};

use super::wording::printable;

/// The styles of [`failure`], [`compile_error`], [`excerpt`] and [`listing`]. Those use no `style`
/// attribute, so a served page can show them too.
pub const FAILURE_STYLE: &str = include_str!("failure.css");

fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (printable(title)) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(FAILURE_STYLE)) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// A step's colour, its sign for those who do not see colour, and its meaning.
fn appearance(step: &StepRecord) -> (&'static str, &'static str, &'static str) {
    match step.status {
        Status::Passed => ("passed", "✓", "passed"),
        Status::NotStarted => ("idle", "·", "not started"),
        Status::CompileError => ("broken", "!", "does not compile"),
        Status::Blocked => ("partly", "?", "could not be judged alone"),
        _ if step.points > Points::ZERO => ("partly", "◐", "partly right"),
        Status::Failed => ("failed", "✗", "failed"),
    }
}
