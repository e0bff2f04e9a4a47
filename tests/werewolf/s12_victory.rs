use harness::{Record, Rule, cases, snapshot};
use rand::RngExt;
use rand::seq::SliceRandom;
use rstest::rstest;
use werewolf::s12_victory::{deck, winner};
use werewolf::{Camp, Card, Village};

use crate::casts::{any_village, in_village};
use crate::support::{VILLAGE_KEY, drawn, village};

fn sorted_deck(players: usize) -> String {
    let Some(cards) = deck(players) else {
        return "None".to_string();
    };
    let mut letters: Vec<char> = drawn(&Village::new(cards)).chars().collect();
    letters.sort();
    letters.iter().collect()
}

mod start_and_end {
    use super::*;

    #[test]
    fn the_deck_fits_the_number_of_players() {
        let rule = Rule::of("deck", "7 to 18 players get one fortune teller, one little girl, 2 wolves (3 from 12 players, 4 at 18) and peasants.")
            .given(format!("each deck sorted by letter; {VILLAGE_KEY}"));
        let line = |players| format!("{players} players: {}", sorted_deck(players));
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

    #[test]
    fn with_any_number_of_players_the_deck_follows_the_table() {
        let rule = Rule::of(
            "deck",
            "Every number from 7 to 18 gets the cards of the chapter's table, and every other number gets `None`.",
        );
        let mut record = Record::new(&rule);
        for players in (0..=20).chain([24, 100, 263]) {
            let given = format!(
                "{players} players; the deck sorted, with F the fortune teller, G the girl, P a peasant, W a wolf"
            );
            record.case(given, || sorted_deck(players));
        }
        snapshot!(rule, "victory_any_deck", record);
    }

    #[test]
    fn with_any_village_only_the_living_decide() {
        let rule = Rule::of(
            "winner",
            "A camp wins only when nobody in the other is alive, whatever the size of the village and the order of the seats.",
        );
        for mut case in cases(60, 7..=18) {
            let dice = &mut case.dice;
            let pack = vec![Card::WereWolf; dice.random_range(1..=4)];
            let (wolves, slain) = pack.split_at(dice.random_range(1..=pack.len()));
            let mut villagers = vec![Card::FortuneTeller, Card::LittleGirl];
            villagers.resize(case.size - pack.len(), Card::Peasant);
            villagers.shuffle(dice);
            // Half of the time a single villager is left, since mistakes gather there.
            let left = if dice.random_bool(0.5) {
                1
            } else {
                dice.random_range(1..=villagers.len())
            };
            let (survivors, fallen) = villagers.split_at(left);
            for (living, dead, expected) in [
                ([survivors, wolves].concat(), [fallen, slain].concat(), None),
                (
                    survivors.to_vec(),
                    [fallen, &pack].concat(),
                    Some(Camp::Village),
                ),
                (
                    wolves.to_vec(),
                    [&villagers, slain].concat(),
                    Some(Camp::Wolves),
                ),
            ] {
                let village = any_village(case.size, &living, &dead, 0.0, dice);
                rule.given(in_village(&village, "and a call of `winner`"))
                    .equal(winner(&village), expected);
            }
        }
    }
}
