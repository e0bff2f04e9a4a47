use super::Position;

/// What the player asks for, in step 10. The first three are *moves*.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// A left click on this cell.
    Open(Position),
    /// A right click on this cell.
    Flag(Position),
    /// A chord on this cell.
    Chord(Position),
    /// Take back the last move.
    Undo,
    /// Play again the last move that was taken back.
    Redo,
}
