//! Lists a submission's files, through its folders and archives.

use anyhow::{Result, bail, ensure};
use xtask::course::layout;

use super::archive::{self, Budget, MOST_FOLDERS, MOST_NESTED};
use super::node::{self, Node};
use super::passed_over;
use super::pick::Found;
use super::submission::cause_of;
use super::{Note, RawSubmission};

/// The files of a submission.
#[derive(Default)]
pub struct Listing {
    pub found: Vec<Found>,
    /// The Rust files in the folders that were passed over.
    pub skipped: Vec<Found>,
    /// A note on each part that could not be opened, with its path.
    pub problems: Vec<(String, Note)>,
}

impl Listing {
    /// Every path that a note may quote.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let files = self.found.iter().chain(&self.skipped);
        let unread = self.problems.iter().map(|(path, _)| path);
        files
            .map(|file| &file.path)
            .chain(unread)
            .map(String::as_str)
    }
}

/// Lists the files of `raw`. Anything unreadable is recorded in `problems`.
pub fn files_of(raw: &RawSubmission) -> Listing {
    let mut walk = Walk {
        budget: Budget::of_a_submission(),
        listing: Listing::default(),
    };
    for (name, node, revision) in &raw.parts {
        // The submission's own name is left out of the paths, which a student also reads.
        let is_the_root = raw.sender.is_none() || name.is_empty();
        let place = Place {
            path: if is_the_root {
                String::new()
            } else {
                name.clone()
            },
            revision: *revision,
            archives: 0,
        };
        walk.visit(name, node, &place);
    }
    let Walk {
        budget,
        mut listing,
    } = walk;
    let escapes = budget.escapes.iter().take(3);
    listing.problems.extend(escapes.map(|path| {
        let text = format!("The path {path} leads outside its archive, and was ignored.");
        (path.clone(), Note::look(text).shared())
    }));
    listing
}

struct Walk {
    budget: Budget,
    listing: Listing,
}

struct Place {
    path: String,
    revision: u64,
    /// How many archives enclose this path.
    archives: usize,
}

impl Walk {
    const MOST_PROBLEMS: usize = 5;

    fn visit(&mut self, name: &str, node: &Node, place: &Place) {
        if let Err(error) = self.try_visit(name, node, place)
            && self.listing.problems.len() < Self::MOST_PROBLEMS
        {
            let shown = if place.path.is_empty() {
                name
            } else {
                &place.path
            };
            let note = Note::other_work(Vec::new(), format!("{shown} cannot be read: {error:#}."));
            let words = format!("Your {shown} could not be read: {}.", cause_of(&error));
            let problem = (shown.to_string(), note.telling(words));
            self.listing.problems.push(problem);
        }
    }

    fn try_visit(&mut self, name: &str, node: &Node, place: &Place) -> Result<()> {
        ensure!(
            place.path.matches('/').count() < MOST_FOLDERS,
            "it is more than {MOST_FOLDERS} folders deep"
        );
        let mut archives = place.archives;
        let opened;
        let children = match node {
            Node::Link => bail!("it is a link or a device, and those are never opened"),
            Node::ArchiveFolder(children) => children,
            Node::DiskFolder(path) => {
                opened = node::list_all(path)?;
                self.budget.spend_entries(opened.len())?;
                &opened
            }
            Node::File(blob) if !archive::is_archive(name, blob) => {
                let path = if place.path.is_empty() {
                    name
                } else {
                    &place.path
                };
                let file = Found::new(path, blob.clone(), place.revision);
                self.listing.found.push(file);
                return Ok(());
            }
            Node::File(blob) => {
                archives += 1;
                ensure!(
                    archives <= MOST_NESTED,
                    "it is inside {MOST_NESTED} other archives"
                );
                opened = archive::open(name, blob, &mut self.budget)?.unwrap_or_default();
                &opened
            }
        };
        // These parts of a whole kit are large, and have `build.rs` files and samples of their own.
        let is_a_kit = children.contains_key(layout::EXERCISES);
        let is_skipped =
            |name: &str| is_a_kit && [layout::TOOLS, "vendor", layout::BUILT_BOOK].contains(&name);
        for (name, child) in children {
            let path = format!("{}/{name}", place.path)
                .trim_start_matches('/')
                .to_string();
            if node::is_junk(name) || is_skipped(name) {
                let files = passed_over::rust_files(&path, child);
                self.listing.skipped.extend(files);
                continue;
            }
            self.visit(
                name,
                child,
                &Place {
                    path,
                    archives,
                    ..*place
                },
            );
        }
        Ok(())
    }
}
