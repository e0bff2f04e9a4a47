#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::animals;

    #[test]
    fn everyone_eats() {
        let mut quay = animals("Ada:40 Bo:7");

        feed(&mut quay, 2);

        assert_eq!(quay, animals("Ada:42 Bo:9"));
    }
}
