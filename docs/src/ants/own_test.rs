#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{drawn, game};
    use crate::{Food, Rules};

    #[test]
    fn two_harvesters_bring_two_food() {
        let mut game = game("harvester | harvester | . | B3", Rules::BASIC, &ants());

        game.end_turn();

        assert_eq!(game.colony.food(), Food(2));
        assert_eq!(drawn(&game.colony), "harvester:1 | harvester:1 | B3 | .");
    }
}
