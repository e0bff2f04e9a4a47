//! The file of helpers is graded with the steps, and no other file that a student adds is.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture};

const HELPERS: &str = "exercises/sorting/src/helpers.rs";
const TIDY: &str = "pub fn tidy<T: Ord>(all: &mut [T]) { all.sort() }";

#[test]
fn a_step_is_graded_with_the_helpers_that_came_with_it() {
    // The first two have the same step files, so only the helpers tell them apart.
    let steps = || Files::sorting_by("crate::helpers::tidy(heures);");
    let wrong = TIDY.replace("all.sort()", "all.reverse()");
    let class = [
        ("right", steps().with(HELPERS, TIDY)),
        ("wrong", steps().with(HELPERS, wrong)),
        (
            "other",
            Files::sorting_by("crate::utils::tidy(heures);")
                .with("exercises/sorting/src/utils.rs", TIDY),
        ),
    ];
    let class = class.map(|(id, files)| files.under(&format!("class/{id}/")));
    let fixture = Fixture::with(class.into_iter().fold(Files::default(), Files::and));
    let results = fixture.results("@class");
    let status = |id| &results.of(id)["steps"][1]["status"];
    assert_eq!(results.mark("right"), Some(20.0));
    assert_eq!(status("wrong"), "failed");
    assert_eq!(status("other"), "compile_error");
    results.has("other", Some(16.0), "utils.rs");
    let files = Files::of_folder(&fixture.path("out"));
    // The student's own page, the class that `review` reads, the instructor's page, and nobody else's.
    let holders = files.holding("all.reverse()").into_iter();
    let folders: Vec<_> = holders.filter_map(|path| path.split('/').next()).collect();
    assert_eq!(folders, ["feedback", "store-v1", "submissions"]);
}
