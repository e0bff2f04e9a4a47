//! Scenes, written in the notation of `ants::notation`, and stand-in ants.

use ants::notation;
pub use ants::notation::{Notes, ant_text, at, drawn, drawn_with, place_text};
use ants::{
    Ant, AntKind, AntMaker, Catalogue, Colony, Context, Dice, Food, Game, Hive, Layout, Move,
    PlaceId, Profile, Refusal, Rules, maker,
};
use harness::Rule;
use rand::SeedableRng;

pub const KEY: &str =
    "the queen is on the left; wall:4 is an ant and its armor, B3 a bee and its armor";

/// An ant that only stands there.
#[derive(Default)]
pub struct Post;

impl AntKind for Post {
    fn profile(&self) -> Profile {
        stand_in("post", 'P')
    }

    fn action(&mut self, _context: &mut Context) {}
}

pub fn stand_in(name: &'static str, symbol: char) -> Profile {
    Profile {
        name,
        symbol,
        cost: Food(3),
        armor: 1,
        damage: 1,
    }
}

pub fn place_ids(colony: &Colony) -> Vec<PlaceId> {
    colony.places().iter().map(|place| place.id).collect()
}

/// Requires the profile of a kind, given as `wall (W): cost 4, armor 4, damage 0`.
pub fn check_profile(function: &str, make: AntMaker, expected: &str) {
    let rule = Rule::of(
        function,
        "An ant has the name, symbol, cost, armor and damage that its comment gives.",
    );
    rule.text(figures(make().kind.profile()), expected);
}

/// Requires what a kind says of bees and of water, given as `blocks, not watersafe`.
pub fn check_habits(function: &str, make: AntMaker, rule: &str, expected: &str) {
    let rule = Rule::of(function, rule);
    rule.text(habits(&make()), expected);
}

pub fn habits(Ant { kind, .. }: &Ant) -> &'static str {
    match (kind.blocks_path(), kind.is_watersafe()) {
        (true, true) => "blocks, watersafe",
        (true, false) => "blocks, not watersafe",
        (false, true) => "does not block, watersafe",
        (false, false) => "does not block, not watersafe",
    }
}

pub fn figures(
    Profile {
        name,
        symbol,
        cost,
        armor,
        damage,
    }: Profile,
) -> String {
    format!(
        "{name} ({symbol}): cost {}, armor {armor}, damage {damage}",
        cost.0
    )
}

/// A game set up for one rule, which describes each step that it checks.
pub struct Scene {
    pub game: Game,
    rule: Rule,
}

/// What a scene is made of.
#[derive(Clone)]
pub struct Stage {
    pub rules: Rules,
    pub ants: Vec<AntMaker>,
    pub food: u32,
    pub seed: u64,
}

impl Stage {
    /// These rules and ants, with [`Post`] besides.
    pub fn new(rules: Rules, ants: &[AntMaker]) -> Self {
        Self {
            rules,
            ants: [ants, &[maker::<Post>]].concat(),
            food: 0,
            seed: 0,
        }
    }

    /// A game whose tunnels, separated by `/`, hold what `tunnels` says. Its hive keeps a last
    /// bee for much later, so that the game is not won.
    pub fn scene(&self, function: &str, rule: &str, tunnels: &str) -> Scene {
        self.scene_against(notation::late_hive(), function, rule, tunnels)
    }

    pub fn scene_against(&self, hive: Hive, function: &str, rule: &str, tunnels: &str) -> Scene {
        let rule = Rule::of(function, rule).given(format!("setting up the tunnel {tunnels}"));
        let layout = Layout {
            food: Food(self.food),
            ..notation::layout(tunnels)
        };
        let colony = Colony::new(layout, self.rules, Dice::seed_from_u64(self.seed));
        let mut game = Game::new(colony, hive, Catalogue::new(self.ants.clone()));
        for (id, word) in notation::words(tunnels) {
            let placed = notation::put(&mut game, id, word);
            rule.given(format!("putting {word} in place {} of {tunnels}", id.place))
                .equal(placed, Ok(()));
        }
        Scene { game, rule }
    }
}

/// Ends the turn, and shows the tunnels to a student who watches the test.
pub fn end_turn(game: &mut Game) {
    let turn = game.turn().0;
    game.end_turn();
    harness::show(format_args!("turn {turn}"), || drawn(&game.colony));
}

impl Scene {
    /// Plays a turn for each of `afters`, and requires the tunnels to be that.
    pub fn turns(&mut self, afters: &[&str]) -> &mut Self {
        for after in afters {
            let rule = self.before(&format!("turn {} is played", self.game.turn().0));
            self.game.end_turn();
            rule.text(drawn(&self.game.colony), after.replace(" / ", "\n"));
        }
        self
    }

    /// Makes a move, and requires this answer, then these tunnels.
    pub fn plays(&mut self, chosen: Move, answer: Result<(), Refusal>, after: &str) -> &mut Self {
        let rule = self.before(&match chosen {
            Move::Deploy(name, id) => format!("the player deploys a {name} in place {}", id.place),
            Move::Remove(id) => format!("the player removes the ant of place {}", id.place),
        });
        rule.equal(self.game.play(chosen), answer);
        rule.text(drawn(&self.game.colony), after.replace(" / ", "\n"));
        self
    }

    /// The rule, and the tunnels now and after each of `turns` turns: for a snapshot.
    pub fn film(&mut self, turns: usize) -> (Rule, String) {
        let rule = self.before(&format!("{turns} turns are played"));
        let mut film = format!("before:       {}\n", drawn(&self.game.colony));
        for _ in 0..turns {
            let turn = self.game.turn().0;
            end_turn(&mut self.game);
            film += &format!("after turn {turn}: {}\n", drawn(&self.game.colony));
        }
        (rule, film)
    }

    /// The rule, with the tunnels as they are now and what comes next.
    pub fn before(&self, next: &str) -> Rule {
        self.rule.given(format!(
            "{}\nand then {next}\n({KEY})",
            drawn(&self.game.colony)
        ))
    }
}
