//! Analyses the text of step files without compiling them.
//!
//! A step's reference is its model answer. Its stub, derived from the reference, is the file that
//! the student starts from.

mod additions;
mod answer;
mod blank;
mod changed_signature;
mod checkpoints;
mod design;
mod documentation;
mod graft;
pub mod items;
mod judged;
mod locate;
mod names;
mod outside;
mod plain_tests;
mod reach;
mod refusal;
mod regions;
mod salvage;
mod shortcuts;
mod signatures;
mod tokens;
mod unfinished;
mod wanted;

pub use additions::Reach;
pub use answer::{Answer, MOST_STEP_BYTES, STEP_BYTES_TO_READ};
pub use blank::{BlankPage, as_answer, is_blank_page, still_includes_stub};
pub use changed_signature::changed_signature;
pub use checkpoints::with_checkpoints;
pub use design::{count_of, opened_structs};
pub use documentation::{Undocumented, undocumented};
pub use graft::{AdditionId, Additions, Graft};
pub use judged::{has_tests, judged_text};
pub use locate::function_line;
pub use names::{added_names, declared_names, words};
pub use outside::outside_uses;
pub use plain_tests::without_rstest;
pub use reach::reached;
pub use refusal::{MOST_BRACKETS, Reason, Refusal};
pub use regions::{stub_of, without_markers};
pub use shortcuts::{Shortcuts, may_be_heavy};
pub use signatures::{Signature, Signatures, foreign_methods, signatures};
pub use tokens::{has_todo, is_same_code, lex, normalized, parse, renamed};
pub use unfinished::unfinished_functions;
pub use wanted::{Flaw, Wanted, wanted};
