//! The form that gives points and a remark.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use serde_json::json;
use xtask::course::Points;

use crate::export::printable;

use crate::export::html::prose;
use crate::gradebook::decisions::Subject;
use crate::gradebook::{Opinion, Slot};
use crate::review::actions::criterion_field;
use crate::review::address::Page;
use crate::review::mend::Draft;
use crate::review::topics::GroupKind;
use crate::review::view::{Position, Scope, View};
use crate::rubric::Criterion;

/// How many remarks from other questions the form offers for reuse.
const MOST_OTHERS: usize = 30;

pub fn form(view: View, position: Position) -> Markup {
    let (address, slot) = (view.address(position), position.slot);
    let (given, criteria) = (view.given(slot), view.criteria(slot));
    let is_team = position.group.kind == GroupKind::Team;
    // An unmarked answer starts from the latest mark in its group.
    let others = view.reach(position, Scope::Group).into_iter();
    let latest = others
        .filter_map(|other| Some((view.given(other)?.saved.time, other)))
        .max();
    let start = start(view, slot).or_else(|| start(view, latest?.1));
    let may_remove = given.is_some_and(|given| {
        view.is_lecturer() || given.opinions.iter().any(|opinion| view.is_own(opinion))
    });
    html! { form.card #mark method="post" action={ "mark" (address) } autocomplete="off" {
        input type="hidden" name="seen" value=(view.form_digest(position));
        (warnings(view, slot))
        (opinions(view, slot))
        (scopes(view, position))
        @if position.group.kind == GroupKind::Passing {
            @if may_remove { p { button.primary name="remove" value="yes" { "Remove the mark" } } }
        } @else {
            @for (index, criterion) in criteria.iter().enumerate() { label.criterion {
                input id=(criterion_field(index)) name=(criterion_field(index)) inputmode="decimal"
                    data-key=[(index == 0).then_some("p")] data-focus[index == 0]
                    value=[start.as_ref().and_then(|start| points_for(start, criterion))];
                small { "/ " (criterion.points) } span { (prose(&criterion.text)) }
            } }
            div.fields.one[!criteria.is_empty()] {
                @if criteria.is_empty() {
                    label { "Points" input #points name="points" inputmode="decimal" data-key="p" data-focus[is_team]
                        placeholder=[(!is_team).then_some("0")] value=[start.as_ref().and_then(|start| start.points)]; }
                }
                (remark_field(view, start.as_ref()))
            }
            p.buttons {
                button.primary { "Save " kbd { "Enter" } }
                @if may_remove { button name="remove" value="yes" { "Remove" } }
                @if Draft::of(view, slot).is_some() {
                    a href=(address.showing(Page::Mend(None))) data-key="e" { "Try a fix " kbd { "e" } }
                }
                span.unsaved { "Not saved yet" }
            }
            (earlier_remarks(view, position))
        }
    } }
}

/// What a form for `slot` starts with: a marker's own mark, or else the one that counts.
pub fn start(view: View, slot: Slot) -> Option<Opinion> {
    let given = view.given(slot)?;
    let own = given
        .opinions
        .iter()
        .find(|opinion| !view.is_lecturer() && view.is_own(opinion));
    Some(own.cloned().unwrap_or_else(|| Opinion {
        marker: None,
        points: given.points,
        criteria: given.saved.criteria.clone(),
        remark: given.remark.clone(),
        was_blind: given.saved.was_blind,
    }))
}

fn points_for(opinion: &Opinion, criterion: &Criterion) -> Option<Points> {
    let mut marks = opinion.criteria.iter();
    Some(
        marks
            .find(|mark| (&mark.text, mark.out_of) == (&criterion.text, criterion.points))?
            .points,
    )
}

/// The remark box, filled with the remark of `start` unless that could reveal a hidden name.
pub fn remark_field(view: View, start: Option<&Opinion>) -> Markup {
    let text = start.map_or(Some(""), |start| {
        view.remark(&start.remark, start.was_blind)
    });
    let hint = text
        .is_none()
        .then_some("Show the names to read the earlier remark");
    html! { label { "Remark for the student" textarea #remark name="remark" rows="2" data-key="r" placeholder=[hint] { (text.unwrap_or_default()) } } }
}

/// What the other markers gave. A button puts one's mark in the form.
fn opinions(view: View, slot: Slot) -> Markup {
    let given = view.given(slot).filter(|given| {
        given.is_disputed || !given.opinions.iter().all(|opinion| view.is_own(opinion))
    });
    let fields = |opinion: &Opinion| {
        let text =
            |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
        let criteria = view.criteria(slot).iter().enumerate();
        let mut fields = BTreeMap::from_iter(criteria.map(|(index, criterion)| {
            (criterion_field(index), text(points_for(opinion, criterion)))
        }));
        fields.insert("points".into(), text(opinion.points));
        fields.extend(
            view.remark(&opinion.remark, opinion.was_blind)
                .map(|remark| ("remark".into(), remark.into())),
        );
        json!(fields).to_string()
    };
    html! { @if let Some(given) = given {
        @if given.is_disputed { p.warning {
            "The markers disagree, so this mark is held. "
            @if view.is_lecturer() { "Choose one, or type your own, and save it." } @else { "The lecturer will choose." }
        } }
        ol.remarks.opinions aria-label="The markers" { @for opinion in &given.opinions { li {
            button type="button" data-fill=(fields(opinion)) {
                b { @match opinion.points { Some(points) => (points), None => "–" } }
                small { "from " (printable(opinion.author())) }
                span { (printable(view.remark(&opinion.remark, opinion.was_blind).unwrap_or_default())) }
            }
        } } }
    } }
}

/// Warns of what has changed since `slot` was marked, and of its students' rows in
/// `adjustments.csv`.
pub fn warnings(view: View, slot: Slot) -> Markup {
    let students = match slot {
        Slot::Answer { entry, .. } => view.book.entries[entry].students.clone(),
        Slot::Manual { student, .. } => vec![student],
    };
    let rows = students
        .into_iter()
        .map(|place| view.book.decided(&view.book.students[place]));
    let comments: BTreeSet<_> = rows
        .clone()
        .filter_map(|row| view.remark(&row.get(&Subject::Comment)?.remark, false))
        .collect();
    let given = view.given(slot);
    html! {
        @if let Some(given) = given.filter(|given| !given.changes.is_empty()) { p.warning {
            "This was marked. " @for change in &given.changes { (change.in_words(&slot.subject(&view.book.rubric))) " " }
            @if given.counts { "Your points still count, and the mark is held. Save them again if they are right." }
        } }
        @if let Some(typed) = view.book.adjustment(slot) { p.notice {
            @if let Slot::Answer { .. } = slot {
                "adjustments.csv gives this work a correction of +" (typed) ". If that is for this mistake, give no points here, or take it out there."
                @for comment in comments { " Its comment: " q { (printable(comment)) } }
            } @else {
                "adjustments.csv has " (typed) " for this. Points that you save here take its place."
            }
        } }
        @if rows.clone().any(|row| row.points(&Subject::Override).is_some()) {
            p.notice { "An override in adjustments.csv sets the whole mark, so points here do not change it." }
        }
    }
}

/// The radio buttons that choose whom the mark is for. The key `o` cycles through them.
fn scopes(view: View, position: Position) -> Markup {
    let (group, alike) = (
        view.reach(position, Scope::Group).len(),
        view.reach(position, Scope::Alike),
    );
    let (size, name) = (
        position.group.slots.len(),
        printable(&view.name(position.slot)),
    );
    let mut choices = Vec::new();
    match (group, position.group.kind) {
        (0, _) => {}
        (1, _) if size == 1 => choices.push(("group", name.clone())),
        (1, _) => {}
        (2, GroupKind::Team) if size == 2 => choices.push(("group", "both partners".into())),
        (2, _) if size == 2 => choices.push(("group", "both of this group".into())),
        (_, GroupKind::Team) if group == size => {
            choices.push(("group", format!("all {size} partners")))
        }
        _ if group == size => choices.push(("group", format!("all {size} of this group"))),
        _ => choices.push((
            "group",
            format!("{group} of these {size} (the others are marked one by one)"),
        )),
    }
    if size > 1 || group == 0 {
        let twins = view.with_twins(position.slot).into_iter();
        let names: Vec<_> = twins.map(|slot| printable(&view.name(slot))).collect();
        choices.push(("one", format!("only {}", names.join(", "))));
    }
    if alike
        .iter()
        .any(|slot| !position.group.slots.contains(slot))
    {
        choices.push(("alike", format!("all {} who have this remark", alike.len())));
    }
    let by_one = choices
        .iter()
        .position(|(value, _)| *value == "one" && goes_one_by_one(view, position));
    html! { fieldset.scopes {
        legend { "For " @if choices.len() > 1 { kbd { "o" } } }
        @for (index, (value, label)) in choices.iter().enumerate() { label {
            input type="radio" name="scope" id={ "scope-" (value) } value=(value) checked[index == by_one.unwrap_or(0)];
            (label)
        } }
    } }
}

/// Whether the form defaults to one partner and not the team. An oral is marked per partner and a
/// report per team, so follow the latest mark on this topic.
fn goes_one_by_one(view: View, position: Position) -> bool {
    let teams = position
        .topic
        .groups
        .iter()
        .filter(|team| team.kind == GroupKind::Team && team.slots.len() > 1);
    let given = teams
        .flat_map(|team| &team.slots)
        .filter_map(|&slot| view.given(slot));
    given
        .max_by_key(|given| given.saved.time)
        .is_some_and(|given| given.saved.is_alone)
}

/// Buttons that reuse a remark. This topic's remarks come with their points, oldest first so that
/// each keeps its place. Other topics' remarks follow, without points.
fn earlier_remarks(view: View, position: Position) -> Markup {
    let mut counts: BTreeMap<(Points, &str), usize> = BTreeMap::new();
    for found in Position::all_of(position.topic).filter_map(|other| view.reusable(other.slot)) {
        *counts.entry(found).or_default() += usize::from(!found.1.is_empty());
    }
    let mut ours: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 0).collect();
    let entries = view.state.marking().entries();
    let subject = position.topic.subject.to_string();
    ours.sort_by_cached_key(|((points, remark), _)| {
        entries.iter().position(|entry| {
            entry.subject() == Some(&subject)
                && entry.points == Some(*points)
                && entry.remark == *remark
        })
    });

    let mut given: Vec<_> = view.book.given.values().collect();
    given.sort_by_key(|given| Reverse(given.saved.time));
    let mut seen: BTreeSet<_> = ours
        .iter()
        .map(|((_, remark), _)| *remark)
        .chain([""])
        .collect();
    let others = given
        .iter()
        .filter_map(|given| view.remark(&given.remark, given.saved.was_blind))
        .filter(|remark| seen.insert(remark));
    let others: Vec<_> = others.take(MOST_OTHERS).collect();
    html! {
        @if !ours.is_empty() { ol.remarks #earlier aria-label="Earlier remarks" {
            @for ((points, remark), count) in &ours { li {
                button type="button" data-fill=(json!({ "points": points.to_string(), "remark": remark })) data-saves[view.criteria(position.slot).is_empty()] {
                    b { (points) } span { (printable(remark)) } small { (count) " ×" }
                }
            } }
        } }
        @if !others.is_empty() { details {
            summary { "Remarks on other questions" }
            ol.remarks { @for remark in others { li { button type="button" data-fill=(json!({ "remark": remark })) { (printable(remark)) } } } }
        } }
    }
}
