//! Keeps one game going across builds, by recording the player's actions and replaying them on
//! each.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::wire::{Answer, Crash, Order, PRINTED_LINES};

/// How long a replay may take. Moves that are not reached in time are dropped.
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

/// What an action is to the player, which decides when it may be forgotten.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It sets up the game that the player chose.
    Start,
    /// A speed or a parameter. It outlives the moves around it.
    Setting,
    Move,
    /// Time has passed.
    Tick,
}

impl Kind {
    fn is_play(self) -> bool {
        matches!(self, Self::Move | Self::Tick)
    }
}

/// A way to go on after a crash without mending the code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recovery {
    /// Forget only the action that crashed.
    Skip,
    /// Forget the moves after it too.
    Rewind,
    /// Forget every move, but not the chosen game or its settings.
    Restart,
    /// Forget everything, since the chosen game crashes as it starts.
    Reset,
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
    /// What the player may choose, if an action crashed.
    recoveries: Vec<Recovery>,
    /// Whether time waits for the player's next action. It does after a crash or a replay that was
    /// cut short, when the player may be in the editor, and the next tick may crash again.
    is_held: bool,
    /// Whether the last replay had no time for some moves.
    is_cut_short: bool,
    printed: Printed,
}

pub struct Session<L: Launcher> {
    pub status: Status,
    /// The last view, which stays while the game is stopped.
    pub view: Option<String>,
    launcher: Option<L>,
    game: Option<L::Game>,
    actions: Vec<(Kind, String)>,
    /// The index of the action that crashed, while there are recoveries.
    culprit: usize,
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
            culprit: 0,
            replay_time,
        }
    }

    /// Plays the same game on a new build.
    pub fn load(&mut self, launcher: L) {
        self.launcher = Some(launcher);
        self.replay();
    }

    /// Lets the player go on. Does nothing unless `recovery` is on offer: another tab may be first.
    pub fn recover(&mut self, recovery: Recovery) {
        if !self.status.recoveries.contains(&recovery) {
            return;
        }
        self.actions.remove(self.culprit);
        match recovery {
            Recovery::Skip => {}
            Recovery::Rewind => self.forget_moves_from(self.culprit),
            Recovery::Restart => self.forget_moves_from(0),
            Recovery::Reset => self.actions.clear(),
        }
        self.replay();
    }

    fn forget_moves_from(&mut self, index: usize) {
        let later = self.actions.split_off(index).into_iter();
        (self.actions).extend(later.filter(|(kind, _)| !kind.is_play()));
    }

    /// Plays `action`, unless the game is stopped. Fails only if the game cannot parse the action.
    pub fn act(&mut self, kind: Kind, action: String) -> Result<(), String> {
        if kind == Kind::Tick && self.status.is_held {
            return Ok(());
        }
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
                self.actions = vec![(Kind::Start, start.clone())];
                self.status.is_cut_short = false;
            }
            // Keep an action even if it crashed, so that it is tried again on the fixed code.
            _ => self.actions.push((kind, action)),
        }
        match answer.and_then(|_| game.ask(&Order::View, printed)) {
            Ok((_, view)) => {
                (self.game, self.view) = (Some(game), Some(view));
                self.status.played += 1;
                self.status.is_held = false;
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
            is_held: self.status.is_held,
            ..Status::default()
        };
        match self.play_from_the_start(self.actions.len()) {
            Ok(None) => {}
            Ok(Some(first_late)) => {
                self.forget_moves_from(first_late);
                (self.status.is_cut_short, self.status.is_held) = (true, true);
            }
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

    /// Replays up to `most` actions on a new process. Once time is up it plays only the settings,
    /// and returns the index of the first move left out. An error has how many actions were begun.
    fn play_from_the_start(&mut self, most: usize) -> Result<Option<usize>, (Stop, usize)> {
        self.game = None;
        let Some(launcher) = &self.launcher else {
            return Ok(None);
        };
        let printed = &mut self.status.printed;
        let mut game = launcher.launch(printed).map_err(|stop| (stop, 0))?;
        let (start, mut first_late) = (Instant::now(), None);
        for (index, (kind, action)) in self.actions[..most].iter().enumerate() {
            if kind.is_play() && start.elapsed() >= self.replay_time {
                first_late.get_or_insert(index);
            } else {
                let answer = game.ask(&Order::Act(action.clone()), printed);
                answer.map_err(|stop| (stop, index + 1))?;
            }
        }
        let view = game.ask(&Order::View, printed);
        self.view = Some(view.map_err(|stop| (stop, most))?.1);
        self.game = Some(game);
        Ok(first_late)
    }

    fn stop(&mut self, stop: Stop, actions_begun: usize) {
        use Recovery::{Reset, Restart, Rewind, Skip};

        self.game = None;
        (self.status.stop, self.status.is_held) = (Some(stop), true);
        let Some(culprit) = actions_begun.checked_sub(1) else {
            return;
        };
        let later = &self.actions[actions_begun..];
        let has_later_moves = later.iter().any(|(kind, _)| kind.is_play());
        self.culprit = culprit;
        self.status.recoveries = match (self.actions[culprit].0, has_later_moves) {
            (Kind::Start, _) => vec![Reset],
            (_, false) => vec![Skip, Restart],
            // The next tick would take its place, and crash in the same way.
            (Kind::Tick, true) => vec![Rewind, Restart],
            (_, true) => vec![Skip, Rewind, Restart],
        };
    }
}

#[cfg(test)]
mod tests;
