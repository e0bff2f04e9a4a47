//! The HTML pages of the results. Each is self-contained, loads nothing, and can be read without
//! scripts.

mod by_hand;
mod class_table;
mod code;
mod copies;
mod editions;
mod failure;
mod index;
pub mod oral;
pub mod source;
mod steps;
mod submission;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use user_text::tr;
use xtask::course::Points;
use xtask::report::Score;
use xtask::verdict::Status;

pub use by_hand::{BY_HAND_STYLE, edit};
pub use code::listing;
pub use failure::{compile_error, failure};
pub use index::index;
pub use submission::{student, submission};

use super::wording::printable;
use crate::formats::counted;
use crate::gradebook::Entry;

const MOST_UNFOLDED: usize = 12;

/// The styles of [`failure`], [`compile_error`] and [`listing`]. These functions use
/// no `style` attribute, so that the pages served by `review` can use them too.
pub const FAILURE_STYLE: &str = include_str!("failure.css");

/// Wraps `body` in a page whose content security policy lets only `script` run.
pub fn page(title: &str, body: Markup, script: Option<&str>) -> String {
    let mut policy = "default-src 'none'; style-src 'unsafe-inline'".to_string();
    if let Some(script) = script {
        let hash = BASE64_STANDARD.encode(hmac_sha256::Hash::hash(script.as_bytes()));
        policy += &format!("; script-src 'sha256-{hash}'");
    }
    let page = html! {
        (DOCTYPE)
        html lang=(user_text::Language::current().name()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                title { (printable(title)) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(FAILURE_STYLE)) (PreEscaped(BY_HAND_STYLE)) (PreEscaped(source::SOURCE_STYLE)) }
            }
            body {
                (body)
                @if let Some(script) = script { script type="module" { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string()
}

/// Renders `text`, with anything between backquotes set as code.
pub fn prose(text: &str) -> Markup {
    let text = printable(text);
    let is_balanced = text.matches('`').count().is_multiple_of(2);
    html! { @if is_balanced {
        @for (index, piece) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    } @else { (text) } }
}

/// The mean of `marks`, or 0 if there are none.
fn mean(marks: impl Iterator<Item = Points> + Clone) -> Points {
    let count = Points::whole(marks.clone().count().max(1) as i64);
    marks.sum::<Points>().rescaled(count, Points::whole(1))
}

/// `list`, folded if it has so many items that it would push the rest of the page away.
fn folded(count: usize, what: &str, list: Markup) -> Markup {
    html! {
        @if count > MOST_UNFOLDED { details { summary { "Show the " (count) " " (what) } (list) } } @else { (list) }
    }
}

/// A link from the class's page to a submission's page. `anchor` is empty or starts with `#`.
fn link(entry: &Entry, name: &str, anchor: &str) -> Markup {
    html! { a href={ "submissions/" (entry.page()) (anchor) } { (printable(name)) } }
}

/// A step's CSS class, a symbol for readers who cannot see colour, and its status in words.
fn appearance(status: Status, score: &Score) -> (&'static str, &'static str, String) {
    match status {
        Status::Passed => ("passed", "✓", tr!("passed")),
        Status::NotStarted => ("idle", "·", tr!("not started")),
        Status::CompileError => ("broken", "!", tr!("does not compile")),
        Status::Blocked => ("partly", "?", tr!("could not be judged alone")),
        _ if score.points() > Points::ZERO => ("partly", "◐", tr!("partly right")),
        Status::Failed => ("failed", "✗", tr!("failed")),
    }
}
