//! The sentences that describe a failure, shared by every report.

use user_text::tr;

use crate::builder::{LIBRARY_LOAD, STEP_CRATES};
use crate::course::KitPath;
use crate::mix::{Change, Tampered};
use crate::runner::{CPU_LIMIT, FILES_LIMIT, IDLE_LIMIT, MEMORY_LIMIT, OUTPUT_LIMIT};
use crate::source::{MOST_BRACKETS, MOST_STEP_BYTES, Reason, Refusal, Wanted};
use crate::toolchain::{Abort, Compilation};
use crate::verdict::{Absence, Cause, Doubt, Fault, NotFound, Status, StepVerdict};

/// `text` after its label and a colon, which French sets apart with a space.
pub fn labelled(label: impl ToString, text: &str) -> String {
    tr!("{label}: {text}", label = label, text = text)
}

/// A few words on where a step stands.
pub fn summary(verdict: &StepVerdict) -> String {
    match (verdict.status, &verdict.fault, verdict.main_failure()) {
        (Status::NotStarted, ..) => tr!("not started"),
        (Status::Blocked, ..) => {
            let names = verdict.held_back_by.iter().map(|s| s.name.as_str());
            tr!(
                "waits for {steps}",
                steps = names.collect::<Vec<_>>().join(", ")
            )
        }
        (_, Some(Fault::Missing), _) => tr!("the file is missing"),
        (_, Some(Fault::Empty), _) => tr!("the file is empty"),
        (_, Some(Fault::Refused(refusal)), _) if refusal.reason == Reason::TooLarge => {
            tr!("the file is too large")
        }
        (_, Some(Fault::Refused(refusal)), _) => {
            tr!("`{construct}` is refused", construct = refusal.construct)
        }
        (_, Some(Fault::Signatures(items)), _) if items.iter().any(Wanted::is_absent) => {
            tr!("an item is missing")
        }
        (_, Some(Fault::Signatures(_)), _) => tr!("a signature is wrong"),
        (_, Some(Fault::Errors(_) | Fault::Aborted(_) | Fault::HiddenTests), _) => {
            tr!("does not compile")
        }
        (_, None, Some(failure)) => headline(&failure.cause),
        (_, None, None) => tr!("passed"),
    }
}

/// A few words on what happened in a test.
pub fn headline(cause: &Cause) -> String {
    match cause {
        Cause::Mismatch { .. } => tr!("wrong result"),
        Cause::NotWritten(_) => tr!("not written yet"),
        Cause::CallsLaterStep(_) => tr!("calls a later step"),
        Cause::Panicked(_) => tr!("panics"),
        Cause::Looped => tr!("loops without end"),
        Cause::Stalled => tr!("waits without end"),
        Cause::PrintedTooMuch => tr!("prints without end"),
        Cause::WroteTooMuch => tr!("writes files without end"),
        Cause::OutOfMemory => tr!("allocates memory without end"),
        Cause::StackOverflow => tr!("overflows its stack"),
        Cause::ReadInput => tr!("waits on standard input"),
        Cause::Exited(_) => tr!("exits before the test ends"),
        Cause::FakeSuccess(_) => tr!("prints a fake success line"),
        Cause::Crashed(_) => tr!("crashes"),
    }
}

/// Like [`headline`], for a test that the student wrote, where a panic is the usual way to fail.
pub fn own_headline(cause: &Cause) -> String {
    match cause {
        Cause::Panicked(_) => tr!("fails"),
        _ => headline(cause),
    }
}

/// What happened in a test, and what to look for. `None` for a mismatch, which is shown as its
/// expected and actual values instead.
pub fn explanation(cause: &Cause) -> Option<String> {
    Some(match cause {
        Cause::Mismatch { .. } => return None,
        Cause::NotWritten(note) if note.is_empty() => {
            tr!("Replace the `todo!()` with your code.")
        }
        Cause::NotWritten(note) => {
            tr!("Replace the `todo!()` with your code: {note}.", note = note)
        }
        Cause::CallsLaterStep(later) => tr!(
            "The code led into {later}, which this step does not need. Read the rule again: it may \
             ask you to call another function.",
            later = later
        ),
        Cause::Panicked(message) => tr!("The code panicked: {message}", message = message),
        Cause::Looped => tr!(
            "It timed out after {seconds} s of computing. Look for a loop whose condition never \
             changes.",
            seconds = CPU_LIMIT.as_secs()
        ),
        Cause::Stalled => tr!(
            "It timed out after {seconds} s of doing nothing. Look for a `sleep`, a lock or a \
             channel: no step needs one.",
            seconds = IDLE_LIMIT.as_secs()
        ),
        Cause::PrintedTooMuch => tr!(
            "It was stopped after {megabytes} MB of output. Look for a loop around a `println!` or \
             a `dbg!`.",
            megabytes = OUTPUT_LIMIT >> 20
        ),
        Cause::WroteTooMuch => tr!(
            "It was stopped after writing {megabytes} MB in files. No step needs a file: remove \
             that code.",
            megabytes = FILES_LIMIT >> 20
        ),
        Cause::OutOfMemory => tr!(
            "It was stopped at {megabytes} MB of memory. Look for a loop that keeps adding to a \
             list, a string or the transcript.",
            megabytes = MEMORY_LIMIT >> 20
        ),
        Cause::StackOverflow => tr!(
            "A stack overflow comes from a function that calls itself, directly or through \
             another, and never stops."
        ),
        Cause::ReadInput => tr!(
            "Nobody types during a check. A step gets all that it needs through its parameters: \
             remove the use of `stdin`."
        ),
        Cause::Exited(code) => tr!(
            "The code ended the whole program, with exit status {code}. A test passes only by \
             running to its end: return from the function instead of calling `exit`.",
            code = code
        ),
        Cause::FakeSuccess(None) => tr!(
            "The code printed a test runner's line of success. Only a test that runs to its end \
             counts: remove that line."
        ),
        Cause::FakeSuccess(Some(code)) => tr!(
            "The code printed a test runner's line of success, then exited with status {code}. \
             Only a test that runs to its end counts: remove that line.",
            code = code
        ),
        Cause::Crashed(status) => tr!(
            "The program died ({status}) before the test ended.",
            status = status
        ),
    })
}

/// Why the tests of `file` could not run, and what to do. The caller adds the compiler's errors or
/// the wanted signatures.
pub fn fault(fault: &Fault, file: &str) -> String {
    let restore = tr!(
        "Undo the change in your editor, or start again with `cargo xtask reset {file}`.",
        file = file
    );
    match fault {
        Fault::Missing => tr!(
            "{file} is missing. {restore}",
            file = file,
            restore = restore
        ),
        Fault::Empty => tr!(
            "{file} is empty: it holds no code. {restore}",
            file = file,
            restore = restore
        ),
        Fault::Refused(refusal) if refusal.reason == Reason::TooLarge => tr!(
            "{file} is refused. {reason} Remove what was pasted into it.",
            file = file,
            reason = refused_because(refusal.reason)
        ),
        Fault::Refused(Refusal {
            construct,
            reason,
            line,
        }) => {
            let reason = refused_because(*reason);
            tr!(
                "{file}:{line} uses `{construct}`, which is refused. {reason} Remove it.",
                file = file,
                line = line,
                construct = construct,
                reason = reason
            )
        }
        Fault::Aborted(Abort::Crashed) => tr!(
            "The compiler crashed or never finished on {file}. Look for a macro, a constant or a \
             type that is defined by itself.",
            file = file
        ),
        Fault::Aborted(Abort::TooHeavy) => tr!(
            "The compiler was stopped on {file}, at its limit of {seconds} s or {megabytes} MB. \
             Look for a macro, a constant or a type that is defined by itself.",
            file = file,
            seconds = LIBRARY_LOAD.cpu.as_secs(),
            megabytes = LIBRARY_LOAD.memory_bytes >> 20
        ),
        Fault::Aborted(Abort::ReadFile(name)) => tr!(
            "{file} makes the compiler read the file {name}, which is refused. {reason}",
            file = file,
            name = name,
            reason = refused_because(Reason::OtherFile)
        ),
        Fault::Aborted(Abort::ReadVariable(name)) => tr!(
            "{file} makes the compiler read the variable {name}, which is refused. {reason}",
            file = file,
            name = name,
            reason = refused_because(Reason::Variable)
        ),
        Fault::Signatures(_) => tr!(
            "The tests and the other steps need these items, which are missing or different in \
             {file}. Write them as they are here. A body can be `todo!()` for now, and you may add \
             other items.",
            file = file
        ),
        Fault::Errors(_) => tr!(
            "{file} does not compile. Start with the first error.",
            file = file
        ),
        Fault::HiddenTests => tr!(
            "The instructor's tests do not compile against {file}. Something that it adds may \
             clash with an item of its stub.",
            file = file
        ),
    }
}

/// Why a person should look at a step, in words for the student and the instructor alike.
pub fn doubt(doubt: &Doubt) -> String {
    match doubt {
        Doubt::DependsOn { step } => tr!(
            "It could not be tried on its own merits: it depends on code in {step}, so the mistake \
             may be there.",
            step = step
        ),
        Doubt::BrokenHelper { file } => tr!(
            "It does not compile because of a mistake in {file}. Other steps may lose points for \
             the same mistake.",
            file = file
        ),
        Doubt::RunsDisagree => tr!(
            "Its runs disagree: the same test passes, then fails, and that counts as a failure. \
             The usual cause is the order of a `HashMap` or a `HashSet`."
        ),
        Doubt::Confinement => tr!(
            "Its failure may be caused by confinement: the class grader refuses other files, other \
             processes and the network, which `check` allows."
        ),
        Doubt::Outside { name, at } => tr!(
            "{at} uses `{name}`. No answer needs files, processes, the environment or the network.",
            at = at,
            name = name
        ),
        Doubt::Library { name, at } => tr!(
            "Its code leads to the library's `{name}`, at {at}, but this step asks you to write \
             that yourself.",
            name = name,
            at = at
        ),
    }
}

/// Why the compiler cannot find a name, and what to do.
pub fn not_found(NotFound { name, reason }: &NotFound) -> String {
    match reason {
        Absence::StandIn(file) => tr!(
            "The compiler cannot find `{name}` because {file} does not compile: its stub stands in \
             for it. Fix that file first.",
            name = name,
            file = file
        ),
        Absence::BrokenHelper(file) => tr!(
            "The compiler cannot find `{name}` because that helper is left out: it has an error in \
             {file}. Fix that file first.",
            name = name,
            file = file
        ),
        Absence::NotGraded { file, helpers } => match helpers {
            Some(helpers) => tr!(
                "The compiler cannot find `{name}` because what you wrote in {file} is not handed \
                 in, so `check` does not use it. Move that code to {helpers}.",
                name = name,
                file = file,
                helpers = helpers
            ),
            None => tr!(
                "The compiler cannot find `{name}` because what you wrote in {file} is not handed \
                 in, so `check` does not use it. Move that code to a step's file.",
                name = name,
                file = file
            ),
        },
        Absence::Provided => tr!(
            "`{name}` is a module of the provided code, which a step reaches through `crate`. \
             Start the path with `crate::` and leave the private modules out, as in `crate::Name`.",
            name = name
        ),
        Absence::Crate => tr!(
            "If `{name}` is a crate, it is not allowed, and `cargo add` cannot help: the \
             instructor builds your steps with `std` and `{crates}` only.",
            name = name,
            crates = STEP_CRATES.join("`, `")
        ),
    }
}

/// The warning on a file that the instructor will not receive.
pub fn tampering(Tampered { path, change }: &Tampered, helpers: Option<&KitPath>) -> String {
    match change {
        Change::Added => match helpers {
            Some(helpers) => tr!(
                "{path} is not a step: it is not checked, and not handed in. Work that counts goes \
                 in a step's file, or in {helpers}.",
                path = path,
                helpers = helpers
            ),
            None => tr!(
                "{path} is not a step: it is not checked, and not handed in. Work that counts goes \
                 in a step's file.",
                path = path
            ),
        },
        Change::Ignored(remedy) => tr!(
            "{path} is not a step, and has been changed. The instructor's copy has not, so your \
             change is ignored. {remedy}",
            path = path,
            remedy = remedy
        ),
        Change::Used(remedy) => tr!(
            "{path} is not a step, and has been changed. The instructor's copy has not, so your \
             mark there may differ. {remedy}",
            path = path,
            remedy = remedy
        ),
    }
}

/// The first error of a failed build, or else why the compiler was stopped.
pub fn first_error(compilation: &Compilation) -> String {
    match (compilation.errors().next(), &compilation.abort) {
        (Some(error), _) => error.text.clone(),
        (None, Some(abort)) => fault(&Fault::Aborted(abort.clone()), &tr!("the code")),
        (None, None) => String::new(),
    }
}

/// Why a construct is refused, as a sentence.
fn refused_because(reason: Reason) -> String {
    match reason {
        Reason::Unsafe => tr!("Unsafe code can crash or pass by luck, and no step needs it."),
        Reason::OtherFile => tr!("It reads another file, and no other file is handed in."),
        Reason::Variable => {
            tr!("It reads a variable of your machine, which the instructor's does not have.")
        }
        Reason::TooDeep => tr!(
            "Brackets may be {depth} deep at most.",
            depth = MOST_BRACKETS
        ),
        Reason::WholeProgram => tr!("It changes the whole program, and the tests with it."),
        Reason::TooLarge => tr!(
            "A step may have {megabytes} MB at most.",
            megabytes = MOST_STEP_BYTES >> 20
        ),
        Reason::Library => tr!("This step asks you to write that yourself."),
    }
}
