//! Checks of one cell, in every state that a player can bring it to.

use harness::{Rule, cases};
use minesweeper::s01_case_abstraite::CaseAbstraite;
use minesweeper::{Case, Dice, Playable, Position, Settings, Spread, Value};
use rand::RngExt;

use crate::support::{at, reaction};

/// One way to bring a new cell to a state.
pub struct Cover {
    pub name: &'static str,
    toggles: usize,
    pub is_revealed: bool,
}

pub const COVERS: [Cover; 5] = [
    Cover::new("hidden", 0, false),
    Cover::new("flagged", 1, false),
    Cover::new("flagged, then unflagged", 2, false),
    Cover::new("already revealed", 0, true),
    Cover::new("flagged, then revealed", 1, true),
];

impl Cover {
    const fn new(name: &'static str, toggles: usize, is_revealed: bool) -> Self {
        Self {
            name,
            toggles,
            is_revealed,
        }
    }

    pub fn is_flagged(&self) -> bool {
        self.toggles == 1 && !self.is_revealed
    }

    pub fn put_on(&self, base: &mut CaseAbstraite) {
        (0..self.toggles).for_each(|_| base.toggle_flag());
        if self.is_revealed {
            base.reveal();
        }
    }
}

/// Positions ever further from the top left, up to the end of the largest grid.
pub fn any_positions() -> Vec<Position> {
    let anywhere =
        |side: usize, dice: &mut Dice| at(dice.random_range(0..side), dice.random_range(0..side));
    let last = Settings::LONGEST_SIDE - 1;
    let near = cases(8, 1..=32).map(|mut case| anywhere(case.size, &mut case.dice));
    near.chain([at(last, 0), at(300, last)]).collect()
}

/// Requires the cells of the type `kind` to keep their position, and to lend a state that changes.
pub fn check_state(kind: &str, make: &dyn Fn(Position) -> Box<dyn Case>) {
    let rule = Rule::of(
        &format!("{kind}::new"),
        "A new cell is at the given position, hidden and with no flag. `base` shows each change made through `base_mut`.",
    );
    for position in any_positions() {
        for cover in &COVERS {
            let rule = rule.given(format!("a cell made at {position}, and {}", cover.name));
            let mut case = make(position);
            cover.put_on(Case::base_mut(case.as_mut()));
            let base = Case::base(case.as_ref());
            let words = |position, hidden, flagged| {
                format!("at {position}, hidden {hidden}, flagged {flagged}")
            };
            rule.text(
                words(base.position(), base.is_hidden(), base.is_flagged()),
                words(position, !cover.is_revealed, cover.is_flagged()),
            );
        }
    }
}

/// Requires the cells of the type `kind` to hold `value` in every state.
pub fn check_content(kind: &str, make: &dyn Fn(Position) -> Box<dyn Case>, value: Value) {
    let text = "What a cell holds never changes, whether it is hidden, flagged or revealed.";
    for position in [at(0, 0), at(6, 11)] {
        for cover in &COVERS {
            let given = format!(
                "a cell at {position} that holds {value:?}, and is {}",
                cover.name
            );
            let rule = Rule::of(&format!("{kind}::value"), text).given(&given);
            let mut case = make(position);
            cover.put_on(Case::base_mut(case.as_mut()));
            rule.equal(Case::value(case.as_ref()), value);
            Rule::of(&format!("{kind}::is_mined"), text)
                .given(given)
                .equal(Case::is_mined(case.as_ref()), value == Value::Mine);
        }
    }
}

/// What `call` does to `case` once it has `cover`, in the words of `reaction`.
pub fn reaction_under<C: Playable>(
    cover: &Cover,
    mut case: C,
    call: fn(&mut C) -> Spread,
) -> String {
    cover.put_on(Case::base_mut(&mut case));
    reaction(case, call)
}
