//! The sentences that describe a failure, shared by every report.

use crate::builder::{LIBRARY_LOAD, STEP_CRATES};
use crate::course::KitPath;
use crate::mix::{Change, Tampered};
use crate::runner::{CPU_LIMIT, FILES_LIMIT, IDLE_LIMIT, MEMORY_LIMIT, OUTPUT_LIMIT};
use crate::source::{Flaw, MOST_BRACKETS, MOST_STEP_BYTES, Reason, Refusal, Wanted};
use crate::toolchain::{Abort, Compilation};
use crate::verdict::{Absence, Cause, Doubt, Fault, NotFound, Status, StepVerdict, TestResult};

/// A few words on where a step stands.
pub fn summary(verdict: &StepVerdict) -> String {
    match (verdict.status, &verdict.fault, verdict.main_failure()) {
        (Status::NotStarted, ..) => "not started".into(),
        (Status::Blocked, ..) => {
            let names = verdict.held_back_by.iter().map(|s| s.id.name.as_str());
            format!("waits for {}", names.collect::<Vec<_>>().join(", "))
        }
        (_, Some(Fault::Missing), _) => "the file is missing".into(),
        (_, Some(Fault::Empty), _) => "the file is empty".into(),
        (_, Some(Fault::Refused(refusal)), _) if refusal.reason == Reason::TooLarge => {
            "the file is too large".into()
        }
        (_, Some(Fault::Refused(refusal)), _) => format!("`{}` is refused", refusal.construct),
        (_, Some(Fault::Signatures(items)), _) if items.iter().any(Wanted::is_absent) => {
            "an item is missing".into()
        }
        (_, Some(Fault::Signatures(_)), _) => "a signature is wrong".into(),
        (_, Some(Fault::Errors(_) | Fault::Aborted(_) | Fault::HiddenTests), _) => {
            "does not compile".into()
        }
        (_, None, Some(failure)) => headline(&failure.cause).into(),
        (_, None, None) => "passed".into(),
    }
}

/// A few words on what happened in a test.
pub fn headline(cause: &Cause) -> &'static str {
    match cause {
        Cause::Mismatch { .. } => "wrong result",
        Cause::NotWritten(_) => "not written yet",
        Cause::CallsLaterStep(_) => "calls a later step",
        Cause::Panicked(_) => "panics",
        Cause::Looped => "loops without end",
        Cause::Stalled => "waits without end",
        Cause::PrintedTooMuch => "prints without end",
        Cause::WroteTooMuch => "writes files without end",
        Cause::OutOfMemory => "allocates memory without end",
        Cause::StackOverflow => "overflows its stack",
        Cause::ReadInput => "waits on standard input",
        Cause::Exited(_) => "exits before the test ends",
        Cause::FakeSuccess(_) => "prints a fake success line",
        Cause::Crashed(_) => "crashes",
    }
}

/// The same for a test of the student's own, where a panic is the usual way to fail.
pub fn own_headline(cause: &Cause) -> &'static str {
    match cause {
        Cause::Panicked(_) => "fails",
        _ => headline(cause),
    }
}

/// What happened and what to look for. A mismatch speaks through its two values instead.
pub fn explanation(cause: &Cause) -> Option<String> {
    Some(match cause {
        Cause::Mismatch { .. } => return None,
        Cause::NotWritten(note) if note.is_empty() => {
            "Replace the `todo!()` with your code.".into()
        }
        Cause::NotWritten(note) => format!("Replace the `todo!()` with your code: {note}."),
        Cause::CallsLaterStep(later) => format!(
            "The code led into {later}, which this step does not need. Read the rule again: it \
             may ask you to call another function."
        ),
        Cause::Panicked(message) => format!("The code panicked: {message}"),
        Cause::Looped => format!(
            "It timed out after {} s of computing. Look for a loop whose condition never changes.",
            CPU_LIMIT.as_secs()
        ),
        Cause::Stalled => format!(
            "It timed out after {} s of doing nothing. Look for a `sleep`, a lock or a channel: \
             no step needs one.",
            IDLE_LIMIT.as_secs()
        ),
        Cause::PrintedTooMuch => format!(
            "It was stopped after {} MB of output. Look for a loop around a `println!` or a `dbg!`.",
            OUTPUT_LIMIT >> 20
        ),
        Cause::WroteTooMuch => format!(
            "It was stopped after writing {} MB in files. No step needs a file: remove that code.",
            FILES_LIMIT >> 20
        ),
        Cause::OutOfMemory => format!(
            "It was stopped at {} MB of memory. Look for a loop that keeps adding to a list, a \
             string or the transcript.",
            MEMORY_LIMIT >> 20
        ),
        Cause::StackOverflow => "A stack overflow comes from a function that calls itself, \
            directly or through another, and never stops."
            .into(),
        Cause::ReadInput => "Nobody types during a check. A step gets all that it needs through \
            its parameters: remove the use of `stdin`."
            .into(),
        Cause::Exited(code) => format!(
            "The code ended the whole program, with exit status {code}. A test passes only by \
             running to its end: return from the function instead of calling `exit`."
        ),
        Cause::FakeSuccess(exit) => format!(
            "The code printed a test runner's line of success{}. Only a test that runs to its \
             end counts: remove that line.",
            exit.map_or(String::new(), |code| format!(
                ", then exited with status {code}"
            ))
        ),
        Cause::Crashed(status) => format!("The program died ({status}) before the test ended."),
    })
}

/// Why the tests of `file` could not run, and what to do. Errors and signatures follow it.
pub fn fault(fault: &Fault, file: &str) -> String {
    let restore =
        format!("Undo the change in your editor, or start again with `cargo xtask reset {file}`.");
    match fault {
        Fault::Missing => format!("{file} is missing. {restore}"),
        Fault::Empty => format!("{file} is empty: it holds no code. {restore}"),
        Fault::Refused(refusal) if refusal.reason == Reason::TooLarge => format!(
            "{file} is refused: {}. Remove what was pasted into it.",
            refused_because(refusal.reason)
        ),
        Fault::Refused(Refusal {
            construct,
            reason,
            line,
        }) => {
            let reason = refused_because(*reason);
            format!("{file}:{line} uses `{construct}`, which is refused: {reason}. Remove it.")
        }
        Fault::Aborted(Abort::Crashed) => format!(
            "The compiler crashed or never finished on {file}. Look for a macro, a constant or a \
             type that is defined by itself."
        ),
        Fault::Aborted(Abort::TooHeavy) => format!(
            "The compiler was stopped on {file}, at its limit of {} s or {} MB. Look for a macro, a \
             constant or a type that is defined by itself.",
            LIBRARY_LOAD.cpu.as_secs(),
            LIBRARY_LOAD.memory_bytes >> 20
        ),
        Fault::Aborted(Abort::ReadFile(name)) => format!(
            "{file} makes the compiler read the file {name}, which is refused: {}.",
            refused_because(Reason::OtherFile)
        ),
        Fault::Aborted(Abort::ReadVariable(name)) => format!(
            "{file} makes the compiler read the variable {name}, which is refused: {}.",
            refused_because(Reason::Variable)
        ),
        Fault::Signatures(_) => format!(
            "The tests and the other steps need these items, which are missing or different in \
             {file}. Write them as they are here. A body can be `todo!()` for now, and you may add \
             other items."
        ),
        Fault::Errors(_) => format!("{file} does not compile. Start with the first error."),
        Fault::HiddenTests => format!(
            "The instructor's tests do not compile against {file}. Something that it adds may clash with an item of its stub."
        ),
    }
}

/// What is wrong with one of the items `all`. If all are just missing, their list says enough.
pub fn flaw(flaw: &Flaw, all: &[Wanted]) -> Option<String> {
    Some(match flaw {
        _ if all.iter().all(|wanted| wanted.flaw == Flaw::Missing) => return None,
        Flaw::Missing => "It is missing.".into(),
        Flaw::Misspelt(name) => {
            format!("It is missing. Your file has `{name}`: check the spelling.")
        }
        Flaw::Inherent(method) => format!(
            "It is missing. Your `{method}` is a method of the trait, so it goes in this block, without `pub`."
        ),
        Flaw::Misplaced(owner) if owner.is_empty() => {
            "Yours is outside every block. Move it into the one that is named here.".into()
        }
        Flaw::Misplaced(owner) => {
            format!("Yours is in a block of `{owner}`, where it does not belong. Move it out.")
        }
        Flaw::NotPublic => "Yours is not public. Start it with `pub`.".into(),
        Flaw::NotUnit => "It must be a unit struct: write `;` after its name.".into(),
        Flaw::NoDefaultBody => "It is a default method: give it a body in the trait.".into(),
        Flaw::Different(None) => "Yours is different. Compare each type with this line.".into(),
        Flaw::Different(Some(header)) => format!("Yours is different: `{header}`."),
    })
}

/// Why a person should look at a step, in words for the student and the instructor alike.
pub fn doubt(doubt: &Doubt) -> String {
    match doubt {
        Doubt::DependsOn { step } => format!(
            "It could not be tried on its own merits: it depends on code in {step}, so the mistake \
             may be there."
        ),
        Doubt::BrokenHelper { file } => format!(
            "It does not compile because of a mistake in {file}. Other steps may lose points for the same mistake."
        ),
        Doubt::RunsDisagree => "Its runs disagree: the same test passes, then fails, and that \
            counts as a failure. The usual cause is the order of a `HashMap` or a `HashSet`."
            .into(),
        Doubt::Confinement => "Its failure may be caused by confinement: the class grader refuses \
            other files, other processes and the network, which `check` allows."
            .into(),
        Doubt::Outside { name, at } => format!(
            "{at} uses `{name}`. No answer needs files, processes, the environment or the network."
        ),
        Doubt::Library { name, at } => format!(
            "Its code leads to the library's `{name}`, at {at}, but {}.",
            refused_because(Reason::Library)
        ),
    }
}

/// Why the compiler cannot find a name, and what to do.
pub fn not_found(NotFound { name, reason }: &NotFound) -> String {
    match reason {
        Absence::StandIn(file) => format!(
            "The compiler cannot find `{name}` because {file} does not compile: its stub stands in \
             for it. Fix that file first."
        ),
        Absence::BrokenHelper(file) => format!(
            "The compiler cannot find `{name}` because that helper is left out: it has an error in \
             {file}. Fix that file first."
        ),
        Absence::NotGraded { file, helpers } => format!(
            "The compiler cannot find `{name}` because what you wrote in {file} is not handed in, \
             so `check` does not use it. Move that code to {}.",
            home_for_code(helpers.as_ref())
        ),
        Absence::Provided => format!(
            "`{name}` is a module of the provided code, which a step reaches through `crate`. Start the \
             path with `crate::` and leave the private modules out, as in `crate::Name`."
        ),
        Absence::Crate => format!(
            "If `{name}` is a crate, it is not allowed, and `cargo add` cannot help: the instructor \
             builds your steps with `std` and `{}` only.",
            STEP_CRATES.join("`, `")
        ),
    }
}

/// The warning on a file that the instructor will not receive.
pub fn tampering(Tampered { path, change }: &Tampered, helpers: Option<&KitPath>) -> String {
    match change {
        Change::Added => format!(
            "{path} is not a step: it is not checked, and not handed in. Work that counts goes in {}.",
            helpers.map_or("a step's file".into(), |file| format!(
                "a step's file, or in {file}"
            ))
        ),
        Change::Ignored(remedy) => format!(
            "{path} is not a step, and has been changed. The instructor's copy has not, so your \
             change is ignored. To put it back, {remedy}."
        ),
        Change::Used(remedy) => format!(
            "{path} is not a step, and has been changed. The instructor's copy has not, so your \
             mark there may differ. To put it back, {remedy}."
        ),
    }
}

fn home_for_code(helpers: Option<&KitPath>) -> &str {
    helpers.map_or("a step's file", |file| file)
}

/// The first thing that the compiler has against a build that failed.
pub fn first_error(compilation: &Compilation) -> String {
    match (compilation.errors().next(), &compilation.abort) {
        (Some(error), _) => error.text.clone(),
        (None, Some(abort)) => fault(&Fault::Aborted(abort.clone()), "the code"),
        (None, None) => String::new(),
    }
}

fn refused_because(reason: Reason) -> String {
    match reason {
        Reason::Unsafe => "unsafe code can crash or pass by luck, and no step needs it".into(),
        Reason::OtherFile => "it reads another file, and no other file is handed in".into(),
        Reason::Variable => {
            "it reads a variable of your machine, which the instructor's does not have".into()
        }
        Reason::TooDeep => format!("brackets may be {MOST_BRACKETS} deep at most"),
        Reason::WholeProgram => "it changes the whole program, and the tests with it".into(),
        Reason::TooLarge => format!("a step may have {} MB at most", MOST_STEP_BYTES >> 20),
        Reason::Library => "this step asks you to write that yourself".into(),
    }
}

/// A test's name without its step and its question.
pub fn short_name(test: &str) -> &str {
    test.splitn(3, "::").last().unwrap_or(test)
}

/// The shortest name that tells `test` from the others of its step.
pub fn test_name<'t>(verdict: &StepVerdict, test: &'t TestResult) -> &'t str {
    let short = short_name(&test.name);
    let mut others = verdict.tests().filter(|other| other.name != test.name);
    if others.any(|other| other.name.ends_with(&format!("::{short}"))) {
        test.name.split_once("::").map_or(short, |(_, rest)| rest)
    } else {
        short
    }
}
