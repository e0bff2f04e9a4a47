//! Says which files have students' text, and in which file of a language each text belongs.

use anyhow::{Context, Result};
use user_text::catalogue::{DECIMAL_POINT, SINGULAR_BELOW};
use xtask::course::{Kit, KitPath, Track, layout};
use xtask::disk::files_under;

use super::literals::{self, Message, Taken};
use super::{PAGES, passages};

pub const HANDOUT_README: &str = "xtask/instructor/src/handout/README.md";
/// The file for what only the instructor's tools write for students, such as the feedback.
pub const FEEDBACK: &str = "feedback.json";

/// The folders whose marked texts are the tool's messages.
const TOOL: [&str; 5] = [
    "xtask/src",
    layout::USER_TEXT,
    layout::CONSOLE,
    layout::HOST,
    layout::SERVER,
];
/// These have no dependency, so they cannot mark a text. All their sentences are messages.
const UNMARKED: [&str; 2] = [layout::UPDATE, layout::LAUNCHER];
/// Notes on a submission are stored in English, and translated as the feedback shows them.
const NOTES: [&str; 7] = [
    "intake/clone.rs",
    "intake/git/history.rs",
    "intake/git/tree.rs",
    "intake/ignored.rs",
    "intake/pick.rs",
    "intake/reader.rs",
    "intake/walk.rs",
];

/// The file for the messages of `track`, or else of the tool.
pub fn file_of_messages(track: Option<&Track>) -> String {
    format!("{}.json", track.map_or("tool", |track| track.name.as_str()))
}

/// The file for the pages and the comments of `track`, or else for the pages that tracks share.
pub fn file_of_pages(track: Option<&Track>) -> String {
    format!(
        "{PAGES}/{}.json",
        track.map_or("book", |track| track.name.as_str())
    )
}

/// The files under `folder` that have one of these endings, apart from a package's own tests.
fn files(kit: &Kit, folder: &str, endings: &[&str]) -> Result<Vec<KitPath>> {
    let mut paths = match kit.root.join(folder).is_dir() {
        true => files_under(&kit.root, folder)?,
        false => Vec::new(),
    };
    paths.retain(|path| {
        let inside = &path[folder.len()..];
        endings.iter().any(|ending| path.ends_with(ending))
            && !["/tests/", "/tests.rs", "/benches/", "/."]
                .iter()
                .any(|part| inside.contains(part))
    });
    Ok(paths.iter().map(|path| KitPath::new(path)).collect())
}

/// The files that are rendered in each language: those of `track`, or else those that tracks share.
pub fn pages(kit: &Kit, track: Option<&Track>) -> Result<Vec<KitPath>> {
    let book = KitPath::new(layout::BOOK_SOURCES);
    let Some(track) = track else {
        let mut all = [layout::SUMMARY, "docs/src/index.md", HANDOUT_README]
            .map(KitPath::new)
            .to_vec();
        all.extend(files(kit, &book.join("start"), &[".md"])?);
        all.extend(files(kit, &book.join("reference"), &[".md"])?);
        all.extend(files(kit, layout::BOOK_THEME, &[".js", ".css"])?);
        return Ok(all);
    };
    let paths = track.paths();
    let mut all = files(kit, &book.join(track.name.as_str()), &[".md", ".rs"])?;
    all.push(paths.library_root());
    all.extend(files(kit, &paths.provided(), &[".rs"])?);
    all.extend(track.steps.iter().map(|step| step.solution()));
    let own = track.helpers.iter().chain(&track.playground);
    all.extend(own.map(|name| paths.solution(name)));
    all.retain(|path| kit.root.join(path).is_file());
    Ok(all)
}

/// The passages of [`pages`], apart from the texts of `todo!`, which are among a track's messages.
pub fn passages_of_pages(kit: &Kit, track: Option<&Track>) -> Result<Vec<Message>> {
    let mut all = Vec::new();
    for path in pages(kit, track)? {
        let text = kit.read(&path)?;
        let is_a_stub = path.starts_with(layout::SOLUTIONS);
        let mut passages = passages(&path, &text);
        passages.retain(|it| !(is_a_stub && matches!(it.shape, super::Shape::Quoted)));
        all.extend(passages.into_iter().map(|it| Message::required(it.english)));
    }
    Ok(all)
}

fn of_files(kit: &Kit, paths: Vec<KitPath>, taken: Taken) -> Result<Vec<Message>> {
    let mut all = Vec::new();
    for path in paths {
        let text = kit.read(&path)?;
        all.extend(match path.ends_with(".js") {
            true => literals::of_script(&text),
            false => {
                literals::of_rust(&text, taken).with_context(|| format!("cannot parse {path}"))?
            }
        });
    }
    Ok(all)
}

/// The messages of `track`, with its tests and its game, or else those of the tool.
pub fn messages(kit: &Kit, track: Option<&Track>) -> Result<Vec<Message>> {
    let Some(track) = track else {
        return of_tool(kit);
    };
    let mut texts = vec![track.title.as_str()];
    let mut all = Vec::new();
    for step in &track.steps {
        texts.push(&step.title);
        texts.extend(step.questions.iter().map(|it| it.title.as_str()));
        texts.extend(step.hints.iter().map(|it| it.text()));
        texts.extend(step.remarks.iter().map(String::as_str));
        texts.extend(step.design.iter().map(|it| it.advice.as_str()));
        let stub = super::comments::passages(&kit.read(&step.solution())?).into_iter();
        let to_do = stub.filter(|it| matches!(it.shape, super::Shape::Quoted));
        all.extend(to_do.map(|it| Message::required(it.english)));
    }
    all.splice(..0, texts.into_iter().map(Message::required));
    let paths = track.paths();
    let declared = kit.read(&paths.tests_root())?;
    let mut tests = files(kit, &paths.tests(), &[".rs"])?;
    tests.retain(|path| {
        let module = path
            .rsplit('/')
            .next()
            .and_then(|name| name.strip_suffix(".rs"));
        module.is_some_and(|name| declared.contains(&format!("mod {name};")))
    });
    tests.extend(files(kit, &paths.provided(), &[".rs"])?);
    all.extend(of_files(kit, tests, Taken::All)?);
    all.extend(of_files(
        kit,
        files(kit, &paths.game(), &[".rs"])?,
        Taken::OfAProgram,
    )?);
    all.extend(of_files(
        kit,
        files(kit, &paths.web_game(), &[".js"])?,
        Taken::OfAProgram,
    )?);
    Ok(all)
}

fn of_tool(kit: &Kit) -> Result<Vec<Message>> {
    let mut all = Vec::from([DECIMAL_POINT, SINGULAR_BELOW].map(Message::required));
    for folder in TOOL {
        all.extend(of_files(
            kit,
            files(kit, folder, &[".rs", ".js"])?,
            Taken::OfAProgram,
        )?);
    }
    for folder in UNMARKED {
        all.extend(of_files(kit, files(kit, folder, &[".rs"])?, Taken::All)?);
    }
    let of_rules = KitPath::new(layout::HARNESS).join("src/rule.rs");
    all.extend(of_files(kit, vec![of_rules], Taken::All)?);
    let help: toml::Table = kit.read(layout::COMPILE_HELP)?.parse()?;
    let entries = help
        .get("entry")
        .and_then(toml::Value::as_array)
        .into_iter()
        .flatten();
    all.extend(
        entries
            .filter_map(|it| it.get("help")?.as_str())
            .map(Message::required),
    );
    Ok(all)
}

/// The messages of the file [`FEEDBACK`].
pub fn feedback(kit: &Kit) -> Result<Vec<Message>> {
    let folder = KitPath::new(layout::INSTRUCTOR).join("src");
    let mut all = of_files(kit, files(kit, &folder, &[".rs"])?, Taken::Marked)?;
    let readme = kit.read("README.md")?;
    let credits = readme
        .find("## Credits")
        .map_or("", |start| &readme[start..]);
    all.extend(
        passages("README.md", credits)
            .into_iter()
            .map(|it| Message::required(it.english)),
    );
    all.extend(of_files(
        kit,
        NOTES.map(|file| folder.join(file)).to_vec(),
        Taken::All,
    )?);
    Ok(all)
}
