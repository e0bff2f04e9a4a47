use harness::{Rule, snapshot};
use rstest::rstest;
use werewolf::Card;
use werewolf::s03_role::Role;
use werewolf::s08_role_behaviors::attach_behaviors;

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
}
