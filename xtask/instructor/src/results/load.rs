//! Makes a gradebook from a judged class and the files in its folder of results.

use std::borrow::Cow;
use std::path::Path;

use anyhow::Result;
use xtask::course::{Kit, Track};

use super::{Assignment, WORKSHEET, earlier};
use crate::copies::{Answers, FormCache, Sources, Work};
use crate::editions::Editions;
use crate::gradebook::{Gradebook, Marker, Marking, Records, Worksheet};
use crate::grading::{Judged, Run, Store};
use crate::oral;

/// Loads the `named` worksheet, or else the store's copy.
pub fn load_worksheet(
    out: &Path,
    named: Option<&Path>,
    assignment: &Assignment,
) -> Result<Option<Worksheet>> {
    let kept = Store::kept(out, WORKSHEET);
    let path = named.or(kept.exists().then_some(&kept));
    path.map(|path| Worksheet::load(path, assignment.column.as_deref()))
        .transpose()
}

pub fn load_records(out: &Path, named: Option<&Path>, assignment: &Assignment) -> Result<Records> {
    Records::load(
        out,
        load_worksheet(out, named, assignment)?,
        assignment.locale,
    )
}

/// The gradebook of `run`, with the files of `out` as they are now, opened for `marker`.
pub fn gradebook(
    kit: &Kit,
    out: &Path,
    mut run: Run,
    assignment: &Assignment,
    marker: Option<&Marker>,
) -> Result<Gradebook> {
    let mut records = load_records(out, None, assignment)?;
    records.marking = Marking::repair(out, marker, &[])?;
    let roster = &records.roster;
    let is_left_out = |judged: &mut Judged| {
        roster
            .submission_named(&judged.submission.id.0)
            .is_some_and(|id| roster.submissions()[id].left_out)
    };
    run.left_out.extend(
        run.submissions
            .extract_if(.., is_left_out)
            .map(|judged| judged.submission.id.0),
    );
    records.meet(
        &Vec::from_iter(run.submissions.iter().map(|judged| &judged.submission)),
        &assignment.track,
    );

    let is_compared = run.shard.is_none() && !assignment.no_copies;
    let sources = is_compared
        .then(|| Sources::load(kit, &run.rubric))
        .transpose()?
        .flatten();
    let lacks_a_step = is_compared && sources.is_none();
    let track = kit.tracks.iter().find(|track| track.name == run.track);
    let in_one_edition = in_first_edition(kit, track, &run.submissions)?;
    let class = Vec::from_iter(in_one_edition.iter().map(|judged| Work::of(judged)));
    let answers = sources
        .map(|sources| {
            Answers::read(
                sources,
                &class,
                Store::read(out, earlier::FILE)?.unwrap_or_default(),
                Some(&FormCache::load(out, &run.fingerprint)),
            )
        })
        .transpose()?;
    let mut book = Gradebook::new(run, records, answers, assignment.permissions)?;
    book.language = assignment.language(kit)?;
    book.oral = track
        .map(|track| oral::Bank::of_each_edition(kit, track, &book.rubric))
        .transpose()?
        .unwrap_or_default();
    book.notices.extend(lacks_a_step.then(|| {
        "Copies were not looked for, because this kit lacks a step that was graded.".into()
    }));
    Ok(book)
}

/// `class` with the values of the first edition in its code, so that a copy is found even after its
/// author has changed them to their own.
fn in_first_edition<'a>(
    kit: &Kit,
    track: Option<&Track>,
    class: &'a [Judged],
) -> Result<Vec<Cow<'a, Judged>>> {
    let editions = track.map(|track| Editions::load(kit, track)).transpose()?;
    let converted = |judged: &Judged| {
        let editions = editions.as_ref()?;
        let index = editions.index_of(judged.edition.as_ref()?).ok()?;
        let mut copy = judged.clone();
        for text in copy.submission.code.iter_mut().flatten().flatten() {
            *text = editions.convert(text, index, 0);
        }
        Some(copy)
    };
    Ok(class
        .iter()
        .map(|judged| converted(judged).map_or(Cow::Borrowed(judged), Cow::Owned))
        .collect())
}
