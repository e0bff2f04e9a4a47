//! The language that students' text is in.
//!
//! A program takes it from `MENAGERIE_LANG`, or else from the hand-out that it runs in. So a game
//! speaks as the command that started it. The instructor's tools are in English, and choose another
//! language only for what they write for students.

use std::cell::RefCell;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{env, fs, io};

use crate::catalogue::{DECIMAL_POINT, SINGULAR_BELOW};
use crate::{Catalogue, Template};

/// The environment variable that chooses the language.
pub const VARIABLE: &str = "MENAGERIE_LANG";
/// The language of the sources, which needs no catalogue.
pub const ENGLISH: &str = "en";
/// The folder of a kit that has a folder for each other language.
pub const FOLDER: &str = "docs/lang";
/// The file in which a hand-out names its own language.
pub const OWN_LANGUAGE: &str = "docs/lang/default.txt";

static OF_THE_PROGRAM: OnceLock<io::Result<Language>> = OnceLock::new();

thread_local! {
    static OF_THE_THREAD: RefCell<Option<Language>> = const { RefCell::new(None) };
}

/// A language with its catalogue. The default is English.
#[derive(Debug, Clone, Default)]
pub struct Language(Option<Arc<Catalogue>>);

impl Language {
    /// The language `name` of the kit at `root`.
    pub fn load(root: &Path, name: &str) -> io::Result<Self> {
        let (name, known) = (name.trim().to_lowercase(), Self::names(root));
        if !known.contains(&name) {
            let known = known.join("`, `");
            let text = format!("the kit has no language `{name}`. It has `{known}`.");
            return Err(io::Error::other(text));
        }
        let read = || Catalogue::read(&name, &root.join(FOLDER).join(&name)).map(Arc::new);
        Ok(Self((name != ENGLISH).then(read).transpose()?))
    }

    /// The languages of the kit at `root`, with English first.
    pub fn names(root: &Path) -> Vec<String> {
        let entries = fs::read_dir(root.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten();
        let folders = entries.filter(|entry| entry.path().is_dir());
        let mut names = Vec::from_iter(folders.filter_map(|it| it.file_name().into_string().ok()));
        names.sort();
        names.insert(0, ENGLISH.into());
        names
    }

    /// The language that the hand-out at `root` was made in.
    pub fn name_of_handout(root: &Path) -> String {
        fs::read_to_string(root.join(OWN_LANGUAGE)).map_or(ENGLISH.into(), |it| it.trim().into())
    }

    /// The language that the environment variable names, if it is set.
    pub fn name_in_environment() -> Option<String> {
        env::var(VARIABLE)
            .ok()
            .filter(|name| !name.trim().is_empty())
    }

    /// The program's language, or why it cannot be used. In that case the program is in English.
    pub fn of_the_program() -> &'static io::Result<Self> {
        OF_THE_PROGRAM.get_or_init(|| {
            let here = env::current_dir().unwrap_or_default();
            let Some(root) = here.ancestors().find(|it| it.join(FOLDER).is_dir()) else {
                return Ok(Self::default());
            };
            let name = Self::name_in_environment().unwrap_or_else(|| Self::name_of_handout(root));
            Self::load(root, &name)
        })
    }

    /// Makes English the program's language. Call it before any text is made.
    pub fn keep_english() {
        let _ = OF_THE_PROGRAM.set(Ok(Self::default()));
    }

    /// The language of the text that this thread makes now.
    pub fn current() -> Self {
        let of_the_program = || Self::of_the_program().as_ref().ok().cloned();
        let chosen = OF_THE_THREAD.with_borrow(Clone::clone);
        chosen.or_else(of_the_program).unwrap_or_default()
    }

    /// Runs `write` with this language as the thread's.
    pub fn speak<T>(&self, write: impl FnOnce() -> T) -> T {
        let before = OF_THE_THREAD.replace(Some(self.clone()));
        let written = write();
        OF_THE_THREAD.set(before);
        written
    }

    /// Its name, such as `fr`.
    pub fn name(&self) -> &str {
        self.catalogue().map_or(ENGLISH, |it| &it.language)
    }

    /// `None` for English.
    pub fn catalogue(&self) -> Option<&Catalogue> {
        self.0.as_deref()
    }
}

/// A text of a track or of a stored note, in the current language. See [`Catalogue::translate`].
pub fn translated(text: &str) -> String {
    (Language::current().catalogue()).map_or(text.into(), |it| it.translate(text))
}

/// `number` with the current language's decimal point.
pub fn decimal(number: impl ToString) -> String {
    let language = Language::current();
    let point = language.catalogue().and_then(|it| it.get(DECIMAL_POINT));
    number.to_string().replace('.', point.unwrap_or("."))
}

#[doc(hidden)]
pub fn is_singular(count: f64) -> bool {
    let language = Language::current();
    let limit = language.catalogue().and_then(|it| it.get(SINGULAR_BELOW));
    (limit.and_then(|limit| limit.parse().ok())).map_or(count == 1.0, |limit: f64| count < limit)
}

#[doc(hidden)]
pub fn filled(english: &str, values: &[(&str, String)]) -> String {
    let language = Language::current();
    let text = language.catalogue().and_then(|it| it.get(english));
    Template::new(text.unwrap_or(english)).filled(values)
}
