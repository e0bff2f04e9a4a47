use harness::{Rule, snapshot};
use rand::SeedableRng;
use rstest::rstest;
use werewolf::s10_night::{attack, look};
use werewolf::{Dice, Seat};

use crate::support::{VILLAGE_KEY, drawn, village};

mod fortune_teller {
    use super::*;

    #[test]
    fn she_sees_the_card_of_the_living() {
        let rule = Rule::of(
            "look",
            "The fortune teller sees a living player's card. A dead player is an error.",
        )
        .given(format!("the village PWGw; {VILLAGE_KEY}"));
        let village = village("PWGw");
        let seen = |seat| format!("{seat:?}: {:?}\n", look(&village, seat));
        snapshot!(
            rule,
            "night_look",
            village.seats().into_iter().map(seen).collect::<String>()
        );
    }
}

mod wolves {
    use super::*;

    /// The village, the victim, whether the girl spies, and her chance of being caught.
    type Night = (&'static str, usize, bool, f64);

    fn check(text: &str, (before, victim, spies, chance): Night, expected: &str) {
        let rule = Rule::of("attack", text)
            .given(format!("the village {before}, the victim Seat({victim}), girl_spies {spies} and catch_chance {chance}; {VILLAGE_KEY}"));
        let mut village = village(before);
        let result = attack(
            &mut village,
            Seat(victim),
            spies,
            chance,
            &mut Dice::seed_from_u64(1),
        );
        rule.text(format!("{result:?}, leaving {}", drawn(&village)), expected);
    }

    #[rstest]
    #[case::a_quiet_night(("PWGF", 0, false, 1.0), "Ok(Seat(0)), leaving pWGF")]
    #[case::a_dead_girl_cannot_spy(("PWgF", 0, true, 1.0), "Ok(Seat(0)), leaving pWgF")]
    fn one_player_dies(#[case] night: Night, #[case] expected: &str) {
        let text = "The victim dies, unless the little girl is alive and spies.";
        check(text, night, expected);
    }

    #[rstest]
    #[case::she_is_caught(("PWGF", 3, true, 1.0), "Ok(Seat(2)), leaving PWgF")]
    #[case::after_other_deaths(("pWfPG", 3, true, 1.0), "Ok(Seat(4)), leaving pWfPg")]
    #[case::she_escapes(("PWGF", 3, true, 0.0), "Ok(Seat(3)), leaving PWGf")]
    #[case::she_is_the_victim(("GWPF", 0, true, 0.0), "Ok(Seat(0)), leaving gWPF")]
    fn spying_may_cost_the_girl_her_life(#[case] night: Night, #[case] expected: &str) {
        let text = "A spying little girl is caught with the probability `catch_chance`, and then dies in the victim's place.";
        check(text, night, expected);
    }

    #[rstest]
    #[case::a_wolf(("PWGF", 1, true, 1.0), "Err(Wolf), leaving PWGF")]
    #[case::a_dead_player(("pWGF", 0, true, 1.0), "Err(Dead), leaving pWGF")]
    #[case::a_dead_wolf(("PWGw", 3, false, 0.0), "Err(Dead), leaving PWGw")]
    fn the_dead_and_the_wolves_are_refused(#[case] night: Night, #[case] expected: &str) {
        let text = "A dead victim gives `Dead`, even a wolf, and a living wolf gives `Wolf`. Then nobody dies.";
        check(text, night, expected);
    }

    #[test]
    fn the_girl_is_caught_by_chance() {
        let rule = Rule::of(
            "attack",
            "A spying little girl is caught with the given probability.",
        )
        .given("how often she dies in 1000 nights, with a chance of 0.25");
        let mut dice = Dice::seed_from_u64(2);
        let caught =
            |_: &usize| attack(&mut village("PWGF"), Seat(0), true, 0.25, &mut dice) == Ok(Seat(2));
        rule.within((0..1000).filter(caught).count(), 185..=315);
    }
}
