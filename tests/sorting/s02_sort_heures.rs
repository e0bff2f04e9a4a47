use harness::{Rule, snapshot};
use rstest::rstest;
use sorting::Lesson;
use sorting::s02_sort_heures::{sort_heures, sort_timetable};

use crate::generated::{Item, lists, time_at};
use crate::support::{heure, spaced};

mod times {
    use super::*;

    #[rstest]
    #[case::none("", "")]
    #[case::backwards("14h00 09h15 08h45", "08h45 09h15 14h00")]
    #[case::with_a_repeat("10h30 10h05 23h00 10h30 00h59", "00h59 10h05 10h30 10h30 23h00")]
    fn times_are_sorted_earliest_first(#[case] given: &str, #[case] expected: &str) {
        let rule = Rule::of(
            "sort_heures",
            "The slice itself ends up in order, earliest first, to the minute.",
        )
        .given(given);
        let mut heures: Vec<_> = given.split_whitespace().map(heure).collect();
        sort_heures(&mut heures);
        rule.text(spaced(&heures), expected);
    }

    #[test]
    fn with_any_list_the_earliest_comes_first() {
        let rule = Rule::of(
            "sort_heures",
            "A list of any length ends up in order, from 00h00 to 23h59, to the minute.",
        );
        let times =
            |items: &[Item]| -> Vec<_> { items.iter().map(|item| time_at(item.key)).collect() };
        for list in lists() {
            let mut heures = times(&list.mixed);
            let rule = rule.given(spaced(&heures));
            sort_heures(&mut heures);
            rule.text(spaced(&heures), spaced(&times(&list.ordered)));
        }
    }
}

mod timetable {
    use super::*;

    fn lesson(start: &str, subject: impl ToString) -> Lesson {
        let (start, subject) = (heure(start), subject.to_string());
        Lesson { start, subject }
    }

    #[test]
    fn lessons_are_sorted_by_their_start() {
        let rule = Rule::of(
            "sort_timetable",
            "Lessons are in the order of their start, and otherwise keep their order.",
        )
        .given("14h00 Rust, 08h30 Physics, 14h00 Java, 08h05 Sport");
        let mut lessons = [
            lesson("14h00", "Rust"),
            lesson("08h30", "Physics"),
            lesson("14h00", "Java"),
            lesson("08h05", "Sport"),
        ];
        sort_timetable(&mut lessons);
        snapshot!(
            rule,
            "timetable",
            lessons.map(|lesson| lesson.to_string()).join("\n")
        );
    }

    /// An unstable sort keeps the order of a short list by luck.
    #[test]
    fn ties_keep_their_order_in_a_long_timetable() {
        let rule = Rule::of(
            "sort_timetable",
            "Lessons that start together keep the order that they had.",
        )
        .given("lessons numbered from 0 to 59, which start at 10h00, 08h00 and 09h00 in turn");
        let numbered = |n: usize| lesson(["10h00", "08h00", "09h00"][n % 3], n);
        let mut lessons: Vec<Lesson> = (0..60).map(numbered).collect();
        sort_timetable(&mut lessons);
        let expected = [1, 2, 0]
            .into_iter()
            .flat_map(|first| (first..60).step_by(3));
        rule.lines(
            &lessons.iter().map(Lesson::to_string).collect::<Vec<_>>(),
            &expected
                .map(|n| numbered(n).to_string())
                .collect::<Vec<_>>(),
        );
    }

    #[test]
    fn with_any_timetable_only_the_start_decides() {
        let rule = Rule::of(
            "sort_timetable",
            "Lessons go by their start, from 00h00 to 23h59. Those that start together keep the order that they had.",
        );
        let lessons_of = |items: &[Item]| -> Vec<Lesson> {
            let lesson = |item: &Item| Lesson {
                start: time_at(item.key),
                subject: item.label.clone(),
            };
            items.iter().map(lesson).collect()
        };
        let shown =
            |lessons: &[Lesson]| -> Vec<_> { lessons.iter().map(Lesson::to_string).collect() };
        rule.given("no lesson");
        sort_timetable(&mut []);
        for list in lists() {
            let mut lessons = lessons_of(&list.mixed);
            let rule = rule.given(shown(&lessons).join(", "));
            sort_timetable(&mut lessons);
            rule.lines(&shown(&lessons), &shown(&lessons_of(&list.ordered)));
        }
    }
}
