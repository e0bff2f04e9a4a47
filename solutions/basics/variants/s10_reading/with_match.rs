use std::num::ParseIntError;

use crate::Animal;

#[derive(Debug, PartialEq, Eq)]
pub enum ReadError {
    NoComma,
    NoName,
    Kilos(ParseIntError),
}

impl From<ParseIntError> for ReadError {
    fn from(error: ParseIntError) -> Self {
        ReadError::Kilos(error)
    }
}

pub fn read_animal(line: &str) -> Result<Animal, ReadError> {
    let parts: Vec<&str> = line.splitn(2, ',').map(str::trim).collect();
    match parts[..] {
        ["", _] => Err(ReadError::NoName),
        [name, kilos] => Ok(Animal::new(name, kilos.parse()?)),
        _ => Err(ReadError::NoComma),
    }
}

pub fn read_quay(text: &str) -> Result<Vec<Animal>, ReadError> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(read_animal).collect()
}
