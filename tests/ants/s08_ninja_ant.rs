use ants::s08_ninja_ant::{NinjaAnt, ants, is_blocked};
use ants::{AntKind, Context, Profile, Rules, maker};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::boards::{Bees, Boards};
use crate::reach::check_reach;
use crate::stand_ins::place;
use crate::support::{Stage, check_habits, check_profile, stand_in};

mod blocking {
    use super::*;

    #[derive(Default)]
    struct Ghost;

    impl AntKind for Ghost {
        fn profile(&self) -> Profile {
            stand_in("ghost", 'O')
        }

        fn action(&mut self, _context: &mut Context) {}

        fn blocks_path(&self) -> bool {
            false
        }
    }

    #[rstest]
    #[case::no_ant(". | B3", "B3 | .")]
    #[case::an_ant_that_blocks(". | post B3", ". | B3")]
    #[case::an_ant_that_does_not(". | ghost B3", "B3 | ghost:1")]
    fn a_bee_stops_only_for_an_ant_that_blocks(#[case] before: &str, #[case] after: &str) {
        let rule = "A bee stings an ant whose kind blocks the path, and flies past any other. It flies on from a place with no ant. A post blocks; a ghost does not.";
        Stage::new(Rules::BASIC.with_ninjas(), &[maker::<Ghost>])
            .scene("is_blocked", rule, before)
            .turns(&[after]);
    }

    #[test]
    fn with_any_place_only_the_outer_ant_counts() {
        let rule = Rule::of(
            "is_blocked",
            "A place is blocked when the kind of its outer ant blocks the path. An ant inside it, shown in brackets, changes nothing. Ghosts and nets do not block; the others do.",
        );
        for (there, expected) in [
            (".", false),
            ("duck:4+", true),
            ("ghost:4+", false),
            ("crate:1", true),
            ("net:1", false),
            ("crate:1(ghost:1)", true),
            ("net:1(post:1)", false),
        ] {
            for text in [
                format!("{there} B1"),
                format!("~ {there} B3 B2 B5"),
                there.to_string(),
            ] {
                let text = text.replace(". ", "");
                rule.given(format!("the place {text}"))
                    .equal(is_blocked(&place(&text)), expected);
            }
        }
    }
}

mod ninja {
    use super::*;

    const RULE: &str = "A ninja does its damage to every bee in its place, and lets them pass.";

    fn stage() -> Stage {
        Stage::new(Rules::BASIC.with_ninjas(), &ants())
    }

    #[test]
    fn a_ninja_has_its_figures() {
        check_profile(
            "NinjaAnt::profile",
            maker::<NinjaAnt>,
            "ninja (N): cost 6, armor 1, damage 1",
        );
    }

    #[test]
    fn it_cuts_the_bees_that_pass() {
        stage()
            .scene("NinjaAnt", RULE, ". | ninja B1 B3 B1 B2")
            .turns(&["B2 B1 | ninja:1"]);
    }

    #[test]
    fn its_damage_is_read_from_its_body() {
        let rule = "The damage is the ant's own at the time: here it has been doubled to 2.";
        stage()
            .scene("NinjaAnt::action", rule, ". | ninja+ B3")
            .turns(&["B1 | ninja:1+"]);
    }

    #[test]
    fn two_in_a_row_each_strike_once() {
        let (rule, film) = stage()
            .scene("NinjaAnt", RULE, ". | ninja | ninja | B3")
            .film(3);
        snapshot!(rule, "ninja_row", film);
    }

    #[test]
    fn water_is_not_for_ninjas() {
        check_habits(
            "NinjaAnt",
            maker::<NinjaAnt>,
            "A ninja does not block bees, and is not watersafe.",
            "does not block, not watersafe",
        );
    }

    #[test]
    fn with_any_board_it_cuts_every_bee_of_its_place_and_no_other() {
        let rule = "On each action, a ninja does the damage that it has at that time to every bee in its place, and to no other. It lets them pass.";
        let boards = Boards {
            stage: stage(),
            subjects: &["ninja B B", "ninja B B B B B B", "ninja B", "ninja"],
            others: &[".", ".", ".", ".", "B", "B B", "ninja", "post"],
            bees: Bees::Active,
            turns: 3,
        };
        let (rule, record) = boards.record("NinjaAnt", rule);
        snapshot!(rule, "ninja_boards", record);
    }

    #[test]
    fn with_a_bee_anywhere_it_reaches_only_its_own_place() {
        check_reach(
            "NinjaAnt::action",
            maker::<NinjaAnt>,
            "A ninja hurts only the bees of its own place.",
            0..=0,
        );
    }
}
