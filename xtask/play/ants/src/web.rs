//! The ants game in a browser: the actions that the page sends, and their effects.

use ants::{Move, PlaceId, Refusal};
use play_console::escape;
use play_console::web::{Played, WebGame};
use serde::{Deserialize, Serialize};

use crate::options::{Choices, Script, Setup};
use crate::plan::Plan;
use crate::session::Session;
use crate::{script, view};

/// The speeds on offer, in turns per second. The terminal plays at 0.5.
const PACES: [f64; 4] = [0.25, 0.5, 1.0, 2.0];

pub struct WebAnts {
    session: Session,
    /// An index into `PACES`.
    pace: usize,
    /// Why the last action was refused. A tick does not clear it.
    refusal: Option<String>,
    /// Why the game in progress cannot be resumed on the current code.
    stalled: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Action {
    Deploy {
        ant: String,
        tunnel: usize,
        place: usize,
    },
    Remove {
        tunnel: usize,
        place: usize,
    },
    /// Time has passed.
    Tick,
    /// Play one turn, then pause.
    Turn,
    Pause {
        is_paused: bool,
    },
    Pace {
        pace: usize,
    },
    Again,
    /// A new game with these options, written as on the command line.
    Choose {
        options: String,
        is_auto: bool,
    },
    /// A new game from a script's file.
    Load {
        name: String,
        bytes: Vec<u8>,
    },
    /// What `Again`, `Choose` and `Load` are recorded as, so a replay can skip earlier actions.
    Resume {
        options: String,
        script: Option<Script>,
        is_auto: bool,
        pace: usize,
    },
}

#[derive(Serialize)]
struct View<'a> {
    #[serde(flatten)]
    game: view::Game<'a>,
    paces: [f64; 4],
    pace: usize,
    refusal: Option<&'a str>,
    stalled: Option<&'a str>,
}

impl WebAnts {
    pub fn new(plan: Plan) -> Self {
        Self {
            session: Session::new(plan),
            pace: 1,
            refusal: None,
            stalled: None,
        }
    }

    fn plan(&self, options: &str, script: Option<Script>, is_auto: bool) -> Result<Plan, String> {
        let credits = &self.session.plan.credits;
        Plan::new(&Choices::parse(options)?, script, is_auto, credits)
    }

    /// A script that has no header is played in the colony that the page shows.
    fn plan_of_file(&self, name: String, bytes: &[u8]) -> Result<Plan, String> {
        let text = play_console::decode(bytes);
        let options = match script::saved_choices(&text) {
            Ok(None) => Setup {
                seed: 0,
                ..self.session.plan.setup
            }
            .to_string(),
            _ => String::new(),
        };
        self.plan(&options, Some(Script { name, text }), false)
    }

    /// Starts a new game. If `plan` is an error, keeps the current game and shows the error.
    fn start(&mut self, plan: Result<Plan, String>) -> Played<Action> {
        match plan {
            Ok(plan) => {
                let resume = Action::Resume {
                    options: plan.setup.to_string(),
                    script: plan.script.clone(),
                    is_auto: plan.is_auto,
                    pace: self.pace,
                };
                (self.session, self.stalled) = (Session::new(plan), None);
                Played::NewGame(resume)
            }
            Err(reason) => {
                self.refusal = Some(shortened(&reason));
                Played::Move
            }
        }
    }

    fn play(&mut self, chosen: Option<Move>) {
        let chosen = chosen.ok_or(Refusal::NoSuchAnt);
        let played = chosen.and_then(|chosen| self.session.play(chosen));
        self.refusal = played.err().map(|refusal| refusal.to_string());
    }
}

impl WebGame for WebAnts {
    type Action = Action;

    fn act(&mut self, action: Action) -> Played<Action> {
        if !matches!(action, Action::Tick) {
            self.refusal = None;
        }
        match action {
            Action::Again => return self.start(Ok(self.session.plan.again())),
            Action::Choose { options, is_auto } => {
                return self.start(self.plan(&options, None, is_auto));
            }
            Action::Load { name, bytes } => return self.start(self.plan_of_file(name, &bytes)),
            Action::Resume {
                options,
                script,
                is_auto,
                pace,
            } => {
                self.pace = pace.min(PACES.len() - 1);
                match self.plan(&options, script, is_auto) {
                    Ok(plan) => return self.start(Ok(plan)),
                    Err(reason) => self.stalled = Some(shortened(&reason)),
                }
            }
            Action::Pace { pace } => self.pace = pace.min(PACES.len() - 1),
            // The remaining moves were made for the stalled game, not for the colony that is shown.
            _ if self.stalled.is_some() => {}
            Action::Deploy { ant, tunnel, place } => {
                let names = self.session.game.catalogue().profiles();
                let name = names.map(|profile| profile.name).find(|&name| name == ant);
                self.play(name.map(|name| Move::Deploy(name, PlaceId { tunnel, place })));
            }
            Action::Remove { tunnel, place } => {
                self.play(Some(Move::Remove(PlaceId { tunnel, place })));
            }
            Action::Pause { is_paused } => self.session.is_paused = is_paused,
            Action::Tick if self.session.is_paused => {}
            Action::Tick | Action::Turn => {
                self.session.is_paused = matches!(action, Action::Turn);
                self.session.next_turn();
            }
        }
        Played::Move
    }

    fn view(&self) -> impl Serialize {
        View {
            game: view::Game::of(&self.session),
            paces: PACES,
            pace: self.pace,
            refusal: self.refusal.as_deref(),
            stalled: self.stalled.as_deref(),
        }
    }

    fn document(&self, name: &str) -> Option<String> {
        (name == "script").then(|| self.session.script())
    }
}

/// Truncates and escapes an error. A file that is not a script has an error for every line.
fn shortened(reason: &str) -> String {
    const MOST_CHARACTERS: usize = 1000;
    match reason.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => escape(&reason[..end]) + "…",
        None => escape(reason),
    }
}

#[cfg(test)]
mod tests;
