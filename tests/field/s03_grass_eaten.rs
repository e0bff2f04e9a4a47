use field::{FieldElement, Grass, Level, Probability};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::checks::{bare, given_grass, whole_grass};
use crate::generated::grasses;
use crate::support::{ALWAYS, NEVER, calm, dice, grass, grass_state};

mod as_food {
    use super::*;

    #[rstest]
    fn grass_is_food_once_it_has_grown(#[values(true, false)] active: bool) {
        let grass = grass(active, 2);
        let rule = Rule::of("Grass::level", "Grass is at level 0.");
        rule.equal(FieldElement::level(&grass), Level::GRASS);
        let rule = Rule::of(
            "Grass::is_active",
            "`is_active` says whether the grass has grown.",
        );
        rule.equal(FieldElement::is_active(&grass), active);
    }

    #[test]
    fn eaten_grass_is_gone_until_it_grows_back() {
        let rule = Rule::of(
            "Grass::eaten",
            "Eaten grass is inactive at once, and keeps its own chance to grow back.",
        )
        .given("active grass whose own probability is 1");
        let mut grass = Grass {
            probability: Some(ALWAYS),
            ..grass(true, 2)
        };
        let mut story = String::new();
        for time in ["once", "twice"] {
            FieldElement::eaten(&mut grass);
            story += &format!("eaten {time}: {}\n", grass_state(&grass));
        }
        grass.evolve(&calm(), &mut dice());
        snapshot!(
            rule,
            "eaten_story",
            story + "a step later: " + &grass_state(&grass)
        );
    }

    #[test]
    fn with_any_grass_it_is_food_in_the_same_way() {
        for own in [None, Some(NEVER), Some(Probability::percent(35))] {
            let withering = Grass {
                probability: own,
                ..grass(true, 0)
            };
            for mut grass in grasses(own).into_iter().chain([withering]) {
                let given = given_grass(&grass);
                Rule::of("Grass::level", "All grass is at level 0.")
                    .given(&given)
                    .equal(FieldElement::level(&grass), Level::GRASS);
                Rule::of(
                    "Grass::is_active",
                    "`is_active` says whether the grass has grown, whatever its lifespan.",
                )
                .given(&given)
                .equal(FieldElement::is_active(&grass), grass.active);
                let rule = Rule::of(
                    "Grass::eaten",
                    "Eaten grass is inactive, whatever its lifespan. It keeps its own probability.",
                )
                .given(&given);
                FieldElement::eaten(&mut grass);
                rule.text(whole_grass(&grass), bare(own));
            }
        }
    }
}
