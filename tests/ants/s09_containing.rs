use ants::s09_containing::{Containing, Shelter, add_ant, bodies_mut, picture, remove_ant};
use ants::{Ant, AntKind, Context, Layer, Place, Profile, maker};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::support::{Post, ant_text, at, place_text, stand_in};

const KEY: &str = "a crate can contain an ant, shown in brackets; a safe is a container that refuses all; the number is the armor";

/// A container that does not rest on the student's `Shelter`. It may be locked.
#[derive(Default)]
struct Crate<const LOCKED: bool>(Option<Ant>);

impl<const LOCKED: bool> Containing for Crate<LOCKED> {
    fn put(&mut self, ant: Ant) -> Result<(), Ant> {
        if LOCKED || self.0.is_some() || ant.kind.container().is_some() {
            return Err(ant);
        }
        self.0 = Some(ant);
        Ok(())
    }

    fn take_out(&mut self) -> Option<Ant> {
        self.0.take()
    }

    fn contained(&self) -> Option<&Ant> {
        self.0.as_ref()
    }

    fn contained_mut(&mut self) -> Option<&mut Ant> {
        self.0.as_mut()
    }
}

impl<const LOCKED: bool> AntKind for Crate<LOCKED> {
    fn profile(&self) -> Profile {
        stand_in(if LOCKED { "safe" } else { "crate" }, 'C')
    }

    fn action(&mut self, _context: &mut Context) {}

    fn container(&self) -> Option<&dyn Containing> {
        Some(self)
    }

    fn container_mut(&mut self) -> Option<&mut dyn Containing> {
        Some(self)
    }
}

/// The ant written as `post:2` or `crate:1(post:2)`.
fn ant(text: &str) -> Ant {
    let (outer, inner) = text
        .trim_end_matches(')')
        .split_once('(')
        .unwrap_or((text, ""));
    let (name, armor) = outer.split_once(':').unwrap();
    let mut made = match name {
        "crate" => maker::<Crate<false>>(),
        "safe" => maker::<Crate<true>>(),
        _ => maker::<Post>(),
    };
    made.body.armor = armor.parse().unwrap();
    if let Some(room) = made.kind.container_mut().filter(|_| !inner.is_empty()) {
        room.put(ant(inner)).unwrap();
    }
    made
}

fn place(text: &str) -> Place {
    Place {
        ant: (text != ".").then(|| ant(text)),
        ..Place::new(at(0))
    }
}

mod shelter {
    use super::*;

    #[test]
    fn a_shelter_holds_one_ant_that_is_no_container() {
        let rule = Rule::of(
            "Shelter::put",
            "A shelter holds one ant. It gives back a second one, and any container.",
        )
        .given(KEY);
        let mut shelter = Shelter::default();
        let mut story = String::new();
        for action in [
            "crate:1", "post:1", "post:2", "armor", "take_out", "take_out",
        ] {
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
        snapshot!(rule, "containing_shelter", story);
    }
}

mod placing {
    use super::*;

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
        let rule = Rule::of("add_ant", "An ant goes in alone, inside the ant that is there, or around it. A refusal leaves the place as it was.")
            .given(format!("a place with {before}, and then {newcomer} is added ({KEY})"));
        let mut place = place(before);
        let answer = add_ant(&mut place, ant(newcomer));
        rule.text(
            format!("{answer:?}, leaving {}", place_text(&place)),
            expected,
        );
    }
}

mod removing {
    use super::*;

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
        let rule = Rule::of("remove_ant", "Only the ant of that layer is taken out and returned. The other one stays in the place.")
            .given(format!("a place with {before}, and then {layer:?} is removed ({KEY})"));
        let mut place = place(before);
        let removed = remove_ant(&mut place, layer)
            .as_ref()
            .map_or("nothing".to_string(), ant_text);
        rule.text(
            format!("{removed}, leaving {}", place_text(&place)),
            expected,
        );
    }
}

mod all_ants {
    use super::*;

    #[rstest]
    #[case::none(".", ".")]
    #[case::one("crate:1", "crate:11")]
    #[case::two("crate:1(post:2)", "crate:11(post:12)")]
    fn every_body_is_lent_once(#[case] before: &str, #[case] after: &str) {
        let rule = Rule::of(
            "bodies_mut",
            "The bodies of the outer ant and of the inner one are both lent.",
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
}
