use harness::{Rule, cases, snapshot};
use rstest::rstest;
use werewolf::Card;
use werewolf::s03_role::Role;
use werewolf::s08_role_behaviors::attach_behaviors;

use crate::casts::{CARDS, any_labels, pushed};
use crate::support::{Extra, slots};

mod attach_to_roles {
    use super::*;

    #[rstest]
    #[case::peasant(Card::Peasant, "peasant", "A peasant debates in phase 3")]
    #[case::fortune_teller(
        Card::FortuneTeller,
        "fortune_teller",
        "The fortune teller looks at a card in phase 1, debates in phase 3"
    )]
    #[case::werewolf(
        Card::WereWolf,
        "werewolf",
        "A werewolf picks a victim in phase 2, debates in phase 3"
    )]
    #[case::little_girl(
        Card::LittleGirl,
        "little_girl",
        "The little girl spies in phase 2, debates in phase 3"
    )]
    fn each_card_has_its_behaviors_and_no_others(
        #[case] card: Card,
        #[case] snapshot: &str,
        #[case] duties: &str,
    ) {
        let rule = Rule::of(
            "attach_behaviors",
            &format!("{duties} and does nothing else."),
        )
        .given(format!("Pixel has the card {card:?} (- is no behaviour)"));
        let mut role = Extra::silent(card);
        attach_behaviors(&mut role);
        let day: Vec<String> = slots(Role::behaviors(&role), 5)
            .iter()
            .enumerate()
            .map(|(phase, slot)| format!("phase {phase}: {slot}"))
            .collect();
        snapshot!(rule, format!("role_behaviors_{snapshot}"), day.join("\n"));
    }

    #[test]
    fn with_any_list_each_behavior_goes_in_its_phase() {
        let rule = Rule::of(
            "attach_behaviors",
            "Each behaviour goes in its phase and nowhere else, even if the list already has slots.",
        );
        const PHASES: usize = 12;
        for (mut case, card) in cases(28, 0..=6).zip(CARDS.into_iter().cycle()) {
            let labels = any_labels(case.size, &mut case.dice);
            let rule = rule.given(format!(
                "a {card:?} whose list is [{}], and two calls; one line for each phase, with - for none of the four behaviours",
                labels.join(", ")
            ));
            let mut fresh = Extra::silent(card);
            attach_behaviors(&mut fresh);
            let mut expected = slots(Role::behaviors(&fresh), 4);
            expected.resize(PHASES, "-".to_string());

            let mut role = Extra::silent(card);
            *Role::behaviors_mut(&mut role) = pushed(&labels);
            for _ in 0..2 {
                attach_behaviors(&mut role);
                // The step does not say whether the other slots keep what they held.
                let mut found = slots(Role::behaviors(&role), PHASES);
                for slot in found
                    .iter_mut()
                    .filter(|slot| labels.contains(&slot.as_str()))
                {
                    *slot = "-".to_string();
                }
                rule.lines(&found, &expected);
            }
        }
    }
}
