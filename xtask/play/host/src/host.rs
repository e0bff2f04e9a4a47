//! Applies new builds and the pages' HTTP requests to the game's session.

use std::ffi::OsString;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use local_server::{Method, Request, Response, StatusCode};
use serde::Serialize;
use serde_json::{Value, json};

use crate::bulletin::{Bulletin, Tab};
use crate::files::Files;
use crate::news::{News, Product};
use crate::program::Program;
use crate::session::{Kind, REPLAY_TIME, Session, Stop};
use crate::ticker::Ticker;

/// How long a page waits for a change before it asks again.
const PATIENCE: Duration = Duration::from_secs(20);

/// All that a game printed as it refused its command line.
#[derive(Debug)]
pub struct WrongOptions(String);

impl fmt::Display for WrongOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub struct Host {
    files: Files,
    bulletin: Bulletin,
    session: Mutex<Session<Program>>,
    ticker: Mutex<Ticker>,
    /// Whether the host serves a game, rather than a failing test.
    has_game: AtomicBool,
    options: Vec<OsString>,
    seed: u64,
}

impl Host {
    pub fn new(files: Files, track: &str, title: &str, options: Vec<OsString>) -> Self {
        let bulletin = Bulletin::default();
        bulletin.post(None, [field("track", &track), field("title", &title)]);
        Self {
            files,
            bulletin,
            session: Mutex::new(Session::new(REPLAY_TIME)),
            ticker: Mutex::default(),
            has_game: AtomicBool::new(false),
            options,
            // Short enough to type again.
            seed: RandomState::new().hash_one(0) % 100_000,
        }
    }

    pub fn hear(&self, news: News) {
        let News::Built(product, notices) = news else {
            return self.bulletin.post(None, [field("is_building", &true)]);
        };
        let mut session = self.session();
        let mut fields = vec![field("is_building", &false), field("notices", &notices)];
        match product {
            Product::Nothing => {}
            Product::Film(film) => fields.push(field("film", &film)),
            Product::Game {
                program,
                variables,
                steps,
            } => {
                self.has_game.store(true, Ordering::Relaxed);
                session.load(Program {
                    path: program,
                    variables,
                    options: self.options.clone(),
                    seed: self.seed,
                });
                fields.push(field("steps", &steps));
                fields.extend(fields_of(&session));
            }
        }
        self.bulletin.post(None, fields);
    }

    /// Fails if the game has rejected its command line, which no edit to a step can fix.
    pub fn check_options(&self) -> Result<()> {
        match &self.session().status.stop {
            Some(Stop::Usage(reason)) => bail!(WrongOptions(reason.clone())),
            _ => Ok(()),
        }
    }

    pub fn look_for_pictures(&self) {
        let pictures = field("pictures", &self.files.pictures());
        self.bulletin.post(None, [pictures]);
    }

    pub fn answer(&self, request: &Request) -> Response {
        self.route(request).unwrap_or_else(|refusal| refusal)
    }

    fn route(&self, request: &Request) -> Result<Response, Response> {
        let tab = Tab(request.query("tab").unwrap_or_default());
        let json = match (&request.method, request.path.as_str()) {
            (&Method::GET, "state") => match request.query("after").and_then(|v| v.parse().ok()) {
                Some(version) => self.bulletin.after(version, &tab, PATIENCE),
                None => self.bulletin.now(),
            },
            (&Method::GET, "") if self.has_game.load(Ordering::Relaxed) => {
                return self.file("host/web/play.html");
            }
            (&Method::GET, "") => return self.file("host/web/film.html"),
            (&Method::GET, "catalogue") => catalogue(),
            (&Method::GET, path) => return self.file(path),
            (&Method::POST, "tick") if !self.may_tick(&tab, request) => "null".into(),
            (&Method::POST, "tick") => self.act(&tab, Kind::Tick, request)?,
            (&Method::POST, "act") => self.act(&tab, Kind::Move, request)?,
            (&Method::POST, "set") => self.act(&tab, Kind::Setting, request)?,
            (&Method::POST, "recover") => {
                let recovery = request.json()?;
                self.change(&tab, |session| session.recover(recovery));
                self.bulletin.now()
            }
            (&Method::POST, "document") => {
                let (name, mut session) = (request.json()?, self.session());
                let document = session.document(name);
                self.bulletin.post(None, fields_of(&session));
                document.unwrap_or("null".into())
            }
            _ => return Err(Response::not_found()),
        };
        Ok(Response::file("json", json))
    }

    fn file(&self, address: &str) -> Result<Response, Response> {
        let bytes = self.files.read(address).ok_or_else(Response::not_found)?;
        Ok(Response::file(address, bytes))
    }

    fn act(&self, tab: &Tab, kind: Kind, request: &Request) -> Result<String, Response> {
        let action = request.json::<Value>()?.to_string();
        self.change(tab, |session| session.act(kind, action))
            .map_err(|reason| Response::error(StatusCode::BAD_REQUEST, reason))?;
        Ok(self.bulletin.now())
    }

    fn change<T>(&self, tab: &Tab, change: impl FnOnce(&mut Session<Program>) -> T) -> T {
        let mut session = self.session();
        let result = change(&mut session);
        self.bulletin.post(Some(tab), fields_of(&session));
        result
    }

    fn may_tick(&self, tab: &Tab, request: &Request) -> bool {
        let millis = request.query("period").and_then(|text| text.parse().ok());
        let period = Duration::from_millis(millis.unwrap_or(0));
        let mut ticker = self.ticker.lock().expect("no panic holds this lock");
        ticker.admits(tab, period, Instant::now())
    }

    fn session(&self) -> MutexGuard<'_, Session<Program>> {
        self.session.lock().expect("no panic holds this lock")
    }
}

fn field(name: &'static str, value: &impl Serialize) -> (&'static str, String) {
    (name, json!(value).to_string())
}

fn fields_of(session: &Session<Program>) -> [(&'static str, String); 2] {
    let view = session.view.clone().unwrap_or("null".into());
    [field("status", &session.status), ("view", view)]
}

/// The program's language and its translations, for `text.js`.
fn catalogue() -> String {
    let language = user_text::Language::current();
    let entries = language.catalogue().map(|catalogue| &catalogue.entries);
    serde_json::json!({ "language": language.name(), "entries": entries }).to_string()
}
