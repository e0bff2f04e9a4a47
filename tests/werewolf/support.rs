//! Stand-ins, which let a step be tested without the steps around it.

pub use werewolf::notation::{drawn, said, village};
use werewolf::s03_role::Role;
use werewolf::s06_behaviors::Behavior;
use werewolf::s07_role_attach::Behaviors;
use werewolf::{Card, Engine, Phase, Players, Transcript};

/// No lines at all.
pub const SILENCE: &[&str] = &[];

/// A role that keeps the trait's `execute`, and whose `act` says the given line, if any.
pub struct Extra {
    card: Card,
    behaviors: Behaviors,
    line: fn(&Engine, Phase, &str) -> Option<String>,
}

impl Extra {
    /// A role that does nothing with its turn.
    pub fn silent(card: Card) -> Self {
        Self {
            card,
            behaviors: Behaviors::default(),
            line: |_, _, _| None,
        }
    }

    /// A role that says which arguments its `act` was called with.
    pub fn telling(card: Card) -> Self {
        Self {
            line: |engine, phase, player| {
                let day = engine.days_played;
                Some(format!("    (act: {player}, phase {phase}, day {day})"))
            },
            ..Self::silent(card)
        }
    }
}

impl Role for Extra {
    fn card(&self) -> Card {
        self.card
    }

    fn behaviors(&self) -> &Behaviors {
        &self.behaviors
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        &mut self.behaviors
    }

    fn act(&self, engine: &Engine, phase: Phase, player: &str, out: &mut Transcript) {
        if let Some(line) = (self.line)(engine, phase, player) {
            out.say(line);
        }
    }
}

/// A behaviour that says its label and nothing else.
pub struct Labelled(pub &'static str);

impl Behavior for Labelled {
    fn execute(&self, _engine: &Engine, _player: &str, out: &mut Transcript) {
        out.say(self.0);
    }
}

/// A table at which each of `names` plays the role that `role` builds.
pub fn table<R: Role + 'static>(names: &[&str], role: impl Fn() -> R) -> Players {
    let seat = |name: &&str| (name.to_string(), Box::new(role()) as Box<dyn Role>);
    names.iter().map(seat).collect()
}

/// An engine with no phases and no players.
pub fn empty_engine() -> Engine {
    Engine {
        phases: Vec::new(),
        players: Players::new(),
        days_played: 0,
    }
}

/// What Pixel says with the behaviour of each of the first `phases` phases; `-` for none.
pub fn slots(behaviors: &Behaviors, phases: usize) -> Vec<String> {
    let slot = |phase| match behaviors.get(Phase(phase)) {
        Some(behavior) => {
            let lines = said(|out| Behavior::execute(behavior, &empty_engine(), "Pixel", out));
            lines.join(" / ").trim().to_string()
        }
        None => "-".to_string(),
    };
    (0..phases).map(slot).collect()
}

/// The transcript with the turns of each phase sorted by name, since their order is free.
/// A line indented by four spaces stays with the line above it.
pub fn in_name_order(lines: &[String]) -> String {
    let turns = lines.chunk_by(|_, next| next.starts_with("    "));
    let mut turns: Vec<String> = turns.map(|turn| turn.join("\n") + "\n").collect();
    for phase in turns.split_mut(|turn| !turn.starts_with(' ')) {
        phase.sort();
    }
    turns.concat()
}

/// How to read a village written as letters.
pub const VILLAGE_KEY: &str = "from Seat(0), P is a peasant, W a wolf, F the fortune teller, G the girl, and a small letter is dead";
