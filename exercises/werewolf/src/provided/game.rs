//! A whole game, run by the rules of steps 10 to 12.

use rand::seq::{IndexedRandom, SliceRandom};

use super::{
    Ask, Camp, Card, Dice, Event, Phase, Question, Round, Seat, Verdict, Village, computer,
};
use crate::s10_night::{attack, look};
use crate::s11_vote::count_votes;
use crate::s12_victory::{deck, winner};

/// What is chosen before a game.
#[derive(Debug, Clone, Copy)]
pub struct Setup {
    /// From 7 to 18.
    pub players: usize,
    /// The person's card. With `None`, chance decides.
    pub card: Option<Card>,
    /// The chance, from 0 to 1, that the little girl is caught when she spies.
    pub catch_chance: f64,
}

#[derive(Debug, Clone)]
enum Stage {
    Look,
    Hunt,
    Spy { victim: Seat },
    Debate,
    Vote { round: Round, candidates: Vec<Seat> },
    Over(Camp),
}

/// One person among computer players.
#[derive(Debug)]
pub struct Game {
    village: Village,
    person: Seat,
    catch_chance: f64,
    stage: Stage,
    /// Each event, with the only seat that saw it if it is a secret.
    log: Vec<(Event, Option<Seat>)>,
    dice: Dice,
}

impl Game {
    /// Deals the cards, or gives `None` if no game has that many players.
    pub fn new(setup: Setup, mut dice: Dice) -> Option<Self> {
        let mut cards = deck(setup.players)?;
        // Sorted first, so that a seed deals the same game whatever the order of the deck.
        cards.sort_by_key(|&card| card as u8);
        cards.shuffle(&mut dice);
        let village = Village::new(cards);
        let mut seats = village.seats();
        seats.retain(|&seat| setup.card.is_none_or(|card| card == village.card(seat)));
        let mut game = Self {
            person: *seats.choose(&mut dice)?,
            village,
            catch_chance: setup.catch_chance,
            stage: Stage::Look,
            log: Vec::new(),
            dice,
        };
        let pack = game.holders(Card::WereWolf);
        for seat in game.village.seats() {
            let known = if pack.contains(&seat) {
                &pack[..]
            } else {
                &[seat]
            };
            for &other in known {
                game.whisper(seat, Event::Learned(other, game.village.card(other)));
            }
        }
        game.start_night();
        Some(game)
    }

    /// The table, secrets included.
    pub fn village(&self) -> &Village {
        &self.village
    }

    /// Where the person sits.
    pub fn person(&self) -> Seat {
        self.person
    }

    /// Who has won, once the game is over.
    pub fn winner(&self) -> Option<Camp> {
        match self.stage {
            Stage::Over(camp) => Some(camp),
            _ => None,
        }
    }

    /// All that the player at `seat` has seen, oldest first.
    pub fn seen_by(&self, seat: Seat) -> Vec<Event> {
        let seen = self
            .log
            .iter()
            .filter(|(_, witness)| witness.is_none_or(|only| only == seat));
        seen.map(|(event, _)| *event).collect()
    }

    /// What the player at `seat` must decide now, if anything.
    pub fn question(&self, seat: Seat) -> Option<Question> {
        let (living, card) = (self.village.living(), self.village.card(seat));
        let others = |among: &[Seat]| -> Vec<Option<Seat>> {
            let others = among.iter().copied().filter(|&other| other != seat);
            others.map(Some).collect()
        };
        let (ask, choices) = match &self.stage {
            _ if !self.village.is_alive(seat) => return None,
            Stage::Look if card == Card::FortuneTeller => (Ask::Look, others(&living)),
            Stage::Hunt if card == Card::WereWolf => {
                let prey = living.into_iter().filter(|&s| self.village.card(s) != card);
                (Ask::Hunt, prey.map(Some).collect())
            }
            Stage::Spy { .. } if card == Card::LittleGirl => (Ask::Spy, vec![Some(seat), None]),
            Stage::Debate => (Ask::Accuse, [vec![None], others(&living)].concat()),
            Stage::Vote { candidates, .. } => (Ask::Vote, others(candidates)),
            _ => return None,
        };
        Some(Question { ask, choices })
    }

    /// Plays one stage. `choice` is the person's answer, if they have a question; the computer
    /// answers for them if it is not one of the choices.
    pub fn advance(&mut self, choice: Option<Seat>) {
        let answers = self.answers(choice);
        match self.stage.clone() {
            Stage::Look => {
                for (teller, target) in answers {
                    let card = look(&self.village, target).expect("`look` refused a living player");
                    self.whisper(teller, Event::Learned(target, card));
                }
                self.announce(Event::Phase(Phase::WOLVES));
                self.stage = Stage::Hunt;
            }
            Stage::Hunt => {
                // The pack follows the person, or else its first wolf.
                let leader = answers.iter().min_by_key(|(wolf, _)| *wolf != self.person);
                let (_, victim) =
                    *leader.expect("`winner` let the game go on without one of the camps");
                self.stage = Stage::Spy { victim };
            }
            Stage::Spy { victim } => self.end_night(victim, answers.first().map(|(girl, _)| *girl)),
            Stage::Debate => {
                for (accuser, accused) in answers {
                    self.announce(Event::Accused(accuser, accused));
                }
                self.stage = Stage::Vote {
                    round: Round::First,
                    candidates: self.village.living(),
                };
            }
            Stage::Vote { round, .. } => self.vote(round, &answers),
            Stage::Over(_) => {}
        }
    }

    /// Each player who names a seat in this stage, with that seat.
    fn answers(&mut self, choice: Option<Seat>) -> Vec<(Seat, Seat)> {
        let living = self.village.living();
        let answer = |seat| {
            let question = self.question(seat)?;
            let named = if seat == self.person && question.choices.contains(&choice) {
                choice
            } else {
                computer::answer(seat, &self.seen_by(seat), &question, &mut self.dice)
            };
            Some((seat, named?))
        };
        living.into_iter().filter_map(answer).collect()
    }

    fn start_night(&mut self) {
        self.announce(Event::Phase(Phase::DUSK));
        self.announce(Event::Phase(Phase::FORTUNE_TELLER));
        self.stage = Stage::Look;
    }

    fn end_night(&mut self, victim: Seat, spy: Option<Seat>) {
        let dead = attack(
            &mut self.village,
            victim,
            spy.is_some(),
            self.catch_chance,
            &mut self.dice,
        )
        .expect("`attack` refused a living villager");
        if let Some(girl) = spy.filter(|&girl| girl != dead)
            && let Some(&wolf) = self.holders(Card::WereWolf).choose(&mut self.dice)
        {
            self.whisper(girl, Event::Learned(wolf, Card::WereWolf));
        }
        self.announce(Event::Phase(Phase::MORNING));
        self.announce(Event::Devoured(dead, self.village.card(dead)));
        if !self.end_if_won() {
            self.stage = Stage::Debate;
        }
    }

    fn vote(&mut self, round: Round, votes: &[(Seat, Seat)]) {
        for &(voter, against) in votes {
            self.announce(Event::Voted(voter, against));
        }
        let ballots: Vec<Seat> = votes.iter().map(|(_, against)| *against).collect();
        match count_votes(&mut self.village, &ballots, round) {
            Verdict::Runoff(candidates) => {
                self.announce(Event::Tied);
                self.stage = Stage::Vote {
                    round: Round::Second,
                    candidates,
                };
                return;
            }
            Verdict::Eliminated(seat) => {
                self.announce(Event::Eliminated(seat, self.village.card(seat)))
            }
            Verdict::Nobody => self.announce(Event::Spared),
        }
        if !self.end_if_won() {
            self.start_night();
        }
    }

    /// Ends the game if a camp has won.
    fn end_if_won(&mut self) -> bool {
        if let Some(camp) = winner(&self.village) {
            self.announce(Event::Won(camp));
            self.stage = Stage::Over(camp);
        }
        self.winner().is_some()
    }

    fn holders(&self, card: Card) -> Vec<Seat> {
        let mut seats = self.village.living();
        seats.retain(|&seat| self.village.card(seat) == card);
        seats
    }

    fn announce(&mut self, event: Event) {
        self.log.push((event, None));
    }

    fn whisper(&mut self, seat: Seat, event: Event) {
        self.log.push((event, Some(seat)));
    }
}
