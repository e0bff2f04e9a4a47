//! What can be learned from the text of one step file, without compiling it.

mod answer;
mod encoding;
mod helpers;
mod locate;
mod policy;
mod promises;
mod regions;
mod tokens;

pub use answer::Answer;
pub use encoding::decode;
pub use helpers::helpers_only;
pub use locate::function_line;
pub use policy::{Refusal, refusal};
pub use promises::{Promise, foreign_methods, imports, promises};
pub use regions::stub_of;
pub use tokens::has_todo;
