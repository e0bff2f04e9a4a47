use std::ops::RangeInclusive;

use harness::{Case, Record, Rule, cases, snapshot};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rstest::rstest;
use werewolf::s10_night::{attack, look};
use werewolf::{Card, Dice, Seat, Village};

use crate::casts::{any_village, drawn_without, in_village};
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

    #[test]
    fn with_any_village_she_sees_the_living_only() {
        let rule = Rule::of(
            "look",
            "`look` gives the card of any living player, and `Dead` for any dead one. The other seats change nothing.",
        );
        let mut record = Record::new(&rule);
        let gifted = [Card::FortuneTeller, Card::LittleGirl];
        for (index, mut case) in cases(6, 4..=20).enumerate() {
            let (living, dead) = gifted.split_at(2 - index % 3);
            let village = any_village(case.size, living, dead, 0.6, &mut case.dice);
            record.case(in_village(&village, "and a look at each seat"), || {
                let seen = |seat| format!("{seat:?}: {:?}\n", look(&village, seat));
                village.seats().into_iter().map(seen).collect::<String>()
            });
        }
        snapshot!(rule, "night_any_look", record);
    }
}

mod wolves {
    use super::*;

    /// The village, the victim, whether the girl spies, and her chance of being caught.
    type Night<'a> = (&'a str, usize, bool, f64);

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

    /// A village with a living wolf and a living peasant, and with the cards given.
    fn hunting_ground(case: &mut Case, living: &[Card], dead: &[Card]) -> Village {
        let living = [&[Card::WereWolf, Card::Peasant], living].concat();
        any_village(case.size, &living, dead, 0.7, &mut case.dice)
    }

    /// Any of the seats whose letter is among `letters`.
    fn any_seat(village: &Village, letters: &str, dice: &mut Dice) -> usize {
        let drawn = drawn(village);
        let seats: Vec<_> = drawn
            .match_indices(|letter| letters.contains(letter))
            .collect();
        seats.choose(dice).unwrap().0
    }

    fn death_of(village: &Village, seat: usize) -> String {
        format!(
            "Ok(Seat({seat})), leaving {}",
            drawn_without(village, Seat(seat))
        )
    }

    #[test]
    fn with_any_village_a_bad_victim_changes_nothing() {
        let text = "Any dead victim gives `Dead`, and any living wolf gives `Wolf`. Then nobody dies, not even a spying girl.";
        for mut case in cases(45, 4..=18) {
            let mut others = [Card::LittleGirl, Card::FortuneTeller];
            others.rotate_left(case.dice.random_range(0..2));
            let village = hunting_ground(&mut case, &others[..1], &others[1..]);
            let before = drawn(&village);
            for (letters, error) in [("pwfg", "Dead"), ("W", "Wolf")] {
                let victim = any_seat(&village, letters, &mut case.dice);
                let night = (before.as_str(), victim, case.dice.random_bool(0.7), 1.0);
                check(text, night, &format!("Err({error}), leaving {before}"));
            }
        }
    }

    #[test]
    fn with_any_village_a_caught_girl_dies_alone() {
        let text = "A little girl who is caught is the only one to die, wherever she sits and whoever the victim is.";
        for mut case in cases(45, 4..=18) {
            let mut village =
                hunting_ground(&mut case, &[Card::LittleGirl, Card::FortuneTeller], &[]);
            if case.dice.random_ratio(1, 3) {
                village.kill(Seat(any_seat(&village, "F", &mut case.dice)));
            }
            let [victim, girl] =
                ["PFG", "G"].map(|letters| any_seat(&village, letters, &mut case.dice));
            check(
                text,
                (&drawn(&village), victim, true, 1.0),
                &death_of(&village, girl),
            );
        }
    }

    #[test]
    fn with_any_village_the_victim_dies_if_no_girl_is_caught() {
        let text = "The victim dies if the little girl does not spy, is not caught, is dead, or is not in the village.";
        let (girl, teller) = (Card::LittleGirl, Card::FortuneTeller);
        let nights: [(&[Card], &[Card], bool, f64); 5] = [
            (&[girl, teller], &[], false, 1.0),
            (&[girl], &[teller], false, 0.5),
            (&[girl, teller], &[], true, 0.0),
            (&[teller], &[girl], true, 1.0),
            (&[teller], &[], true, 1.0),
        ];
        for (mut case, (living, dead, spies, chance)) in
            cases(75, 4..=18).zip(nights.into_iter().cycle())
        {
            let village = hunting_ground(&mut case, living, dead);
            let victim = any_seat(&village, "PFG", &mut case.dice);
            check(
                text,
                (&drawn(&village), victim, spies, chance),
                &death_of(&village, victim),
            );
        }
    }

    /// The bounds are over 5 standard deviations away, so a fair draw almost never misses them.
    #[rstest]
    #[case::never(0.0, 0..=0)]
    #[case::rarely(0.04, 9..=76)]
    #[case::often(0.6, 515..=685)]
    #[case::nearly_always(0.95, 910..=986)]
    #[case::always(1.0, 1000..=1000)]
    fn with_any_chance_one_draw_decides_who_dies(
        #[case] chance: f64,
        #[case] bounds: RangeInclusive<usize>,
    ) {
        let rule = Rule::of(
            "attack",
            "The girl is caught with the probability `catch_chance`. Only the player whose seat is returned dies.",
        );
        let before = village("GWPWPF");
        let night = format!("the victim Seat(4), girl_spies true and catch_chance {chance}");
        let one_night = rule.given(in_village(&before, &night));
        let mut dice = Dice::seed_from_u64(3);
        let mut caught = 0;
        for _ in 0..1000 {
            let mut village = before.clone();
            let result = attack(&mut village, Seat(4), true, chance, &mut dice);
            let dead = if result == Ok(Seat(0)) { 0 } else { 4 };
            let mut expected = before.clone();
            expected.kill(Seat(dead));
            // Words for a thousand nights would be slow, so only a wrong night gets them.
            if result != Ok(Seat(dead)) || village != expected {
                one_night.text(
                    format!("{result:?}, leaving {}", drawn(&village)),
                    death_of(&before, dead),
                );
            }
            caught += usize::from(dead == 0);
        }
        rule.given(format!(
            "how often she dies in 1000 nights, with a chance of {chance}"
        ))
        .within(caught, bounds);
    }
}
