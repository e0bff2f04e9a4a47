//! `cargo xtask course status`: where each assignment stands, and what to type next.

use anyhow::Result;
use chrono::Local;
use xtask::course::Kit;
use xtask::report::{Page, Tone, show};

use super::{Folder, why_withheld};
use crate::formats::{Time, counted};
use crate::gradebook::Adjustments;
use crate::handout::Contents;
use crate::rubric::StepList;
use crate::term::{Class, Course, PLAN, Part, Progress, Results};

/// The most students that are named in one line.
const MOST_NAMED: usize = 5;

/// Where one assignment stands.
#[derive(Default)]
struct Stage {
    state: String,
    notes: Vec<String>,
    /// The words after `cargo xtask course` that take it further.
    command: Option<String>,
    /// Whether that command has to wait for a deadline.
    is_early: bool,
}

pub fn run(kit: &Kit, folder: &Folder) -> Result<()> {
    let course = folder.load(kit)?;
    let (progress, now) = (Progress::read(kit, &course)?, Local::now().fixed_offset());
    let mut page = Page::default();
    let class = match course.class.students.len() {
        0 => format!("{} lists nobody yet", Class::FILE),
        count => counted(count, "student"),
    };
    let count = counted(course.assignments.len(), "assignment");
    page.heading(
        Tone::Strong,
        format!("{}: {count}; {class}", course.folder.join(PLAN).display()),
    );
    page.gap();

    let width = course
        .assignments
        .iter()
        .map(|planned| planned.name.chars().count())
        .max()
        .unwrap_or(0);
    let (mut next, mut has_one_to_hand_out) = (Vec::new(), false);
    for (index, planned) in course.assignments.iter().enumerate() {
        let mut stage = match progress.results[index] {
            Results::None => before_grading(kit, &course, index, now)?,
            _ => after_grading(&course, &progress, index),
        };
        // Only the first hand-out that is not made yet is due.
        let is_to_come = progress.results[index] == Results::None && !planned.handout().exists();
        if is_to_come && std::mem::replace(&mut has_one_to_hand_out, true) {
            stage.command = None;
        }
        let (tone, sign) = match (&stage.command, stage.notes.is_empty()) {
            (None, _) if is_to_come => (Tone::Faint, '·'),
            (None, true) => (Tone::Good, '✓'),
            _ => (Tone::Careful, '…'),
        };
        let what = format!(
            "{} {}",
            planned.track.name,
            StepList::new(planned.marked_steps())
        );
        let name = Tone::Strong.paint(format!("{:width$}", planned.name));
        page.line(format!(
            "{} {name}  {what:17} {}",
            tone.paint(sign),
            tone.paint(&stage.state)
        ));
        for note in &stage.notes {
            page.prose(4, note);
        }
        if let Some(words) = stage.command {
            page.line(format!(
                "    {}",
                Tone::Action.paint(folder.command(&words))
            ));
            next.push((stage.is_early, words));
        }
    }
    let first = next.into_iter().min_by_key(|(is_early, _)| *is_early);
    page.gap();
    page.action(
        "next",
        folder.command(&first.map_or("marks".into(), |(_, words)| words)),
    );
    Ok(show(page)?)
}

fn before_grading(kit: &Kit, course: &Course, index: usize, now: Time) -> Result<Stage> {
    let planned = &course.assignments[index];
    let (name, closes) = (&planned.name, planned.closes()?);
    let date = |time: Time| time.format("%Y-%m-%d %H:%M").to_string();
    let is_open = closes.is_some_and(|closes| now <= closes);
    if !planned.handout().exists() {
        let due = planned
            .rubric
            .deadline
            .as_ref()
            .map(|deadline| deadline.due(deadline.at).at);
        return Ok(Stage {
            state: format!(
                "not handed out{}",
                due.map_or(String::new(), |due| format!("; due {}", date(due)))
            ),
            command: Some(format!("dist {name}")),
            ..Stage::default()
        });
    }
    let handout = course.handout(kit, index, now)?;
    let mut stage = Stage {
        state: match closes {
            Some(closes) if is_open => format!("handed out; open until {}", date(closes)),
            Some(closes) => format!("closed on {}; not graded", date(closes)),
            None => "handed out; not graded".into(),
        },
        notes: Vec::from_iter(
            handout
                .withheld
                .iter()
                .map(|solutions| format!("Withheld: {}", why_withheld(solutions))),
        ),
        command: Some(format!("grade {name} DOWNLOAD.zip --worksheet GRADES.csv")),
        is_early: is_open,
    };
    if (is_open || closes.is_none()) && !handout.is_made_in(&Contents::of(&planned.handout())?) {
        stage
            .notes
            .push("Its hand-out no longer has the steps, solutions or options of the plan.".into());
        (stage.command, stage.is_early) = (Some(format!("dist {name}")), false);
    }
    Ok(stage)
}

fn after_grading(course: &Course, progress: &Progress, index: usize) -> Stage {
    let planned = &course.assignments[index];
    let name = &planned.name;
    if progress.results[index] == Results::Stale {
        return Stage {
            state: format!("{PLAN} has changed since it was graded"),
            command: Some(format!("grade {name}")),
            ..Stage::default()
        };
    }
    let with = |is_it: &dyn Fn(&Part) -> bool| {
        let students = progress
            .students
            .iter()
            .filter(|student| is_it(&student.parts[index]));
        Vec::from_iter(students.map(|student| student.key()))
    };
    let marked = with(&|part| matches!(part, Part::Mark(_)));
    let held = with(&|part| matches!(part, Part::Held(_)));
    let missing = with(&|part| *part == Part::Missing && planned.replaces.is_none());
    let mut stage = Stage {
        state: format!(
            "graded: {} final, {} held, {} missing",
            marked.len(),
            held.len(),
            missing.len()
        ),
        ..Stage::default()
    };
    if !held.is_empty() {
        let report = planned.results().join("index.html");
        stage.notes.push(format!(
            "Held: {}. {} has each reason.",
            some_of(&held),
            report.display()
        ));
        stage.command = Some(format!("review {name}"));
    }
    if !missing.is_empty() {
        stage.notes.push(format!(
            "Missing: {}. For a 0, write `absent` as their `override` in {}. Or list them as `excused` in {PLAN}.",
            some_of(&missing),
            planned.results().join(Adjustments::FILE).display()
        ));
    }
    if progress.results[index] == Results::NotExported {
        stage
            .notes
            .push("The files to upload do not have your latest changes.".into());
        stage.command = Some(format!("grade {name}"));
    }
    stage
}

fn some_of(names: &[&str]) -> String {
    match names
        .split_at_checked(MOST_NAMED)
        .filter(|(_, others)| !others.is_empty())
    {
        Some((first, others)) => format!("{} and {} more", first.join(", "), others.len()),
        None => names.join(", "),
    }
}
