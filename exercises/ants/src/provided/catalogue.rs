use super::{Ant, AntMaker, Profile};

/// The kinds of ant that a game offers, by name.
#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    kinds: Vec<(Profile, AntMaker)>,
}

impl Catalogue {
    /// Offers these kinds, in this order. A later one replaces an earlier one of the same name.
    pub fn new(makers: impl IntoIterator<Item = AntMaker>) -> Self {
        let mut kinds: Vec<(Profile, AntMaker)> = Vec::new();
        for make in makers {
            let profile = make().kind.profile();
            match kinds
                .iter_mut()
                .find(|(known, _)| known.name == profile.name)
            {
                Some(known) => *known = (profile, make),
                None => kinds.push((profile, make)),
            }
        }
        Self { kinds }
    }

    /// What is on offer.
    pub fn profiles(&self) -> impl Iterator<Item = Profile> {
        self.kinds.iter().map(|(profile, _)| *profile)
    }

    /// A new ant of the kind that has this name.
    pub fn make(&self, name: &str) -> Option<Ant> {
        let (_, make) = self
            .kinds
            .iter()
            .find(|(profile, _)| profile.name == name)?;
        Some(make())
    }
}
