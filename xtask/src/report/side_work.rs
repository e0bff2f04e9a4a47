//! The part of a report on side work, which earns no points: the student's helpers (their file for
//! code that steps share) and their own tests.

use user_text::tr;

use super::{Page, Tone, layout, terminal, wording};
use crate::verdict::{BrokenFile, OwnTests, SideWork};

const MOST_FAILURES: usize = 3;

/// Adds the report on `side`. `has_shown_errors` leaves out the helpers' errors, for when a step's
/// details already show them.
pub fn side_work(page: &mut Page, side: &SideWork, has_shown_errors: bool) {
    if let Some(broken) = side.broken_helpers.as_ref().filter(|_| !has_shown_errors) {
        helpers(page, broken);
    }
    if !side.helper_warnings.is_empty() {
        let heading = tr!("The compiler has warnings on your helpers. They cost no points.");
        page.heading(Tone::Careful, heading);
        terminal::diagnostics(page, &side.helper_warnings);
    }
    own_tests(page, &side.tests);
}

fn helpers(page: &mut Page, broken: &BrokenFile) {
    page.heading(
        Tone::Bad,
        format!("✗ {}", tr!("Some of your helpers cannot be used")),
    );
    page.prose(
        2,
        &tr!("A step that uses one of those does not compile. The other steps lose nothing."),
    );
    terminal::write(
        page,
        layout::of_fault(&broken.fault, &broken.file, &broken.not_found),
    );
}

fn own_tests(page: &mut Page, tests: &OwnTests) {
    if tests.results.is_empty() && tests.errors.is_empty() {
        return;
    }
    page.heading(Tone::Strong, tr!("Your own tests (they earn no points)"));
    for test in &tests.results {
        let name = Tone::Plain.paint(&test.name);
        page.line(match test.failure() {
            None => format!("  {} {name}", Tone::Good.paint('✓')),
            Some(failure) => {
                let headline = Tone::Bad.paint(wording::own_headline(&failure.cause));
                format!("  {} {name}  {headline}", Tone::Bad.paint('✗'))
            }
        });
    }
    let failed = tests.results.iter().filter(|test| test.failure().is_some());
    for test in failed.take(MOST_FAILURES) {
        page.gap();
        page.field(&tr!("test"), &test.name);
        terminal::write(page, layout::of_test(test));
    }
    if !tests.errors.is_empty() {
        page.gap();
        page.prose(
            2,
            &tr!("Some of them do not compile. That costs no points."),
        );
        terminal::diagnostics(page, &tests.errors);
    }
}
