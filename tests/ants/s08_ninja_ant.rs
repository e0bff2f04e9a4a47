use ants::s08_ninja_ant::{NinjaAnt, ants};
use ants::{AntKind, Context, Profile, Rules, maker};
use harness::snapshot;
use rstest::rstest;

use crate::support::{Stage, check_profile, stand_in};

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
}
