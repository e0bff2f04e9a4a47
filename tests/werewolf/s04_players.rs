use harness::{Rule, snapshot};
use rstest::rstest;
use werewolf::Card;
use werewolf::s03_role::Role;
use werewolf::s04_players::{FortuneTeller, LittleGirl, Peasant, WereWolf, exam_players};

mod four_roles {
    use super::*;

    #[rstest]
    #[case::peasant(Peasant::default(), Card::Peasant)]
    #[case::fortune_teller(FortuneTeller::default(), Card::FortuneTeller)]
    #[case::werewolf(WereWolf::default(), Card::WereWolf)]
    #[case::little_girl(LittleGirl::default(), Card::LittleGirl)]
    fn a_role_shows_its_card_and_lends_its_list(#[case] mut role: impl Role, #[case] card: Card) {
        Rule::of(
            &format!("{card:?}::card"),
            "Each role shows the card that has its name.",
        )
        .equal(Role::card(&role), card);

        let rule = Rule::of(
            &format!("{card:?}::behaviors"),
            "`behaviors` and `behaviors_mut` both borrow the role's own field.",
        );
        let read = std::ptr::from_ref(Role::behaviors(&role));
        let same = std::ptr::eq(read, Role::behaviors_mut(&mut role));
        rule.text(if same { "one list" } else { "two lists" }, "one list");
    }
}

mod seven_players {
    use super::*;

    #[test]
    fn the_seven_players_of_the_exam_have_their_roles() {
        let rule = Rule::of(
            "exam_players",
            "The table has the seven players, each in their role.",
        )
        .given("each name with its role's card, sorted by name");
        let mut seats: Vec<String> = exam_players()
            .iter()
            .map(|(name, role)| format!("{name}: {:?}", Role::card(role.as_ref())))
            .collect();
        seats.sort();
        snapshot!(rule, "players_table", seats.join("\n"));
    }
}
