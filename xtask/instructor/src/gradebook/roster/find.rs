//! Exact look-ups of the names that the instructor types.

use anyhow::{Result, bail};

use super::{Id, Key, Roster, only};
use crate::formats::names;
use crate::rubric::{Deadline, Due};

/// The order of look-ups for `adjustments.csv`, where a folder that is named after a login wins
/// over the student.
const SUBMISSION_FIRST: [Key; 7] = [
    Key::Id,
    Key::Folder,
    Key::Account,
    Key::Number,
    Key::Sign,
    Key::Name,
    Key::Handle,
];
const STUDENT_FIRST: [Key; 7] = [
    Key::Id,
    Key::Account,
    Key::Number,
    Key::Sign,
    Key::Name,
    Key::Folder,
    Key::Handle,
];

impl Roster {
    /// The submission, or else the student, that the roster calls `name`.
    pub fn find(&self, name: &str) -> Result<Id> {
        self.find_by(name, &SUBMISSION_FIRST)
    }

    /// The student, or else the submission, that the roster calls `name`.
    pub fn find_student_first(&self, name: &str) -> Result<Id> {
        self.find_by(name, &STUDENT_FIRST)
    }

    /// The student whom the roster calls `name`.
    pub fn find_student(&self, name: &str) -> Result<Id> {
        let id = self.find_student_first(name)?;
        if !self.students.contains_key(&id) {
            bail!("`{name}` is a submission, and a student is wanted. Write their login.");
        }
        Ok(id)
    }

    /// Like [`Self::find_student`], but gives `None` in place of an error.
    pub fn find_student_exactly(&self, name: &str) -> Option<Id> {
        only(self.exactly(name, &STUDENT_FIRST))
            .filter(|id| self.students.contains_key(id))
            .cloned()
    }

    /// A name for `id` that a person would recognise, and that [`Self::find`] resolves to `id`.
    /// Falls back on the id itself.
    pub fn readable_name(&self, id: &Id) -> String {
        let person = self.students.get(id);
        let login = person
            .map(|person| person.shown_login().to_string())
            .filter(|login| !login.is_empty());
        let number = person
            .and_then(|person| person.number)
            .map(|number| format!("Participant {number}"));
        let label = (person.is_none() || login.is_some()).then(|| self.label(id));
        let mut names = [login, label, number].into_iter().flatten();
        names
            .find(|name| self.exactly(name, &SUBMISSION_FIRST) == [id])
            .unwrap_or(id.0.clone())
    }

    /// The names that a row of `adjustments.csv` may have had for `id`, the earlier ones included.
    pub fn names_of(&self, id: &Id) -> Vec<&String> {
        let work = self
            .submissions
            .get(id)
            .into_iter()
            .flat_map(|work| work.formerly.iter().chain([&work.name]));
        let student = self.students.get(id).into_iter();
        work.chain(student.flat_map(|person| {
            person
                .accounts()
                .chain(&person.signs)
                .chain(&person.formerly)
                .chain([&person.name])
        }))
        .filter(|name| !name.is_empty())
        .collect()
    }

    /// Whether `name` is one of the names of `id`, even if others have it too.
    pub fn is_called(&self, id: &Id, name: &str) -> bool {
        SUBMISSION_FIRST
            .iter()
            .any(|&key| self.called(key, name).contains(&id))
    }

    /// The submission whose folder has, or once had, exactly this name.
    pub fn submission_named(&self, name: &str) -> Option<&Id> {
        only(self.with(Key::Folder, name))
    }

    /// The deadline for the clone in `folder`, with any extension. `handle` is that name without the
    /// class's prefix.
    pub fn due_of_clone(&self, folder: &str, handle: &str, deadline: &Deadline) -> Due {
        let theirs = deadline
            .extensions
            .iter()
            .filter(|(who, _)| self.owns_folder(who, folder, handle));
        let dues = theirs.map(|(_, &until)| deadline.due(until));
        dues.max().unwrap_or(deadline.due(deadline.at))
    }

    /// Whether `who` names the roster's submission `folder`, or the student who sent it.
    pub fn owns(&self, who: &str, folder: &str) -> bool {
        let handle = self
            .submission_named(folder)
            .and_then(|id| self.submissions[id].handle.as_deref());
        self.owns_folder(who, folder, handle.unwrap_or(folder))
    }

    /// Only the folder's name is trusted to say whose it is, since a student writes all the rest.
    fn owns_folder(&self, who: &str, folder: &str, handle: &str) -> bool {
        let work = self.submission_named(folder);
        let owner = match work.and_then(|id| self.submissions[id].sent_by.as_ref()) {
            Some(name) => self.find_student_exactly(name),
            None => self.owner_of_folder(folder, handle).cloned(),
        };
        let is_theirs = matches!(self.exactly(who, &STUDENT_FIRST)[..], [id] if Some(id) == owner.as_ref() || Some(id) == work);
        is_theirs
            || [folder, handle]
                .iter()
                .any(|name| Key::Account.of(name) == Key::Account.of(who))
    }

    /// The student whose login or git handle is the name of a folder.
    pub(super) fn owner_of_folder(&self, folder: &str, handle: &str) -> Option<&Id> {
        [folder, handle]
            .iter()
            .find_map(|name| only(self.with(Key::Account, name)))
    }

    fn find_by(&self, name: &str, keys: &[Key]) -> Result<Id> {
        match self.exactly(name, keys)[..] {
            [id] => Ok(id.clone()),
            [] => match self.nearest(name) {
                Some((_, id)) => bail!(
                    "nobody in the roster is called `{name}`. The nearest is {}. Correct the \
                     name, or add it to the roster.",
                    self.label(id)
                ),
                None => bail!(
                    "nobody in the roster is called `{name}`. Correct the name, or add it to \
                     the roster."
                ),
            },
            ref several => {
                let labels = several
                    .iter()
                    .map(|id| format!("{} [{id}]", self.label(id)));
                bail!(
                    "`{name}` could be {}. Write the login, or the id in brackets.",
                    Vec::from_iter(labels).join(" or ")
                )
            }
        }
    }

    /// The ids that match `name` under the first of `keys` that has any match.
    fn exactly(&self, name: &str, keys: &[Key]) -> Vec<&Id> {
        let mut found = keys.iter().map(|&key| self.called(key, name));
        found.find(|ids| !ids.is_empty()).unwrap_or_default()
    }

    fn called(&self, key: Key, name: &str) -> Vec<&Id> {
        let (_, lower) = Key::Name.of(name);
        // Require the word `Participant`: a bare number could be a folder's name that a spreadsheet
        // has rewritten.
        let number = lower.strip_prefix("participant").unwrap_or_default();
        self.with(key, if key == Key::Number { number } else { name })
            .collect()
    }

    /// The student or submission whose name is closest to `name`, as (edit distance, id).
    pub(super) fn nearest(&self, name: &str) -> Option<(usize, &Id)> {
        let typed = names::squashed(name);
        let names = self
            .index
            .iter()
            .filter(|((key, _), _)| ![Key::Id, Key::Number, Key::Word].contains(key));
        let distances = names.filter_map(|((_, text), ids)| {
            Some((
                strsim::damerau_levenshtein(&typed, &names::squashed(text)),
                ids.first()?,
            ))
        });
        distances.min()
    }
}
