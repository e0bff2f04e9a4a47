//! Weighs the answers that submissions share, and decides which submissions to flag. An answer's
//! weight is its size in words, less a discount if many submissions have it.

use std::collections::{BTreeSet, HashMap, HashSet};

use xtask::disk::Digest;

use super::answers::Answer;
use super::{Answers, EarlierWork, Sources};

/// The least weight of a substantial step. Lighter steps are ignored, however many match.
const SUBSTANTIAL: usize = 15;
/// The total weight that raises a flag if more than half of a submission's substantial steps match.
pub const ENOUGH_IN_MOST: usize = 30;
/// The total weight that raises a flag however few steps match.
pub const ENOUGH: usize = 80;
/// The weight that an answer loses each time that the number of submissions with it doubles.
const PER_DOUBLING: usize = 3;
/// How many other submissions are tried per answer. The limit keeps the time linear.
const MOST_TRIED: usize = 4;
/// A wrong answer is unusual if at most this many teams have it, or one in [`ONE_IN`].
const FEW: usize = 3;
const ONE_IN: usize = 20;

/// The findings for a class. Submissions and steps are identified by index.
#[derive(Debug)]
pub struct Copies {
    /// What the class was compared with.
    pub sources: Sources,
    pub earlier: Vec<EarlierWork>,
    /// Why each submission is flagged: the solutions, the closest other submission, or both.
    pub flags: Vec<Vec<Match>>,
    /// The unusual wrong answers that several teams have, in the order of the steps.
    pub mistakes: Vec<SharedMistake>,
}

/// Where else a submission's code is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Solutions,
    /// The submission at this index. The match does not show who copied from whom.
    Submission(usize),
    /// The work at this index of [`Copies::earlier`].
    Earlier(usize),
}

/// The substantial steps that a submission has in common with one source.
#[derive(Debug)]
pub struct Match {
    pub source: Source,
    /// In the track's order.
    pub steps: Vec<SharedStep>,
}

/// One step of a [`Match`].
#[derive(Debug)]
pub struct SharedStep {
    pub step: usize,
    /// The answer's size, less the discount for being common.
    pub weight: usize,
    /// How many of the class's submissions have this answer.
    pub count: usize,
    /// The index of the step's solution that the answer equals, if any.
    pub solution: Option<usize>,
}

/// A wrong answer that a few submissions share.
#[derive(Debug, PartialEq, Eq)]
pub struct SharedMistake {
    pub step: usize,
    /// The first submission of each team that has this answer.
    pub submissions: Vec<usize>,
}

impl Match {
    pub fn weight(&self) -> usize {
        self.steps.iter().map(|shared| shared.weight).sum()
    }
}

/// The submissions that have one particular answer to one step.
#[derive(Default)]
struct Holders<'a> {
    count: usize,
    teams: HashSet<usize>,
    /// The first submission of each of `teams`.
    firsts: Vec<usize>,
    /// A hash of each holder's whole submission. Identical submissions count once, or many pasted
    /// copies would make their answers look common.
    works: HashSet<&'a Digest>,
    is_right_somewhere: bool,
}

struct Table<'a> {
    answers: &'a Answers,
    /// The team of each submission of the class, and then a team of its own for each earlier work.
    teams: Vec<usize>,
    /// For each submission of the class, the indices of its own students' earlier works.
    own_earlier: &'a [Vec<usize>],
    holders: HashMap<(usize, &'a Digest), Holders<'a>>,
}

impl Answers {
    /// Compares the class. Submissions of one team have the same number in `teams`.
    /// `own_earlier` lists each submission's own students' earlier works.
    pub fn compare(self, teams: &[usize], own_earlier: &[Vec<usize>]) -> Copies {
        let count = teams.len();
        let teams = Vec::from_iter(teams.iter().copied().chain(count..self.class.len()));
        let whole = |at| Digest::of(self.of(at).map(|(_, answer)| &answer.form.digest));
        let works = Vec::from_iter((0..self.class.len()).map(whole));
        let mut holders: HashMap<_, Holders> = HashMap::new();
        for (at, work) in works.iter().enumerate() {
            for (step, answer) in self.of(at) {
                let holders = holders.entry((step, &answer.form.digest)).or_default();
                holders.count += usize::from(at < count);
                holders.is_right_somewhere |= at < count && !answer.is_wrong;
                if holders.teams.insert(teams[at]) {
                    holders.firsts.push(at);
                    holders.works.insert(work);
                }
            }
        }
        let table = Table {
            answers: &self,
            teams,
            own_earlier,
            holders,
        };
        Copies {
            flags: (0..count).map(|at| table.matches(at)).collect(),
            mistakes: table.mistakes(),
            sources: self.sources,
            earlier: self.earlier,
        }
    }

    /// The answers of the submission at index `at`, each with its step's index.
    fn of(&self, at: usize) -> impl Iterator<Item = (usize, &Answer)> {
        let steps = self.class[at].iter().enumerate();
        steps.filter_map(|(step, answer)| Some((step, answer.as_ref()?)))
    }
}

impl Table<'_> {
    /// What submission `at` shares with the solutions and with the closest other submission. Only
    /// matches heavy enough for a flag are returned.
    fn matches(&self, at: usize) -> Vec<Match> {
        let substantial = self.shared(at, Source::Solutions, |_, _| true).steps.len();
        // One step of middling size can be the same by chance.
        let is_enough = |found: &Match| {
            let is_in_most = 2 * found.steps.len() > substantial;
            found.weight() >= if is_in_most { ENOUGH_IN_MOST } else { ENOUGH }
        };
        let with_solutions =
            self.shared(at, Source::Solutions, |_, shared| shared.solution.is_some());
        // Two copies of the solutions say nothing about each other.
        let is_explained = is_enough(&with_solutions);
        let with_another = self.others(at).into_iter().map(|other| {
            let source = (other.checked_sub(self.class_size()))
                .map_or(Source::Submission(other), Source::Earlier);
            self.shared(at, source, |answer, shared| {
                // A student who repeats the course may hand in again what they wrote then.
                let mut own = self.own_earlier[at].iter();
                self.has(other, shared.step, answer)
                    && !own.any(|work| self.has(self.class_size() + work, shared.step, answer))
                    && !(is_explained && shared.solution.is_some())
            })
        });
        // `rev` makes the first submission win a tie.
        let closest = with_another
            .filter(is_enough)
            .rev()
            .max_by_key(Match::weight);
        let with_solutions = is_explained.then_some(with_solutions);
        with_solutions.into_iter().chain(closest).collect()
    }

    fn class_size(&self) -> usize {
        self.own_earlier.len()
    }

    /// Whether the submission or earlier work `at` has `answer` for `step`.
    fn has(&self, at: usize, step: usize, answer: &Answer) -> bool {
        let theirs = self.answers.class[at].get(step).and_then(Option::as_ref);
        theirs.is_some_and(|theirs| theirs.form.digest == answer.form.digest)
    }

    /// Candidates to compare `at` with: for each of its answers, the first few other teams to have
    /// it.
    fn others(&self, at: usize) -> BTreeSet<usize> {
        let firsts = self.answers.of(at).flat_map(|(step, answer)| {
            let firsts = self.holders[&(step, &answer.form.digest)].firsts.iter();
            let others = firsts.filter(|&&other| self.teams[other] != self.teams[at]);
            others.take(MOST_TRIED)
        });
        firsts.copied().collect()
    }

    fn shared(
        &self,
        at: usize,
        source: Source,
        is_there: impl Fn(&Answer, &SharedStep) -> bool,
    ) -> Match {
        let steps = self.answers.of(at).filter_map(|(step, answer)| {
            let holders = &self.holders[&(step, &answer.form.digest)];
            // One or two distinct works give no discount, three or four give one doubling, and so
            // on.
            let doublings = holders.works.len().saturating_sub(1).max(1).ilog2() as usize;
            let mut solutions = self.answers.sources.0[step].solutions.iter();
            let shared = SharedStep {
                step,
                weight: answer.form.size.saturating_sub(PER_DOUBLING * doublings),
                count: holders.count,
                solution: solutions.position(|solution| solution.form.digest == answer.form.digest),
            };
            (shared.weight >= SUBSTANTIAL && is_there(answer, &shared)).then_some(shared)
        });
        Match {
            source,
            steps: steps.collect(),
        }
    }

    fn mistakes(&self) -> Vec<SharedMistake> {
        let most = FEW.max(self.class_size() / ONE_IN);
        let wrong = self
            .holders
            .iter()
            .filter(|(_, holders)| !holders.is_right_somewhere);
        let mut mistakes = Vec::from_iter(wrong.map(|(&(step, _), holders)| {
            SharedMistake {
                step,
                submissions: Vec::from_iter(
                    holders
                        .firsts
                        .iter()
                        .copied()
                        .filter(|&at| at < self.class_size()),
                ),
            }
        }));
        mistakes.retain(|mistake| (2..=most).contains(&mistake.submissions.len()));
        mistakes.sort_by_key(|mistake| (mistake.step, mistake.submissions[0]));
        mistakes
    }
}
