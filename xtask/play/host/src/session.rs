//! Keeps one game going across builds, by recording the player's actions and replaying them on
//! each.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::wire::{Answer, Crash, Order, PRINTED_LINES};

/// How long a replay may take. Actions that are not reached in time are dropped.
pub const REPLAY_TIME: Duration = Duration::from_secs(5);

/// Starts one build of a game.
pub trait Launcher {
    type Game: Game;

    fn launch(&self, printed: &mut Printed) -> Result<Self::Game, Stop>;
}

/// A running game.
pub trait Game {
    /// Sends `order`, and returns the answer and its value. After an error, the game is unusable.
    fn ask(&mut self, order: &Order, printed: &mut Printed) -> Result<(Answer, String), Stop>;
}

/// Why no action can be played.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// The command line is wrong.
    Usage(String),
    /// The game cannot start with these steps.
    Refused(String),
    Crashed(Crash),
}

/// The last lines that the steps printed.
#[derive(Debug, Default, Serialize)]
pub struct Printed(VecDeque<String>);

impl Printed {
    pub fn extend(&mut self, lines: impl IntoIterator<Item = String>) {
        self.0.extend(lines);
        self.0.drain(..self.0.len().saturating_sub(PRINTED_LINES));
    }
}

/// What a page knows of the session, besides the view.
#[derive(Debug, Default, Serialize)]
pub struct Status {
    /// How many times the game was started.
    run: u64,
    /// How many actions were played since the last start.
    played: u64,
    pub stop: Option<Stop>,
    /// How many actions come before the one that crashed, if one did.
    sound_actions: Option<usize>,
    /// How many actions the last replay had no time for.
    dropped_actions: usize,
    printed: Printed,
}

pub struct Session<L: Launcher> {
    pub status: Status,
    /// The last view, which stays while the game is stopped.
    pub view: Option<String>,
    launcher: Option<L>,
    game: Option<L::Game>,
    actions: Vec<String>,
    replay_time: Duration,
}

impl<L: Launcher> Session<L> {
    pub fn new(replay_time: Duration) -> Self {
        Self {
            status: Status::default(),
            view: None,
            launcher: None,
            game: None,
            actions: Vec::new(),
            replay_time,
        }
    }

    /// Plays the same game on a new build.
    pub fn load(&mut self, launcher: L) {
        self.launcher = Some(launcher);
        self.replay();
    }

    /// Forgets the action that crashed and all that came after it, and lets the player go on.
    pub fn go_back(&mut self) {
        if let Some(count) = self.status.sound_actions {
            self.actions.truncate(count);
            self.replay();
        }
    }

    /// Forgets every action.
    pub fn start_again(&mut self) {
        self.actions.clear();
        self.replay();
    }

    /// Plays `action`, unless the game is stopped. Fails only if the game cannot parse the action.
    pub fn act(&mut self, action: String) -> Result<(), String> {
        let Some(mut game) = self.game.take() else {
            return Ok(());
        };
        let printed = &mut self.status.printed;
        let answer = game.ask(&Order::Act(action.clone()), printed);
        match &answer {
            Ok((Answer::Refused(reason), _)) => {
                self.game = Some(game);
                return Err(reason.clone());
            }
            Ok((Answer::NewGame, start)) => {
                self.actions = vec![start.clone()];
                self.status.dropped_actions = 0;
            }
            // Keep an action even if it crashed, so that it is tried again on the fixed code.
            _ => self.actions.push(action),
        }
        match answer.and_then(|_| game.ask(&Order::View, printed)) {
            Ok((_, view)) => {
                (self.game, self.view) = (Some(game), Some(view));
                self.status.played += 1;
            }
            Err(stop) => self.stop(stop, self.actions.len()),
        }
        Ok(())
    }

    /// The document `name`, as JSON.
    pub fn document(&mut self, name: String) -> Option<String> {
        let order = Order::Document(name);
        let answer = self.game.as_mut()?.ask(&order, &mut self.status.printed);
        let answer = answer.map_err(|stop| self.stop(stop, self.actions.len()));
        Some(answer.ok()?.1)
    }

    fn replay(&mut self) {
        self.status = Status {
            run: self.status.run + 1,
            ..Status::default()
        };
        match self.play_from_the_start(self.actions.len()) {
            Ok(count) => self.status.dropped_actions = self.actions.split_off(count).len(),
            Err((stop, count)) => {
                // Show the game as it was just before the crash, but with the crash's prints.
                let printed = std::mem::take(&mut self.status.printed);
                if count > 0 {
                    let _ = self.play_from_the_start(count - 1);
                }
                self.status.printed = printed;
                self.stop(stop, count);
            }
        }
    }

    /// Replays up to `most` actions on a new process. Returns how many were begun, even on failure.
    fn play_from_the_start(&mut self, most: usize) -> Result<usize, (Stop, usize)> {
        self.game = None;
        let Some(launcher) = &self.launcher else {
            return Ok(most);
        };
        let printed = &mut self.status.printed;
        let mut game = launcher.launch(printed).map_err(|stop| (stop, 0))?;
        let (start, mut count) = (Instant::now(), 0);
        while count < most && (count == 0 || start.elapsed() < self.replay_time) {
            let order = Order::Act(self.actions[count].clone());
            count += 1;
            game.ask(&order, printed).map_err(|stop| (stop, count))?;
        }
        let view = game.ask(&Order::View, printed);
        self.view = Some(view.map_err(|stop| (stop, count))?.1);
        self.game = Some(game);
        Ok(count)
    }

    fn stop(&mut self, stop: Stop, actions_begun: usize) {
        self.game = None;
        self.status.stop = Some(stop);
        self.status.sound_actions = actions_begun.checked_sub(1);
    }
}

#[cfg(test)]
mod tests;
