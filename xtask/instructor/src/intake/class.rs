//! Finds the submissions in the paths that the instructor names, without reading any.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use xtask::course::Kit;
use xtask::disk::Digest;
use xtask::process::stop_if_interrupted;

use super::archive::{self, Budget, MOST_NESTED};
use super::git::{self, GitClone};
use super::layout::{self, Layout};
use super::lms::{self, Sender, Upload};
use super::node::{self, Blob, Children, Node};
use super::{Input, Note, SubmissionId, download, passed_over};

/// One submission, not yet opened.
#[derive(Debug)]
pub struct RawSubmission {
    /// The submission's name in every result.
    pub id: SubmissionId,
    /// The sender, if the submission comes from a bulk download.
    pub sender: Option<Sender>,
    /// The command-line path in which the submission was found.
    pub(super) input: Option<Input>,
    /// The top-level files and folders, as (name, node, revision).
    pub(super) parts: Vec<(String, Node, u64)>,
    /// Anything unusual about how the submission was found.
    pub(super) note: Option<Note>,
    /// The repository, if the submission is a git clone.
    pub(super) git: Option<GitClone>,
    /// Where the submission was found, to tell it from another of the same name.
    place: String,
}

/// All the submissions that the instructor named.
#[derive(Debug, Default)]
pub struct Class {
    /// Sorted by id.
    pub raw_submissions: Vec<RawSubmission>,
    /// The names of the files and folders in the class that are not submissions.
    pub left_out: Vec<String>,
}

struct Search<'a> {
    kit: &'a Kit,
    layout: Layout,
    out: Option<PathBuf>,
    class: Class,
    /// The error for the first damaged download that was met.
    damage: OnceCell<Error>,
}

impl RawSubmission {
    /// A submission made of `node`, which is the entry `name` of `folder`.
    fn new(id: &str, folder: &str, name: &str, node: Node) -> Self {
        Self {
            id: SubmissionId(id.to_string()),
            sender: None,
            input: None,
            parts: vec![(name.to_string(), node, 0)],
            note: None,
            git: None,
            place: format!("{folder}/{name}"),
        }
    }

    /// The folder `path` as one submission, whatever it holds.
    pub fn of_folder(id: &str, path: &Path) -> Self {
        Self::new(id, "", "", Node::DiskFolder(path.to_path_buf()))
    }

    /// A submission with the same id, note and input, but with `files` as its contents.
    pub(super) fn with_files(&self, files: Node) -> Self {
        Self {
            note: self.note.clone(),
            input: self.input.clone(),
            ..Self::new(&self.id.0, "", "", files)
        }
    }
}

impl Class {
    /// Finds the submissions in `paths`, skipping the folder of results `out`.
    pub fn find(kit: &Kit, paths: &[PathBuf], layout: Layout, out: &Path) -> Result<Self> {
        let mut search = Search {
            kit,
            layout,
            out: out.canonicalize().ok(),
            class: Self::default(),
            damage: OnceCell::new(),
        };
        // Sort and deduplicate the paths, so that no id depends on how they were typed.
        let mut found = BTreeMap::new();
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
                "{name} is no submission. Give a worksheet or a gradebook after `--worksheet`."
            );
            found.insert(path, name);
        }
        for (path, name) in found {
            let known = search.class.raw_submissions.len();
            let input = Input {
                is_folder: path.is_dir(),
                modified: path.metadata().and_then(|data| data.modified()).ok(),
                path: dunce::simplified(&path).to_path_buf(),
            };
            search.add_path(path, &name, paths.len() == 1);
            for raw in &mut search.class.raw_submissions[known..] {
                raw.input = Some(input.clone());
            }
        }
        stop_if_interrupted()?;
        search.damage.into_inner().map_or(Ok(()), Err)?;
        let mut class = search.class;
        ensure!(
            !class.raw_submissions.is_empty(),
            "there is no submission in {}",
            paths[0].display()
        );
        for raw in &mut class.raw_submissions {
            raw.git = git::clone_in(raw);
        }
        class.tell_namesakes_apart();
        class.raw_submissions.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(class)
    }

    /// Renames the submissions that share a name. All of them are renamed, so that no adjustment
    /// passes from one to another.
    fn tell_namesakes_apart(&mut self) {
        let mut counts: HashMap<SubmissionId, usize> = HashMap::new();
        for raw in &self.raw_submissions {
            *counts.entry(raw.id.clone()).or_default() += 1;
        }
        let mut taken: HashSet<SubmissionId> = counts.keys().cloned().collect();
        for raw in self
            .raw_submissions
            .iter_mut()
            .filter(|raw| counts[&raw.id] > 1)
        {
            raw.note = Some(Note::look(format!(
                "Another submission is also named {}.",
                raw.id
            )));
            let mut id = SubmissionId(format!("{} ({})", raw.id, raw.place));
            while !taken.insert(id.clone()) {
                id.0.push('+');
            }
            raw.id = id;
        }
    }

    /// A hash of every submission's name and files, or of its commits if those are graded.
    pub fn fingerprint(&self, has_deadline: bool) -> Digest {
        let of_raw = |raw: &RawSubmission| {
            if let Some(git) = raw.git.as_ref().filter(|git| has_deadline || git.is_bare) {
                return Digest::of([git.fingerprint(), raw.id.0.clone()]).to_string();
            }
            let parts = raw.parts.iter().map(|(_, node, _)| node.fingerprint());
            Digest::of(parts.chain([raw.id.0.clone()])).to_string()
        };
        Digest::of(self.raw_submissions.iter().map(of_raw))
    }
}

impl Search<'_> {
    fn add_path(&mut self, path: PathBuf, name: &str, is_the_only_path: bool) {
        let folder = path
            .parent()
            .and_then(Path::file_name)
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let node = if path.is_dir() {
            Node::DiskFolder(path)
        } else {
            Node::File(Blob::Disk(path))
        };
        if lms::is_moodle(name) && self.layout != Layout::Class {
            self.add_children(&folder, Children::from([(name.to_string(), node)]));
        } else if self.layout == Layout::One || !self.add_if_a_class(name, &node, 0) {
            if let (Layout::Class, Node::File(blob)) = (self.layout, &node)
                && let Err(cause) = archive::open(name, blob, &mut Budget::of_a_class())
            {
                self.damage
                    .get_or_init(|| download::unreadable(name, &cause));
            }
            let inner = self
                .only_student(name, &node)
                .filter(|_| is_the_only_path && self.layout != Layout::One);
            let id = archive::stem(inner.as_deref().unwrap_or(name));
            self.class
                .raw_submissions
                .push(RawSubmission::new(id, &folder, name, node));
        }
    }

    /// The entries of `node`, as (normal ones, hidden or junk ones). `None` if it cannot be opened,
    /// which is reported later, when it is read as a submission.
    fn children(&self, name: &str, node: &Node) -> Option<(Children, Children)> {
        let mut children = match node {
            Node::DiskFolder(path) if git::is_bare(path) => return None,
            Node::DiskFolder(path) => node::list_all(path).ok()?,
            Node::ArchiveFolder(children) => children.clone(),
            Node::File(blob) => {
                let opened = archive::open(name, blob, &mut Budget::of_a_class());
                if let Some(error) = download::damage(name, blob, &opened) {
                    self.damage.get_or_init(|| error);
                }
                opened.ok()??
            }
            Node::Link => return None,
        };
        let is_out =
            |node: &Node| matches!(node, Node::DiskFolder(path) if Some(path) == self.out.as_ref());
        children.retain(|_, node| !is_out(node));
        let is_seen = |(name, _): &(String, Node)| !name.starts_with('.') && !node::is_junk(name);
        Some(children.into_iter().partition(is_seen))
    }

    /// If `node` is a class, adds its submissions and returns true. `depth` is how many folders or
    /// archives wrap it.
    fn add_if_a_class(&mut self, name: &str, node: &Node, depth: usize) -> bool {
        let Some((children, unseen)) = self.children(name, node).filter(|_| depth < MOST_NESTED)
        else {
            return false;
        };
        let inner: Vec<_> = children
            .iter()
            .filter(|(name, node)| layout::could_be_a_submission(name, node))
            .collect();
        let is_told = self.layout == Layout::Class && depth == 0;
        let is_a_class = if layout::is_a_download(&children)
            || layout::has_several_students(self.kit, &children)
        {
            true
        } else if !is_told && layout::has_root_files(self.kit, &children) {
            false
        } else if let [(name, only)] = inner[..] {
            if self.add_if_a_class(name, only, depth + 1) {
                self.leave_out(&unseen);
                return true;
            }
            is_told
        } else {
            // A folder on disk is the instructor's, so even an empty one in it is a student's.
            let has_a_student = inner
                .iter()
                .any(|(name, _)| !layout::is_a_part(self.kit, name));
            is_told || (has_a_student && matches!(node, Node::DiskFolder(_)))
        };
        if is_a_class {
            self.add_children(name, children);
            self.leave_out(&unseen);
        }
        is_a_class
    }

    /// Reports as left out those hidden or junk entries of a class that hold work.
    fn leave_out(&mut self, unseen: &Children) {
        (self.class.left_out).extend(passed_over::with_work(self.kit, unseen));
    }

    /// The name of the one student's folder or archive in `node`, if `node` is a class of one. A
    /// clone never is, since the student names the folders in it.
    fn only_student(&self, name: &str, node: &Node) -> Option<String> {
        let (children, _) = matches!(node, Node::DiskFolder(path) if !git::has_git(path))
            .then(|| self.children(name, node))??;
        let is_a_student = |(name, node): &(&String, &Node)| {
            layout::could_be_a_submission(name, node)
                && !layout::is_a_part(self.kit, name)
                && !layout::is_a_section(name)
        };
        let found = children
            .iter()
            .find(is_a_student)
            .filter(|_| !layout::has_root_files(self.kit, &children));
        found.map(|(name, _)| name.clone())
    }

    /// The entries of `node`, if it is a class within the class: a download, or a teaching group's
    /// folder.
    fn inner_class(&self, name: &str, node: &Node) -> Option<(Children, Children)> {
        let is_on_disk = match node {
            Node::DiskFolder(_) => true,
            // Any other archive would have to be unpacked, only to be looked at.
            Node::File(Blob::Disk(_)) => archive::ending(name) == "zip",
            _ => false,
        };
        let (children, unseen) = is_on_disk.then(|| self.children(name, node))??;
        let is_a_section =
            layout::is_a_section(name) && layout::has_several_students(self.kit, &children);
        (is_a_section || (children.len() > 1 && children.keys().all(|name| lms::is_moodle(name))))
            .then_some((children, unseen))
    }

    fn add_children(&mut self, folder: &str, children: Children) {
        let from_canvas = layout::is_from_canvas(&children);
        let mut uploads: BTreeMap<String, RawSubmission> = BTreeMap::new();
        for (name, node) in children {
            let upload = lms::moodle(&name, !matches!(node, Node::File(_)));
            match upload.or_else(|| lms::canvas(&name).filter(|_| from_canvas)) {
                Some(Upload {
                    id,
                    sender,
                    file,
                    revision,
                }) => {
                    let raw = uploads.entry(id.clone()).or_insert_with(|| RawSubmission {
                        id: SubmissionId(id),
                        sender: Some(sender.clone()),
                        input: None,
                        parts: Vec::new(),
                        note: None,
                        git: None,
                        place: folder.to_string(),
                    });
                    if let Some(first) = &mut raw.sender {
                        first.join(sender);
                    }
                    raw.parts.push((file, node, revision));
                }
                None if lms::is_moodle(&name) || !layout::could_be_a_submission(&name, &node) => {
                    self.class.left_out.push(name);
                }
                None => match self.inner_class(&name, &node) {
                    Some((children, unseen)) => {
                        self.add_children(&name, children);
                        self.leave_out(&unseen);
                    }
                    None => self.class.raw_submissions.push(RawSubmission::new(
                        archive::stem(&name),
                        folder,
                        &name,
                        node,
                    )),
                },
            }
        }
        self.class.raw_submissions.extend(uploads.into_values());
    }
}
