//! Rewrites private paths in the compiler's `help:` messages into paths that a step can use.
//!
//! The compiler names a provided type by the module that defines it, as in `provided::units::Food`.
//! That module is private, so a student who follows the help gets a new error. `crate::Food` works.

use crate::mix::TrackFiles;
use crate::toolchain::Compilation;

const PROVIDED: &str = "provided";

/// Rewrites the paths in each help of `compilation`.
pub fn rewrite(files: &TrackFiles, compilation: &mut Compilation) {
    let root = files.track.paths().provided().join("mod.rs");
    let lines = files
        .provided
        .get(&root)
        .into_iter()
        .flat_map(|text| text.lines());
    let private = lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let private: Vec<&str> = private.collect();
    for found in &mut compilation.diagnostics {
        found.text = with_public_paths(&found.text, &private);
    }
}

fn with_public_paths(text: &str, private: &[&str]) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let mut in_help = false;
    for index in 0..lines.len() {
        let line = lines[index].clone();
        in_help = line.starts_with("help:") || (in_help && !line.starts_with("note:"));
        // A line that the help removes is the student's own.
        let is_removed = line.split_whitespace().nth(1) == Some("-");
        if !(in_help || line.contains("help:")) || is_removed {
            continue;
        }
        for (start, path) in paths(&line).into_iter().rev() {
            let Some(public) = public(path, private) else {
                continue;
            };
            lines[index].replace_range(start..start + path.len(), &public);
            if let Some(below) = lines.get_mut(index + 1) {
                fit_underline(
                    below,
                    line[..start].chars().count(),
                    path.len(),
                    public.len(),
                );
            }
        }
    }
    lines.join("\n")
}

/// Splits `line` into possible paths, each with its byte offset.
fn paths(line: &str) -> Vec<(usize, &str)> {
    let is_in_a_path = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == ':';
    let mut start = 0;
    let mut all = Vec::new();
    for piece in line.split_inclusive(|c| !is_in_a_path(c)) {
        all.push((start, piece.trim_end_matches(|c| !is_in_a_path(c))));
        start += piece.len();
    }
    all
}

fn public(path: &str, private: &[&str]) -> Option<String> {
    let from_root = path.strip_prefix("crate::").unwrap_or(path);
    let inside = from_root
        .strip_prefix(PROVIDED)
        .and_then(|rest| rest.strip_prefix("::"));
    let rest = match inside.unwrap_or(from_root).split_once("::") {
        Some((module, rest)) if private.contains(&module) => rest,
        _ => inside?,
    };
    Some(format!("crate::{rest}"))
}

/// Resizes the compiler's underline after `old` characters at `column` in the line above have been
/// replaced by `new` characters.
fn fit_underline(line: &mut String, column: usize, old: usize, new: usize) {
    let is_underline = line.chars().all(|c| " |+~^".contains(c));
    if is_underline && let Some(marks) = line.get(column..column + old) {
        let fitted = marks[..1].repeat(new);
        line.replace_range(column..column + old, &fitted);
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::wrapping(
        "help: try `provided::units::Food`\n1 | é(provided::units::Food(1));\n  |   ++++++++++++++++++++++ +",
        "help: try `crate::Food`\n1 | é(crate::Food(1));\n  |   ++++++++++++ +"
    )]
    #[case::an_import(
        "help: import it\n1 + use crate::provided::units::Food;",
        "help: import it\n1 + use crate::Food;"
    )]
    #[case::a_short_path(
        "  | ^ help: use `Vec<units::Food>`",
        "  | ^ help: use `Vec<crate::Food>`"
    )]
    #[case::a_public_module("help: `provided::notation::at`", "help: `crate::notation::at`")]
    #[case::the_students_own_line(
        "1 | provided::units::Food\nhelp: a\n1 - provided::units::Food\n1 + std::units::A",
        "1 | provided::units::Food\nhelp: a\n1 - provided::units::Food\n1 + std::units::A"
    )]
    fn a_help_names_what_a_step_can_reach(#[case] text: &str, #[case] expected: &str) {
        assert_eq!(with_public_paths(text, &["units"]), expected);
    }
}
