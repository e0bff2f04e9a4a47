//! A game, with the moves that are planned for it and those that were made.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use ants::s17_strategy::{against_insane, ninjas_only};
use ants::{Game, Move, Refusal, Turn};
use play_console::Credits;

use crate::options::{HiveName, Options, Setup};
use crate::script::{self, Order};
use crate::{parts, words};

/// What the command line asks for, checked.
#[derive(Debug, Clone)]
pub struct Plan {
    pub setup: Setup,
    pub credits: Credits,
    orders: Vec<Order>,
    is_auto: bool,
}

impl Plan {
    pub fn new(options: &Options, credits: &Credits) -> Result<Self, String> {
        let path = options.script.as_deref().unwrap_or(Path::new(""));
        let in_script = |reason| format!("in the script {}:\n{reason}", path.display());
        let text = match &options.script {
            Some(path) => play_console::decode(
                &fs::read(path)
                    .map_err(|error| format!("cannot read {}: {error}", path.display()))?,
            ),
            None => String::new(),
        };
        let setup = options.setup(&script::saved_choices(&text).map_err(in_script)?);
        credits.require(&parts::needs(setup, options.auto))?;
        Ok(Self {
            setup,
            credits: credits.clone(),
            orders: script::orders(&text, &parts::catalogue(credits), setup.layout)
                .map_err(in_script)?,
            is_auto: options.auto,
        })
    }

    /// The same plan for another game. A script keeps its seed, since it was made for that one.
    pub fn again(&self) -> Self {
        let mut plan = self.clone();
        plan.setup.seed = plan.setup.seed.wrapping_add(self.orders.is_empty().into());
        plan
    }
}

pub struct Session {
    pub plan: Plan,
    pub game: Game,
    /// How many of the plan's orders have been tried.
    tried: usize,
    made: Vec<(Turn, Move)>,
}

impl Session {
    pub fn new(plan: Plan) -> Self {
        Self {
            game: parts::game(plan.setup, &plan.credits),
            plan,
            tried: 0,
            made: Vec::new(),
        }
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), Refusal> {
        self.game.play(chosen)?;
        self.made.push((self.game.turn(), chosen));
        Ok(())
    }

    /// Makes this turn's moves of the script and of the coded player, and tells of any refusal.
    pub fn play_planned_moves(&mut self) -> Vec<String> {
        let (turn, mut refusals) = (self.game.turn(), Vec::new());
        while let Some(&order) = self.plan.orders.get(self.tried)
            && order.turn == turn
            && self.game.outcome().is_none()
        {
            self.tried += 1;
            if let Err(refusal) = self.play(order.chosen) {
                refusals.push(format!(
                    "line {}, turn {}: {}",
                    order.line,
                    turn.0,
                    words::refused(order.chosen, refusal)
                ));
            }
        }
        if self.plan.is_auto {
            let player = if self.plan.setup.hive == HiveName::Test {
                ninjas_only
            } else {
                against_insane
            };
            self.made.extend(
                self.game
                    .play_with(player)
                    .into_iter()
                    .map(|chosen| (turn, chosen)),
            );
        }
        refusals
    }

    pub fn first_unplayed_line(&self) -> Option<usize> {
        self.plan.orders.get(self.tried).map(|order| order.line)
    }

    /// Writes the game so far as a new script in `folder`. No file is ever replaced.
    pub fn save(&self, folder: &Path) -> io::Result<PathBuf> {
        let mut number = 1;
        loop {
            let path = folder.join(format!("ants-{number}.txt"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                created => {
                    created?.write_all(script::written(self.plan.setup, &self.made).as_bytes())?;
                    return Ok(path);
                }
            }
        }
    }
}
