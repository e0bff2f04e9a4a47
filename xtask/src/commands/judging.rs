//! Runs the judge for the students' commands, with a display of its progress.

use anyhow::Result;
use user_text::tr;

use crate::builder::{Options, Purpose};
use crate::course::{Kit, Step, Target};
use crate::judge::Judge;
use crate::mix::{AnswerSet, TrackFiles, tampered};
use crate::process::Cancel;
use crate::report::{ProgressDisplay, Tone, TrackReport, tampering};
use crate::source;
use crate::verdict::Status;

/// Runs `work` with a judge of `files` that uses every core and shows its progress.
pub fn with_judge<'a, R>(
    kit: &Kit,
    files: &TrackFiles<'a>,
    purpose: Purpose,
    cancel: &Cancel,
    work: impl FnOnce(&Judge<'a, '_>, &ProgressDisplay) -> Result<R>,
) -> Result<R> {
    let display = ProgressDisplay::default();
    display.set(tr!("Compiling {track}…", track = files.track.name));
    let options = Options {
        uses_other_cores: true,
        cancel: cancel.clone(),
        on_progress: &|progress| display.show(progress),
        ..Options::new(purpose)
    };
    work(&Judge::new(kit, files, options)?, &display)
}

/// The verdicts on `target`, with a warning for each file that the instructor will not receive.
pub fn report<'a>(
    kit: &Kit,
    files: &TrackFiles<'a>,
    target: Target<'a>,
    judge: &Judge<'a, '_>,
    display: &ProgressDisplay,
) -> Result<TrackReport<'a>> {
    let steps = std::thread::scope(|scope| {
        // On its own thread, because `tampered` may wait for git, which need not delay the
        // compiler.
        scope.spawn(|| {
            for found in tampered(kit, files) {
                let warning = tampering(&found, files.helpers.as_ref().map(|file| &file.path));
                display.print(Tone::Careful.paint(warning + "\n"));
            }
            for step in target.steps().iter().map(|step| files.of(step.number)) {
                let (path, stub) = (&step.answer_path, &step.stub);
                if (kit.read(path)).is_ok_and(|text| source::still_includes_stub(&text, stub)) {
                    let warning = tr!(
                        "Delete the line that starts with `include!` in {path}. With it, \
                         `cargo test` and your editor see each item twice.",
                        path = path
                    ) + "\n";
                    display.print(Tone::Careful.paint(warning));
                }
            }
        });
        scope.spawn(|| judge.prefetch_own_tests(target.steps()));
        judge.verdicts(target.steps())
    })?;
    let started = (target.steps().iter().zip(&steps)).filter(|(step, verdict)| {
        verdict.status != Status::NotStarted && verdict.file == step.exercise()
    });
    let saved = |(step, _): (&Step, _)| {
        let metadata = kit.root.join(step.exercise()).metadata().ok()?;
        Some((metadata.modified().ok()?, step.number))
    };
    Ok(TrackReport {
        last_saved: started.filter_map(saved).max(),
        side: judge.side_work(target.steps())?,
        track: target.track(),
        steps,
    })
}

/// Loads and judges `target`, or every track if it is `None`. Gives a [`report`] for each track.
pub fn reports<'a>(
    kit: &'a Kit,
    target: Option<Target<'a>>,
    answers: AnswerSet,
) -> Result<Vec<TrackReport<'a>>> {
    let every_track = || kit.tracks.iter().map(Target::Track).collect();
    let targets: Vec<Target> = target.map_or_else(every_track, |target| vec![target]);
    let judged = |target: Target<'a>| {
        let files = TrackFiles::load(kit, target.track(), answers)?;
        with_judge(
            kit,
            &files,
            Purpose::Check,
            &Cancel::default(),
            |judge, display| report(kit, &files, target, judge, display),
        )
    };
    targets.into_iter().map(judged).collect()
}
