//! Grafting: copying the items that a student added to a step file into its stand-in, so that other
//! steps can still use them.
//!
//! The stand-in is the stub (starting file) or the reference (model answer) that replaces the
//! student's file in a build.

use std::collections::BTreeSet;
use std::ops::Range;

use super::additions::{Addition, Pair, Reach};
use super::items::name_of;
use super::judged::judged_text;
use super::names::declared_names;
use super::refusal::refusal;
use super::salvage::salvaged;
use super::tokens::{Edit, edited, lex, parse, renamed};

/// Identifies an addition by its index among those of its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AdditionId(usize);

/// A stand-in, and the student's additions to the file that it replaces.
#[derive(Debug)]
pub struct Additions {
    base: String,
    /// Sorted by their offsets in `base`.
    all: Vec<Addition>,
}

/// A stand-in with some of the student's additions inserted.
#[derive(Debug)]
pub struct Graft {
    pub text: String,
    /// Each addition, with its lines in `text` and its first line in the student's file.
    places: Vec<(AdditionId, Range<usize>, usize)>,
}

impl Additions {
    /// Finds what `answer` has and the stand-in `base` lacks. `answer` may have syntax errors.
    /// `stub` is this step's stub, and `stubs` has those of the whole track.
    pub fn new(answer: &str, stub: &str, base: &str, stubs: &[&str]) -> Self {
        let answer = parse(&judged_text(&salvaged(answer)));
        let items = answer.iter().flat_map(|file| &file.items);
        // Rename a private item of the reference if the student has an item of the same name.
        let (given, in_base) = (declared_names(stub), parse(base));
        let in_base = in_base.iter().flat_map(|file| &file.items);
        let in_base: BTreeSet<String> = in_base.filter_map(name_of).collect();
        let mut clashes: Vec<String> = items.filter_map(name_of).collect();
        clashes.retain(|name| in_base.contains(name) && !given.contains(&**name));
        let base = renamed(base, &clashes, |_| true);

        let is_own_method = |owner: &str, method: &str| {
            let mut names = stubs.iter().map(|stub| declared_names(stub));
            names.any(|names| names.contains(owner) && !names.contains(method))
        };
        let additions = |(answer, parsed): (syn::File, syn::File)| {
            let pair = Pair {
                answer: &answer,
                base: &parsed,
                end: base.len(),
                is_own_method: &is_own_method,
            };
            pair.additions()
        };
        let mut all = answer.zip(parse(&base)).map(additions).unwrap_or_default();
        all.retain(|added| lex(&added.code).is_some_and(|code| refusal(&code, &[]).is_none()));
        all.sort_by_key(|added| added.offset);
        Self { base, all }
    }

    /// How other files can use each addition.
    pub fn reaches(&self) -> impl Iterator<Item = &Reach> {
        self.all.iter().map(|added| &added.reach)
    }

    /// The ids of the additions whose [`Reach`] satisfies `is_wanted`.
    pub fn matching(&self, is_wanted: impl Fn(&Reach) -> bool) -> impl Iterator<Item = AdditionId> {
        let all = self.reaches().enumerate();
        all.filter_map(move |(index, reach)| is_wanted(reach).then_some(AdditionId(index)))
    }

    /// The stand-in with the additions that are wanted, each on lines of its own.
    pub fn graft(&self, is_wanted: impl Fn(AdditionId) -> bool) -> Graft {
        let (mut edits, mut places) = (Vec::new(), Vec::new());
        let (mut line, mut counted_to) = (1, 0);
        for (index, added) in self.all.iter().enumerate() {
            if is_wanted(AdditionId(index)) {
                let first = line + self.base[counted_to..added.offset].matches('\n').count() + 1;
                (line, counted_to) = (first + added.code.lines().count(), added.offset);
                places.push((AdditionId(index), first..line, added.line));
                edits.push(Edit {
                    range: added.offset..added.offset,
                    text: format!("\n{}\n", added.code),
                });
            }
        }
        let text = edited(&self.base, edits);
        Graft { text, places }
    }
}

impl Graft {
    /// The addition that probably caused an error on `line`. For a line of the stand-in's own code,
    /// that is the nearest addition above, such as a `derive` or a macro.
    pub fn addition_at(&self, line: usize) -> Option<AdditionId> {
        let above = self
            .places
            .iter()
            .rfind(|(_, lines, _)| lines.start <= line);
        above.map(|(id, ..)| *id)
    }

    /// Maps `line` of the graft to the student's file, if the line is part of an addition.
    pub fn student_line(&self, line: usize) -> Option<usize> {
        let (_, lines, first) = self.places.iter().find(|(_, at, _)| at.contains(&line))?;
        Some(first + line - lines.start)
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::super::is_same_code;
    use super::*;

    #[rstest]
    #[case::a_function("fn f() { 1 } pub fn g() {}", "fn f() {}", "fn f() {} pub fn g() {}")]
    #[case::a_method(
        "impl<T> E<T> { fn f() { 1 } pub fn g() {} }",
        "impl<T> E<T> { fn f() {} }",
        "impl<T> E<T> { fn f() {} } impl<T> E<T> { pub fn g() {} }"
    )]
    #[case::a_derive(
        "#[derive(Clone, Default)] struct S;",
        "#[derive(Default)] struct S;",
        "#[derive(Clone)] #[derive(Default)] struct S;"
    )]
    #[case::an_impl(
        "impl Default for S {} impl Drop for S {}",
        "#[derive(Default)] struct S;",
        "#[derive(Default)] struct S; impl Drop for S {}"
    )]
    #[case::trait_methods(
        "trait T { fn f(); fn g() {} fn h(); }",
        "trait T { fn f(); }",
        "trait T { fn f(); fn g() {} fn h() { unimplemented!() } }"
    )]
    #[case::an_override_of_their_own_method_only(
        "impl Role for S { fn mine() {} fn act() {} } impl Ord for S { fn max() {} }",
        "impl Role for S {} impl Ord for S {}",
        "impl Role for S { fn mine() {} } impl Ord for S {}"
    )]
    #[case::a_macro(
        "fn f() {} macro_rules! m {}",
        "fn f() {}",
        "macro_rules! m {} fn f() {}"
    )]
    #[case::a_pub(
        "/// Doc.\npub struct S { pub(crate) a: u8 }",
        "/// Doc.\nstruct S { a: u8 }",
        "pub struct S { pub(crate) a: u8 }"
    )]
    #[case::imports(
        "use a::{self, B, c::D};",
        "use z::B;",
        "use z::B; use a; use a::c::D;"
    )]
    #[case::nothing_refused("pub fn g() { unsafe {} } pub fn h() {}", "", "pub fn h() {}")]
    #[case::no_test("#[cfg(test)] pub fn g() {}", "", "")]
    fn a_stand_in_takes(#[case] answer: &str, #[case] base: &str, #[case] expected: &str) {
        let stubs = ["pub trait Role { fn act() {} }"];
        let text = Additions::new(answer, base, base, &stubs)
            .graft(|_| true)
            .text;
        assert!(is_same_code(&text, expected), "{text}");
    }

    #[test]
    fn a_private_helper_of_the_reference_gives_way() {
        let reference = "fn f() { say(1) }\nfn say(_: u8) {}\n";
        let answer = "fn f() {\n    (\n}\n\npub fn say() {\n    panic!()\n}";
        let graft = Additions::new(answer, "fn f() {}", reference, &[]).graft(|_| true);
        let expected = "fn f() { say_(1) } fn say_(_: u8) {} pub fn say() { panic!() }";
        assert!(is_same_code(&graft.text, expected), "{}", graft.text);
        let index = graft.text.lines().position(|line| line.contains("panic"));
        assert_eq!(graft.student_line(index.unwrap() + 1), Some(6));
        assert_eq!(graft.student_line(1), None);
    }
}
