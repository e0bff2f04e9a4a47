#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::heure;

    #[test]
    fn midnight_comes_first() {
        let mut heures = [heure("23h59"), heure("0h00")];

        sort_heures(&mut heures);

        assert_eq!(heures, [heure("0h00"), heure("23h59")]);
    }
}
