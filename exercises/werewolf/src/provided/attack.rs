//! What step 13 is given, and its error.

use super::Seat;

/// An attempt to kill one player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attack {
    /// At night, the wolves attack this player.
    Wolves(Seat),
    /// By day, the village votes against this player.
    Vote(Seat),
}

/// No role has this name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownRole(pub String);
