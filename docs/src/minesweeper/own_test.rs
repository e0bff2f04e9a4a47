#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{at, game, seen};

    #[test]
    fn a_click_on_a_number_reveals_only_that_cell() {
        let mut terrain = game(".1*/.11", "##F/###");

        left_click(&mut terrain, at(1, 0));

        assert_eq!(seen(&terrain), "#1F\n###");
    }
}
