//! A running field with its history. The terminal, the page and `--csv` all run through it.

use std::collections::VecDeque;

use field::{Animal, Field, Parameters, Position, Sky};
use play_console::Credits;

use crate::cast::Cast;
use crate::forecast::{self, Climate, Forecast};
use crate::setup::Setup;

/// The speeds on offer, in steps per second.
pub const PACES: [u32; 6] = [1, 2, 5, 10, 20, 50];
/// How many steps the plots look back.
pub const HISTORY: usize = 120;

pub struct Session {
    pub setup: Setup,
    pub cast: Cast,
    pub field: Field,
    pub climate: Option<Climate>,
    pub step: u64,
    pub is_paused: bool,
    /// An index into `PACES`.
    pub pace: usize,
    /// The population counts at each recent step. Never empty.
    history: VecDeque<Vec<u64>>,
}

impl Session {
    pub fn new(setup: Setup, credits: &Credits) -> Self {
        let cast = Cast::new(credits);
        let mut session = Self {
            field: setup.field(&cast),
            climate: setup.climate(),
            is_paused: setup.pause_at == Some(0),
            setup,
            cast,
            step: 0,
            pace: 2,
            history: VecDeque::new(),
        };
        session.record();
        session
    }

    pub fn advance(&mut self) {
        forecast::step(&mut self.field, self.climate.as_mut());
        self.step += 1;
        self.is_paused |= self.setup.pause_at == Some(self.step);
        self.record();
    }

    pub fn single_step(&mut self) {
        self.is_paused = true;
        self.advance();
    }

    pub fn set_pace(&mut self, pace: usize) {
        self.pace = pace.min(PACES.len() - 1);
    }

    /// Lets in a herd of the species at `index` in the cast. An invalid index is ignored.
    pub fn release(&mut self, index: usize) {
        if let Some(member) = self.cast.members.get(index) {
            self.field.release(member.species);
            self.recount();
        }
    }

    /// Like [`Self::release`], but adds one animal, at `cell`.
    pub fn add(&mut self, index: usize, cell: Position) {
        if let Some(member) = self.cast.members.get(index) {
            let animal = Animal::new(member.species, &self.field.parameters);
            self.field.add(cell, animal);
            self.recount();
        }
    }

    /// Changes the skies to come, or ends the weather.
    pub fn set_forecast(&mut self, forecast: Option<Forecast>) {
        self.setup.forecast = forecast;
        match (&mut self.climate, &self.setup.forecast) {
            (Some(climate), Some(forecast)) => climate.follow(forecast),
            _ => self.climate = self.setup.climate(),
        }
    }

    pub fn next_seed(&self) -> u64 {
        self.setup.seed.wrapping_add(1)
    }

    /// Starts again with the parameters as they are now.
    pub fn restart(&mut self, seed: u64) {
        self.setup.parameters = self.field.parameters;
        self.setup.seed = seed;
        (self.field, self.step) = (self.setup.field(&self.cast), 0);
        self.climate = self.setup.climate();
        self.history.clear();
        self.record();
    }

    /// The forecast as letters, or an empty string without weather.
    pub fn letters(&self) -> String {
        self.setup
            .forecast
            .iter()
            .map(Forecast::to_string)
            .collect()
    }

    /// The sky of the last step.
    pub fn sky(&self) -> Option<Sky> {
        self.climate.as_ref()?.sky
    }

    /// The usual parameters at the last step, and what the weather made of them.
    pub fn effect(&self) -> Option<(Parameters, Parameters)> {
        self.climate.as_ref()?.effect
    }

    /// How much grass there is now, and then how many of each species of the cast.
    pub fn counts(&self) -> &[u64] {
        &self.history[self.history.len() - 1]
    }

    /// The recent history of the count at `index` in [`Self::counts`].
    pub fn series(&self, index: usize) -> Vec<u64> {
        self.history.iter().map(|counts| counts[index]).collect()
    }

    fn record(&mut self) {
        let mut counts = vec![0; self.cast.members.len() + 1];
        counts[0] = self.field.grass_count() as u64;
        for (_, animal) in self.field.animals() {
            if let Some(index) = self.cast.index_of(animal) {
                counts[index + 1] += 1;
            }
        }
        self.history.push_back(counts);
        if self.history.len() > HISTORY {
            self.history.pop_front();
        }
    }

    /// Counts again after the player has added animals.
    fn recount(&mut self) {
        self.history.pop_back();
        self.record();
    }
}

/// The animal to draw in each of `spots` display positions, to which `spot` maps the cells. Where
/// several share one, the highest in the food chain wins.
pub fn topmost(
    field: &Field,
    spots: usize,
    spot: impl Fn(Position) -> usize,
) -> Vec<Option<&Animal>> {
    let mut shown: Vec<Option<&Animal>> = vec![None; spots];
    for (position, animal) in field.animals() {
        let slot = &mut shown[spot(*position)];
        if slot.is_none_or(|other| other.species.level() < animal.species.level()) {
            *slot = Some(animal);
        }
    }
    shown
}
