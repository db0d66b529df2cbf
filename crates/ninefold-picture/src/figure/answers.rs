//! The figures of those answers that take more than a grid to draw.

use ninefold::Hint;
use ninefold::report::{Advice, Answer, Hinted, Impossible};

use super::Figure;

/// The steps or the wrong marks, over the hint in words.
impl From<&Hinted> for Figure {
    fn from(hinted: &Hinted) -> Self {
        let wrong = if let Hint::WrongMarks(marks) = &hinted.hint { &marks[..] } else { &[] };
        Self::hint(&hinted.puzzle, hinted.steps())
            .with_highlights(&Vec::from_iter(wrong.iter().map(|&cell| hinted.puzzle.clue_over(cell))))
            .with_caption(&hinted.summary().join("\n"))
    }
}

/// The click, over its reason.
impl From<&Advice> for Figure {
    fn from(advice: &Advice) -> Self {
        Self::hint(&advice.puzzle, &[])
            .with_highlights(&[advice.guess.click()])
            .with_caption(advice.guess.text())
    }
}

/// The puzzle with its conflict boxed.
impl From<&Impossible> for Figure {
    fn from(impossible: &Impossible) -> Self {
        Self::puzzle(&impossible.puzzle).with_highlights(&impossible.conflict.places(&impossible.puzzle))
    }
}
