//! Each use of `rstest` that the grader expands itself. This file is compiled both ways.

use rstest::rstest;

const TEN: i32 = 10;

/// A comment.
#[rstest]
#[case::first(1, 2)]
#[case(TEN, number * 2)]
#[should_panic(expected = "left")]
#[case::wrong(3, 7)]
fn cases(#[case] number: i32, #[case] double: i32) {
    assert_eq!(number * 2, double);
}

mod nested {
    use super::*;

    #[rstest]
    #[case((1, 'a'))]
    #[case::other((2, 'b'))]
    fn cases_and_values(
        #[values("a b", "x:y\n")] text: &str,
        #[case] (number, letter): (u8, char),
        #[values(-1, TEN + 1, i32::pow(2, 3))] mut other: i32,
    ) -> Result<(), String> {
        other *= other;
        assert_eq!((b'`' + number, text.is_empty()), (letter as u8, false));
        (other > 0).then_some(()).ok_or(text.into())
    }
}

#[rstest]
#[should_panic(expected = "digit")]
fn ten_values(#[values(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)] digit: u8) {
    assert!(digit > 9, "a digit");
}

#[rstest]
fn a_long_value(
    #[values(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"])]
    words: [&str; 10],
) {
    assert_eq!(words[9], "ten");
}
