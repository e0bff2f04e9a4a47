//! Imports the history of an earlier release, which identified students by name and not by id.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use chrono::{DateTime, Local, NaiveDate};
use serde::Deserialize;
use serde_json::{Value, json};
use xtask::course::Points;
use xtask::disk::Digest;

use crate::formats::names;
use crate::gradebook::decisions::Facts;
use crate::gradebook::history::{Record, Sum};
use crate::gradebook::roster::Person;
use crate::gradebook::{Id, Records, Roster, Standing, in_one_line};
use crate::grading::Store;

/// A file of `store-v1/runs`.
#[derive(Deserialize)]
pub struct OldRun {
    date: NaiveDate,
    scale: Points,
    tests: Option<Digest>,
    pub students: Vec<OldSum>,
    #[serde(default)]
    is_from_review: bool,
    /// For each student, the totals and the comments of that day's earlier exports.
    #[serde(default)]
    replaced: Vec<Vec<(Option<Points>, String)>>,
}

/// One student of an [`OldRun`].
#[derive(Deserialize, Default)]
#[serde(default)]
pub struct OldSum {
    name: String,
    login: String,
    number: Option<u64>,
    is_nameless: bool,
    standing: Option<Standing>,
    total: Option<Points>,
    submission: Option<String>,
    former_ids: Vec<String>,
    code: Option<Digest>,
    steps: BTreeMap<String, (Points, Points)>,
    tested: Option<Tested>,
    bonus: Points,
    pub manual: BTreeMap<String, Option<Points>>,
    penalty: Option<Points>,
    decision: Decided,
    by_hand: String,
    /// Each typed cell that counted, by its column.
    pub typed: BTreeMap<String, Typed>,
    /// What the tests gave when the correction or the override was typed.
    pub decided_on: Option<Tested>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Decided {
    correction: Option<Points>,
    r#override: Option<Points>,
    comment: String,
}

#[derive(Deserialize)]
pub struct Typed {
    pub out_of: Points,
}

#[derive(Deserialize, Clone, Copy)]
pub struct Tested {
    mark: Points,
    bonus_points: Points,
}

/// Formats `tested` as [`Facts::tests`] does.
pub fn as_fact(tested: Option<Tested>) -> String {
    tested.map_or(Facts::UNTESTED.into(), |tested| {
        Facts::tested(tested.mark, tested.bonus_points)
    })
}

/// The runs of the folder `out`, the oldest first. The first release kept only its last results.
pub fn read(out: &Path) -> Result<Vec<OldRun>> {
    let files = (1..).map(|number| Store::read(out, &format!("runs/{number}.json")).transpose());
    let runs: Vec<_> = files.map_while(|run| run).collect::<Result<_>>()?;
    Ok(if runs.is_empty() {
        Vec::from_iter(of_results(&out.join("results.json")))
    } else {
        runs
    })
}

/// Rebuilds a run from `results.json`, with a sum for each author. Every run rewrote that file, so
/// nothing typed is lost if it cannot be read.
fn of_results(path: &Path) -> Option<OldRun> {
    let results: Value = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    let mut students = Vec::new();
    for old in results["submissions"].as_array()? {
        let steps = old["steps"].as_array()?;
        let bonus_points: f64 = steps
            .iter()
            .filter(|step| step["bonus"] == true)
            .filter_map(|step| step["points"].as_f64())
            .sum();
        let points = steps.iter().filter_map(|step| {
            Some((step["id"].as_str()?, [&step["points"], &step["max_points"]]))
        });
        let nobody = [json!({ "name": old["name"], "login": "" })];
        for author in old["authors"]
            .as_array()
            .filter(|all| !all.is_empty())
            .map_or(&nobody[..], |all| all)
        {
            students.push(json!({
                "name": author["name"],
                "login": author["login"],
                "is_nameless": author["login"] == "",
                "standing": old["status"],
                "total": old["total"],
                "submission": old["id"],
                "bonus": old["bonus"],
                "steps": BTreeMap::from_iter(points.clone()),
                "penalty": old["penalty"],
                "manual": old["manual"].as_object().cloned().unwrap_or_default(),
                "tested": (!steps.is_empty())
                    .then(|| json!({ "mark": old["tests_mark"], "bonus_points": bonus_points })),
                "decision": {
                    "correction": old["correction"],
                    "override": (old["overridden"] == true).then(|| &old["total"]),
                    "comment": old["comment"],
                },
            }));
        }
    }
    let written = DateTime::<Local>::from(fs::metadata(path).ok()?.modified().ok()?);
    serde_json::from_value(
        json!({ "date": written.date_naive(), "scale": results["max_mark"], "students": students }),
    )
    .ok()
}

/// Adds `runs` to the history, their people to the roster, and their totals to the memory, since
/// any of those may have been uploaded. Returns the id of each student of each run.
pub fn add_to(records: &mut Records, runs: &[OldRun]) -> Vec<Vec<Id>> {
    // Go from the last run back, since a later run knows a submission's earlier names.
    let mut ids = Vec::new();
    records.history.runs.clear();
    for (age, run) in runs.iter().rev().enumerate() {
        let mut students = BTreeMap::new();
        ids.insert(0, Vec::new());
        for (index, old) in run.students.iter().enumerate() {
            let work = old
                .submission
                .as_ref()
                .map(|name| submission(&mut records.roster, name, &old.former_ids));
            let id = student(&mut records.roster, old, work.as_ref());
            let exported = records.memory.exports.entry(id.clone()).or_default();
            let last = (
                old.total,
                in_one_line([&old.decision.comment, &old.by_hand]),
            );
            for (total, comment) in run.replaced.get(index).into_iter().flatten().chain([&last]) {
                exported
                    .totals
                    .extend(total.map(|total| (total, run.scale)));
                exported.comments.insert(comment.clone());
            }
            for owner in work.iter().chain([&id]).filter(|_| age == 0) {
                records.history.seen.insert(
                    owner.clone(),
                    Facts {
                        tests: as_fact(old.tested),
                        ..Facts::default()
                    },
                );
            }
            students.insert(id.clone(), sum(old, work));
            ids[0].push(id);
        }
        let OldRun {
            date,
            scale,
            is_from_review,
            ..
        } = *run;
        records.history.runs.insert(
            0,
            Record {
                date,
                scale,
                tests: run.tests.clone(),
                is_from_review,
                students,
            },
        );
    }
    ids
}

fn submission(roster: &mut Roster, name: &str, former_names: &[String]) -> Id {
    let id = roster
        .submission_named(name)
        .cloned()
        .unwrap_or_else(|| roster.add_submission(name));
    let new = Vec::from_iter(
        former_names
            .iter()
            .filter(|former| roster.submission_named(former).is_none())
            .cloned(),
    );
    roster.edit_submission(&id, |work| work.formerly.extend(new));
    id
}

/// The roster id for `old`, whose submission was `work`. A student who has left the class is added.
fn student(roster: &mut Roster, old: &OldSum, work: Option<&Id>) -> Id {
    let sender = work.and_then(|id| roster.submissions()[id].sent_by.clone());
    let names = [
        Some(old.login.clone()),
        old.number.map(|number| format!("Participant {number}")),
        sender,
        Some(old.name.clone()),
    ];
    let is_them = |id: &Id| {
        old.is_nameless
            || roster.students()[id].name.is_empty()
            || names::alike(&roster.students()[id].name, &old.name)
    };
    let known = names
        .into_iter()
        .flatten()
        .find_map(|name| roster.find_student_exactly(&name).filter(is_them));
    known
        .or(work.filter(|_| old.is_nameless).cloned())
        .unwrap_or_else(|| {
            let signs = Vec::from_iter(Some(old.login.clone()).filter(|login| !login.is_empty()));
            roster.add_student(Person {
                name: old.name.clone(),
                signs,
                ..Person::default()
            })
        })
}

fn sum(old: &OldSum, submission: Option<Id>) -> Sum {
    let manual = old
        .manual
        .iter()
        .filter_map(|(name, &mark)| Some((name.clone(), mark?)));
    let others = [
        ("penalty", old.penalty),
        ("correction", old.decision.correction),
        ("bonus", Some(old.bonus)),
    ];
    let others = others
        .into_iter()
        .filter(|&(_, mark)| mark != Some(Points::ZERO))
        .chain([("override", old.decision.r#override)]);
    Sum {
        name: old.name.clone(),
        login: old.login.clone(),
        standing: old.standing.unwrap_or(Standing::Missing),
        total: old.total,
        submission,
        code: old.code.clone(),
        steps: old.steps.clone(),
        tests: old.tested.map(|tested| tested.mark),
        // Each mark by hand was written as `step/question: 1.5 / 2 by hand.`
        by_hand: (old.by_hand.split(" by hand.").filter_map(|part| {
            part.rsplit_once(" / ")?
                .0
                .rsplit(' ')
                .next()?
                .parse::<Points>()
                .ok()
        }))
        .sum(),
        terms: manual
            .chain(others.filter_map(|(name, mark)| Some((name.to_string(), mark?))))
            .collect(),
    }
}
