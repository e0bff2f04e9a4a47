//! Properties of the reference, on seeded random quays. They are not graded.

use basics::Animal;
use basics::s11_crossings::Crossings;
use rand::RngExt;

#[test]
fn no_animal_is_lost_and_no_ferry_is_overloaded() {
    for mut case in harness::cases(200, 0..=40) {
        let most_kilos = case.dice.random_range(0..300);
        let weights = Vec::from_iter((0..case.size).map(|_| case.dice.random_range(0..200)));
        let quay = weights.iter().map(|&kilos| Animal::new("Bo", kilos));
        let mut crossings = Crossings::new(quay.collect(), most_kilos);
        let kilos = |animals: &[Animal]| animals.iter().map(|animal| animal.kilos).sum::<u32>();
        let loads = Vec::from_iter(crossings.by_ref().map(|load| kilos(&load)));
        let left = crossings.waiting();
        assert!(loads.iter().all(|&load| load <= most_kilos));
        assert!(left.iter().all(|animal| animal.kilos > most_kilos));
        assert_eq!(
            loads.iter().sum::<u32>() + kilos(left),
            weights.iter().sum::<u32>()
        );
    }
}
