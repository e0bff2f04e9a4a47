//! Finds and replaces the grader's line in a Moodle comment, and keeps what the teacher wrote.
//!
//! Moodle's export turns line breaks into spaces, so the line is recognised by its shape alone.

use std::ops::Range;

use maud::html;
use xtask::course::Points;

const SIGNATURE: &str = "Menagerie: ";

/// The grader's line in a comment, as in `Menagerie: 17 / 20 (tests 16 / 20, bonus +1).`
#[derive(Debug)]
pub struct Line {
    pub total: Points,
    /// What `total` is out of.
    pub scale: Points,
    range: Range<usize>,
}

impl Line {
    /// Finds the first such line in `comment`.
    pub fn find(comment: &str) -> Option<Self> {
        comment.match_indices(SIGNATURE).find_map(|(start, _)| {
            let (total, rest) = number(&comment[start + SIGNATURE.len()..])?;
            let (scale, rest) = number(rest.strip_prefix(" / ")?)?;
            let rest = match rest.strip_prefix(" (") {
                Some(terms) => terms.split_once(").")?.1,
                None => rest.strip_prefix('.')?,
            };
            Some(Self {
                total,
                scale,
                range: start..comment.len() - rest.len(),
            })
        })
    }
}

/// The number that `text` starts with, and the rest.
fn number(text: &str) -> Option<(Points, &str)> {
    let end = text
        .find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',')
        .unwrap_or(text.len());
    let digits = text[..end].trim_end_matches(['.', ',']);
    Some((digits.parse().ok()?, &text[digits.len()..]))
}

/// Puts our line for `sum` and `remark` into `comment`, and returns HTML. Our earlier line is
/// replaced, along with any of `earlier_remarks` that follows it. The rest is the teacher's, and is
/// kept.
pub fn with_ours(comment: &str, sum: &str, remark: &str, earlier_remarks: &[String]) -> String {
    // The export has no tags, so a `<` in it is the teacher's text. A file that we wrote is HTML.
    let is_html = ["</", "<br", "&lt;", "&gt;", "&amp;", "&quot;"]
        .iter()
        .any(|sign| comment.contains(sign));
    let comment = if is_html {
        comment.to_string()
    } else {
        escaped(comment)
    };
    let ours = escaped(
        format!("{SIGNATURE}{sum}. {remark}")
            .replace('\n', " ")
            .trim(),
    );
    let Some(Line { range, .. }) = Line::find(&comment) else {
        return format!("{comment}\n{ours}").trim_start().to_string();
    };
    let after = &comment[range.end..];
    let remarks = earlier_remarks.iter().map(String::as_str).chain([remark]);
    let rests = remarks.filter_map(|remark| strip_words(after, &escaped(remark)));
    let after = rests.min_by_key(|rest| rest.len()).unwrap_or(after);
    format!("{}{ours}{after}", &comment[..range.start])
}

/// Strips the prefix `start` from `text`, ignoring differences in white space.
fn strip_words<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    let rest = (start.split_whitespace())
        .try_fold(text, |rest, word| rest.trim_start().strip_prefix(word))?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

fn escaped(text: &str) -> String {
    html! { (text) }.into_string()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("", "NEW")]
    #[case("Well done", "Well done\nNEW")]
    #[case("<p>A\nMenagerie: 1 / 20.</p><p>B</p>", "<p>A\nNEW</p><p>B</p>")]
    #[case("Menagerie: 13.5 / 20.   Raised to 15.   ", "NEW   Raised to 15.   ")]
    #[case(
        "See Vec<T>.   Menagerie: 22 / 20 (bonus +2).",
        "See Vec&lt;T&gt;.   NEW"
    )]
    #[case("See Vec&lt;T&gt;.\nMenagerie: 2 / 12.5.", "See Vec&lt;T&gt;.\nNEW")]
    #[case(
        "Menagerie: 1 / 20. Good & clear.   Come and see me.",
        "NEW   Come and see me."
    )]
    #[case("Menagerie: 13,5 / 20 (tests 12,5 / 20, bonus +1). Bien.", "NEW Bien.")]
    #[case("Menagerie: 1 / 20. Goodness!", "NEW Goodness!")]
    #[case("Menagerie: a fine tool.", "Menagerie: a fine tool.\nNEW")]
    fn only_what_we_wrote_is_replaced(#[case] old: &str, #[case] new: &str) {
        let earlier = ["Good".into(), "Good &\nclear.".into()];
        let new = new.replace("NEW", "Menagerie: 9 / 20. Seen.");
        assert_eq!(with_ours(old, "9 / 20", "Seen.", &earlier), new);
        assert_eq!(with_ours(&new, "9 / 20", "Seen.", &earlier), new);
    }
}
