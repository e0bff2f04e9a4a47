//! Inserts a step's points into its chapter, so that authors state them only in `track.toml`.

use std::ops::Range;

use serde_json::Value;

use xtask::course::{Kit, KitPath, Points, Step, layout};

/// Puts `points` after the chapter's time estimate, as in `*About 5 minutes, 2 points.*`, replacing
/// any points already there. A chapter with no estimate is unchanged.
pub fn with_points(chapter: &str, step: &Step, points: Points) -> String {
    let mut text = chapter.to_string();
    if let Some(place) = place(chapter) {
        let bonus = if step.bonus { " bonus" } else { "" };
        let is_plural = points == Points::ZERO || points.value() > 1.0;
        let plural = if is_plural { "s" } else { "" };
        text.replace_range(place, &format!(", {points}{bonus} point{plural}"));
    }
    text
}

/// Whether the author has typed points in `chapter`.
pub fn are_stated(chapter: &str) -> bool {
    place(chapter).is_some_and(|place| !place.is_empty())
}

/// The byte range of the points in `chapter`, or an empty range where they would go.
fn place(chapter: &str) -> Option<Range<usize>> {
    let about = chapter.find("*About ")?;
    let sentence = chapter[about + 1..].split('*').next()?.strip_suffix('.')?;
    let comma = sentence.rfind(", ");
    let start = comma.filter(|&comma| sentence[comma..].contains("point"));
    Some(about + 1 + start.unwrap_or(sentence.len())..about + 1 + sentence.len())
}

/// Adds each step's points to its chapter, among the `items` that mdBook gives a preprocessor.
pub fn add_to_items(kit: &Kit, items: &mut Value) {
    let items = items.as_array_mut().into_iter().flatten();
    for chapter in items.filter_map(|item| item.get_mut("Chapter")) {
        let path = chapter["path"].as_str().unwrap_or_default();
        let path = KitPath::new(&format!("{}/{path}", layout::BOOK_SOURCES));
        let mut steps = kit.tracks.iter().flat_map(|track| &track.steps);
        if let Some(step) = steps.find(|step| step.chapter() == path)
            && let Value::String(text) = &mut chapter["content"]
        {
            *text = with_points(text, step, step.worth());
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
        let kit = Kit::find().unwrap();
        let (track, points) = (&kit.tracks[0], Points::try_from(points).unwrap());
        assert_eq!(with_points(typed, &track.steps[0], points), shown);
        assert_eq!(are_stated(typed), typed.contains("points"));
    }

    #[test]
    fn every_chapter_of_the_kit_has_a_place_for_its_points() {
        let kit = Kit::find().unwrap();
        let ours = kit.tracks.iter().filter(|track| track.has_house_style);
        for step in ours.flat_map(|track| &track.steps) {
            let text = with_points(&kit.read(&step.chapter()).unwrap(), step, step.worth());
            let bonus = if step.bonus { "bonus " } else { "" };
            let points = format!(", {} {bonus}point", step.worth());
            assert!(text.contains(&points), "{} lacks `{points}`", step.id);
        }
    }
}
