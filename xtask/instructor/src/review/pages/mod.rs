//! The HTML of the marking page.
//!
//! The page's script replaces each element with an `id` and the class `region` when its content
//! changes. A link or a button with `data-key` is pressed by that key.

mod editor;
mod flags;
mod form;
mod log;
mod nav;
mod work;

use maud::{DOCTYPE, Markup, html};

use super::address::{Address, Page};
use super::mend::Draft;
use super::state::ReviewState;
use super::view::{Position, View};
use crate::export::html::prose;
use crate::export::printable;
use crate::formats::counted;

const KEYS: [(&str, &str); 14] = [
    ("p  r", "Type the points, or the remark"),
    ("Enter", "Save, and go to the next to mark"),
    ("1 … 9", "Save an earlier remark with its points"),
    ("o", "Choose whom the mark is for"),
    ("j  k", "Next and previous group"),
    ("l  h", "Next and previous in the group"),
    ("J  K", "Next and previous question"),
    ("n", "Next to mark"),
    ("e", "Edit a copy. Ctrl-Enter judges it"),
    ("f", "List the held marks and the flags"),
    ("x", "Remove the mark"),
    ("u", "Undo"),
    ("a", "Hide or show the names"),
    ("Esc", "Leave a field, or the editor"),
];

/// Renders the page at `address`, or the nearest page if that one is gone.
pub fn page(state: &ReviewState, address: &Address) -> String {
    let view = View::new(state, address.hides_names);
    let position = view.nearest(address);
    let draft = position.and_then(|position| Draft::of(view, position.slot));
    let page = match &address.page {
        Page::Mend(_) if draft.is_none() || view.exactly(address).is_none() => Page::Mark,
        page => page.clone(),
    };
    let here = position
        .map_or_else(|| address.clone(), |position| view.address(position))
        .showing(page);
    let (main, side) = match (&here.page, position, draft) {
        (Page::Log, ..) => (log::list(view, &here), html! {}),
        (Page::Flags, ..) => (flags::list(view, &here), html! {}),
        (Page::Mend(_), Some(position), Some(draft)) => editor::editor(draft, position, &here),
        (_, Some(position), _) => (
            html! { (heading(view, position)) (form::form(view, position)) (work::failure(view, position)) },
            work::shown(view, position),
        ),
        (_, None, _) => (
            html! { h1 { "Nothing to mark" } p { "No answer has lost points, and the rubric has no manual marks." } },
            html! {},
        ),
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Marking " (view.book.track) }
                link rel="icon" href="data:,";
                link rel="stylesheet" href="review.css";
                script type="module" src="review.js" {}
            }
            body data-address=(here) data-version=(state.version) {
                header {
                    div.region #bar { (bar(view, &here)) }
                    p #status role="status" {}
                    details #keys {
                        summary data-key="?" { "Keys" }
                        dl { @for (keys, action) in KEYS { dt { kbd { (keys) } } dd { (action) } } }
                    }
                }
                div #messages {
                    noscript { p.warning { "This page needs JavaScript to save." } }
                    p.warning #error role="alert" {}
                    div.region #faults { (faults(view)) }
                }
                nav.region #topics aria-label="Questions" { (nav::topics(view, position)) }
                main.region #main { (main) }
                aside.region #side { (side) }
            }
        }
    };
    page.into_string()
}

fn bar(view: View, here: &Address) -> Markup {
    let open = view
        .positions()
        .filter(|&position| view.is_open(position))
        .count();
    let next = view
        .nearest(here)
        .and_then(|position| view.next_open(position.slot));
    let other_names = Address {
        hides_names: !here.hides_names,
        ..here.clone()
    };
    html! {
        strong { "Marking " (view.book.track) }
        @match next {
            Some(next) => a #left href=(view.address(next)) data-key="n" { (open) " to mark" },
            None => span.done #left { "✓ All marked" },
        }
        a #flags href=(here.showing(Page::Flags)) data-key="f" { "Flags: " (flags::count(view)) }
        (log::undo_last(view, here))
        a href=(here.showing(Page::Log)) { "History" }
        a href=(other_names) data-key="a" { @if here.hides_names { "Show names" } @else { "Hide names" } }
    }
}

fn faults(view: View) -> Markup {
    let state = view.state;

    html! {
    @for fault in state.class_fault.iter().chain(&state.marking_fault) { p.warning {
        @if view.hides_names {
            "A file of the results cannot be read. Show the names to see why."
        } @else {
            (printable(fault))
        }
    } }
    @if state.restored > 0 { p.notice {
        "An older marking.toml was saved over the newer. Restored " (counted(state.restored, "saved mark")) "."
    } }
    }
}

/// The title of the question or manual mark, with its worth.
fn heading(view: View, position: Position) -> Markup {
    html! { h1 {
        @if let Some(step) = &position.topic.step { small { (step) } " " }
        (prose(&position.topic.title)) " "
        small { "out of " (position.slot.worth(&view.book.rubric)) }
    } }
}
