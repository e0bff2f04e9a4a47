use super::Parameters;

/// The sky of one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sky {
    /// It dries the ground, and melts snow.
    Sun,
    /// It ends a drought, and melts snow faster.
    Rain,
    /// It brings snow.
    Frost,
}

/// A function with a memory. It is called once before each step, with that step's sky and the
/// usual parameters, and returns the parameters of that step. Step 11 makes one.
pub type Weather = Box<dyn FnMut(Sky, Parameters) -> Parameters>;
