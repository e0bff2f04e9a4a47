//! The points that a verdict earns. They are kept apart from the verdict, because a rubric or a
//! marker can change them without any code being judged again.

use crate::course::{Points, Step};
use crate::verdict::StepVerdict;

/// The points of one step.
#[derive(Debug, Clone)]
pub struct Score {
    pub bonus: bool,
    /// One for each of the step's questions, in order.
    pub questions: Vec<QuestionScore>,
}

#[derive(Debug, Clone, Copy)]
pub struct QuestionScore {
    pub points: Points,
    pub max_points: Points,
}

impl Score {
    /// What `verdict` earns with the track's own points: all of a question's, or none.
    pub fn of(step: &Step, verdict: &StepVerdict) -> Self {
        let pairs = step.questions.iter().zip(&verdict.questions);
        let questions = pairs.map(|(question, asked)| QuestionScore {
            points: if asked.is_earned() {
                question.points
            } else {
                Points::ZERO
            },
            max_points: question.points,
        });
        Self {
            bonus: step.bonus,
            questions: questions.collect(),
        }
    }

    pub fn points(&self) -> Points {
        self.questions.iter().map(|score| score.points).sum()
    }

    pub fn max_points(&self) -> Points {
        self.questions.iter().map(|score| score.max_points).sum()
    }

    pub fn is_full(&self) -> bool {
        self.points() == self.max_points()
    }
}
