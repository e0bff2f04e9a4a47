//! Inserts a step's points into its chapter, so that authors state them only in `track.toml`.

use std::ops::Range;

use serde_json::Value;
use user_text::{tr, tr_count};

use xtask::course::{Kit, KitPath, Step, Track, layout};
use xtask::report::past_the_cap;

/// Puts the points of `step` after the chapter's time estimate, as in `*About 5 minutes, 2 points.*`,
/// replacing any points already there. A chapter with no estimate is unchanged.
pub fn with_points(chapter: &str, track: &Track, step: &Step) -> String {
    let mut text = chapter.to_string();
    if let Some(place) = place(chapter) {
        if track.is_past_the_cap(step) {
            text.insert_str(
                place.end + ".*".len(),
                &format!(" {}", past_the_cap(track, step)),
            );
        }
        let points = step.worth();
        let words = match step.bonus {
            true => tr_count!(
                points.value().max(1.0),
                "{points} bonus point",
                "{points} bonus points",
                points = points
            ),
            false => tr_count!(
                points.value().max(1.0),
                "{points} point",
                "{points} points",
                points = points
            ),
        };
        text.replace_range(place, &format!(", {words}"));
    }
    text
}

/// Whether the author has typed points in `chapter`.
pub fn are_stated(chapter: &str) -> bool {
    place(chapter).is_some_and(|place| !place.is_empty())
}

/// The byte range of the points in `chapter`, or an empty range where they would go.
fn place(chapter: &str) -> Option<Range<usize>> {
    let about = chapter.find(&format!("*{} ", tr!("About")))?;
    let sentence = chapter[about + 1..].split('*').next()?.strip_suffix('.')?;
    let comma = sentence.rfind(", ");
    let start = comma.filter(|&comma| sentence[comma..].contains("point"));
    Some(about + 1 + start.unwrap_or(sentence.len())..about + 1 + sentence.len())
}

/// The `text` of the page at `path`, with its points if it is a chapter of `kit`.
pub fn on_page(kit: &Kit, path: &KitPath, text: &str) -> String {
    let mut steps =
        (kit.tracks.iter()).flat_map(|track| track.steps.iter().map(move |it| (track, it)));
    let step = steps.find(|(_, step)| step.chapter() == *path);
    step.map_or(text.into(), |(track, step)| with_points(text, track, step))
}

/// Adds each step's points to its chapter, among the `items` that mdBook gives a preprocessor.
pub fn add_to_items(kit: &Kit, items: &mut Value) {
    let items = items.as_array_mut().into_iter().flatten();
    for chapter in items.filter_map(|item| item.get_mut("Chapter")) {
        let path = chapter["path"].as_str().unwrap_or_default();
        let path = KitPath::new(&format!("{}/{path}", layout::BOOK_SOURCES));
        if let Value::String(text) = &mut chapter["content"] {
            *text = on_page(kit, &path, text);
        }
        add_to_items(kit, &mut chapter["sub_items"]);
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "*About 5 minutes.* A, b.*",
        0.5,
        "*About 5 minutes, 0.5 point.* A, b.*"
    )]
    #[case("*About 1 hour, or 2.*", 2.0, "*About 1 hour, or 2, 2 points.*")]
    #[case("*About 5 minutes, 1.5 points.*", 3.0, "*About 5 minutes, 3 points.*")]
    #[case("*Environ 5 minutes.*", 3.0, "*Environ 5 minutes.*")]
    #[case("*About time* it was.*", 3.0, "*About time* it was.*")]
    fn points_follow_the_time(#[case] typed: &str, #[case] points: f64, #[case] shown: &str) {
        let manifest = format!(
            "format = 1\ntitle = 'T'\norder = 1\n[[steps]]\nname = 's'\ntitle = 'S'\n\
             questions = [{{ name = 'q', title = 'Q', points = {points} }}]"
        );
        let track = xtask::course::parse_manifest("t", &manifest).unwrap();
        assert_eq!(with_points(typed, &track, &track.steps[0]), shown);
        assert_eq!(are_stated(typed), typed.contains("points"));
    }

    #[test]
    fn every_chapter_of_the_kit_has_a_place_for_its_points() {
        let kit = Kit::find().unwrap();
        let ours = kit.tracks.iter().filter(|track| track.has_house_style);
        for step in ours.flat_map(|track| &track.steps) {
            let text = on_page(&kit, &step.chapter(), &kit.read(&step.chapter()).unwrap());
            let bonus = if step.bonus { "bonus " } else { "" };
            let points = format!(", {} {bonus}point", step.worth());
            assert!(text.contains(&points), "{} lacks `{points}`", step.id);
            let past_the_cap = ["powers", "undo", "weather", "strategy", "mutant_bees"];
            let is_past = past_the_cap.contains(&step.id.name.as_str());
            assert_eq!(text.contains("it adds no points"), is_past, "{}", step.id);
        }
    }
}
