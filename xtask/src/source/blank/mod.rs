//! The blank page: an alternative to a step's stub (its starting file), with no code. Comments
//! describe the items that the student must declare.
//!
//! The provided code and the other steps use those items, so plain cargo could build nothing while
//! one page is blank. The page's last line therefore includes a copy of the stub. The student
//! deletes that line, and the judge ignores it.

mod describe;
mod layout;

use std::borrow::Cow;

use syn::spanned::Spanned;
use user_text::tr;

use super::tokens::{Edit, edited};
use crate::course::layout::STUBS;

/// How the description of a page's first item starts, in any language.
const FIRST_ITEM: &str = "// 1. ";

/// The two files that replace a stub.
#[derive(Debug)]
pub struct BlankPage {
    /// The student's file.
    pub page: String,
    /// The stub without its header, which the page's last line includes.
    pub included: String,
}

impl BlankPage {
    /// Makes the blank page for `stub`, whose module is named `module`.
    pub fn of(stub: &str, module: &str) -> syn::Result<Self> {
        let file = syn::parse_file(stub)?;
        let start = header_length(stub, &file);
        let (header, included) = stub.split_at(start);
        let opening = layout::wrapped(&tr!(
            "This is a blank page. Create the items below, with these names and types.\n\
             The tests run once all the items exist, so a body can be `todo!()` at first."
        ));
        let items = layout::comments(&describe::file(stub, &file, start));
        let ending = layout::wrapped(&tr!(
            "Delete the next line when you start. Until then, it lets cargo build the other steps."
        ));
        let page =
            format!("{header}\n{opening}{items}\n{ending}include!(\"../{STUBS}/{module}.rs\");\n");
        let included = included.to_string();
        Ok(Self { page, included })
    }

    /// Reassembles the stub that this page was made from.
    pub fn stub(&self) -> syn::Result<String> {
        let start = header_length(&self.page, &syn::parse_file(&self.page)?);
        Ok(format!("{}{}", &self.page[..start], self.included))
    }
}

/// The length in bytes of the `//!` and `#![..]` lines, which `include!` does not accept.
fn header_length(text: &str, file: &syn::File) -> usize {
    let lines = file.attrs.last().map_or(0, |last| last.span().end().line);
    text.split_inclusive('\n').take(lines).map(str::len).sum()
}

/// Whether `text` is a blank page that still has its last line, which includes the stub.
pub fn is_blank_page(text: &str) -> bool {
    text.contains(STUBS) && text.lines().any(includes_the_stub)
}

/// Like [`is_blank_page`], but also true once the student has deleted the last line.
pub fn may_be_blank_page(text: &str) -> bool {
    is_blank_page(text) || text.lines().any(|line| line.starts_with(FIRST_ITEM))
}

/// The text to judge for a step file. A blank page with only comments gives the stub. A started
/// page loses the line that includes the stub. Any other file is unchanged.
pub fn as_answer<'a>(text: &'a str, stub: &'a str) -> Cow<'a, str> {
    if !may_be_blank_page(text) {
        return Cow::Borrowed(text);
    }
    let is_given = |line: &str| {
        let code = line.trim();
        let is_a_setting = code.starts_with("#![") && stub.contains(code);
        code.is_empty() || code.starts_with("//") || is_a_setting || includes_the_stub(code)
    };
    if text.lines().all(is_given) {
        return Cow::Borrowed(stub);
    }
    let (mut edits, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if includes_the_stub(line) {
            edits.push(Edit::blank(text, start..start + line.len()));
        }
        start += line.len();
    }
    Cow::Owned(edited(text, edits))
}

/// Whether `text` is a started page that still includes its stub, which plain cargo cannot build.
pub fn still_includes_stub(text: &str, stub: &str) -> bool {
    text.lines().any(includes_the_stub) && as_answer(text, stub) != stub
}

fn includes_the_stub(line: &str) -> bool {
    let module = || {
        let path = line.trim().strip_prefix("include!(\"../")?;
        let file = path.strip_prefix(STUBS)?.strip_prefix('/')?;
        let (module, rest) = file.split_once(".rs\");")?;
        (rest.is_empty() || rest.trim_start().starts_with("//")).then_some(module)
    };
    module().is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::*;
    use crate::source::Answer;

    const STUB: &str = r#"//! Step 1: loaves.
#![allow(unused_variables)]

// Add a `use` line for `crate::Flour`.
use std::fmt::{self, Display};

use bakery::{Oven, Tray};

/// How long a loaf bakes.
pub const MINUTES: u32 = 20;

/// What a baker makes.
///
/// It cools slowly.
#[derive(Debug, Default)]
pub struct Loaf {
    /// In grams.
    pub weight: u32,
    crust: u8,
    // Add your fields.
}

pub struct Crumb;
pub struct Price(pub u32);

pub enum Shape {
    /// Like a ball.
    Round,
    Long(u32),
}

pub trait Baked: Display {
    fn name(&self) -> &str;

    /// Calls `name`.
    fn label(&self, width: usize) -> String {
        todo!("pad the name")
    }
}

impl Oven {
    pub fn new(trays: Vec<Tray>, heat: u32) -> Self {
        let mut trays = trays;
        todo!()
    }
}

impl Baked for Loaf {
    fn name(&self) -> &str {
        "loaf"
    }

    // Override one more method here.
}

// Write your own kinds here.
pub fn heaviest<T>(items: &[T]) -> Option<&T> where T: Ord {
    // An empty slice has none.
    todo!("compare them")
}

macro_rules! twice {
    ($a:expr) => { 2 * $a };
}
"#;

    fn page() -> String {
        BlankPage::of(STUB, "s01_loaves").unwrap().page
    }

    #[test]
    fn a_page_says_all_that_its_stub_declares() {
        insta::assert_snapshot!(page());
    }

    #[rstest]
    #[case(STUB)]
    #[case("pub fn f() { todo!() }\n")]
    fn the_stub_can_be_put_together_again(#[case] stub: &str) {
        assert_eq!(BlankPage::of(stub, "s01").unwrap().stub().unwrap(), stub);
    }

    #[rstest]
    #[case::as_given(page(), Answer::Untouched)]
    #[case::with_notes(page() + "// my notes\n", Answer::Untouched)]
    #[case::with_a_block_comment(page() + "/* my notes */\n", Answer::Untouched)]
    #[case::last_line_deleted(page().replace("include!", "// "), Answer::Untouched)]
    #[case::last_line_alone(page().lines().last().unwrap().into(), Answer::Untouched)]
    #[case::started(page() + "pub struct Crumb;", Answer::Written)]
    #[case::bracket_left_open(page() + "pub fn f() {", Answer::Written)]
    fn a_page_is_started_by_code(#[case] text: String, #[case] expected: Answer) {
        assert_eq!(Answer::new(Some(&text), STUB, &[]), expected);
    }

    #[rstest]
    #[case("include!(\"../.stubs/../../../solutions/a/src/s01.rs\");")]
    #[case("include!(\"../.stubs/s01.rs\"); include!(\"a.rs\");")]
    fn no_other_file_can_be_included(#[case] line: &str) {
        let answer = Answer::new(Some(&(page() + line)), STUB, &[]);
        assert!(matches!(answer, Answer::Refused(found) if found.construct == "include!"));
    }
}
