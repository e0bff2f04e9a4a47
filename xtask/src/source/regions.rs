//! Derives a step's stub (its starting file) from its reference (its model answer), so that the two
//! cannot drift apart.
//!
//! The lines between `// BEGIN ANSWER` and `// END ANSWER` are left out of the stub, except
//! that a line `// STUB code` there becomes `code`.

use anyhow::{Result, bail, ensure};

/// Derives the stub. A misplaced or misspelt marker is an error.
pub fn stub_of(reference: &str) -> Result<String> {
    let mut stub = String::new();
    let mut opened_at = None;
    for (line, number) in reference.lines().zip(1..) {
        let text = line.trim();
        match (text, text.strip_prefix("// STUB"), opened_at) {
            ("// BEGIN ANSWER", _, None) => opened_at = Some(number),
            ("// END ANSWER", _, Some(_)) => opened_at = None,
            ("// BEGIN ANSWER" | "// END ANSWER", _, _) | (_, Some(_), None) => {
                bail!("line {number}: `{text}` is out of place")
            }
            // Ignoring a misspelt marker would leave the answer in the stub.
            _ if is_nearly_a_marker(text) => {
                bail!("line {number}: `{text}` must be `// BEGIN ANSWER` or `// END ANSWER`")
            }
            (_, Some(code), Some(_)) => {
                let indent = &line[..line.len() - line.trim_start().len()];
                let code = code.strip_prefix(' ').unwrap_or(code);
                stub += format!("{indent}{code}").trim_end();
                stub.push('\n');
            }
            (_, None, Some(_)) => {}
            (_, None, None) => {
                stub += line;
                stub.push('\n');
            }
        }
    }
    ensure!(
        opened_at.is_none(),
        "line {}: `// BEGIN ANSWER` is never ended",
        opened_at.unwrap_or(0)
    );
    Ok(stub)
}

fn is_nearly_a_marker(line: &str) -> bool {
    let letters = || {
        line.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    line.starts_with('/') && ["beginanswer", "endanswer"].contains(&&*letters())
}

/// `reference` without its marker and `// STUB` lines, for a student to read.
pub fn without_markers(reference: &str) -> String {
    let is_marker = |line: &str| {
        ["// BEGIN ANSWER", "// END ANSWER", "// STUB"]
            .iter()
            .any(|marker| line.trim().starts_with(marker))
    };
    let lines = reference.lines().filter(|line| !is_marker(line));
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn an_answer_gives_way_to_its_stub_lines() {
        let reference =
            "fn f() {\n    // BEGIN ANSWER\n    g();\n    // STUB todo!()\n    // END ANSWER\n}\n";
        assert_eq!(stub_of(reference).unwrap(), "fn f() {\n    todo!()\n}\n");
    }

    #[rstest]
    #[case("a\n// BEGIN ANSWER\n", "line 2: `// BEGIN ANSWER` is never ended")]
    #[case("// END ANSWER\n", "line 1: `// END ANSWER` is out of place")]
    #[case("// STUB x\n", "line 1: `// STUB x` is out of place")]
    #[case(
        "//BEGIN ANSWER\n",
        "line 1: `//BEGIN ANSWER` must be `// BEGIN ANSWER` or `// END ANSWER`"
    )]
    #[case(
        "// end_answer\n",
        "line 1: `// end_answer` must be `// BEGIN ANSWER` or `// END ANSWER`"
    )]
    fn a_stray_marker_is_an_error(#[case] reference: &str, #[case] error: &str) {
        assert_eq!(stub_of(reference).unwrap_err().to_string(), error);
    }
}
