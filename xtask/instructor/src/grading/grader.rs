//! Reads and judges the submissions to one track, each on the edition that it was written for.

use anyhow::{Context, Result};
use xtask::course::{Kit, Track};
use xtask::disk::Digest;
use xtask::verdict::StepVerdict;

use super::edition_grader::{EditionGrader, Origin};
use super::{Fingerprint, Judged, Store};
use crate::editions::{Edition, Editions};
use crate::intake::{RawSubmission, Submission};
use crate::rubric::{Due, Rubric, RubricFile, StepList};
use crate::sandbox::Confinement;

/// What a class is graded with.
#[derive(Debug)]
pub struct Setup {
    pub rubric: Rubric,
    /// Never empty. Each has the rubric's hidden tests.
    editions: Vec<Edition>,
}

/// Judges submissions to one track. One grader is shared by all threads.
#[derive(Debug)]
pub struct Grader<'a> {
    /// The fingerprint of all the editions together.
    pub fingerprint: Fingerprint,
    rubric: &'a Rubric,
    editions: Vec<EditionGrader<'a>>,
}

impl Setup {
    /// Loads the rubric, and renders each edition of `track`.
    pub fn load(
        kit: &Kit,
        track: &Track,
        rubric: Option<&RubricFile>,
        steps: Option<&StepList>,
    ) -> Result<Self> {
        let (rubric, hidden_tests) = Rubric::of_file(track, rubric, steps)?;
        Editions::load(kit, track)?
            .check_assigned(&rubric)
            .context("in the rubric's [editions]")?;
        let editions =
            Edition::each(kit, track, hidden_tests.as_deref())?.collect::<Result<_>>()?;
        Ok(Self { rubric, editions })
    }
}

impl<'a> Grader<'a> {
    /// With no `sandbox`, students' code runs with the user's rights.
    pub fn new(setup: &'a Setup, sandbox: Option<Confinement>) -> Result<Self> {
        let editions = setup
            .editions
            .iter()
            .map(|edition| EditionGrader::new(edition, &setup.rubric, sandbox.clone()));
        let editions = editions.collect::<Result<Vec<_>>>()?;
        Ok(Self {
            fingerprint: Fingerprint {
                kit: Digest::of(editions.iter().map(|grader| &grader.fingerprint.kit)),
                ..editions[0].fingerprint.clone()
            },
            rubric: &setup.rubric,
            editions,
        })
    }

    /// Opens one submission, and stores a copy of its report. A clone is read as it was at `due`.
    pub fn read(&self, raw: &RawSubmission, due: Option<Due>, store: &Store) -> Result<Submission> {
        let (mut submission, mut report) = self.editions[0].intake.read(raw, due)?;
        // Only its own edition's stubs and tests show what a student has changed.
        let named = self.named_in(&submission).next();
        if let Some(grader) =
            named.filter(|grader| grader.edition.name != self.editions[0].edition.name)
        {
            (submission, report) = grader.intake.read(raw, due)?;
        }
        submission.editions = self
            .named_in(&submission)
            .filter_map(|grader| grader.edition.name.clone())
            .collect();
        submission.report = report
            .map(|report| store.keep_report(&raw.id, &report))
            .transpose()?;
        Ok(submission)
    }

    /// The editions that the step files of `submission` name.
    fn named_in(&self, submission: &Submission) -> impl Iterator<Item = &EditionGrader<'a>> {
        self.editions.iter().filter(|grader| {
            let mut texts = submission.code.iter().flatten().flatten();
            texts.any(|text| grader.edition.labels(text))
        })
    }

    /// Judges one submission. `is_its_owner` says whether a name in the rubric is that of the student
    /// who sent it. An error means that no other submission could be judged either.
    pub fn grade(
        &self,
        submission: &Submission,
        is_its_owner: impl Fn(&str) -> bool,
        store: &Store,
    ) -> Result<(Judged, Origin)> {
        let assigned = || {
            let (_, name) = self
                .rubric
                .editions
                .iter()
                .find(|(who, _)| is_its_owner(who))?;
            self.edition(Some(name))
        };
        let chosen = match (
            &self.editions[..],
            &Vec::from_iter(self.named_in(submission))[..],
        ) {
            ([only], _) => Some(only),
            (_, [only]) => Some(*only),
            (_, several) => assigned().or(several.first().copied()),
        };
        if let Some(grader) = chosen {
            return grader.grade(submission, store);
        }
        let reason =
            "No step file names its edition. List its student under [editions] in the rubric.";
        let reason = submission
            .code
            .as_ref()
            .err()
            .map_or(reason, String::as_str);
        let judged = self.editions[0].with_steps(submission, Err(reason.into()));
        Ok((
            Judged {
                edition: None,
                ..judged
            },
            Origin::Ungraded,
        ))
    }

    /// Judges code that nobody handed in, on the edition `name`, without storing the verdicts.
    pub fn try_out(
        &self,
        name: Option<&str>,
        code: &[Option<String>],
        helpers: Option<String>,
    ) -> Result<Vec<StepVerdict>> {
        let grader = self
            .edition(name)
            .context("the track no longer has this edition")?;
        grader.try_out(code, helpers)
    }

    /// Judges the references of every edition.
    pub fn rehearse(&self) -> Result<()> {
        self.editions.iter().try_for_each(EditionGrader::rehearse)
    }

    fn edition(&self, name: Option<&str>) -> Option<&EditionGrader<'a>> {
        self.editions
            .iter()
            .find(|grader| grader.edition.name.as_deref() == name)
    }
}
