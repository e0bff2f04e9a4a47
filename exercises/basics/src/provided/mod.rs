//! The types that every step shares. Read them, and leave them as they are.

mod animal;
mod river;
mod tariff;

pub mod notation;

pub use animal::Animal;
pub use river::River;
pub use tariff::Tariff;
