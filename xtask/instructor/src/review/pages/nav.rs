//! Navigation: the lists of topics (questions and manual marks), their groups and group members.

use std::ptr;

use maud::{Markup, html};

use super::code;
use crate::export::html::prose;
use crate::export::printable;
use crate::review::address::Address;
use crate::review::people::entry_of;
use crate::review::topics::{Group, GroupKind, Topic};
use crate::review::view::{Position, View};

/// Links to every topic that has something to mark. The current topic also lists its groups.
pub fn topics(view: View, here: Option<Position>) -> Markup {
    let shown: Vec<_> = view
        .topics
        .iter()
        .filter(|topic| !topic.groups.is_empty())
        .collect();
    let current = shown
        .iter()
        .position(|&topic| here.is_some_and(|here| ptr::eq(here.topic, topic)));
    html! { @for (index, topic) in shown.iter().enumerate() {
        @if index == 0 || shown[index - 1].step != topic.step {
            h2 { (topic.step.as_deref().unwrap_or("Manual marks")) }
        }
        @if let Some(start) = view.start(Position::all_of(topic)) {
            a.topic.current[current == Some(index)] href=(view.address(start)) data-key=[key(index, current, ["K", "J"])] {
                span { (prose(&topic.title)) } (progress(view, Position::all_of(topic)))
            }
        }
        @if let Some(here) = here.filter(|_| current == Some(index)) { (groups(view, topic, here.group)) }
    } }
}

fn groups(view: View, topic: &Topic, here: &Group) -> Markup {
    let current = topic.groups.iter().position(|group| ptr::eq(group, here));
    html! { ol.groups { @for (index, group) in topic.groups.iter().enumerate() {
        @if let Some(start) = view.start(Position::all_in(topic, group)) { li {
            a href=(view.address(start)) aria-current=[(current == Some(index)).then_some("true")]
              data-key=[key(index, current, ["k", "j"])] {
                span {
                    @if group.kind == GroupKind::Team {
                        (printable(&view.state.class.people.team(view.book, &group.slots, view.hides_names)))
                    } @else {
                        b { (group.slots.len()) " ×" } " " (printable(&label(view, group)))
                    }
                }
                (progress(view, Position::all_in(topic, group)))
            }
        } }
    } } }
}

/// How the answers of `group` fail. Masked if names are hidden, as a compiler error may quote one.
fn label(view: View, group: &Group) -> String {
    let mask = entry_of(view.book, group.slots[0]).and_then(|at| view.mask(at));
    mask.map_or(group.label.clone(), |mask| mask.message(&group.label))
}

/// Links to the code of each submission. The one at index `current` is being read.
pub fn submissions(view: View, here: &Address, current: usize) -> Markup {
    let all = code::submissions(view);
    let place = all.iter().position(|(at, _)| *at == current);
    html! {
        h2 { "Submissions" }
        @for (index, (at, name)) in all.iter().enumerate() {
            a href=(code::address(view, here, *at)) aria-current=[(*at == current).then_some("true")] data-key=[key(index, place, ["k", "j"])] {
                span { (printable(name)) }
                @if let count @ 1.. = view.book.entries[*at].comments.len() { span.count title="Comments" { (count) } }
            }
        }
    }
}

/// The members of the current group, each with their points.
pub fn members(view: View, here: Position) -> Markup {
    let current = here.group.slots.iter().position(|&slot| slot == here.slot);
    html! { ol.members aria-label="This group" { @for (index, position) in Position::all_in(here.topic, here.group).enumerate() { li {
        a href=(view.address(position)) aria-current=[(current == Some(index)).then_some("true")]
          data-key=[key(index, current, ["h", "l"])] {
            (printable(&view.name(position.slot)))
            @if let Some(points) = view.given(position.slot).and_then(|given| given.points) { " " b { (points) } }
            @if view.is_flagged(position.slot) { " " span.count.flagged title="To look at again" { "!" } }
        }
    } } } }
}

/// A badge with how many of `positions` are still to mark, or a tick once they are marked.
fn progress<'a>(view: View<'a>, positions: impl Iterator<Item = Position<'a>>) -> Markup {
    let (mut open, mut is_flagged, mut is_marked) = (0, false, false);
    for position in positions {
        open += usize::from(view.is_open(position));
        is_flagged |= view.is_flagged(position.slot);
        is_marked |= view.given(position.slot).is_some();
    }
    html! {
        @if is_flagged {
            span.count.flagged title="To look at again" { "! " (open) }
        } @else if open > 0 {
            span.count title="To mark" { (open) }
        } @else if is_marked {
            span.done title="Marked" { "✓" }
        }
    }
}

/// The shortcut for item `index`: `keys[0]` just before the current item, `keys[1]` just after.
fn key(index: usize, current: Option<usize>, keys: [&'static str; 2]) -> Option<&'static str> {
    let current = current?;
    (index.abs_diff(current) == 1).then(|| keys[usize::from(index > current)])
}
