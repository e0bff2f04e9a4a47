//! Edits the book's Markdown, so that a page mentions only what is handed out.

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag};
use xtask::course::{Step, Target};

use super::Handout;

/// Applies the `<!-- only: ... -->` markers: removes them, and any text meant for other hand-outs.
pub fn only_for(markdown: &str, handout: &Handout) -> Result<String> {
    only(markdown, |name| {
        if name == "kit" {
            return Ok(false);
        }
        if name == "hints" {
            return Ok(handout.choices.has_hints);
        }
        let mut steps = Target::resolve(&handout.kit.tracks, name)?.steps().iter();
        Ok(steps.any(|step| handout.has(step)))
    })
}

fn only(markdown: &str, is_handed_out: impl Fn(&str) -> Result<bool>) -> Result<String> {
    let mut text = String::new();
    // For each marker that is open, whether its text is kept.
    let mut open: Vec<bool> = Vec::new();
    for (line, number) in markdown.split_inclusive('\n').zip(1..) {
        let comment = line
            .trim()
            .strip_prefix("<!--")
            .and_then(|rest| rest.strip_suffix("-->"));
        let comment = comment.unwrap_or_default().trim();
        if let Some(names) = comment.strip_prefix("only:") {
            let found = names.split(',').map(|name| is_handed_out(name.trim()));
            let found: Vec<bool> = found
                .collect::<Result<_>>()
                .with_context(|| format!("line {number}"))?;
            open.push(found.contains(&true));
        } else if comment == "end" {
            ensure!(open.pop().is_some(), "line {number} ends no `only:` marker");
        } else if line.contains("<!-- only:") {
            bail!("the marker of line {number} must stand on a line of its own");
        } else if !open.contains(&false) {
            text += line;
        }
    }
    ensure!(open.is_empty(), "an `only:` marker has no `<!-- end -->`");
    Ok(text)
}

/// Replaces the id and the file names of the step `example` with those of `ours`.
pub fn with_example(markdown: &str, example: &Step, ours: &Step) -> String {
    let spellings = |step: &Step| {
        let (track, module) = (&step.id.track, step.module());
        [
            format!("{track}/src/{module}"),
            format!("{track}/{module}"),
            step.id.to_string(),
        ]
    };
    let pairs = spellings(example).into_iter().zip(spellings(ours));
    pairs.fold(markdown.to_string(), |text, (old, new)| {
        text.replace(&old, &new)
    })
}

/// Removes each table row or list item that has links, if all its links are dead.
pub fn without_rows(markdown: &str, is_dead: &dyn Fn(&str) -> bool) -> String {
    let is_kept = |line: &&str| {
        let links = line
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        let links: Vec<_> = links.collect();
        let is_row = line.starts_with('|') || line.trim_start().starts_with("- ");
        !is_row || links.is_empty() || !links.into_iter().all(is_dead)
    };
    markdown.split_inclusive('\n').filter(is_kept).collect()
}

/// Replaces each dead link with its text.
pub fn without_links(markdown: &str, is_dead: &dyn Fn(&str) -> bool) -> String {
    let mut text = markdown.to_string();
    let events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES)
        .into_offset_iter()
        .collect();
    // Replace from the end, so that the earlier offsets stay valid.
    for (event, range) in events.into_iter().rev() {
        if let Event::Start(Tag::Link { dest_url, .. }) = event
            && !dest_url.contains("://")
            && is_dead(&dest_url)
            && let Some((words, _)) = markdown[range.clone()].rsplit_once("](")
        {
            text.replace_range(range, &words[1..]);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn for_ants(markdown: &str) -> Result<String> {
        only(markdown, |name| Ok(name == "ants"))
    }

    #[test]
    fn marked_text_stays_for_any_of_its_tracks() {
        let page = "a\n<!-- only: field, ants -->\nb\n<!-- only: kit -->\nc\n<!-- end -->\nd\n<!-- end -->\n\
                    <!-- only: field -->\n<!-- only: ants -->\ne\n<!-- end -->\n<!-- end -->\nf";
        assert_eq!(for_ants(page).unwrap(), "a\nb\nd\nf");
    }

    #[rstest]
    #[case("<!-- only: kit -->\na", "has no `<!-- end -->`")]
    #[case("a\n<!-- end -->", "line 2 ends no")]
    #[case("a <!-- only: kit --> b <!-- end -->", "a line of its own")]
    fn a_wrong_marker_is_an_error(#[case] page: &str, #[case] reason: &str) {
        let error = for_ants(page).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }

    #[test]
    fn a_dead_link_keeps_its_words_and_code_is_left_alone() {
        let page = "[`a`](x.md), [b](y.md), `v[0](x.md)`, [c](https://x.md)";
        assert_eq!(
            without_links(page, &|link| link.contains("x.md")),
            "`a`, [b](y.md), `v[0](x.md)`, [c](https://x.md)"
        );
    }
}
