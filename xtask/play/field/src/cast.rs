//! The species that the steps offer, and whose they are.

use field::{Field, Look, Species};
use play_console::{Author, Credits};

pub const GRASS_STEPS: [&str; 3] = ["grass_creation", "grass_evolve", "grass_eaten"];
pub const SHEEP_STEP: &str = "animal_move";
pub const WOLF_STEP: &str = "wolf";
/// The ungraded file, which is always the student's.
const OWN_FILE: &str = "my_species";
const ANIMAL_STEPS: [&str; 4] = ["animal_life", "animal_eat", "animal_reproduce", SHEEP_STEP];

type List = fn() -> Vec<&'static dyn Species>;
const LISTS: [(&str, List); 5] = [
    (SHEEP_STEP, field::s07_animal_move::species),
    (WOLF_STEP, field::s08_wolf::species),
    ("predator", field::s09_predator::species),
    ("sheep_breeds", field::s10_sheep_breeds::species),
    (OWN_FILE, field::my_species::species),
];

/// One species of the game.
#[derive(Debug, Clone, Copy)]
pub struct Member {
    pub species: &'static dyn Species,
    pub look: Look,
    /// The step whose list it is in.
    pub step: &'static str,
    pub author: Author,
}

/// All that can live in the field. What is unwritten is left out.
#[derive(Debug, Clone)]
pub struct Cast {
    pub grass_author: Author,
    pub members: Vec<Member>,
}

impl Cast {
    pub fn new(credits: &Credits) -> Self {
        let animals = credits.author(&ANIMAL_STEPS);
        let mut members = Vec::new();
        for (step, list) in LISTS {
            let author = match step {
                OWN_FILE if animals == Author::Unwritten => animals,
                OWN_FILE => Author::Student,
                _ => animals.min(credits.author(&[step])),
            };
            if author != Author::Unwritten {
                members.extend(list().into_iter().map(|species| Member {
                    species,
                    look: species.look(),
                    step,
                    author,
                }));
            }
        }
        Self {
            grass_author: credits.author(&GRASS_STEPS),
            members,
        }
    }

    /// The first species of a step's list.
    pub fn first_of(&self, step: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.step == step)
    }
}

impl Member {
    /// How many of them live in `field`.
    pub fn count(&self, field: &Field) -> usize {
        let animals = field.animals().iter();
        animals
            .filter(|(_, animal)| animal.species.look().name == self.look.name)
            .count()
    }
}
