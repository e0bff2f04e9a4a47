//! Chooses the submission that gives each student their mark, and flags the doubtful choices.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;

use super::decisions::{Subject, Value};
use super::roster::Team;
use super::{Flag, Gradebook, Id, Student, Topic, listed};
use crate::formats::names;
use crate::intake::Sender;

const GIVE_IT: &str = "To give a student this mark, use `mark_from` in adjustments.csv.";

/// A student's link to a submission: they sent it, or its `AUTHORS` names them.
struct Claim {
    entry: usize,
    is_sender: bool,
    /// The flag that holds the student's mark if this claim is chosen.
    doubt: Option<Flag>,
}

impl Gradebook {
    /// Fills in [`Self::students`], and each entry's `students` and `senders`.
    pub(super) fn call_the_roll(&mut self) -> Result<()> {
        let (roster, worksheet) = (&self.records.roster, self.records.worksheet.as_ref());
        let teams = self
            .entries
            .iter()
            .map(|entry| roster.team(&entry.id, &entry.submission, worksheet, self.is_blind));
        let teams = teams.collect::<Result<Vec<_>>>()?;
        let mut claims: BTreeMap<Id, Vec<Claim>> = BTreeMap::new();
        for (at, team) in teams.iter().enumerate() {
            for (id, claim) in self.claims_on(at, team) {
                claims.entry(id).or_default().push(claim);
            }
        }
        let mut students = self.choose_claims(claims);
        self.follow_mark_from(&mut students);
        let claimed = BTreeSet::from_iter(
            students
                .values()
                .flat_map(|student| student.entry.iter().chain(&student.others))
                .copied(),
        );
        for (at, entry) in self.entries.iter().enumerate() {
            if !claimed.contains(&at) && teams[at].senders.is_empty() {
                self.row_for(&mut students, &entry.id).entry = Some(at);
            }
        }
        self.hold_for_unused_decisions(&mut students);

        self.students = students.into_values().collect();
        self.students.sort_by_cached_key(|student| {
            (
                names::words(&student.name),
                student.entry,
                student.login.clone(),
            )
        });
        let indices = HashMap::<_, _>::from_iter(
            self.students
                .iter()
                .map(|student| student.id.clone())
                .zip(0..),
        );
        for (row, id) in self.records.roster.rows().iter().enumerate() {
            self.students[indices[id]].row = Some(row);
        }
        for (index, student) in self.students.iter().enumerate() {
            if let Some(at) = student.entry {
                self.entries[at].students.push(index);
            }
        }
        for (at, team) in teams.iter().enumerate() {
            self.entries[at].senders = team.senders.iter().map(|id| indices[id]).collect();
            let flags = self.flags_on_team(at, team);
            self.entries[at].lasting_flags.extend(flags);
        }
        Ok(())
    }

    /// The claim of each member of `team` on the entry `at`. Partners beyond `group_size` get none.
    fn claims_on(&self, at: usize, team: &Team) -> Vec<(Id, Claim)> {
        let (entry, size) = (&self.entries[at], self.rubric.group_size);
        let claim = |id: &Id, is_sender, doubt| {
            (
                id.clone(),
                Claim {
                    entry: at,
                    is_sender,
                    doubt,
                },
            )
        };
        let partners = team
            .partners
            .iter()
            .take(self.room_in(team))
            .map(|(id, login)| {
                let (name, work) = (self.records.roster.label(id), entry.name());
                let flag = |why: &str, reason: String| {
                    Flag::look(Topic::Who, &entry.id, (id, why), reason)
                };
                let doubt = if let Some(login) = login {
                    let reason = format!(
                        "The AUTHORS of {work} has the name of {name}, but the login {login}."
                    );
                    Some(
                        flag(login, reason)
                            .holding("If it is theirs, add it to their `also` in roster.toml."),
                    )
                } else if team.senders.len() > 1 {
                    let reason =
                        format!("The AUTHORS of {work} names {name}, who is not in its group.");
                    Some(
                        flag("group", reason)
                            .holding("Put them in that group, and download the worksheet again."),
                    )
                } else if team.partners.len() > self.room_in(team) {
                    let reason = format!(
                        "The AUTHORS of {work} names {name} among more students than \
                         `group_size` allows."
                    );
                    Some(flag("size", reason).holding(GIVE_IT))
                } else {
                    let reason = format!("The mark of {name} rests only on the AUTHORS of {work}.");
                    size.is_none().then(|| {
                        flag("unstated", reason).holding(
                            "State the `group_size` in the rubric: 2 for pairs, 1 for individual \
                             work.",
                        )
                    })
                };
                claim(id, false, doubt)
            });
        team.senders
            .iter()
            .map(|id| claim(id, true, None))
            .chain(partners)
            .collect()
    }

    /// How many partners `group_size` allows besides the senders of `team`.
    fn room_in(&self, team: &Team) -> usize {
        self.rubric.group_size.map_or(usize::MAX, |size| {
            size.get().saturating_sub(team.senders.len())
        })
    }

    /// Lists every student of the class, and gives each their best claim. Work that they sent wins.
    fn choose_claims(&self, claims: BTreeMap<Id, Vec<Claim>>) -> BTreeMap<Id, Student> {
        let (roster, mut students) = (&self.records.roster, BTreeMap::new());
        let enrolled = roster
            .students()
            .iter()
            .filter(|(_, person)| person.enrolled && self.records.worksheet.is_none());
        let decided = self
            .decisions
            .all()
            .map(|decision| &decision.owner)
            .filter(|id| roster.students().contains_key(id));
        for id in roster
            .rows()
            .iter()
            .chain(enrolled.map(|(id, _)| id))
            .chain(decided)
        {
            self.row_for(&mut students, id);
        }
        let sent = claims.values().flatten().filter(|claim| claim.is_sender);
        // Two partners who each handed in a copy get one each.
        let mut taken = BTreeSet::from_iter(sent.map(|claim| claim.entry));
        for (id, mut claims) in claims {
            claims.sort_by_key(|claim| {
                (
                    !claim.is_sender,
                    self.entries[claim.entry].fault.is_some(),
                    claim.doubt.is_some(),
                    taken.contains(&claim.entry),
                )
            });
            let (best, student) = (claims.remove(0), self.row_for(&mut students, &id));
            taken.insert(best.entry);
            student.entry = Some(best.entry);
            student.others = claims.iter().map(|claim| claim.entry).collect();
            // Nobody's work is in doubt once the instructor has set their mark.
            let is_overridden = self.decisions.on(Some(&id), None).is_overridden();
            student
                .lasting_flags
                .extend(best.doubt.filter(|_| !is_overridden));
        }
        students
    }

    /// Applies each `mark_from`, which replaces the submission chosen for that student.
    fn follow_mark_from(&self, students: &mut BTreeMap<Id, Student>) {
        let mut indices =
            HashMap::<_, _>::from_iter(self.entries.iter().map(|entry| entry.id.clone()).zip(0..));
        indices.extend(
            students
                .values()
                .filter_map(|student| Some((student.id.clone(), student.entry?))),
        );
        let mut followed = Vec::new();
        for student in students.values_mut() {
            let Value::From(from) = self
                .decisions
                .on(Some(&student.id), None)
                .value(&Subject::MarkFrom)
            else {
                continue;
            };
            student.lasting_flags.clear();
            student.others.clear();
            student.entry = indices.get(from).copied();
            if student.entry.is_none() {
                let reason = format!(
                    "The `mark_from` of {} is {}, which has no work in the class.",
                    student.label(),
                    self.records.roster.label(from)
                );
                student.lasting_flags.push(
                    Flag::look(Topic::Unused, &student.id, from, reason)
                        .holding("Correct it in adjustments.csv."),
                );
            }
            followed.push((student.id.clone(), from.clone()));
        }
        // Naming a student who has a `mark_from` too could mean their own work, or their new one.
        for (id, from) in &followed {
            let has_moved = |other: &Student| other.entry != indices.get(from).copied();
            if students.get(from).is_some_and(has_moved) {
                let roster = &self.records.roster;
                let reason = format!(
                    "The `mark_from` of {} is {}, who has a `mark_from` too.",
                    roster.label(id),
                    roster.label(from)
                );
                let flag = Flag::look(Topic::Who, id, ("chain", from), reason)
                    .holding("In adjustments.csv, give the `id` of the submission itself.");
                self.row_for(students, id).lasting_flags.push(flag);
            }
        }
    }

    /// Finds each submission that has decisions but no longer gives anyone a mark, and holds the
    /// marks of its students so that those decisions are not lost in silence.
    fn hold_for_unused_decisions(&self, students: &mut BTreeMap<Id, Student>) {
        let roster = &self.records.roster;
        let indices =
            HashMap::<_, usize>::from_iter(self.entries.iter().map(|entry| &entry.id).zip(0..));
        let used = BTreeSet::from_iter(students.values().filter_map(|student| student.entry));
        let mut unused: BTreeMap<&Id, BTreeSet<String>> = BTreeMap::new();
        for decision in self
            .decisions
            .all()
            .filter(|decision| roster.submissions().contains_key(&decision.owner))
        {
            let is_unused = match (&decision.subject, indices.get(&decision.owner)) {
                (Subject::Extension | Subject::CopySeen | Subject::Settled(_), _) => false,
                // `review` marks all the copies of a team's answer at once.
                (Subject::Question(_) | Subject::Line(_), Some(_)) => false,
                (_, index) => index.is_none_or(|at| !used.contains(at)),
            };
            if is_unused {
                let words = format!("{} {}", decision.subject, decision.value);
                unused
                    .entry(&decision.owner)
                    .or_default()
                    .insert(words.trim().into());
            }
        }
        for (work, decisions) in unused {
            let named = students.values().filter(|student| {
                indices
                    .get(work)
                    .is_some_and(|at| student.others.contains(at))
            });
            let mut holders = self.records.history.students_of(work);
            holders.extend(named.map(|student| student.id.clone()));
            holders.extend(holders.is_empty().then(|| work.clone()));
            let reason = format!(
                "{} no longer gives anyone a mark, so what you entered for it does not count: {}.",
                roster.label(work),
                listed(&decisions)
            );
            let flag = Flag::look(Topic::Unused, work, &decisions, reason)
                .holding("Enter it again where it should count, and take it out there.");
            for id in holders {
                self.row_for(students, &id).lasting_flags.push(flag.clone());
            }
        }
    }

    /// Flags what is odd about the senders and authors of the entry `at`. These flags hold no mark.
    fn flags_on_team(&self, at: usize, team: &Team) -> Vec<Flag> {
        let (entry, roster) = (&self.entries[at], &self.records.roster);
        let flag = |why: &str, reason: String| {
            Flag::look(
                Topic::Who,
                &entry.id,
                (why, &entry.submission.authors),
                reason,
            )
        };
        let size = self.rubric.group_size.map_or(usize::MAX, |size| size.get());
        let mut flags = Vec::new();
        let has = |id: &Id| self.students_of(entry).any(|student| student.id == *id);
        let is_given = |student: &&Student| self.decided(student).get(&Subject::MarkFrom).is_some();
        let given = self.students_of(entry).filter(is_given).count();
        if team.senders.len() > size {
            flags.push(flag(
                "large",
                format!(
                    "Its group has {} members, and `group_size` is {size}. They all get its mark.",
                    team.senders.len()
                ),
            ));
        }
        if team.is_unsigned {
            flags.push(flag(
                "unsigned",
                format!(
                    "{} handed it in, and is not in its AUTHORS.",
                    roster.label(&team.senders[0])
                ),
            ));
        }
        if entry
            .submission
            .sender
            .as_ref()
            .is_some_and(Sender::is_default_group)
        {
            flags.push(flag(
                "default",
                "All the students who are in no group share this submission in Moodle. Only \
                 those in its AUTHORS get its mark."
                    .into(),
            ));
        }
        for (id, _) in team
            .partners
            .iter()
            .skip(self.room_in(team))
            .filter(|(id, _)| !has(id))
        {
            let rule = if size == 1 {
                "the work is individual".into()
            } else {
                format!("a group has at most {size} members")
            };
            flags.push(flag(
                &id.0,
                format!(
                    "Its AUTHORS also names {}, who gets no mark from it: {rule}.",
                    roster.label(id)
                ),
            ));
        }
        for (line, nearest) in team
            .strangers
            .iter()
            .filter(|_| given < team.strangers.len())
        {
            let nearest = nearest
                .as_ref()
                .map(|id| format!(" The nearest is {}.", roster.label(id)));
            let reason = format!(
                "Its AUTHORS names {line}, who fits no student of the class, or several.{}",
                nearest.unwrap_or_default()
            );
            flags.push(flag(line, reason).remedy(GIVE_IT));
        }
        flags
    }

    /// Gets or creates the row for `id`, which is a student or a submission that has no student.
    fn row_for<'s>(&self, students: &'s mut BTreeMap<Id, Student>, id: &Id) -> &'s mut Student {
        let roster = &self.records.roster;
        students.entry(id.clone()).or_insert_with(|| {
            let person = roster.students().get(id);
            Student {
                id: id.clone(),
                name: person.map_or_else(
                    || {
                        crate::intake::SubmissionId(roster.label(id))
                            .readable()
                            .into()
                    },
                    |person| person.shown_name(),
                ),
                login: person.map_or("", |person| person.shown_login()).into(),
                number: person.and_then(|person| person.number),
                ..Student::default()
            }
        })
    }
}
