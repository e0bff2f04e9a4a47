/// One passenger. It has no `clone`, since an animal cannot be in two places.
#[derive(Debug, PartialEq, Eq)]
pub struct Animal {
    /// What it is called. Two animals may have the same name.
    pub name: String,
    /// Its weight. No animal weighs more than 10000 kilos.
    pub kilos: u32,
}

impl Animal {
    /// An animal that owns a copy of `name`.
    pub fn new(name: &str, kilos: u32) -> Self {
        Self {
            name: name.to_string(),
            kilos,
        }
    }
}
