use ants::s17_strategy::{against_insane, ninjas_only};
use ants::{
    AntMaker, Catalogue, Colony, Dice, Game, Hive, Layout, Move, Outcome, Rules, ThrowerAnt, maker,
};
use harness::{Rule, snapshot};
use rand::SeedableRng;

use crate::support::{KEY, drawn, end_turn};

fn played(
    tunnels: usize,
    hive: Hive,
    ants: Vec<AntMaker>,
    player: fn(&Game) -> Option<Move>,
    seed: u64,
) -> Game {
    let colony = Colony::new(
        Layout {
            tunnels,
            ..Layout::default()
        },
        Rules::full(),
        Dice::seed_from_u64(seed),
    );
    let mut game = Game::new(colony, hive, Catalogue::new(ants));
    while game.outcome().is_none() {
        game.play_with(player);
        end_turn(&mut game);
    }
    game
}

fn ending(game: &Game) -> String {
    format!(
        "it ended on turn {}, like this ({KEY}):\n{}",
        game.turn().0,
        drawn(&game.colony).replace(" | ", "|")
    )
}

mod challenges {
    use super::*;

    #[test]
    fn harvesters_and_ninjas_win_the_default_game() {
        let rule = Rule::of(
            "ninjas_only",
            "The default game is won, with no ant on offer but `harvester` and `ninja`.",
        );
        let ants = [ants::s02_harvester_ant::ants(), ants::s08_ninja_ant::ants()].concat();
        let game = played(1, Hive::test(), ants, ninjas_only, 0);
        let outcome = format!("{:?}, with {} bees left", game.outcome(), game.bees_left());
        snapshot!(rule.given(ending(&game)), "strategy_ninjas", outcome);
    }

    #[test]
    fn the_insane_hive_is_beaten_on_three_tunnels() {
        let rule = Rule::of(
            "against_insane",
            "The insane hive is beaten on 3 dry tunnels in at least 10 games of 20.",
        );
        let ants = [
            vec![maker::<ThrowerAnt> as AntMaker],
            ants::s02_harvester_ant::ants(),
            ants::s03_wall_ant::ants(),
            ants::s04_hungry_ant::ants(),
            ants::s05_fire_ant::ants(),
            ants::s07_scuba_thrower_ant::ants(),
            ants::s08_ninja_ant::ants(),
            ants::s10_bodyguard_ant::ants(),
            ants::s12_queen_rules::ants(),
        ];
        let games = (0..20).map(|seed| {
            (
                seed,
                played(3, Hive::insane(), ants.concat(), against_insane, seed),
            )
        });
        let lost: Vec<(u64, Game)> = games
            .filter(|(_, game)| game.outcome() != Some(Outcome::Won))
            .collect();
        let example = lost.first().map_or(String::new(), |(seed, game)| {
            format!(".\nOne that is lost has seed {seed}: {}", ending(game))
        });
        rule.given(format!(
            "the seeds 0 to 19, of which the wins are counted{example}"
        ))
        .within(20 - lost.len(), 10..=20);
    }
}
