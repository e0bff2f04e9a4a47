//! The line of a step file that names its edition. It is in each step, so it reaches the grader
//! however the work is sent, and it follows a file that is taken from a neighbour.

use user_text::tr;

const START: &str = "//! edition:";

/// `text` with the label of the edition `name`, at the end of its opening `//!` lines.
pub fn added(text: &str, name: &str) -> String {
    let header = text
        .split_inclusive('\n')
        .take_while(|line| line.starts_with("//!"));
    let (header, rest) = text.split_at(header.map(str::len).sum());
    let (before, after) = if header.is_empty() {
        ("", "\n")
    } else {
        ("//!\n", "")
    };
    let advice = tr!("Keep the line above. It tells the grader which tests are yours.");
    format!("{header}{before}{START} {name}\n//! {advice}\n{after}{rest}")
}

/// The edition that the step file `text` names.
pub fn of(text: &str) -> Option<&str> {
    text.lines()
        .find_map(|line| Some(line.trim().strip_prefix(START)?.trim()))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn a_label_is_read_back_and_the_file_stays_rust(
        #[values(
            "//! Step 1\n\nfn f() {}\n",
            "/// F.\nfn f() {}\n",
            "#![allow(unused)]\n"
        )]
        text: &str,
    ) {
        let labelled = added(text, "b");
        assert_eq!(
            (of(text), of(&labelled.replace('\n', " \r\n"))),
            (None, Some("b"))
        );
        assert!(syn::parse_file(&labelled).is_ok(), "{labelled}");
    }
}
