//! Generated boards, and what comes of them.
//!
//! They are drawn as in `support.rs`, with a note in square brackets for what that leaves out: an
//! unusual damage, a slow, or stuns.

use std::collections::BTreeSet;

use ants::{Ant, Bee, Dice, Game, HoneyBee, Rules, Slow};
use harness::{Case, Record, Rule, cases};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{KEY, Notes, Stage, drawn_with};

/// Every state in which a bee's slow can be.
fn slows() -> Vec<Slow> {
    let mut slows = vec![Slow::default()];
    for turns_left in 1..=3 {
        slows.extend((0..=2).map(|skips| Slow { turns_left, skips }));
    }
    slows
}

/// What the bees of a board do.
#[derive(Clone, Copy, PartialEq)]
pub enum Bees {
    /// They sting and fly.
    Active,
    /// They do not act. Bees that start apart stay apart, so chance cannot choose among them.
    Still,
    /// The same, and some are slowed or stunned from the start.
    StillWithEffects,
}

/// A family of boards. Its places are written as for a scene, except that a lone `B` is a bee of
/// any armor. Each ant gets any armor, boost and damage.
pub struct Boards<'a> {
    pub stage: Stage,
    /// Each board has one of these places, and they take turns.
    pub subjects: &'a [&'a str],
    /// Its other places are picked among these.
    pub others: &'a [&'a str],
    pub bees: Bees,
    /// How many turns are played on the largest boards.
    pub turns: usize,
}

const SMALLEST: usize = 2;
const LARGEST: usize = 9;

impl Boards<'_> {
    /// The rule, and each board before and after its turns: for a snapshot.
    pub fn record(&self, function: &str, rule: &str) -> (Rule, Record) {
        let text = match self.bees {
            Bees::Active => format!("{rule} (Each line is a tunnel; {KEY}.)"),
            _ => format!("{rule} Here the bees do not act. (Each line is a tunnel; {KEY}.)"),
        };
        let rule = Rule::of(function, &text);
        let mut record = Record::new(&rule);
        for (mut case, subject) in cases(16, SMALLEST..=LARGEST).zip(self.subjects.iter().cycle()) {
            let turns = 1 + (case.size - SMALLEST) * self.turns / (LARGEST - SMALLEST + 1);
            let mut stage = self.stage.clone();
            stage.food = case.dice.random_range(0..=case.size.pow(2) as u32);
            if self.bees != Bees::Active {
                stage.rules = still(stage.rules);
            }
            let tunnels = self.tunnels(&mut case, subject, turns);
            let mut game = stage.scene(function, &text, &tunnels).game;
            self.vary(&mut game, &mut case.dice);
            let next = match turns {
                1 => "one turn is played".to_string(),
                _ => format!("{turns} turns are played"),
            };
            record.case(format!("{}\nand then {next}", with_food(&game)), || {
                (0..turns).for_each(|_| game.end_turn());
                with_food(&game)
            });
        }
        (rule, record)
    }

    fn tunnels(&self, Case { size, dice }: &mut Case, subject: &str, turns: usize) -> String {
        let length = *size;
        let mut rows = vec![Vec::new(); (1 + length / 3).min(3)];
        // Mistakes gather at the two ends of a tunnel, so the subject is often there.
        let anywhere = [dice.random_range(0..length), dice.random_range(0..length)];
        let spots = [0, length - 1, anywhere[0], anywhere[1], anywhere[0] / 2];
        let spot = (
            dice.random_range(0..rows.len()),
            *spots.choose(dice).unwrap(),
        );
        for (tunnel, row) in rows.iter_mut().enumerate() {
            for place in 0..length {
                let mut words = *self.others.choose(dice).unwrap();
                if (tunnel, place) == spot {
                    words = subject;
                } else if self.bees == Bees::Active && place < turns && words.contains('B') {
                    // These bees could reach the queen, and cut the game short.
                    words = ".";
                }
                let armored = words.split(' ').map(|word| match word {
                    "B" => format!("B{}", dice.random_range(1..=length + 3)),
                    _ => word.to_string(),
                });
                row.push(armored.collect::<Vec<_>>().join(" "));
            }
        }
        let rows: Vec<String> = rows.iter().map(|row| row.join("|")).collect();
        rows.join("/")
    }

    fn vary(&self, game: &mut Game, dice: &mut Dice) {
        for place in game.colony.places_mut() {
            if let Some(ant) = &mut place.ant {
                vary_ant(ant, dice);
            }
            for (_, bee) in &mut place.bees {
                if self.bees == Bees::StillWithEffects && dice.random_ratio(1, 2) {
                    bee.slow = *slows().choose(dice).unwrap();
                    bee.stuns = dice.random_range(0..=2);
                }
            }
        }
    }
}

fn vary_ant(ant: &mut Ant, dice: &mut Dice) {
    let body = &mut ant.body;
    body.armor = *[1, 1, 1, 2, 3].choose(dice).unwrap();
    // An ant that has no damage keeps none.
    body.damage += body.damage.min(1) * [0, 0, 0, 2].choose(dice).unwrap();
    if dice.random_ratio(1, 3) {
        (body.damage, body.is_boosted) = (body.damage * 2, true);
    }
    let room = ant.kind.container_mut();
    if let Some(inner) = room.and_then(|room| room.contained_mut()) {
        vary_ant(inner, dice);
    }
}

/// Requires one turn on `tunnels` to give each of `expected` in some game, and nothing else.
/// The bees do not act.
pub fn check_chance(stage: &Stage, function: &str, rule: &str, tunnels: &str, expected: &[&str]) {
    let stage = |seed| Stage {
        seed,
        rules: still(stage.rules),
        ..stage.clone()
    };
    let scene = |seed| stage(seed).scene(function, rule, tunnels);
    let outcome = |seed| {
        let mut game = scene(seed).game;
        game.end_turn();
        detailed(&game).replace('\n', " / ")
    };
    let outcomes: BTreeSet<String> = (0..32).map(outcome).collect();
    let mut expected = expected.to_vec();
    expected.sort_unstable();
    scene(0)
        .before("only the ants act, once, in 32 games: every different result")
        .lines(&Vec::from_iter(outcomes), &expected);
}

/// What `turn` answers and leaves, for a bee with each of `stuns` and each slow: for a snapshot.
pub fn record_turns(rule: &Rule, stuns: &[u32], turn: fn(&mut Bee) -> bool) -> Record {
    let mut record = Record::new(rule);
    for &stuns in stuns {
        for slow in slows() {
            let mut bee = Bee {
                slow,
                stuns,
                ..Bee::new(HoneyBee, 3)
            };
            record.case(format!("{bee:?}"), || {
                let answer = turn(&mut bee);
                format!("{answer}, leaving {bee:?}")
            });
        }
    }
    record
}

fn still(rules: Rules) -> Rules {
    Rules {
        loses_action: |_bee| true,
        ..rules
    }
}

fn with_food(game: &Game) -> String {
    format!("{}\nfood: {}", detailed(game), game.colony.food().0)
}

fn detailed(game: &Game) -> String {
    let notes = Notes {
        ant: damage_note,
        bee: effects_note,
    };
    drawn_with(&game.colony, notes)
}

fn damage_note(ant: &Ant) -> String {
    let usual = ant.kind.profile().damage * if ant.body.is_boosted { 2 } else { 1 };
    if ant.body.damage == usual {
        return String::new();
    }
    format!("[damage {}]", ant.body.damage)
}

fn effects_note(bee: &Bee) -> String {
    let mut note = String::new();
    if bee.slow != Slow::default() {
        note += &format!("[slow {}, skips {}]", bee.slow.turns_left, bee.slow.skips);
    }
    if bee.stuns > 0 {
        note += &format!("[stuns {}]", bee.stuns);
    }
    note
}
