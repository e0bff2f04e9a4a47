//! Results and verdicts, as data. A result comes from one build; a verdict is what is decided about
//! a step from several results. `report` puts both into words.

mod doubt;
mod kit_fault;
mod mix_result;
mod not_found;
mod progress;
#[path = "../../../tests/harness/src/protocol.rs"]
pub(crate) mod protocol;
mod quotes;
mod scene;
mod side_work;
mod step_verdict;
mod test_result;

pub use doubt::Doubt;
pub use kit_fault::KitFault;
pub use mix_result::{Compiled, StepRun, Suite};
pub use not_found::{Absence, NotFound};
pub use progress::Progress;
pub use protocol::{Statement, Trace};
pub use scene::{Moment, Scene};
pub use side_work::{BrokenFile, OwnTests, SideWork};
pub use step_verdict::{Fault, QuestionVerdict, Status, StepVerdict};
pub use test_result::{Cause, Failure, Outcome, TestResult};
