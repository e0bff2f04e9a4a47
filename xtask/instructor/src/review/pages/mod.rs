//! The HTML of the marking page.
//!
//! The page's script replaces each element with an `id` and the class `region` when its content
//! changes. A link or a button with `data-key` is pressed by that key.

mod code;
mod editor;
mod flags;
mod form;
mod log;
mod nav;
mod work;

use maud::{DOCTYPE, Markup, html};

use super::address::{Address, Page};
use super::mend::Draft;
use super::people::entry_of;
use super::state::ReviewState;
use super::view::{Position, View};
use crate::export::html::prose;
use crate::export::printable;
use crate::formats::counted;

const KEYS: [(&str, &str); 14] = [
    ("0 … 9  p", "Type the points"),
    ("r", "Type the remark"),
    ("↓  ↑", "In the points, take an earlier remark"),
    ("Enter", "Save what you typed, and go to the next to mark"),
    ("Esc", "Leave a field, so that the keys below work"),
    ("o", "Choose whom the mark is for"),
    ("j  k", "Next and previous group"),
    ("l  h", "Next and previous in the group"),
    ("J  K", "Next and previous question"),
    ("n", "Next to mark"),
    ("e", "Edit a copy. Ctrl-Enter judges it"),
    ("c  f", "Read all the code. List the flags"),
    ("a", "Hide the names"),
    ("Ctrl-Z", "Undo"),
];

/// What a page has that depends on its address.
struct Panes {
    /// The address of what is shown, which may be the nearest to the one that was asked for.
    here: Address,
    nav: Markup,
    main: Markup,
    side: Markup,
}

impl Panes {
    fn of(view: View, address: &Address) -> Self {
        let named = view.state.class.people.entry_with(view.book, &address.who);
        let read = (address.page == Page::Code)
            .then(|| named.or_else(|| Some(code::submissions(view).first()?.0)));
        match read.flatten() {
            Some(at) if named.is_some() => Self::of_code(view, at, address.clone()),
            Some(at) => Self::of_code(view, at, code::address(view, address, at)),
            None => Self::of_marking(view, address),
        }
    }

    fn of_code(view: View, at: usize, here: Address) -> Self {
        let name = view
            .state
            .class
            .people
            .name_of_entry(view.book, at, view.hides_names);
        let main = html! {
            h1 { (printable(&name)) " " small { a href=(here.showing(Page::Mark)) data-key="Escape" { "Back to the marks" } } }
            (flags::on_entry(view, at, &here))
            (code::files(view, at, &here))
        };
        Self {
            nav: nav::submissions(view, &here, at),
            main,
            side: html! {},
            here,
        }
    }

    fn of_marking(view: View, address: &Address) -> Self {
        let (position, is_exact) = (view.nearest(address), view.exactly(address).is_some());
        let draft = position.and_then(|position| Draft::of(view, position.slot));
        let page = match &address.page {
            Page::Mend(_) if draft.is_none() || !is_exact => Page::Mark,
            Page::Code => Page::Mark,
            page => page.clone(),
        };
        let here = position.map_or_else(|| address.clone(), |position| view.address(position));
        let here = here
            .showing(page)
            .on_line(address.line.filter(|_| is_exact));
        let (main, side) = match (&here.page, position, draft) {
            (Page::Log, ..) => (log::list(view, &here), html! {}),
            (Page::Flags, ..) => (flags::list(view, &here), html! {}),
            (Page::Mend(_), Some(position), Some(draft)) => editor::editor(draft, position, &here),
            (_, Some(position), _) => (
                html! {
                    (heading(view, position)) (form::form(view, position)) (work::failure(view, position))
                    @if let Some(at) = entry_of(view.book, position.slot) { (flags::on_entry(view, at, &here)) }
                },
                work::shown(view, position, &here),
            ),
            (_, None, _) => (
                html! { h1 { "Nothing to mark" } p { "No answer has lost points, and the rubric has no manual marks." } },
                html! {},
            ),
        };
        Self {
            nav: nav::topics(view, position),
            main,
            side,
            here,
        }
    }
}

/// Renders the page at `address`, or the nearest page if that one is gone.
pub fn page(state: &ReviewState, address: &Address) -> String {
    let view = View::new(state, address.hides_names);
    let Panes {
        here,
        nav,
        main,
        side,
    } = Panes::of(view, address);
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
            body data-address=(here) data-place=(here.on_line(None)) data-version=(state.version) {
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
                nav.region #topics aria-label="Questions" { (nav) }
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
    let share = view.state.share.in_words();
    let other_names = Address {
        hides_names: !here.hides_names,
        ..here.on_line(None)
    };
    html! {
        span {
            strong { "Marking " (view.book.track) }
            @if let Some(marker) = &view.state.marker { " as " (printable(&marker.name)) }
            @if !share.is_empty() { ": " (printable(&share)) }
        }
        @match next {
            Some(next) => a #left href=(view.address(next)) data-key="n" { (open) " to mark" },
            None => span.done #left { "✓ All marked" },
        }
        a href=(here.showing(Page::Code)) data-key="c" { "Code" }
        a #flags href=(here.showing(Page::Flags)) data-key="f" { "Flags: " (flags::count(view)) }
        (log::undo_last(view, &here.on_line(None)))
        a href=(here.showing(Page::Log)) { "History" }
        // No key shows the names, since a letter that was meant for a field could not be taken back.
        a #names href=(other_names) data-key=[(!here.hides_names).then_some("a")] { @if here.hides_names { "Show names" } @else { "Hide names" } }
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
        "An older file of your marks was saved over the newer. Restored " (counted(state.restored, "saved mark")) "."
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
