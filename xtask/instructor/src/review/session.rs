//! Routes the HTTP requests of one `review` command, and decides when to rewrite the exports.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use local_server::{Method, Request, Response, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::json;
use xtask::course::Kit;
use xtask::process::lock;

use super::address::Address;
use super::people::entry_of;
use super::state::ReviewState;
use super::view::View;
use super::{Share, actions, comments, mend, pages};
use crate::export::html::source::SOURCE_STYLE;
use crate::export::html::{BY_HAND_STYLE, FAILURE_STYLE};
use crate::gradebook::Marker;

/// How long the marking must pause before the exports are written.
const PAUSE: Duration = Duration::from_secs(2);

/// The options of `review`.
#[derive(Debug)]
pub struct Settings {
    /// The instructor's kit.
    pub kit: Kit,
    /// The rubric's file, if it is no longer where `grade` found it.
    pub rubric: Option<PathBuf>,
    /// Whether names are hidden, in a tab that has not chosen. They always are in a blind class.
    pub hides_names: bool,
    /// Whether an edit may run outside the sandbox, if the class was graded that way.
    pub may_be_unconfined: bool,
    /// Who is marking. `None` for the lecturer.
    pub marker: Option<Marker>,
    pub share: Share,
}

/// A folder of results, open for marking. Threads share it.
pub struct Session {
    settings: Settings,
    state: Mutex<ReviewState>,
    exports: Mutex<Exports>,
    /// Held while an edit is judged, so that only one runs at a time.
    judging: Mutex<()>,
}

#[derive(Default)]
struct Exports {
    /// When an entry was last saved, or an export last failed.
    touched: Option<Instant>,
    fault: Option<String>,
}

impl Session {
    /// Reads the class that was graded into `out`.
    pub fn open(out: &Path, settings: Settings) -> Result<Self> {
        Ok(Self {
            state: Mutex::new(ReviewState::open(
                &settings.kit,
                out,
                settings.marker.clone(),
                settings.share.clone(),
            )?),
            settings,
            exports: Mutex::default(),
            judging: Mutex::default(),
        })
    }

    /// Whether every export has the latest marks and adjustments.
    pub fn is_exported(&self) -> bool {
        self.state().is_exported()
    }

    /// Calls `export` if the exports are behind and the marking has paused.
    pub fn export_if_due(&self, export: impl FnOnce() -> Result<()>) {
        let is_calm = lock(&self.exports)
            .touched
            .is_none_or(|time| time.elapsed() > PAUSE);
        if self.is_exported() {
            lock(&self.exports).fault = None;
        } else if is_calm {
            let fault = export().err().map(|error| format!("{error:#}"));
            if fault.is_none() {
                lock(&self.state).forget_fault();
            }
            let mut exports = lock(&self.exports);
            if fault.is_some() {
                exports.touched = Some(Instant::now());
            }
            exports.fault = fault;
        }
    }

    /// Routes a request to its handler.
    pub fn answer(&self, request: &Request) -> Response {
        let is_blind = lock(&self.state).class.book.is_blind;
        let address = Address::of(request, self.settings.hides_names || is_blind);
        let path = request.path.as_str();
        match (&request.method, path) {
            (&Method::GET, "") => Response::file("html", pages::page(&self.state(), &address)),
            (&Method::GET, "review.js") => Response::file(path, include_str!("assets/review.js")),
            (&Method::GET, "drafts.js") => Response::file(path, include_str!("assets/drafts.js")),
            (&Method::GET, "keys.js") => Response::file(path, include_str!("assets/keys.js")),
            (&Method::GET, "review.css") => {
                let styles = [
                    FAILURE_STYLE,
                    BY_HAND_STYLE,
                    SOURCE_STYLE,
                    include_str!("assets/review.css"),
                ];
                Response::file(path, styles.concat())
            }
            (&Method::GET, "status") => self.status(&address),
            (&Method::GET, "report") => self.report(&address).unwrap_or_else(|error| {
                Response::error(StatusCode::NOT_FOUND, format!("{error:#}"))
            }),
            (&Method::POST, "mark") => self.save(request, &address, actions::mark),
            (&Method::POST, "comment") => self.save(request, &address, comments::save),
            (&Method::POST, "settle") => self.save(request, &address, actions::settle),
            (&Method::POST, "undo") => self.save(request, &address, actions::undo),
            (&Method::POST, "keep") => self.save(request, &address, mend::keep),
            (&Method::POST, "try") => {
                act(request, "Not tried", |form| self.try_edit(&address, &form))
            }
            _ => Response::not_found(),
        }
    }

    fn state(&self) -> MutexGuard<'_, ReviewState> {
        let mut state = lock(&self.state);
        state.refresh(&self.settings.kit);
        state
    }

    fn save<T: DeserializeOwned>(
        &self,
        request: &Request,
        address: &Address,
        action: fn(&mut ReviewState, &Address, &T) -> Result<Address>,
    ) -> Response {
        act(request, "Not saved", |form| {
            let mut state = self.state();
            if state.marking_fault.is_some() {
                bail!("a file of marks cannot be read.");
            }
            lock(&self.exports).touched = Some(Instant::now());
            action(&mut state, address, &form)
        })
    }

    fn try_edit(&self, address: &Address, form: &mend::Edited) -> Result<Address> {
        let job = mend::Job::new(&self.state(), address, form)?;
        let Settings {
            kit,
            rubric,
            may_be_unconfined,
            ..
        } = &self.settings;
        let _turn = lock(&self.judging);
        let verdict = job.judge(kit, rubric.as_deref(), *may_be_unconfined)?;
        job.finish(verdict, &mut self.state(), address)
    }

    fn status(&self, address: &Address) -> Response {
        let state = self.state();
        let (progress, text) = match &lock(&self.exports).fault {
            _ if state.marker.is_some() => ("fresh", "Saved in your file".into()),
            _ if state.is_exported() => ("fresh", "Saved, and in every export".into()),
            None => ("behind", "Saved. The exports follow in a moment".into()),
            // The error may name a student's row or page.
            Some(_) if address.hides_names => (
                "failed",
                "Saved, but the exports are out of date. Show the names to see why.".into(),
            ),
            Some(fault) => (
                "failed",
                format!("Saved, but the exports are out of date: {fault}"),
            ),
        };
        Response::json(&json!({ "version": state.version, "state": progress, "text": text }))
    }

    /// Serves the report of the submission at `address`.
    fn report(&self, address: &Address) -> Result<Response> {
        ensure!(
            !address.hides_names,
            "A report may have names. Show the names to read it."
        );
        let path = {
            let state = self.state();
            let view = View::new(&state, address.hides_names);
            let slot = view
                .exactly(address)
                .context("There is no such student.")?
                .slot;
            let copy = entry_of(view.book, slot)
                .and_then(|at| view.book.entries[at].submission.report.as_ref());
            // The folder may come from someone else, so trust only the file name, not the path.
            let name = copy.and_then(|copy| Path::new(copy).file_name());
            state
                .out
                .join("reports")
                .join(name.context("There is no report.")?)
        };
        let bytes = fs::read(&path)
            .context("The report's copy is gone from `reports`. Run `grade` again")?;
        Ok(match path.extension().and_then(|ending| ending.to_str()) {
            Some("pdf") => Response::file("pdf", bytes),
            Some("txt") => Response::file("txt", user_text::decode(&bytes)),
            _ => Response::file("download", bytes),
        })
    }
}

/// Parses a form and runs `action` on it. `refusal` starts the error message if the action fails.
fn act<T: DeserializeOwned>(
    request: &Request,
    refusal: &str,
    action: impl FnOnce(T) -> Result<Address>,
) -> Response {
    match request.json().map(action) {
        Ok(Ok(next)) => Response::json(&next.to_string()),
        Ok(Err(error)) => Response::error(StatusCode::CONFLICT, format!("{refusal}: {error:#}")),
        Err(response) => response,
    }
}
