use crate::River;

pub fn minutes(river: River) -> u32 {
    match river {
        River::Flood { .. } => 25,
        River::Wind(speed) => (50 + speed) / 5,
        River::Calm => 10,
    }
}

enum Danger {
    None,
    Some,
    Great,
}

impl Danger {
    fn of(river: River) -> Self {
        match river {
            River::Wind(speed) if speed >= 60 => Self::Great,
            River::Wind(speed) if speed >= 30 => Self::Some,
            River::Flood { centimetres } if centimetres >= 50 => Self::Great,
            River::Flood { .. } => Self::Some,
            _ => Self::None,
        }
    }

    fn orders(self) -> (u32, char) {
        match self {
            Self::None => (1000, '>'),
            Self::Some => (400, '!'),
            Self::Great => (0, 'X'),
        }
    }
}

pub fn most_kilos(river: River) -> u32 {
    Danger::of(river).orders().0
}

pub fn sign(river: River) -> char {
    Danger::of(river).orders().1
}
