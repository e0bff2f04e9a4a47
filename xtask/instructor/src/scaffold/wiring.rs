//! Edits existing files to register a new step with cargo, the compiler and the book.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Value};
use xtask::course::{KitPath, Step, Track, layout};

/// The part of the table of contents for an instructor's own tracks. An upgrade of the kit changes
/// no line next to it, so git merges without a conflict.
const OWN_PART: &str = "# Your course\n";
/// The part that follows [`OWN_PART`].
const NEXT_PART: &str = "# Reference\n";

/// `text` with a newline at the end of every line, including the last.
pub fn ended(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// A crate's root file, with the module of `step` after those of the `earlier` steps.
pub fn with_module(root: &str, keyword: &str, step: &Step, earlier: &[Step]) -> String {
    let declaration = |step: &Step| format!("mod {};", step.module());
    let root = ended(root);
    if root
        .lines()
        .any(|line| line.starts_with(&format!("{keyword} {};", step.module())))
    {
        return root;
    }
    let last = earlier
        .last()
        .and_then(|last| end_of_line_with(&root, &declaration(last)));
    let (before, after) = root.split_at(last.unwrap_or(root.len()));
    format!("{before}{keyword} {};\n{after}", step.module())
}

/// The table of contents, with the chapter of `step`, and with its track if that is new.
pub fn with_chapter(contents: &str, track: &Track, step: &Step, earlier: &[Step]) -> String {
    let mut contents = ended(contents);
    if contents.contains(&link(&step.chapter())) {
        return contents;
    }
    let overview = track.paths().page("index");
    let bonus = if step.bonus { "Bonus: " } else { "" };
    let title = format!("{}. {bonus}{}", step.ordinal, step.title);
    let line = format!("  {}", entry(&title, &step.chapter()));
    let pages = earlier.iter().rev().map(Step::chapter);
    let mut pages = pages.chain([overview.clone()]);
    if let Some(at) = pages.find_map(|page| end_of_line_with(&contents, &link(&page))) {
        contents.insert_str(at, &line);
        return contents;
    }
    let lines = entry(&track.title, &overview) + &line;
    let (before, after) = contents.split_at(contents.find(NEXT_PART).unwrap_or(contents.len()));
    let gap = if before.contains(OWN_PART) {
        String::new()
    } else {
        format!("\n{OWN_PART}\n")
    };
    format!("{}\n{gap}{lines}\n{after}", before.trim_end())
}

fn entry(title: &str, page: &KitPath) -> String {
    let title = title
        .replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]");
    format!("- [{title}]{}\n", link(page))
}

fn link(page: &KitPath) -> String {
    format!("({})", page.inside(layout::BOOK_SOURCES).unwrap_or(page))
}

fn end_of_line_with(text: &str, words: &str) -> Option<usize> {
    let at = text.rfind(words)?;
    Some(at + text[at..].find('\n')? + 1)
}

/// Adds `[lints]` to the student's package, so that cargo does not warn of a stub's unused
/// parameters.
pub fn with_lints(package: &str) -> Result<String> {
    let has_lints = package.parse::<DocumentMut>()?.contains_key("lints");
    Ok(if has_lints {
        package.to_string()
    } else {
        ended(package) + include_str!("templates/lints.toml")
    })
}

/// The workspace's manifest, with `package` as its last member.
pub fn with_member(workspace: &str, package: &str) -> Result<String> {
    let mut manifest: DocumentMut = workspace.parse()?;
    let members = manifest["workspace"]["members"].as_array_mut();
    let members = members.context("it has no list of `members`")?;
    if members
        .iter()
        .all(|member| member.as_str() != Some(package))
    {
        // The comment that ends the list stays above the new line.
        let ending = members.trailing().as_str().unwrap_or_default();
        let prefix = format!("{}\n    ", ending.trim_end());
        members.push_formatted(Value::from(package).decorated(prefix, ""));
        members.set_trailing_comma(true);
        members.set_trailing("\n");
    }
    Ok(manifest.to_string())
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use xtask::course::parse_manifest;

    use super::*;

    fn track(name: &str) -> Track {
        let step = |name| {
            format!(
                "[[steps]]\nname = '{name}'\ntitle = 'v[0'\n\
                 questions = [{{ name = 'q', title = 'Q', points = 1 }}]\n"
            )
        };
        let manifest = format!(
            "format = 1\ntitle = 'T'\norder = 1\n{}{}",
            step("a"),
            step("b")
        );
        parse_manifest(name, &manifest).unwrap()
    }

    #[test]
    fn own_tracks_share_a_part_of_the_contents() {
        let mut contents = "# Tracks\n\n- [A](ants/index.md)\n\n# Reference\n".to_string();
        for (name, index) in [("x", 0), ("y", 0), ("x", 1), ("x", 1)] {
            let track = track(name);
            contents = with_chapter(
                &contents,
                &track,
                &track.steps[index],
                &track.steps[..index],
            );
        }
        let expected = r"# Tracks

- [A](ants/index.md)

# Your course

- [T](x/index.md)
  - [1. v\[0](x/s01_a.md)
  - [2. v\[0](x/s02_b.md)
- [T](y/index.md)
  - [1. v\[0](y/s01_a.md)

# Reference
";
        assert_eq!(contents, expected);
    }

    #[test]
    fn a_module_follows_the_last_steps() {
        let steps = track("x").steps;
        let root = "pub mod s01_a; // mine\n\npub mod helpers;";
        assert_eq!(
            with_module(root, "pub mod", &steps[1], &steps[..1]),
            "pub mod s01_a; // mine\npub mod s02_b;\n\npub mod helpers;\n"
        );
    }

    #[test]
    fn a_member_goes_once_below_the_last_comment() {
        let mut text = "[workspace]\nmembers = [\n    'a',\n    # Yours:\n]\n".to_string();
        for package in ["b", "c", "b"] {
            text = with_member(&text, package).unwrap();
        }
        let list = "[\n    'a',\n    # Yours:\n    \"b\",\n    \"c\",\n]";
        assert_eq!(text, format!("[workspace]\nmembers = {list}\n"));
    }
}
