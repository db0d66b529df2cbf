//! The figures of those answers that take more than a grid to draw.

use ninefold::Hint;
use ninefold::report::{Advice, Answer, Hinted, Impossible, Solved};

use super::Figure;
use super::subject::Subject;

impl Figure {
    /// The forced cells if they were asked for, and then the solution, or each one of a list.
    pub fn solved(solved: &Solved) -> impl Iterator<Item = Self> {
        let marked = solved.forced.clone().and_then(|forced| solved.puzzle.clone().with_marks(forced).ok());
        // Once a bound has been passed, there is no time or room to draw a list.
        let most = if solved.solutions.is_some() && solved.shortfall().is_none() { usize::MAX } else { 1 };
        let solutions = solved.shown().into_iter().take(most);
        let forced = marked.map(|marked| Self::of(Subject::Puzzle(marked)));
        forced.into_iter().chain(solutions.map(|layout| Self::solution(&solved.puzzle, layout)))
    }
}

/// The steps or the wrong marks, over the hint in words.
impl From<&Hinted> for Figure {
    fn from(hinted: &Hinted) -> Self {
        let wrong = if let Hint::WrongMarks(marks) = &hinted.hint { &marks[..] } else { &[] };
        Self::hint(&hinted.puzzle, hinted.steps())
            .with_highlights(&Vec::from_iter(wrong.iter().map(|&cell| hinted.puzzle.clue_over(cell))))
            .with_caption(&hinted.summary().join("\n"))
    }
}

/// The click, with a tick if it is safe, over its reason.
impl From<&Advice> for Figure {
    fn from(Advice { puzzle, guess, .. }: &Advice) -> Self {
        Self::of(Subject::Click(puzzle.clone(), guess.click(), guess.safety() == 1.0))
            .with_caption(guess.text())
    }
}

/// The puzzle with its conflict boxed.
impl From<&Impossible> for Figure {
    fn from(impossible: &Impossible) -> Self {
        Self::puzzle(&impossible.puzzle).with_highlights(&impossible.conflict.places(&impossible.puzzle))
    }
}
