use ants::Layer;
use ants::s09_containing::{Containing, Shelter, add_ant, bodies_mut, picture, remove_ant};
use harness::{Record, Rule, cases, snapshot};
use rand::seq::IndexedRandom;
use rstest::rstest;

use crate::stand_ins::{ant, place};
use crate::support::{ant_text, place_text};

const KEY: &str = "a crate can contain an ant, shown in brackets; a safe is a container that refuses all; the number is the armor";

mod shelter {
    use super::*;

    /// What a new shelter answers to each action, which is an ant to put, `armor` or `take_out`.
    fn story(actions: &[&str]) -> String {
        let mut shelter = Shelter::default();
        let mut story = String::new();
        for &action in actions {
            story += &match action {
                "take_out" => format!(
                    "take_out gives {:?}",
                    Containing::take_out(&mut shelter).as_ref().map(ant_text)
                ),
                "armor" => {
                    Containing::contained_mut(&mut shelter)
                        .into_iter()
                        .for_each(|ant| ant.body.armor = 5);
                    "armor set to 5 through contained_mut".to_string()
                }
                text => format!(
                    "put {text} gives {:?}",
                    Containing::put(&mut shelter, ant(text)).map_err(|ant| ant_text(&ant))
                ),
            };
            story += &format!(
                "; inside: {:?}\n",
                Containing::contained(&shelter).map(ant_text)
            );
        }
        story
    }

    #[test]
    fn a_shelter_holds_one_ant_that_is_no_container() {
        let rule = Rule::of(
            "Shelter::put",
            "A shelter holds one ant. It gives back a second one, and any container.",
        )
        .given(KEY);
        let story = story(&[
            "crate:1", "post:1", "post:2", "armor", "take_out", "take_out",
        ]);
        snapshot!(rule, "containing_shelter", story);
    }

    #[test]
    fn with_any_calls_it_holds_one_ant_at_a_time() {
        let rule = Rule::of(
            "Shelter::put",
            "A shelter holds one ant, and has room again when that ant is taken out. It gives back a second ant, and any container, such as a crate or a raft.",
        );
        let choices = [
            "post:1",
            "duck:2+",
            "ghost:3",
            "raft:1",
            "crate:2(post:1)",
            "armor",
            "take_out",
            "take_out",
        ];
        let mut record = Record::new(&rule);
        for mut case in cases(12, 2..=7) {
            let actions: Vec<&str> = (0..case.size)
                .map(|_| *choices.choose(&mut case.dice).unwrap())
                .collect();
            record.case(
                format!("a new shelter, and then {}", actions.join(", ")),
                || story(&actions),
            );
        }
        snapshot!(rule, "containing_calls", record);
    }
}

mod placing {
    use super::*;

    const RULE: &str = "An ant goes in alone, inside the ant that is there, or around it. A refusal leaves the place as it was.";

    fn added(before: &str, newcomer: &str) -> String {
        let mut place = place(before);
        let answer = add_ant(&mut place, ant(newcomer));
        format!("{answer:?}, leaving {}", place_text(&place))
    }

    #[rstest]
    #[case::an_empty_place(".", "post:1", "Ok(()), leaving post:1")]
    #[case::into_a_container("crate:1", "post:2", "Ok(()), leaving crate:1(post:2)")]
    #[case::around_an_ant("post:2", "crate:1", "Ok(()), leaving crate:1(post:2)")]
    #[case::two_plain_ants("post:1", "post:2", "Err(Occupied), leaving post:1")]
    #[case::a_third_ant("crate:1(post:2)", "post:3", "Err(Occupied), leaving crate:1(post:2)")]
    #[case::two_containers("crate:1", "crate:2", "Err(Occupied), leaving crate:1")]
    #[case::around_a_full_container(
        "crate:1(post:2)",
        "crate:3",
        "Err(Occupied), leaving crate:1(post:2)"
    )]
    #[case::a_newcomer_that_refuses("post:2", "safe:1", "Err(Occupied), leaving post:2")]
    fn an_ant_goes_alone_inside_or_around(
        #[case] before: &str,
        #[case] newcomer: &str,
        #[case] expected: &str,
    ) {
        let rule = Rule::of("add_ant", RULE).given(format!(
            "a place with {before}, and then {newcomer} is added ({KEY})"
        ));
        rule.text(added(before, newcomer), expected);
    }

    #[test]
    fn with_any_two_ants_the_container_decides() {
        let rule = Rule::of(
            "add_ant",
            &format!("{RULE} (Here {KEY}. A net is a container too.)"),
        );
        let mut record = Record::new(&rule);
        for before in [
            ".",
            "B3",
            "ghost:2+ B3 B1",
            "safe:2",
            "net:2+ B3",
            "crate:2(post:3+)",
        ] {
            for newcomer in ["duck:1", "net:1", "safe:1", "crate:1(rock:4)"] {
                record.case(
                    format!("a place with {before}, and then {newcomer} is added"),
                    || added(before, newcomer),
                );
            }
        }
        snapshot!(rule, "containing_pairs", record);
    }
}

mod removing {
    use super::*;

    const RULE: &str =
        "Only the ant of that layer is taken out and returned. The other one stays in the place.";

    fn removed(before: &str, layer: Layer) -> String {
        let mut place = place(before);
        let removed = remove_ant(&mut place, layer)
            .as_ref()
            .map_or("nothing".to_string(), ant_text);
        format!("{removed}, leaving {}", place_text(&place))
    }

    #[rstest]
    #[case::a_lone_ant("post:1", Layer::Outer, "post:1, leaving .")]
    #[case::an_empty_container("crate:1", Layer::Outer, "crate:1, leaving .")]
    #[case::the_inner_ant_stays("crate:1(post:2)", Layer::Outer, "crate:1, leaving post:2")]
    #[case::from_inside("crate:1(post:2)", Layer::Inner, "post:2, leaving crate:1")]
    #[case::nothing_inside("crate:1", Layer::Inner, "nothing, leaving crate:1")]
    #[case::no_container("post:1", Layer::Inner, "nothing, leaving post:1")]
    #[case::an_empty_place(".", Layer::Outer, "nothing, leaving .")]
    fn only_the_ant_of_that_layer_leaves(
        #[case] before: &str,
        #[case] layer: Layer,
        #[case] expected: &str,
    ) {
        let rule = Rule::of("remove_ant", RULE).given(format!(
            "a place with {before}, and then {layer:?} is removed ({KEY})"
        ));
        rule.text(removed(before, layer), expected);
    }

    // The core also calls `remove_ant` for the dead, whose armor is 0.
    #[test]
    fn with_any_place_all_the_rest_stays() {
        let rule = Rule::of(
            "remove_ant",
            &format!(
                "{RULE} So do the bees and the water. (Brackets show an ant inside another, and the number is the armor.)"
            ),
        );
        let mut record = Record::new(&rule);
        for before in [
            ".",
            "~ B3",
            "post:0 B3",
            "~ duck:2+ B3 B1",
            "safe:2",
            "net:0(ghost:3+) B3",
            "crate:2+(post:0)",
            "~ raft:3(duck:2) B1 B2",
        ] {
            for layer in [Layer::Outer, Layer::Inner] {
                record.case(
                    format!("a place with {before}, and then {layer:?} is removed"),
                    || removed(before, layer),
                );
            }
        }
        snapshot!(rule, "containing_removals", record);
    }
}

mod all_ants {
    use super::*;

    #[rstest]
    #[case::none(".", ".")]
    #[case::one("crate:1", "crate:11")]
    #[case::two("crate:1(post:2)", "crate:11(post:12)")]
    #[case::a_plain_ant("post:3", "post:13")]
    #[case::two_that_are_alike("net:1(ghost:1) B3", "net:11(ghost:11) B3")]
    #[case::boosted_or_not("~ raft:2+(duck:1+)", "~ raft:12+(duck:11+)")]
    fn every_body_is_lent_once(#[case] before: &str, #[case] after: &str) {
        let rule = Rule::of(
            "bodies_mut",
            "The bodies of the outer ant and of the inner one are both returned.",
        )
        .given(format!(
            "a place with {before}, and then each body gains 10 armor ({KEY})"
        ));
        let mut place = place(before);
        bodies_mut(&mut place)
            .into_iter()
            .for_each(|body| body.armor += 10);
        rule.text(place_text(&place), after);
    }
}

mod drawing {
    use super::*;

    #[rstest]
    #[case::a_plain_ant("post:1", "P")]
    #[case::an_empty_container("crate:1", "C( )")]
    #[case::a_guarded_ant("crate:1(post:1)", "C(P)")]
    fn a_container_shows_what_is_inside(#[case] text: &str, #[case] expected: &str) {
        let rule = Rule::of("picture", "An ant is drawn as its symbol. A container adds brackets, around the inner ant's symbol or a space.")
            .given(format!("{text}, where a post's symbol is P and a crate's C"));
        rule.text(picture(&ant(text)), expected);
    }

    #[test]
    fn with_any_ant_only_the_symbols_are_drawn() {
        let rule = Rule::of(
            "picture",
            "An ant is drawn with the symbol of its profile, whatever its name, armor or boost. A ghost's symbol is O and a rock's *. A net (#) and a safe ($) are containers.",
        );
        for (text, expected) in [
            ("ghost:1", "O"),
            ("rock:3+", "*"),
            ("net:2", "#( )"),
            ("safe:1", "$( )"),
            ("net:1(ghost:1)", "#(O)"),
            ("net:2+(rock:4+)", "#(*)"),
        ] {
            rule.given(text).text(picture(&ant(text)), expected);
        }
    }
}
