use super::{Catalogue, Colony, Hive, PlaceId, Refusal, Turn};

/// What the player can do in a turn, as often as they like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Puts an ant of the kind that has this name in a place.
    Deploy(&'static str, PlaceId),
    /// Takes the outer ant off a place.
    Remove(PlaceId),
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// No bee is left.
    Won,
    /// A bee has reached the queen.
    Lost,
    /// Neither had happened by [`Game::LAST_TURN`].
    Unfinished,
}

/// A colony against a hive. Between two calls it always waits for the player's moves.
#[derive(Debug)]
pub struct Game {
    /// The ants' side.
    pub colony: Colony,
    hive: Hive,
    catalogue: Catalogue,
    turn: Turn,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game stops after this turn, since two sides that cannot hurt each other would never end it.
    pub const LAST_TURN: Turn = Turn(199);

    /// A game in turn 0, whose first wave has entered.
    pub fn new(colony: Colony, hive: Hive, catalogue: Catalogue) -> Self {
        let mut game = Self {
            colony,
            hive,
            catalogue,
            turn: Turn(0),
            outcome: None,
        };
        game.let_the_wave_in();
        game
    }

    /// The turn under way, or the last one played.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The bees that are still to come.
    pub fn hive(&self) -> &Hive {
        &self.hive
    }

    /// The ants that the player can deploy.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// Every living bee: in the hive, in the tunnels, or with the queen.
    pub fn bees_left(&self) -> usize {
        let in_hive = self.hive.waves().map(|(_, bees)| bees.len());
        let in_tunnels = self.colony.places().iter().map(|place| place.bees.len());
        in_hive.chain(in_tunnels).sum::<usize>() + self.colony.invaders().len()
    }

    /// Makes one move of the player's.
    pub fn play(&mut self, chosen: Move) -> Result<(), Refusal> {
        match chosen {
            _ if self.outcome.is_some() => Err(Refusal::GameOver),
            Move::Deploy(name, place) => {
                let ant = self.catalogue.make(name).ok_or(Refusal::NoSuchAnt)?;
                self.colony.deploy(ant, place)
            }
            Move::Remove(place) => self.colony.remove(place),
        }
    }

    /// Asks `player` for moves, until it has none or one is refused, and returns those made.
    pub fn play_with(&mut self, player: fn(&Game) -> Option<Move>) -> Vec<Move> {
        let next = || player(self).filter(|&chosen| self.play(chosen).is_ok());
        std::iter::from_fn(next).collect()
    }

    /// Plays the rest of this turn, and the start of the next.
    pub fn end_turn(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        self.colony.ants_act();
        self.colony.bees_act();
        if self.is_lost() {
            self.outcome = Some(Outcome::Lost);
        } else if self.bees_left() == 0 {
            self.outcome = Some(Outcome::Won);
        } else if self.turn == Self::LAST_TURN {
            self.outcome = Some(Outcome::Unfinished);
        } else {
            self.turn.0 += 1;
            self.let_the_wave_in();
        }
    }

    fn let_the_wave_in(&mut self) {
        for bee in self.hive.take_wave(self.turn) {
            let entrance = self.colony.random_entrance();
            self.colony.add_bee(entrance, bee);
        }
        // The true queen may be standing at an entrance.
        if self.is_lost() {
            self.outcome = Some(Outcome::Lost);
        }
    }

    fn is_lost(&self) -> bool {
        (self.colony.rules.queen_has_bees)(&self.colony)
    }
}
