//! The library that step tests are written with.
//!
//! A test states a [`Rule`] of the game, runs the code, and compares through the rule.
//! Under `cargo test` that is an ordinary assertion. Under `cargo xtask check`, the rule and
//! both values also go to a journal, from which the grader explains the failure.
//!
//! ```
//! use harness::Rule;
//!
//! let rule = Rule::of("double", "Doubling adds a number to itself.").given("the number 21");
//! rule.equal(21 + 21, 42);
//! ```

mod cases;
mod journal;
pub mod probe;
mod protocol;
mod rule;
mod scene;
#[doc(hidden)]
pub mod snapshot;
mod watchdog;

pub use cases::{Case, Record, cases};
#[cfg(feature = "assertions")]
#[doc(hidden)]
pub use insta;
pub use rule::Rule;
pub use scene::show;
