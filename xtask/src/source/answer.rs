//! Classifies a student's step file before compiling it: untouched, missing, empty, refused or
//! written. The stub is the file as it was before any work.

use serde::{Deserialize, Serialize};

use super::blank::{as_answer, may_be_blank_page};
use super::judged::judged_text;
use super::refusal::{Reason, Refusal, refusal, refusal_in_text, too_deep};
use super::tokens::{has_code, has_no_item, lex, normalized};

/// The size limit of a step file, once decoded.
pub const MOST_STEP_BYTES: usize = 1 << 20;
/// How much of a file to read to tell whether it exceeds [`MOST_STEP_BYTES`], even in UTF-16 with
/// CRLF line ends.
pub const STEP_BYTES_TO_READ: u64 = 4 * MOST_STEP_BYTES as u64 + 8;

/// The state of one step file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// The file has the same tokens as its stub, or is a blank page with no code.
    Untouched,
    Missing,
    /// The file is empty, or has only comments.
    Empty,
    /// The file uses a forbidden construct.
    Refused(Refusal),
    /// The file is an attempt, to be given to the compiler.
    Written,
}

impl Answer {
    /// Classifies a file's text, which is `None` if the file is missing. `refuses` lists the
    /// library names that this step forbids.
    pub fn new(text: Option<&str>, stub: &str, refuses: &[String]) -> Self {
        let Some(text) = text else {
            return Self::Missing;
        };
        if text == stub {
            return Self::Untouched;
        }
        if text.len() > MOST_STEP_BYTES {
            return Self::Refused(Refusal {
                construct: String::new(),
                reason: Reason::TooLarge,
                line: 1,
            });
        }
        let was_blank = may_be_blank_page(text);
        let text = as_answer(text, stub);
        let text = &*judged_text(&text);
        let Some(tokens) = lex(text) else {
            return refusal_in_text(text).map_or(Self::Written, Self::Refused);
        };
        if let Some(refusal) = too_deep(&tokens, 0) {
            return Self::Refused(refusal);
        }
        let is_the_stub = || lex(stub).is_some_and(|stub| normalized(&stub) == normalized(&tokens));
        if (could_be_the_stub(text, stub) && is_the_stub()) || (was_blank && has_no_item(&tokens)) {
            Self::Untouched
        } else if !has_code(&tokens) {
            Self::Empty
        } else {
            refusal(&tokens, refuses).map_or(Self::Written, Self::Refused)
        }
    }

    /// Whether `text` is [`Self::Untouched`]. For a finished file, this is much quicker than
    /// [`Self::new`].
    pub fn is_untouched(text: &str, stub: &str) -> bool {
        (could_be_the_stub(text, stub) || may_be_blank_page(text))
            && Self::new(Some(text), stub, &[]) == Self::Untouched
    }

    /// Whether the file has student code that is safe to scan, even if the file is refused.
    pub fn has_code(&self) -> bool {
        match self {
            Self::Refused(found) => !matches!(found.reason, Reason::TooDeep | Reason::TooLarge),
            answer => *answer == Self::Written,
        }
    }
}

/// Most files are finished, and this tells them from their stub without lexing either.
fn could_be_the_stub(text: &str, stub: &str) -> bool {
    text.contains("todo") || !stub.contains("todo")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const STUB: &str = "//! Step.\n/// Doc.\npub fn f(a: u8) { todo!() }";

    #[rstest]
    #[case(STUB, Answer::Untouched)]
    #[case("// mine\npub fn f(\n  a: u8,\n) {\n todo!()\n}\n", Answer::Untouched)]
    #[case(
        "pub fn f(a: u8) { todo!() } #[test] fn t() { unsafe {} }",
        Answer::Untouched
    )]
    #[case("pub fn f(a: u8) { todo!(\"older words\") }", Answer::Untouched)]
    #[case("pub fn f(a: u8) { todo!(\"{}\", a + 1) }", Answer::Written)]
    #[case("pub fn f(a: u8) { let _ = &a; todo!() }", Answer::Untouched)]
    #[case(
        "#[allow(x)] pub fn f(a: u8) { let _ = (&a, &a.b); todo!() }",
        Answer::Untouched
    )]
    #[case("pub fn f(a: u8) { let _ = g(a); todo!() }", Answer::Written)]
    #[case("pub fn f(a: u8) { let _ = &a; }", Answer::Written)]
    #[case("", Answer::Empty)]
    #[case("//! Step.\n/* pub fn f() {} */", Answer::Empty)]
    #[case("pub fn f(a: u8) {}", Answer::Written)]
    #[case("pub fn f(a: u8) {", Answer::Written)]
    fn only_code_counts(#[case] text: &str, #[case] expected: Answer) {
        assert_eq!(Answer::new(Some(text), STUB, &[]), expected);
        let is_untouched = expected == Answer::Untouched;
        assert_eq!(Answer::is_untouched(text, STUB), is_untouched);
    }

    #[rstest]
    #[case::after_a_shebang("#!/ (\nfn f() { items.sort() }".into(), "sort")]
    #[case::in_a_file_that_cannot_be_lexed("( include_str".into(), "include_str!")]
    #[case::too_deep_to_scan("(".repeat(100_000) + &")".repeat(100_000), "((((")]
    fn nothing_slips_past_the_scan(#[case] text: String, #[case] construct: &str) {
        let answer = Answer::new(Some(&text), STUB, &["sort".into()]);
        assert!(matches!(answer, Answer::Refused(found) if found.construct == construct));
    }
}
