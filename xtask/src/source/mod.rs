//! What can be learned from the text of one step file, without compiling it.

mod answer;
mod helpers;
mod locate;
mod refusal;
mod regions;
mod shortcuts;
mod signatures;
mod tokens;

pub use answer::Answer;
pub use helpers::helpers_only;
pub use locate::function_line;
pub use refusal::{MOST_BRACKETS, Reason, Refusal};
pub use regions::{stub_of, without_markers};
pub use shortcuts::Shortcuts;
pub use signatures::{Signature, Signatures, foreign_methods, signatures};
pub use tokens::{has_todo, is_same_code};
