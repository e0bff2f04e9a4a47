//! What can be learned from the text of one step file, without compiling it.

mod answer;
mod helpers;
mod locate;
mod policy;
mod promises;
mod regions;
mod tokens;

pub use answer::Answer;
pub use any_encoding::decode;
pub use helpers::helpers_only;
pub use locate::function_line;
pub use policy::Refusal;
pub use promises::{Promise, Promises, foreign_methods, promises};
pub use regions::{stub_of, without_markers};
pub use tokens::{has_todo, is_same_code};
