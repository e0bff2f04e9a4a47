#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{animal, at, drawn, meadow};

    #[test]
    fn a_sheep_walks_towards_the_grass() {
        let mut field = meadow(r#"....""#);
        let sheep = species()[0];
        field.parameters.sheep.speed = 1;
        field.add(at(0, 0), animal(sheep, 5));

        field.step();

        assert_eq!(drawn(&field), ".S..\"   sheep, lifespan 4\n");
    }
}
