/// The card that a player was dealt: it says which role they play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Card {
    /// Le villageois, who has no power but a vote.
    Peasant,
    /// La voyante, who looks at one card each night.
    FortuneTeller,
    /// Le loup-garou, who hunts at night.
    WereWolf,
    /// La petite fille, who spies on the wolves.
    LittleGirl,
}
