//! What `verify` has found, and how it is shown.

use xtask::course::{Target, Track};
use xtask::report::{Page, Tone};

/// Something for an author to change, as a sentence.
pub type Problem = String;

#[derive(Debug, Default)]
pub struct Findings {
    /// What would give a student a wrong mark, or a broken kit.
    pub faults: Vec<Problem>,
    /// Where the track departs from the house style, the conventions of the kit's own tracks.
    pub style: Vec<Problem>,
    /// What an author should read, although nothing may be wrong with it.
    pub facts: Vec<String>,
    /// Describes the checks that were skipped because of a fault.
    pub not_tried: Option<&'static str>,
}

impl Findings {
    /// Whether `track` passes: it has no faults, and follows the house style if it has opted in.
    pub fn accepts(&self, track: &Track) -> bool {
        self.faults.is_empty() && (self.style.is_empty() || !track.has_house_style)
    }

    /// The report to print. `tally` summarises a sound target.
    pub fn page(&self, target: Target, tally: &str) -> Page {
        let (mut page, id) = (Page::default(), target.id());
        if !self.faults.is_empty() {
            page.heading(Tone::Bad, format!("✗ {id} is not sound"));
        } else if self.accepts(target.track()) {
            page.heading(Tone::Good, format!("✓ {id} is sound: {tally}"));
        } else {
            page.heading(Tone::Bad, format!("✗ {id} is not in the house style"));
        }
        list(&mut page, &self.faults);
        if self.faults.is_empty() {
            list(&mut page, &self.facts);
        }
        if let Some(not_tried) = self.not_tried {
            page.prose(2, &format!("There may be more: {not_tried}."));
        }
        if !self.style.is_empty() {
            page.line(if target.track().has_house_style {
                Tone::Bad.paint("  Required, since its track.toml has `house_style = true`:")
            } else {
                Tone::Careful.paint("  Advice from the kit's house style, which you may ignore:")
            });
            list(&mut page, &self.style);
        }
        page
    }
}

/// Lists `problems` without wrapping, since one may quote the compiler.
fn list(page: &mut Page, problems: &[Problem]) {
    for problem in problems {
        let text = problem.trim_end().replace('\n', "\n    ");
        page.line(format!("  - {}", Tone::Plain.paint(text)));
    }
}
