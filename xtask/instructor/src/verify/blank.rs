//! Checks each step's blank page: its stub described in words, which `dist --blank` hands out.

use std::slice;

use anyhow::Result;

use super::Problem;
use xtask::builder::{Options, Purpose};
use xtask::course::{Kit, Step};
use xtask::judge::Judge;
use xtask::mix::TrackFiles;
use xtask::process::on_every_core;
use xtask::source::{self, Answer, BlankPage, Flaw};
use xtask::verdict::Fault;

/// Tries the blank page of each of `steps`. `files` holds the references.
pub fn problems(kit: &Kit, files: &TrackFiles, steps: &[&Step]) -> Result<Vec<Problem>> {
    let found = on_every_core(steps, None, |&step| {
        let blank = BlankPage::of(&files.of(step.number).stub, &step.module())?;
        let mut found = of_the_text(files, step, &blank)?;
        found.extend(of_a_started_page(kit, files, step, &blank.page)?);
        let placed = |problem| format!("{}: its blank page {problem}", step.id);
        Ok(found.into_iter().map(placed).collect::<Vec<_>>())
    })?;
    Ok(found.concat())
}

/// Checks that the judge gets the stub for an untouched page, and the same code for an answer on a
/// page as in a stub. All that is verified of stubs and answers then holds for pages too.
fn of_the_text(files: &TrackFiles, step: &Step, blank: &BlankPage) -> Result<Vec<Problem>> {
    let versions = files.of(step.number);
    let (stub, page) = (&versions.stub, &blank.page);
    let reference = versions.reference.as_deref().unwrap_or_default();
    let mut problems = Vec::new();
    if source::as_answer(page, stub) != *stub
        || Answer::new(Some(page), stub, &step.refuses) != Answer::Untouched
        || blank.stub()? != *stub
    {
        problems.push("does not stand for its stub".into());
    }
    let filled = page.clone() + &BlankPage::of(reference, &step.module())?.included;
    if !source::is_same_code(&source::as_answer(&filled, stub), reference) {
        problems.push("changes the answer that is written on it".into());
    }
    for signature in source::signatures(stub)?.items {
        let (name, item) = (signature.name.name, signature.item);
        if !page.contains(&name) {
            problems.push(format!("does not ask for `{item}`"));
        }
        let misspelt = source::renamed(stub, &[name], |_| true);
        let wanted = source::wanted(stub, &misspelt, &[&item]);
        if !wanted.iter().any(|wanted| wanted.item == item) {
            problems.push(format!("does not report `{item}` when it is misspelt"));
        }
    }
    Ok(problems)
}

/// Checks that a page with some code but none of the required items has each reported as missing.
fn of_a_started_page(
    kit: &Kit,
    files: &TrackFiles,
    step: &Step,
    page: &str,
) -> Result<Option<Problem>> {
    let items = source::signatures(&files.of(step.number).stub)?.items;
    if items.is_empty() {
        return Ok(None);
    }
    let started = files.with_answers(|other| {
        Some(if other.number == step.number {
            format!("{page}const _: () = ();\n")
        } else {
            files.of(other.number).stub.clone()
        })
    });
    let judge = Judge::new(kit, &started, Options::new(Purpose::Check))?;
    let wanted = match judge.verdicts(slice::from_ref(step))?.remove(0).fault {
        Some(Fault::Signatures(wanted)) => wanted,
        _ => Vec::new(),
    };
    let is_told = |item: &String| {
        let mut missing = wanted.iter().filter(|wanted| wanted.flaw == Flaw::Missing);
        missing.any(|wanted| wanted.item == *item)
    };
    let untold = items.iter().find(|signature| !is_told(&signature.item));
    Ok(untold.map(|it| format!("does not report `{}` when it is missing", it.item)))
}
