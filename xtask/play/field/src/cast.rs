//! The cast: the species that the written steps provide, and who wrote each.

use field::{Animal, Look, Species};
use play_console::{Author, Credits, tr};

pub const GRASS_STEPS: [&str; 3] = ["grass_creation", "grass_evolve", "grass_eaten"];
pub const SHEEP_STEP: &str = "animal_move";
pub const WOLF_STEP: &str = "wolf";
/// The ungraded file, which is always the student's.
const OWN_FILE: &str = "my_species";
const ANIMAL_STEPS: [&str; 4] = ["animal_life", "animal_eat", "animal_reproduce", SHEEP_STEP];

type Label = fn() -> String;
type List = fn() -> Vec<&'static dyn Species>;
/// Each step that provides species, with a label to show while it is unwritten, and its list.
#[rustfmt::skip]
const LISTS: [(&str, Label, List); 5] = [
    (SHEEP_STEP, || tr!("sheep"), field::s07_animal_move::species),
    (WOLF_STEP, || tr!("wolf"), field::s08_wolf::species),
    ("predator", || tr!("a hunter of wolves"), field::s09_predator::species),
    ("sheep_breeds", || tr!("fast and slow sheep"), field::s10_sheep_breeds::species),
    (OWN_FILE, || tr!("your own species"), field::my_species::species),
];

/// One species of the game.
#[derive(Debug, Clone, Copy)]
pub struct Member {
    pub species: &'static dyn Species,
    pub look: Look,
    /// The step that provides this species.
    pub step: &'static str,
    pub author: Author,
}

/// Everything that can live in the field. Species of unwritten steps are left out.
#[derive(Debug, Clone)]
pub struct Cast {
    pub grass_author: Author,
    pub members: Vec<Member>,
    /// The label of each list that is left out, with the step that it waits for.
    pub missing: Vec<(String, &'static str)>,
}

impl Cast {
    pub fn new(credits: &Credits) -> Self {
        let animals = credits.author(&ANIMAL_STEPS);
        let (mut members, mut missing) = (Vec::new(), Vec::new());
        for (step, label, list) in LISTS {
            let author = match step {
                OWN_FILE if animals == Author::Unwritten => animals,
                OWN_FILE => Author::Student,
                _ => animals.min(credits.author(&[step])),
            };
            if author == Author::Unwritten {
                missing.push((label(), if step == OWN_FILE { SHEEP_STEP } else { step }));
            } else {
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
            missing,
        }
    }

    /// The index of the first species of a step's list.
    pub fn first_of(&self, step: &str) -> Option<usize> {
        self.members.iter().position(|member| member.step == step)
    }

    /// The index of the species that has this name.
    pub fn named(&self, name: &str) -> Option<usize> {
        let mut names = self.members.iter().map(|member| member.look.name);
        names.position(|other| other == name)
    }

    /// The index of the species of `animal`.
    pub fn index_of(&self, animal: &Animal) -> Option<usize> {
        self.named(animal.species.look().name)
    }
}
