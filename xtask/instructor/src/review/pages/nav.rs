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

/// How many items a list shows on each side of the current one. A browser is slow to lay out
/// thousands at each save.
const AROUND: usize = 100;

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
    html! { ol.groups { @for (index, beyond) in near(current, topic.groups.len()) {
        @let group = &topic.groups[index];
        @if let Some(start) = view.start(Position::all_in(topic, group)) { li {
            @if let Some(count) = beyond { (more(view.address(start), count)) } @else {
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
            } }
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
        @for (index, beyond) in near(place, all.len()) {
            @let (at, name) = &all[index];
            @if let Some(count) = beyond { (more(code::address(view, here, *at), count)) } @else {
            a href=(code::address(view, here, *at)) aria-current=[(*at == current).then_some("true")] data-key=[key(index, place, ["k", "j"])] {
                span { (printable(name)) }
                @if let count @ 1.. = view.book.entries[*at].comments.len() { span.count title="Comments" { (count) } }
            } }
        }
    }
}

/// The members of the current group, each with their points.
pub fn members(view: View, here: Position) -> Markup {
    let current = here.group.slots.iter().position(|&slot| slot == here.slot);
    html! { ol.members aria-label="This group" { @for (index, beyond) in near(current, here.group.slots.len()) { li {
        @let position = Position { slot: here.group.slots[index], ..here };
        @if let Some(count) = beyond { (more(view.address(position), count)) } @else {
        a href=(view.address(position)) aria-current=[(current == Some(index)).then_some("true")]
          data-key=[key(index, current, ["h", "l"])] {
            (printable(&view.name(position.slot)))
            @if let Some(points) = view.given(position.slot).and_then(|given| given.points) { " " b { (points) } }
            @if view.is_flagged(position.slot) { " " span.count.flagged title="To look at again" { "!" } }
        } }
    } } } }
}

/// The indices to show of a list of `length` items. Where the list is cut, the last index comes with
/// the number of items that it stands for.
fn near(current: Option<usize>, length: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
    let current = current.unwrap_or(0);
    let first = current
        .saturating_sub(AROUND)
        .min(length.saturating_sub(2 * AROUND + 1));
    let end = length.min(first + 2 * AROUND + 1);
    (first..end).map(move |index| match index {
        _ if index == first && first > 0 => (index, Some(first + 1)),
        _ if index + 1 == end && end < length => (index, Some(length - index)),
        _ => (index, None),
    })
}

/// A link to the part of a list that is not shown.
fn more(address: Address, count: usize) -> Markup {
    html! { a href=(address) { "… " (count) " more" } }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_accounts_for_every_item_and_shows_the_neighbours() {
        for length in [1, 200, 201, 202, 203, 2000] {
            for current in 0..length {
                let shown = Vec::from_iter(near(Some(current), length));
                let counted = shown.iter().map(|(_, beyond)| beyond.unwrap_or(1));
                assert_eq!(counted.sum::<usize>(), length);
                assert_eq!(shown.len(), length.min(201));
                let mut neighbours = current.saturating_sub(1)..length.min(current + 2);
                assert!(neighbours.all(|index| shown.contains(&(index, None))));
            }
        }
    }
}
