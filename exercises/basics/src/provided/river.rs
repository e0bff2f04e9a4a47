/// The state of the river.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum River {
    /// No wind, and no flood.
    Calm,
    /// A wind of this speed, in km/h.
    Wind(u32),
    /// The water is above its usual level.
    Flood {
        /// By how much.
        centimetres: u32,
    },
}
