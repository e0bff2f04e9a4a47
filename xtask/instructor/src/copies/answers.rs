//! Reduces every answer in a class to its [`Form`], ready for comparison.

use std::{panic, thread};

use anyhow::Result;
use xtask::process::{on_every_core, stop_if_interrupted};
use xtask::source::has_todo;
use xtask::verdict::Status;

use super::form::{Form, STACK_BYTES};
use super::{EarlierWork, FormCache, Sources, StepSources};
use crate::grading::Judged;

/// The code and status of each step of one submission, or `None` for a step that is not started.
#[derive(Debug)]
pub struct Work<'a>(pub Vec<Option<(&'a str, Status)>>);

impl<'a> Work<'a> {
    /// The work in `judged`. Empty if the submission could not be judged.
    pub fn of(judged: &'a Judged) -> Self {
        let code = judged.submission.code.iter().flatten();
        let steps = code.zip(judged.steps.iter().flatten());
        let started = steps.map(|(text, step)| {
            let text = text
                .as_deref()
                .filter(|_| step.status != Status::NotStarted);
            Some((text?, step.status))
        });
        Self(started.collect())
    }
}

/// One submission's answer to one step.
#[derive(Debug)]
pub(super) struct Answer {
    /// The form's size excludes the stub's own code.
    pub form: Form,
    /// Whether the answer fails although it has no `todo!()` left and is not trivially short.
    pub is_wrong: bool,
}

/// A class's answers, ready to be compared.
#[derive(Debug)]
pub struct Answers {
    pub(super) sources: Sources,
    pub earlier: Vec<EarlierWork>,
    /// Indexed by submission, then by step. The class comes first, and then each of `earlier`.
    pub(super) class: Vec<Vec<Option<Answer>>>,
}

impl Answers {
    /// Computes the form of each answer. Call this before blind marking masks any code.
    pub fn read(
        sources: Sources,
        class: &[Work],
        earlier: Vec<EarlierWork>,
        known: Option<&FormCache>,
    ) -> Result<Self> {
        // Only this class's mistakes are compared, so an earlier answer's status does not matter.
        let old = Vec::from_iter(earlier.iter().map(|work| {
            let code = sources.0.iter().map(|step| work.code.get(&step.id));
            Work(
                code.map(|text| Some((text?.as_str(), Status::Passed)))
                    .collect(),
            )
        }));
        let class = Vec::from_iter(class.iter().chain(&old));
        let forms = on_every_core(&class, None, |work| {
            stop_if_interrupted()?;
            let read = || {
                let steps = sources.0.iter().zip(&work.0);
                Vec::from_iter(steps.map(|(step, started)| {
                    let (text, _) = started.filter(|_| !step.is_given)?;
                    let key = known.map(|known| known.key(text, &step.stub));
                    let form = known
                        .zip(key.as_ref())
                        .and_then(|(known, key)| known.get(key));
                    Some((key, form.unwrap_or_else(|| Form::of(text, &step.stub))))
                }))
            };
            // The lexer keeps every text until its thread ends, so use a thread per submission.
            thread::scope(|scope| {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let ended = builder.spawn_scoped(scope, read)?.join();
                Ok(ended.unwrap_or_else(|payload| panic::resume_unwind(payload)))
            })
        })?;
        if let Some(known) = known {
            let all = forms.iter().flatten().flatten();
            known.replace(
                all.filter_map(|(key, form)| Some((key.as_ref()?, form)))
                    .collect(),
            )?;
        }
        let class = forms.into_iter().zip(class).map(|(forms, work)| {
            let steps = forms.into_iter().zip(&sources.0).zip(&work.0);
            let answers =
                steps.map(|((found, step), &started)| Some(answer(found?.1, step, started?)));
            answers.collect()
        });
        Ok(Self {
            class: class.collect(),
            sources,
            earlier,
        })
    }
}

fn answer(mut form: Form, step: &StepSources, (text, status): (&str, Status)) -> Answer {
    form.size = form.size.saturating_sub(step.stub_size);
    let fails = matches!(status, Status::Failed | Status::CompileError);
    Answer {
        is_wrong: fails && form.size > 0 && !has_todo(text),
        form,
    }
}
