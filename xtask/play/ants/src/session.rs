//! A game with its moves and its log. The terminal, the page and `--json` all play through it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use ants::s17_strategy::{against_insane, ninjas_only};
use ants::{Bee, BeeId, Event, Game, LogEntry, Move, Refusal, Shot, Turn};
use play_console::{escape, tr};
use serde::Serialize;

use crate::options::HiveName;
use crate::plan::Plan;
use crate::words::{self, Tone};
use crate::{parts, script};

/// The symbol of a thrower's shot.
pub const LEAF: char = '»';

pub struct Session {
    pub plan: Plan,
    pub game: Game,
    pub is_paused: bool,
    pub log: Vec<LogLine>,
    /// The game's events since the start of the last `next_turn`.
    pub events: Vec<Event>,
    /// The leaves and other shots of the last turn.
    pub shots: Vec<Shot>,
    /// How many of the plan's orders have been tried.
    tried: usize,
    made: Vec<(Turn, Move)>,
}

#[derive(Debug, Serialize)]
pub struct LogLine {
    pub turn: u32,
    pub tone: Tone,
    /// One line, with no character that a terminal would obey.
    pub text: String,
}

impl Session {
    pub fn new(plan: Plan) -> Self {
        let mut session = Self {
            game: parts::game(plan.setup, &plan.credits),
            plan,
            is_paused: true,
            log: Vec::new(),
            events: Vec::new(),
            shots: Vec::new(),
            tried: 0,
            made: Vec::new(),
        };
        session.play_planned_moves();
        session
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), Refusal> {
        self.game.play(chosen)?;
        self.made.push((self.game.turn(), chosen));
        self.read_log(self.game.turn());
        Ok(())
    }

    /// Ends this turn and starts the next. Returns `false` if the game was already over.
    pub fn next_turn(&mut self) -> bool {
        if self.game.outcome().is_some() {
            return false;
        }
        let played = self.game.turn();
        self.game.end_turn();
        self.events.clear();
        self.shots.clear();
        self.read_log(played);
        if self.game.outcome().is_none() {
            self.play_planned_moves();
        }
        true
    }

    /// Plays this turn's moves from the script and from `--auto`.
    fn play_planned_moves(&mut self) {
        let turn = self.game.turn();
        while let Some(&order) = self.plan.orders.get(self.tried)
            && order.turn == turn
        {
            self.tried += 1;
            if let Err(refusal) = self.play(order.chosen) {
                let reason = words::refused(order.chosen, refusal);
                let text = tr!(
                    "line {line}, turn {turn}: {reason}",
                    line = order.line,
                    turn = turn.0,
                    reason = reason
                );
                self.write(turn, Tone::Refusal, &text);
            }
        }
        if self.plan.is_auto {
            let player = if self.plan.setup.hive == HiveName::Test {
                ninjas_only
            } else {
                against_insane
            };
            let moves = self.game.play_with(player).into_iter();
            self.made.extend(moves.map(|chosen| (turn, chosen)));
        }
        self.read_log(turn);
    }

    fn read_log(&mut self, turn: Turn) {
        for entry in self.game.colony.log.take_entries() {
            match entry {
                LogEntry::Event(event) => self.note(turn, event),
                LogEntry::Line(text) => self.write(turn, Tone::Insect, &text),
                LogEntry::Shot(shot) => self.shots.push(shot),
            }
        }
    }

    fn note(&mut self, mut turn: Turn, event: Event) {
        match event {
            Event::Leaf { from, to } => self.shots.push(Shot {
                from,
                to,
                symbol: LEAF,
            }),
            // Ending a turn also lets the next one's wave in.
            Event::BeeEntered(..) => turn = self.game.turn(),
            _ => {}
        }
        self.events.push(event);
        if let Some((tone, text)) = words::told(event) {
            self.write(turn, tone, &text);
        }
    }

    fn write(&mut self, Turn(turn): Turn, tone: Tone, text: &str) {
        let text = escape(text).replace('\n', "\\n");
        self.log.push(LogLine { turn, tone, text });
    }

    /// The last `count` lines of the log.
    pub fn latest_lines(&self, count: usize) -> &[LogLine] {
        &self.log[self.log.len().saturating_sub(count)..]
    }

    /// Whether this bee is stunned, or was in the last turn. A single stun is used up in the turn
    /// that it is dealt, so would otherwise never show.
    pub fn is_stunned(&self, id: BeeId, bee: &Bee) -> bool {
        let held = |event: &Event| matches!(*event, Event::BeeStunned(other, _) if other == id);
        bee.stuns > 0 || self.events.iter().any(held)
    }

    pub fn first_unplayed_line(&self) -> Option<usize> {
        self.plan.orders.get(self.tried).map(|order| order.line)
    }

    /// The script that replays the game so far.
    pub fn script(&self) -> String {
        script::written(self.plan.setup, &self.made)
    }

    /// Writes [`Self::script`] to a new file in `folder`. No file is ever replaced.
    pub fn save(&self, folder: &Path) -> io::Result<PathBuf> {
        let mut number = 1;
        loop {
            let path = folder.join(format!("ants-{number}.txt"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                created => {
                    created?.write_all(self.script().as_bytes())?;
                    return Ok(path);
                }
            }
        }
    }
}
