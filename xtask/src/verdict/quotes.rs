//! The texts in a verdict that quote a student's code or its output. The class grader bounds their
//! length before it stores a verdict, and masks them for blind marking.

use super::{Cause, Fault, Outcome, StepVerdict};
use crate::source::Flaw;
use crate::toolchain::Abort;

/// How many of the compiler's messages on a step are kept whole.
const MOST_WHOLE_MESSAGES: usize = 5;
/// How many errors are kept at all. Those that are not kept whole keep their first line.
const MOST_ERRORS: usize = 50;
const MOST_IN_A_FIRST_LINE: usize = 200;

impl StepVerdict {
    /// Each text that can hold something that the student wrote or printed.
    pub fn quotes_mut(&mut self) -> Vec<&mut String> {
        let mut quotes = Vec::from_iter(self.diagnostics.iter_mut().map(|found| &mut found.text));
        quotes.extend(self.not_found.iter_mut().map(|found| &mut found.name));
        quotes.extend(self.fault.iter_mut().flat_map(quotes_of_fault));
        for test in self.questions.iter_mut().flat_map(|asked| &mut asked.tests) {
            quotes.push(&mut test.printed);
            if let Outcome::Failed(failure) = &mut test.outcome
                && let Cause::Mismatch { actual: text, .. }
                | Cause::NotWritten(text)
                | Cause::Panicked(text) = &mut failure.cause
            {
                quotes.push(text);
            }
        }
        quotes
    }

    /// This verdict with few messages, and no text of more than `most_characters`.
    pub fn shortened(mut self, most_characters: usize) -> Self {
        let shorten = |text: &mut String| *text = user_text::cut(text, most_characters, "\n…");
        self.diagnostics.truncate(MOST_WHOLE_MESSAGES);
        self.not_found.truncate(MOST_WHOLE_MESSAGES);
        if let Some(Fault::Errors(errors)) = &mut self.fault {
            errors.truncate(MOST_ERRORS);
            errors.iter_mut().for_each(|error| error.missing.clear());
            for error in errors.iter_mut().skip(MOST_WHOLE_MESSAGES) {
                error.clues = Default::default();
                error.text = user_text::cut(error.headline(), MOST_IN_A_FIRST_LINE, "…");
            }
        }
        self.quotes_mut().into_iter().for_each(shorten);
        // A test may build its situation and its expected value from what the code returned.
        for test in self.questions.iter_mut().flat_map(|asked| &mut asked.tests) {
            let given = test.rule.iter_mut().flat_map(|rule| &mut rule.given);
            given.for_each(shorten);
            if let Outcome::Failed(failure) = &mut test.outcome
                && let Cause::Mismatch { expected, .. } = &mut failure.cause
            {
                shorten(expected);
            }
        }
        self
    }
}

fn quotes_of_fault(fault: &mut Fault) -> Vec<&mut String> {
    match fault {
        Fault::Errors(errors) => errors.iter_mut().map(|error| &mut error.text).collect(),
        Fault::Refused(refusal) => vec![&mut refusal.construct],
        Fault::Aborted(Abort::ReadFile(name) | Abort::ReadVariable(name)) => vec![name],
        Fault::Signatures(items) => (items.iter_mut())
            .filter_map(|wanted| match &mut wanted.flaw {
                Flaw::Misspelt(text) | Flaw::Misplaced(text) => Some(text),
                Flaw::Different(header) => header.as_mut(),
                _ => None,
            })
            .collect(),
        Fault::Missing | Fault::Empty | Fault::Aborted(_) | Fault::HiddenTests => Vec::new(),
    }
}
