//! The report's template in `submit`, and documentation in `advice`.

use std::fs::File;

use crate::fixture::TestKit;

#[test]
fn submit_packs_the_template_only_once_it_is_written_in() {
    let kit = TestKit::fresh();
    kit.write("AUTHORS", "Ada Lovelace, alove");
    kit.remove_references();
    for path in [".pristine/report.md", "report.md"] {
        kit.write(path, "# Hours\n");
    }
    let packed = || {
        let zip = zip::ZipArchive::new(File::open(kit.path("ants-submission.zip")).unwrap());
        zip.unwrap()
            .by_name("report.md")
            .map(|file| file.size())
            .ok()
    };
    for command in ["submit ants", "submit ants --report report.md"] {
        kit.run(command).exits(0).says("is still the template");
        assert_eq!(packed(), None);
    }
    kit.write("rapport.md", "Trois");
    kit.run("submit ants").exits(0).never_says("template");
    assert_eq!(packed(), Some(5));
    kit.write("report.md", "# Hours\nThree");
    kit.run("submit ants").exits(0);
    assert_eq!(packed(), Some(13));
}

#[test]
fn advice_names_the_students_own_items_that_have_no_doc_comment() {
    let kit = TestKit::fresh();
    kit.solve(&["heure_ord"]);
    kit.run("advice heure_ord")
        .exits(0)
        .says("Each item that you wrote has a doc comment");
    kit.append("heure_ord", "pub struct Clock;\n");
    kit.append("merge_sort", "fn half(\n");
    kit.write("exercises/sorting/src/helpers.rs", "pub fn noon() {}");
    let clock = format!("{} struct Clock", kit.place_of("heure_ord", "Clock"));
    kit.run("advice heure_ord")
        .exits(0)
        .says(&clock)
        .never_says("noon");
    kit.run("advice sorting")
        .exits(0)
        .says(&clock)
        .says("s03_merge_sort.rs not read: it has a syntax error")
        .says("helpers.rs:1 fn noon");
}
