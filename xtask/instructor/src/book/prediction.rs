//! Checks the markup of predictions: the multiple-choice questions in a chapter, which
//! `docs/theme/predict.js` makes interactive.

const OPENINGS: [&str; 2] = ["<div class=\"predict\">", "<div class=\"predict game\">"];
const ANSWER: &str = "<details data-answer=\"";

/// The faults in the predictions of `chapter`, each with its line number. A question with a plain
/// `<details>` and no choices is merely folded, and is not checked.
pub fn faults(chapter: &str) -> Vec<String> {
    let lines = without_code(chapter);
    let is_opening = |line: &str| line.starts_with("<div") && line.contains("predict");
    let mut faults = Vec::new();
    let mut end = 0;
    for (index, line) in lines.iter().enumerate() {
        let fault = if is_opening(line.trim_start()) {
            let rest = &lines[index + 1..];
            let length = rest.iter().take_while(|line| !is_opening(line)).count();
            let close = rest[..length].iter().position(|line| *line == "</div>");
            end = index + 1 + close.unwrap_or(length);
            match close {
                _ if !OPENINGS.contains(line) => Err(
                    "must start with `<div class=\"predict\">` or `<div class=\"predict game\">`"
                        .into(),
                ),
                Some(close) => check(&rest[..close], rest.get(close + 1).copied()),
                None => Err("has no `</div>` on a line of its own".into()),
            }
        } else if index >= end && line.starts_with(ANSWER) {
            Err("has `data-answer` outside a `<div class=\"predict\">`".into())
        } else {
            Ok(())
        };
        if let Err(fault) = fault {
            faults.push(format!("the prediction on line {} {fault}", index + 1));
        }
    }
    faults
}

/// Checks one prediction. `body` is the lines inside the `div`, and `next` is the line after it.
fn check(body: &[&str], next: Option<&str>) -> Result<(), String> {
    let fold = body.iter().position(|line| line.starts_with(ANSWER));
    let (asked, folded) = body.split_at(fold.ok_or("has no `<details data-answer=\"N\">`")?);
    let (answer, _) = folded[0][ANSWER.len()..]
        .split_once("\"><summary>")
        .filter(|(_, rest)| rest.ends_with("</summary>"))
        .ok_or("needs `<summary>Answer</summary>` on the line of its `<details>`")?;
    let close = folded.iter().rposition(|line| *line == "</details>");
    let why = &folded[1..close.ok_or("has no `</details>` on a line of its own")?];

    // The choices are the last numbered list.
    let first = asked.iter().rposition(|line| number(line) == Some(1));
    let (question, choices) = asked.split_at(first.unwrap_or(asked.len()));
    let numbers: Vec<usize> = choices.iter().filter_map(|line| number(line)).collect();
    let count = numbers.len();
    if count < 2 || !numbers.into_iter().eq(1..=count) {
        return Err("needs two or more choices, numbered `1.`, `2.` and so on".into());
    }
    if !(1..=count).any(|choice| choice.to_string() == answer) {
        return Err(format!(
            "has the answer `{answer}`, but its choices are 1 to {count}"
        ));
    }
    for (part, name) in [(question, "question"), (why, "explanation")] {
        if part.iter().all(|line| line.is_empty()) {
            return Err(format!("has no {name}"));
        }
    }
    // Markdown is not parsed between an HTML tag and the next blank line.
    let after_tags = [asked.first().copied(), why.first().copied(), next];
    if after_tags.iter().flatten().any(|line| !line.is_empty()) {
        return Err("needs a blank line after `<div>`, `</summary>` and `</div>`".into());
    }
    Ok(())
}

/// The number of a numbered list item.
fn number(line: &str) -> Option<usize> {
    line.split_once(". ")?.0.parse().ok()
}

/// The chapter's lines, with each line of code replaced by a fence so that line numbers stay right.
fn without_code(chapter: &str) -> Vec<&str> {
    const FENCE: &str = "```";
    let mut is_in_code = false;
    let hide = |line: &str| {
        is_in_code ^= line.trim_start().starts_with(FENCE);
        is_in_code
    };
    let hidden = chapter.lines().map(hide);
    let lines = chapter.lines().zip(hidden);
    lines
        .map(|(line, is_hidden)| if is_hidden { FENCE } else { line.trim_end() })
        .collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const GOOD: &str = "## Predict\n\n<div class=\"predict game\">\n\nWho wins?\n\n1. Ants\n2. Bees\n\n\
        <details data-answer=\"2\"><summary>Answer</summary>\n\nThey sting.\n\n</details>\n</div>\n\nNext.\n";

    #[rstest]
    #[case::with_choices(GOOD.to_string())]
    #[case::two(GOOD.repeat(2))]
    #[case::windows(GOOD.replace('\n', "\r\n"))]
    #[case::with_code(GOOD.replace("Who wins?", "```text\n1. x\n</div>\n```"))]
    #[case::only_folded("Why?\n\n<details><summary>Answer</summary>\n\nSo.\n\n</details>\n".into())]
    fn a_good_prediction_is_accepted(#[case] chapter: String) {
        assert_eq!(faults(&chapter), [""; 0]);
    }

    #[rstest]
    #[case("predict game", "predict gmae", "3 must start with")]
    #[case("</div>", "", "3 has no `</div>`")]
    #[case(" data-answer=\"2\"", "", "3 has no `<details data-answer")]
    #[case("<summary>Answer</summary>", "", "3 needs `<summary>")]
    #[case("</details>", "", "3 has no `</details>`")]
    #[case("2. Bees\n", "", "3 needs two or more choices")]
    #[case("2. Bees", "3. Bees", "3 needs two or more choices")]
    #[case("\"2\"", "\"3\"", "3 has the answer `3`, but its choices are 1 to 2")]
    #[case("\"2\"", "\"0\"", "3 has the answer `0`")]
    #[case("Who wins?", "", "3 has no question")]
    #[case("They sting.", "", "3 has no explanation")]
    #[case("game\">\n", "game\">", "3 needs a blank line")]
    #[case("</summary>\n", "</summary>", "3 needs a blank line")]
    #[case("</div>\n", "</div>", "3 needs a blank line")]
    #[case("<div class=\"predict game\">", "", "10 has `data-answer` outside")]
    fn a_fault_is_named(#[case] old: &str, #[case] new: &str, #[case] fault: &str) {
        let found = faults(&GOOD.replace(old, new));
        let expected = format!("the prediction on line {fault}");
        assert!(
            found.len() == 1 && found[0].starts_with(&expected),
            "{found:?}"
        );
    }
}
