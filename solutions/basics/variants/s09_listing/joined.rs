use std::fmt::{self, Display};

use crate::Animal;

impl Display for Animal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)?;
        write!(f, " ({} kg)", self.kilos)
    }
}

pub fn listed<T: Display>(items: &[T]) -> String {
    match items {
        [] => String::from("-"),
        [only] => only.to_string(),
        [others @ .., last] => {
            let others: Vec<String> = others.iter().map(T::to_string).collect();
            format!("{} & {last}", others.join(", "))
        }
    }
}
