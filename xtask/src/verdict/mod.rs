//! Results and verdicts, as data. `report` has the words for them.

mod doubt;
mod kit_fault;
mod mix_result;
mod progress;
#[path = "../../../tests/harness/src/protocol.rs"]
pub(crate) mod protocol;
mod step_verdict;
mod stored;
mod test_result;

pub use doubt::Doubt;
pub use kit_fault::KitFault;
pub use mix_result::{Compiled, StepRun, Suite};
pub use progress::Progress;
pub use protocol::Statement;
pub use step_verdict::{Fault, QuestionVerdict, Status, StepVerdict};
pub use stored::StoredVerdict;
pub use test_result::{Cause, Failure, Outcome, TestResult};
