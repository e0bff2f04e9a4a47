//! Our line in a Moodle comment, among whatever the teacher has written there.
//!
//! Moodle's export turns line breaks into spaces, so the line is known by its shape alone.

use std::ops::Range;

use maud::html;

use crate::formats::Mark;

const SIGNATURE: &str = "Menagerie: ";

/// `Menagerie: 17 / 20 (tests 16 / 20, bonus +1).`, as it stands in a comment.
#[derive(Debug)]
pub struct Line {
    /// The total that it gives.
    pub total: Mark,
    /// What that is out of.
    pub scale: Mark,
    place: Range<usize>,
}

impl Line {
    /// The first one in `comment`.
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
                place: start..comment.len() - rest.len(),
            })
        })
    }
}

/// The number that `text` starts with, and the rest.
fn number(text: &str) -> Option<(Mark, &str)> {
    let end = text
        .find(|c: char| !c.is_ascii_digit() && c != '.')
        .unwrap_or(text.len());
    let digits = text[..end].trim_end_matches('.');
    Some((digits.parse().ok()?, &text[digits.len()..]))
}

/// `comment` with a line for `sum` and `remark`, as HTML. It replaces our earlier line, and what
/// follows that if it is one of `earlier_remarks`. Anything else is the teacher's.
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
    let Some(Line { place, .. }) = Line::find(&comment) else {
        return format!("{comment}\n{ours}").trim_start().to_string();
    };
    let after = &comment[place.end..];
    let remarks = earlier_remarks.iter().map(String::as_str).chain([remark]);
    let rests = remarks.filter_map(|remark| without(after, &escaped(remark)));
    let after = rests.min_by_key(|rest| rest.len()).unwrap_or(after);
    format!("{}{ours}{after}", &comment[..place.start])
}

/// What follows the words of `start` in `text`, however they are spaced.
fn without<'t>(text: &'t str, start: &str) -> Option<&'t str> {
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
    #[case("Menagerie: 1 / 20. Goodness!", "NEW Goodness!")]
    #[case("Menagerie: a fine tool.", "Menagerie: a fine tool.\nNEW")]
    fn only_what_we_wrote_is_replaced(#[case] old: &str, #[case] new: &str) {
        let earlier = ["Good".into(), "Good &\nclear.".into()];
        let new = new.replace("NEW", "Menagerie: 9 / 20. Seen.");
        assert_eq!(with_ours(old, "9 / 20", "Seen.", &earlier), new);
        assert_eq!(with_ours(&new, "9 / 20", "Seen.", &earlier), new);
    }
}
