//! Tells one submission from a folder of them and from a bulk download, without reading any.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xtask::course::Kit;

use super::SubmissionId;
use super::archive::{self, Budget, MOST_NESTED};
use super::lms::{self, Platform, Sender, Upload};
use super::node::{self, Blob, Children, Node};

/// Only the root of a submission has one of these, a track's folder, or a Rust file.
const OWN_NAMES: [&str; 6] = [
    "exercises",
    "src",
    "cargo.toml",
    "submission.toml",
    "authors",
    "authors.txt",
];
/// Wrapper folders whose names say nothing of who sent them.
const WRAPPERS: [&str; 7] = [
    "tp",
    "kit",
    "menagerie",
    "projet",
    "project",
    "rendu",
    "submission",
];
/// With fewer, an archive is more likely one student's two versions than a class.
const SMALLEST_ZIPPED_CLASS: usize = 3;

/// One submission, not yet opened.
#[derive(Debug)]
pub struct Parcel {
    /// Its name in every result.
    pub id: SubmissionId,
    /// Who sent it, if it comes from a bulk download.
    pub sender: Option<Sender>,
    /// Its files and folders, each with its name and its revision.
    pub(super) parts: Vec<(String, Node, u64)>,
}

/// All the submissions that the instructor named.
#[derive(Debug, Default)]
pub struct Class {
    /// In the order of their ids.
    pub parcels: Vec<Parcel>,
    /// Entries of a class that are no submissions.
    pub left_out: Vec<String>,
}

struct Search<'a> {
    kit: &'a Kit,
    out: Option<PathBuf>,
    class: Class,
}

impl Parcel {
    fn new(id: &str, name: &str, node: Node) -> Self {
        Self {
            id: SubmissionId(id.to_string()),
            sender: None,
            parts: vec![(name.to_string(), node, 0)],
        }
    }

    /// The folder `path` as one submission, whatever it holds.
    pub fn of_folder(id: &str, path: &Path) -> Self {
        Self::new(id, "", Node::Directory(path.to_path_buf()))
    }
}

impl Class {
    /// Finds the submissions in `paths`. The folder `out` is never one.
    pub fn find(kit: &Kit, paths: &[PathBuf], out: &Path) -> Result<Self> {
        let mut search = Search {
            kit,
            out: out.canonicalize().ok(),
            class: Self::default(),
        };
        for typed in paths {
            let path = typed
                .canonicalize()
                .with_context(|| format!("cannot find {}", typed.display()))?;
            let name = typed
                .file_name()
                .or(path.file_name())
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            ensure!(
                archive::ending(&name) != "csv",
                "{name} is no submission. Give a Moodle worksheet after `--worksheet`."
            );
            let node = match path.is_dir() {
                true => Node::Directory(path),
                false => Node::File(Blob::Disk(path)),
            };
            if lms::is_moodle(&name) {
                search.add_children(Children::from([(name.to_string(), node)]));
            } else if !search.add_if_a_class(&name, &node, 0, 0) {
                let id = search.id_of(&name, &node, paths.len() == 1);
                search.class.parcels.push(Parcel::new(&id, &name, node));
            }
        }
        let mut class = search.class;
        ensure!(
            !class.parcels.is_empty(),
            "there is no submission in {}",
            paths[0].display()
        );
        class.parcels.sort_by(|a, b| a.id.cmp(&b.id));
        let mut taken = HashSet::new();
        for parcel in &mut class.parcels {
            let numbered = (2..).map(|count| SubmissionId(format!("{} ({count})", parcel.id)));
            let id = std::iter::once(parcel.id.clone())
                .chain(numbered)
                .find(|id| taken.insert(id.clone()));
            parcel.id = id.unwrap_or(parcel.id.clone());
        }
        class.parcels.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(class)
    }
}

impl Search<'_> {
    /// What `node` holds. If it cannot be opened, that is told when it is read as a submission.
    fn children(&self, name: &str, node: &Node) -> Option<Children> {
        let mut children = match node {
            Node::Directory(path) => node::list(path).ok()?,
            Node::Folder(children) => children.clone(),
            Node::File(blob) => archive::open(name, blob, &mut Budget::of_a_class()).ok()??,
            Node::Link => return None,
        };
        let is_out =
            |node: &Node| matches!(node, Node::Directory(path) if Some(path) == self.out.as_ref());
        children.retain(|name, node| !name.starts_with('.') && !is_out(node));
        Some(children)
    }

    fn is_a_submissions_root(&self, children: &Children) -> bool {
        children.keys().map(|name| name.to_lowercase()).any(|name| {
            let is_a_track = self
                .kit
                .tracks
                .iter()
                .any(|track| track.name.as_str() == name);
            is_a_track || OWN_NAMES.contains(&&*name) || name.ends_with(".rs")
        })
    }

    /// `node` lies in `archives` archives, and `depth` wrappers of any kind.
    fn add_if_a_class(&mut self, name: &str, node: &Node, archives: usize, depth: usize) -> bool {
        let Some(children) = self.children(name, node).filter(|_| depth < MOST_NESTED) else {
            return false;
        };
        if children.keys().any(|name| lms::is_moodle(name)) || is_canvas(&children) {
            self.add_children(children);
            return true;
        }
        if self.is_a_submissions_root(&children) {
            return false;
        }
        let archives = archives + usize::from(matches!(node, Node::File(_)));
        let inner = Vec::from_iter(
            children
                .iter()
                .filter(|(name, node)| could_be_a_submission(name, node)),
        );
        let holds_work = |(name, node): &&(&String, &Node)| self.holds_work(name, node);
        let is_a_class = match inner[..] {
            [] => false,
            [(name, only)] => return self.add_if_a_class(name, only, archives, depth + 1),
            _ if archives > 0 => inner.iter().filter(holds_work).count() >= SMALLEST_ZIPPED_CLASS,
            _ => true,
        };
        if is_a_class {
            self.add_children(children);
        }
        is_a_class
    }

    fn holds_work(&self, name: &str, node: &Node) -> bool {
        match node {
            Node::Folder(children) => children
                .iter()
                .any(|(name, node)| self.holds_work(name, node)),
            _ => archive::ending(name) == "rs" || archive::stem(name) != name,
        }
    }

    /// A folder that holds nothing but one student's folder or archive is a class of one.
    fn id_of(&self, name: &str, node: &Node, is_the_only_path: bool) -> String {
        let children = matches!(node, Node::Directory(_)).then(|| self.children(name, node));
        let children = children
            .flatten()
            .filter(|children| !self.is_a_submissions_root(children));
        let inner = children
            .iter()
            .flatten()
            .find(|(name, node)| could_be_a_submission(name, node));
        let is_a_wrapper = |name: &&str| {
            let mut tracks = self.kit.tracks.iter().map(|track| track.name.as_str());
            let name = name.to_lowercase();
            tracks.any(|track| name.starts_with(track))
                || WRAPPERS.contains(&name.trim_end_matches(|c: char| !c.is_alphabetic()))
        };
        let inner = inner.map(|(name, _)| archive::stem(name));
        inner
            .filter(|name| is_the_only_path && !is_a_wrapper(name))
            .unwrap_or(archive::stem(name))
            .to_string()
    }

    fn add_children(&mut self, children: Children) {
        let from_canvas = is_canvas(&children);
        let mut uploads: BTreeMap<String, Parcel> = BTreeMap::new();
        for (name, node) in children {
            let upload = lms::moodle(&name, !matches!(node, Node::File(_)));
            match upload.or_else(|| lms::canvas(&name).filter(|_| from_canvas)) {
                Some(Upload {
                    id,
                    sender,
                    file,
                    revision,
                }) => {
                    let parcel = uploads.entry(id.clone()).or_insert_with(|| Parcel {
                        id: SubmissionId(id),
                        sender: Some(sender.clone()),
                        parts: Vec::new(),
                    });
                    if sender.platform == (Platform::Canvas { is_late: true }) {
                        parcel.sender = Some(sender);
                    }
                    parcel.parts.push((file, node, revision));
                }
                None if !lms::is_moodle(&name) && could_be_a_submission(&name, &node) => {
                    self.class
                        .parcels
                        .push(Parcel::new(archive::stem(&name), &name, node));
                }
                None => self.class.left_out.push(name),
            }
        }
        self.class.parcels.extend(uploads.into_values());
    }
}

fn could_be_a_submission(name: &str, node: &Node) -> bool {
    match node {
        Node::File(blob) => archive::is_archive(name, blob),
        Node::Directory(_) | Node::Folder(_) | Node::Link => true,
    }
}

/// One name of that shape may be chance, as in a student's `report_1_2_final.pdf`.
fn is_canvas(children: &Children) -> bool {
    let is_upload = |(name, node): &(&String, &Node)| {
        matches!(node, Node::File(_)) && lms::canvas(name).is_some()
    };
    2 * children.iter().filter(is_upload).count() > children.len()
}
