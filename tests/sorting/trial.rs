//! Runs the student's tests of step 4 on one version of a function, and sees what they make of it.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::thread;

use harness::{Rule, show};

pub const CAUGHT: &str = "Your tests panic.";

/// The calls that the student's tests have made.
#[derive(Default)]
pub struct Calls {
    last: RefCell<Option<String>>,
    first_wrong: RefCell<Option<String>>,
    first_forbidden: RefCell<Option<String>>,
}

impl Calls {
    /// Notes a call with its answer, in words, and whether that answer breaks the function's rule.
    pub fn note(&self, call: String, is_wrong: bool) {
        show("call", || &call);
        if is_wrong {
            self.first_wrong.borrow_mut().get_or_insert(call.clone());
        }
        self.last.replace(Some(call));
    }

    /// Notes a call whose input the function's rule does not allow.
    pub fn forbid(&self, call: String) {
        self.first_forbidden.borrow_mut().get_or_insert(call);
    }
}

/// The student's tests of one function. `F` is a version of that function.
pub struct Trial<F: 'static> {
    /// The name of the student's function.
    pub tests: &'static str,
    /// The name of the function that it tests.
    pub function: &'static str,
    /// What an honest test of a right version may have got wrong.
    pub advice: &'static str,
    pub right: &'static [F],
    /// Runs the student's function on a version, and notes each call.
    pub run: fn(F, &Calls),
}

impl<F: Copy> Trial<F> {
    /// Requires the tests to pass on each right version. If they panic, the report shows that panic.
    pub fn accept_the_right_ones(&self) {
        let Self {
            function, advice, ..
        } = self;
        let text = format!("Your tests must pass on every right `{function}`. {advice}");
        let rule = Rule::of(self.tests, &text);
        for &version in self.right {
            let (end, calls) = self.attempt(version);
            if let Some(call) = calls.first_forbidden.take() {
                Rule::of(
                    self.tests,
                    "Give `search` sorted lists only. Its rule forbids any other input, so no answer to one is right or wrong.",
                )
                .given(call)
                .text("a list that is not sorted", "a sorted list");
            }
            if let Err(panic) = end {
                let last = calls.last.take().unwrap_or("none".to_string());
                let _rule = rule.given(format!("a right `{function}`. Your last call: {last}"));
                panic::resume_unwind(panic);
            }
        }
    }

    /// The rule about a version that goes wrong in the case `when`.
    pub fn rule_of_a_mistake(&self, when: &str) -> Rule {
        let function = self.function;
        let text = format!("Your tests must panic on a `{function}` that is wrong when {when}.");
        Rule::of(self.tests, &text)
    }

    /// [`CAUGHT`], or what the tests lack. A panic counts only if they were given a wrong answer.
    pub fn verdict_on(&self, wrong: F) -> String {
        let (end, calls) = self.attempt(wrong);
        match (end, calls.first_wrong.take()) {
            (Err(_), Some(_)) => CAUGHT.to_string(),
            (Err(_), None) => "They panic, but every answer that they got was right.".to_string(),
            (Ok(()), Some(call)) => format!("They accept this wrong answer:\n{call}"),
            (Ok(()), None) => "They pass: no call tries that case. Add one.".to_string(),
        }
    }

    fn attempt(&self, version: F) -> (thread::Result<()>, Calls) {
        let calls = Calls::default();
        let end = panic::catch_unwind(AssertUnwindSafe(|| (self.run)(version, &calls)));
        (end, calls)
    }
}
