use harness::{Rule, snapshot};
use rstest::rstest;
use werewolf::s12_victory::{deck, winner};
use werewolf::{Camp, Village};

use crate::support::{VILLAGE_KEY, drawn, village};

mod start_and_end {
    use super::*;

    #[test]
    fn the_deck_fits_the_number_of_players() {
        let rule = Rule::of("deck", "7 to 18 players get one fortune teller, one little girl, 2 wolves (3 from 12 players, 4 at 18) and peasants.")
            .given(format!("each deck sorted by letter; {VILLAGE_KEY}"));
        let line = |players| {
            let letters = deck(players).map(|cards| {
                let mut letters: Vec<char> = drawn(&Village::new(cards)).chars().collect();
                letters.sort();
                letters.iter().collect::<String>()
            });
            format!(
                "{players} players: {}",
                letters.as_deref().unwrap_or("None")
            )
        };
        snapshot!(
            rule,
            "victory_decks",
            [0, 6, 7, 11, 12, 17, 18, 19].map(line).join("\n")
        );
    }

    #[rstest]
    #[case::at_the_start("PWGWF", None)]
    #[case::the_wolves_outnumber("pWGWf", None)]
    #[case::one_wolf_left("PwGWF", None)]
    #[case::a_peasant_holds_out("PWgwf", None)]
    #[case::the_fortune_teller_holds_out("pWgWF", None)]
    #[case::no_wolf_left("pwgwF", Some(Camp::Village))]
    #[case::only_wolves_left("pWgwf", Some(Camp::Wolves))]
    fn a_camp_wins_when_the_other_is_gone(#[case] table: &str, #[case] expected: Option<Camp>) {
        let rule = Rule::of(
            "winner",
            "A camp wins when nobody in the other is alive, and not before. All but the wolves are the village.",
        )
        .given(format!("the village {table}; {VILLAGE_KEY}"));
        rule.equal(winner(&village(table)), expected);
    }
}
