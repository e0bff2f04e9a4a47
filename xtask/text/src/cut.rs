//! Truncates text whose length a student's program controls.

/// The first `most` characters of `text`, followed by `ending` if there are more.
pub fn cut(text: &str, most: usize, ending: &str) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}{ending}", &text[..end]),
        None => text.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_longer_text_gets_the_ending() {
        assert_eq!([cut("été", 3, "…"), cut("étés", 3, "…")], ["été", "été…"]);
    }
}
