//! What students read is in plain words, and each track's pages are enough for that track.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;
use rstest::{fixture, rstest};
use xtask::course::{Kit, Step, Track, layout};
use xtask::disk::files_under;

/// Words that stop a student, each with what to write instead.
const BANNED: [(&[&str], &str); 9] = [
    (
        &["handout", "handouts", "the exam"],
        "the rule itself: students never see the Java sheets",
    ),
    (&["the reference"], "\"the solution\", or \"a reference\""),
    (&["lend", "lends", "lending", "lent"], "\"borrow\""),
    (&["figure", "figures"], "\"numbers\" or \"parameters\""),
    (&["mend", "mends", "mending", "mended"], "\"fix\""),
    (&["head count"], "\"number of animals\""),
    (&["held back"], "\"waits for\""),
    (&["for good"], "\"for ever\""),
    (&["stay put", "stays put"], "\"does not move\""),
];
/// The pages that teach Rust for every track.
const SHARED_PAGES: [&str; 3] = [
    "docs/src/start/primer.md",
    "docs/src/reference/glossary.md",
    "docs/src/reference/objects.md",
];
/// The standard library has these too, so a call does not show that provided code is used.
const COMMON_METHODS: [&str; 4] = ["contains", "extend", "get", "new"];

const NONE: [&str; 0] = [];

/// The kit without an instructor's own tracks.
#[fixture]
fn kit() -> Kit {
    let mut kit = Kit::find().unwrap();
    kit.tracks.retain(|track| track.has_house_style);
    kit
}

#[rstest]
fn the_tracks_of_the_readme_are_in_the_house_style(kit: Kit) {
    let readme = kit.read("README.md").unwrap();
    let rows = readme.lines().filter_map(|row| row.strip_prefix("| [`"));
    let listed: Vec<&str> = rows.filter_map(|row| row.split('`').next()).collect();
    assert!(!listed.is_empty());
    for name in listed {
        let is_it = |track: &Track| track.name.as_str() == name;
        assert!(kit.tracks.iter().any(is_it), "{name}");
    }
}

fn steps(kit: &Kit) -> impl Iterator<Item = &Step> {
    kit.tracks.iter().flat_map(|track| &track.steps)
}

/// The texts under `folder` whose name has this ending, each after its path.
fn texts(kit: &Kit, folder: &str, ending: &str) -> Vec<(String, String)> {
    let mut paths = files_under(&kit.root, folder).unwrap();
    paths.retain(|path| path.ends_with(ending));
    assert!(!paths.is_empty(), "{folder} has no {ending} file");
    let with_text = |path: String| (path.clone(), kit.read(&path).unwrap());
    paths.into_iter().map(with_text).collect()
}

fn pages(kit: &Kit, track: &Track) -> Vec<(String, String)> {
    let folder = format!("{}/{}", layout::BOOK_SOURCES, track.name);
    texts(kit, &folder, ".md")
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_word(c))
        .filter(|word| !word.is_empty())
}

fn banned_in(text: &str) -> Vec<String> {
    let text = format!(" {} ", words(text).collect::<Vec<_>>().join(" ")).to_lowercase();
    let mut found = Vec::new();
    for (phrases, better) in BANNED {
        for phrase in phrases {
            if text.contains(&format!(" {phrase} ")) {
                found.push(format!("\"{phrase}\": write {better}"));
            }
        }
    }
    found
}

/// What a test says to a student is in its string literals.
fn quoted(code: &str) -> String {
    let parts = code
        .lines()
        .flat_map(|line| line.split('"').skip(1).step_by(2));
    parts.collect::<Vec<_>>().join("\n")
}

#[rstest]
#[case("It is Lent.", 1)]
#[case("/// Its head\n/// count, and the exam's figures.", 3)]
#[case("A hand-out, `head_count`, a silent blend, the example.", 0)]
fn a_banned_word_is_found_whole_and_across_lines(#[case] text: &str, #[case] count: usize) {
    assert_eq!(banned_in(text).len(), count);
}

#[rstest]
fn students_read_no_banned_word(kit: Kit) {
    let mut all = Vec::from(SHARED_PAGES.map(|page| (page.to_string(), kit.read(page).unwrap())));
    for track in &kit.tracks {
        all.extend(pages(&kit, track));
        all.extend(texts(&kit, &track.paths().sources(), ".rs"));
        all.extend(texts(&kit, &track.paths().package(), "track.toml"));
    }
    for step in steps(&kit) {
        let (solution, tests) = (step.solution(), step.tests());
        all.push((solution.to_string(), kit.read(&solution).unwrap()));
        all.push((tests.to_string(), quoted(&kit.read(&tests).unwrap())));
    }
    let mut faults = Vec::new();
    for (path, text) in all {
        faults.extend(
            banned_in(&text)
                .iter()
                .map(|word| format!("{path}: {word}")),
        );
    }
    assert_eq!(faults, NONE);
}

/// `page` as a hand-out of `track` alone has it.
fn shown_for(track: &Track, page: &str) -> String {
    let mut parts = page.split("<!-- only:");
    let mut shown = parts.next().unwrap().to_string();
    for part in parts {
        let (tracks, rest) = part.split_once("-->").unwrap();
        let (inside, after) = rest.split_once("<!-- end -->").unwrap();
        if words(tracks).any(|name| name == track.name.as_str()) {
            shown += inside;
        }
        shown += after;
    }
    shown
}

#[rstest]
fn a_track_leads_to_the_primer_and_to_no_other_track(kit: Kit) {
    let mut faults = Vec::new();
    for track in &kit.tracks {
        let overview = kit.read(&track.paths().page("index")).unwrap();
        if !overview.contains("(../start/primer.md") {
            faults.push(format!("{} has no link to the primer", track.name));
        }
        let shared = SHARED_PAGES.map(|page| (page.to_string(), kit.read(page).unwrap()));
        for (path, page) in pages(&kit, track).into_iter().chain(shared) {
            let page = shown_for(track, &page);
            for other in kit.tracks.iter().filter(|other| other.name != track.name) {
                if page.contains(&format!("../{}/", other.name)) || page.contains(&other.title) {
                    faults.push(format!("{path} shows {} to {}", other.name, track.name));
                }
            }
        }
    }
    assert_eq!(faults, NONE);
}

#[rstest]
fn each_step_has_a_question_on_the_game_and_a_few_remarks(kit: Kit) {
    for step in steps(&kit) {
        let chapter = kit.read(&step.chapter()).unwrap();
        let has_question = chapter.contains("<div class=\"predict game\">");
        assert!(has_question, "{} has no question on the game", step.id);
        let count = step.remarks.len();
        assert!((2..=3).contains(&count), "{} has {count} remarks", step.id);
    }
}

/// The public types of `code`, and its public methods, each of these with a `(` after it.
fn declared(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut is_in_trait = false;
    for line in code.lines() {
        is_in_trait = line.starts_with("pub trait ") || (is_in_trait && line != "}");
        if line.trim_start().starts_with("//") {
            continue;
        }
        match words(line).collect::<Vec<_>>()[..] {
            ["pub", "struct" | "enum" | "trait" | "type", name, ..] => names.push(name.into()),
            ["pub", "fn", name, ..] | ["pub", "const", "fn", name, ..] => {
                names.push(format!("{name}("));
            }
            ["fn", name, ..] if is_in_trait => names.push(format!("{name}(")),
            _ => {}
        }
    }
    names
}

/// The lines of code that the solution has, and the stub does not. Of a `use`, only the new names.
fn answer(kit: &Kit, step: &Step) -> String {
    let stub = kit.read(&step.exercise()).unwrap();
    let solution = kit.read(&step.solution()).unwrap();
    let is_given = |line: &str| stub.lines().any(|given| given == line);
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let known: BTreeSet<_> = stub.lines().filter(is_code).flat_map(words).collect();
    let (mut parts, mut is_in_use) = (Vec::new(), false);
    for line in solution.lines().filter(is_code) {
        if is_in_use || line.starts_with("use ") {
            parts.extend(words(line).filter(|word| !known.contains(word)));
            is_in_use = !line.ends_with(';');
        } else if !is_given(line) {
            parts.push(line);
        }
    }
    parts.join("\n")
}

#[rstest]
fn a_chapter_names_the_provided_code_that_its_solution_uses(kit: Kit) {
    let mut faults = Vec::new();
    for track in &kit.tracks {
        let files = texts(&kit, &track.paths().provided(), ".rs");
        let provided: BTreeSet<_> = files.iter().flat_map(|(_, code)| declared(code)).collect();
        assert!(!provided.is_empty());
        for step in &track.steps {
            let chapter = kit.read(&step.chapter()).unwrap();
            let prose = chapter.split("```").step_by(2);
            let spans = prose.flat_map(|text| text.split('`').skip(1).step_by(2));
            let named: BTreeSet<_> = spans.flat_map(words).chain(COMMON_METHODS).collect();
            let answer = answer(&kit, step);
            for item in &provided {
                let name = item.trim_end_matches('(');
                let is_whole = |(at, _)| {
                    !answer[..at].ends_with(is_in_word)
                        && !answer[at + name.len()..].starts_with(is_in_word)
                };
                let is_used = answer.match_indices(item).any(is_whole);
                if is_used && !named.contains(name) {
                    faults.push(format!("{} does not name `{name}`", step.chapter()));
                }
            }
        }
    }
    assert_eq!(faults, NONE);
}
